#!/usr/bin/env node
// Stands in for the VS Code executable: takes the arguments that @vscode/test-electron passes, runs the tests in
// code-server with Chromium as the window, and exits with their result.
import { parseArgs } from 'node:util';
import { launchChromium } from './chromium.mjs';
import { startCodeServer } from './code-server.mjs';
import { exitOnSignals } from './profile.mjs';

/** What the workbench says at every start without a marketplace. */
const GALLERY_NOISE = /^(Ignoring fetching|Updating) additional builtin extensions/;

const { values: flags, positionals } = parseArgs({ strict: false });
const profile = { userData: flags['user-data-dir'], extensions: flags['extensions-dir'] };

exitOnSignals();
const [server, page] = await Promise.all([
  startCodeServer(process.env.LOOPFOLD_CODE_SERVER, profile),
  launchChromium(JSON.parse(process.env.LOOPFOLD_VIEWPORT), flags['remote-debugging-port']),
]);

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

let finished = false;
server.exited.then(() => finished || fail('code-server ended before the tests did.'));
page.on('crash', () => fail('The window crashed.'));
page.on('close', () => finished || fail('The window closed before the tests ended.'));

// The workbench calls these two when they exist.
await page.exposeFunction('codeAutomationLog', (_type, args) => {
  if (!GALLERY_NOISE.test(args[0])) console.log(...args);
});
await page.exposeFunction('codeAutomationExit', async (exitCode) => {
  finished = true;
  await Promise.all([page.context().close(), server.stop()]);
  process.exit(exitCode);
});

await server.logIn(page);
const { extensionDevelopmentPath, extensionTestsPath } = flags;
await page.goto(server.windowUrl(positionals[0], { extensionDevelopmentPath, extensionTestsPath }));
