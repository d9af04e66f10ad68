import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import open from 'open';
import { startCodeServer } from './lib/editor/code-server.mjs';
import { findEditor, hasDisplay } from './lib/editor/find-editor.mjs';
import { createProfile, installPackage, runDesktopCommand } from './lib/editor/profile.mjs';
import { projectRoot, sampleLog } from './lib/paths.mjs';

async function startInBrowser(editor) {
  const profile = createProfile();
  const sample = join(profile.workspace, basename(sampleLog));
  copyFileSync(sampleLog, sample);
  installPackage(editor, profile);

  const server = await startCodeServer(editor.executable, profile);
  const url = server.windowUrl(profile.workspace, { openFile: sample });
  console.log(`\nVS Code is running with Loopfold, in a temporary folder. Ctrl+C stops it and removes the folder.\n`);
  console.log(`  Open:      ${url}\n  Password:  ${server.password}\n`);
  if (hasDisplay) await open(url);

  await server.exited;
  throw new Error('code-server ended unexpectedly.');
}

const editor = await findEditor();
if (editor.kind === 'code-server') await startInBrowser(editor);
else runDesktopCommand(editor.executable, ['--new-window', `--extensionDevelopmentPath=${projectRoot}`, sampleLog]);
