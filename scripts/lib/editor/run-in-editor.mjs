import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { freePort } from '../free-port.mjs';
import { projectRoot } from '../paths.mjs';
import { findChromium } from './chromium.mjs';
import { findEditor, findOldestEditor } from './find-editor.mjs';
import { createProfile, installPackage, profileArguments } from './profile.mjs';

/**
 * Calls `run()` of the module `entry` inside the extension host of a clean editor, with the packaged extension
 * loaded and an empty workspace. Build first.
 *
 * @param {object} options
 * @param {string} options.entry A TypeScript or JavaScript module, relative to the project's root.
 * @param {Record<string, unknown>} [options.settings] User settings.
 * @param {{ width: number, height: number }} [options.viewport]
 * @param {Record<string, string>} [options.env] Added to the extension host's environment.
 * @param {boolean} [options.oldest] Uses the oldest supported editor.
 * @returns What `run()` returned, by way of JSON. Rejects when it threw.
 */
export async function runInEditor({ entry, settings, viewport = { width: 1440, height: 900 }, env, oldest }) {
  const editor = oldest ? findOldestEditor() : await findEditor();
  const profile = createProfile(settings);
  try {
    const extension = unpackExtension(editor, profile);
    const resultFile = join(profile.root, 'result.json');
    const debuggingPort = await freePort();
    const isDesktop = editor.kind === 'desktop';

    await runTests({
      vscodeExecutablePath: isDesktop
        ? editor.executable
        : join(projectRoot, 'scripts/lib/editor/code-server-launcher.mjs'),
      extensionDevelopmentPath: extension,
      extensionTestsPath: await bundleEntry(entry, join(extension, 'guest'), resultFile),
      launchArgs: [profile.workspace, ...profileArguments(profile), `--remote-debugging-port=${debuggingPort}`],
      extensionTestsEnv: {
        ...env,
        ...(isDesktop ? {} : { LOOPFOLD_CODE_SERVER: editor.executable, LOOPFOLD_CHROMIUM: findChromium() }),
        LOOPFOLD_PROJECT_ROOT: projectRoot,
        LOOPFOLD_DEBUGGING_PORT: String(debuggingPort),
        LOOPFOLD_VIEWPORT: JSON.stringify(viewport),
        // Inherited when this is started from VS Code, and would turn the editor into plain Node.
        ELECTRON_RUN_AS_NODE: undefined,
      },
    });
    if (!existsSync(resultFile)) throw new Error(`The editor closed before ${entry} had finished.`);
    return JSON.parse(readFileSync(resultFile, 'utf8')).result;
  } finally {
    profile.remove();
  }
}

/** The package's content, outside the checkout so that nothing missing from it can be found there. */
function unpackExtension(editor, profile) {
  const extension = join(profile.root, 'extension');
  renameSync(installPackage(editor, profile), extension);
  rmSync(profile.extensions, { recursive: true });
  mkdirSync(profile.extensions);
  return extension;
}

/** The bundle goes inside the extension's folder, where it gets the same `vscode` object as the extension. */
async function bundleEntry(entry, folder, resultFile) {
  const outfile = join(folder, 'index.js');
  const contents = `
    import { writeFileSync } from 'node:fs';
    import { run as runEntry } from ${JSON.stringify(resolve(projectRoot, entry))};
    export async function run() {
      writeFileSync(${JSON.stringify(resultFile)}, JSON.stringify({ result: await runEntry() }));
    }`;
  await build({
    stdin: { contents, resolveDir: projectRoot },
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    sourcemap: true,
    // These two libraries read files of their own at run time.
    external: ['vscode', 'mocha', 'playwright-core'],
    logOverride: { 'empty-import-meta': 'silent' },
  });
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return outfile;
}
