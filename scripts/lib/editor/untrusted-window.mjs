import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { _electron as electron } from 'playwright-core';
import { launchChromium } from './chromium.mjs';
import { startCodeServer } from './code-server.mjs';
import { findEditor } from './find-editor.mjs';
import { createProfile, installPackage, profileArguments } from './profile.mjs';

const VIEWPORT = { width: 1440, height: 900 };

/** Installs the package in a clean editor, opens a copy of `log` in an untrusted folder, and calls `use(page, profile)`. */
export async function withUntrustedWindow(log, use, settings) {
  const editor = await findEditor();
  const profile = createProfile(settings);
  const file = join(profile.workspace, basename(log));
  copyFileSync(log, file);
  installPackage(editor, profile);

  const open = editor.kind === 'desktop' ? openDesktop : openCodeServer;
  const { page, close } = await open(editor.executable, profile, file);
  try {
    return await use(page, profile);
  } finally {
    await close();
    profile.remove();
  }
}

async function openDesktop(executablePath, profile, file) {
  const application = await electron.launch({
    executablePath,
    args: [...profileArguments(profile), '--skip-welcome', '--skip-release-notes', profile.workspace, file],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  return { page: await application.firstWindow(), close: () => application.close() };
}

async function openCodeServer(executable, profile, file) {
  const page = await launchChromium(VIEWPORT);
  const server = await startCodeServer(executable, profile, { workspaceTrust: true });
  await server.logIn(page);
  await page.goto(server.windowUrl(profile.workspace, { openFile: file }));
  return { page, close: () => Promise.all([page.context().close(), server.stop()]) };
}
