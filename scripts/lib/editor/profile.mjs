import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../paths.mjs';
import { installInCodeServer } from './code-server.mjs';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editorLargeFileConfirmation': 1_000_000,
  'workbench.enableExperiments': false,
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'extensions.autoCheckUpdates': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'git.enabled': false,
  // Drawn in the page, where tests can reach them.
  'window.dialogStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'files.simpleDialog.enable': true,
};

/** Node runs no `exit` listeners when a signal ends it, and those listeners are what cleans up. */
export function exitOnSignals() {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    if (process.listenerCount(signal) === 0) process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** The folders of an editor that has never run, with an empty workspace. They go when this process ends. */
export function createProfile(settings = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'loopfold-')));
  const [userData, extensions, workspace] = ['user', 'extensions', 'logs'].map((name) => join(root, name));
  for (const folder of [join(userData, 'User'), extensions, workspace]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(userData, 'User', 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));

  const remove = () => {
    process.off('exit', remove);
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', remove);
  exitOnSignals();
  return { root, userData, extensions, workspace, remove };
}

export function profileArguments(profile) {
  return [`--user-data-dir=${profile.userData}`, `--extensions-dir=${profile.extensions}`];
}

/** Runs the `code` command that belongs to a desktop VS Code. */
export function runDesktopCommand(executable, args) {
  // On Windows the command is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  const quote = (word) => (shell ? `"${word}"` : word);
  execFileSync(quote(resolveCliPathFromVSCodeExecutablePath(executable)), args.map(quote), { shell });
}

/** Packs the current build and installs it as a user would. Returns the folder that the editor unpacked it into. */
export function installPackage(editor, profile) {
  const vsix = join(profile.root, 'loopfold.vsix');
  // In a process of its own, because vsce cannot be told to keep its file listing to itself.
  execFileSync(process.execPath, [join(projectRoot, 'scripts', 'package.mjs'), vsix], { stdio: 'pipe' });

  if (editor.kind === 'code-server') installInCodeServer(editor.executable, profile, vsix);
  else runDesktopCommand(editor.executable, [...profileArguments(profile), '--install-extension', vsix]);

  const folder = readdirSync(profile.extensions).find((name) => name.includes('loopfold'));
  if (!folder) throw new Error('The editor did not install the package.');
  return join(profile.extensions, folder);
}
