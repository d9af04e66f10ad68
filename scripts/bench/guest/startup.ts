import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { command, editorAtRest, record, result, watchStalls } from './measure';

export async function run() {
  await editorAtRest();
  const path = join(vscode.workspace.workspaceFolders![0].uri.fsPath, 'web-server.log');
  writeFileSync(path, '192.0.2.1 - - [05/Mar/2024:10:15:30 +0000] "GET /index.html HTTP/1.1" 200 512\n'.repeat(3000));
  await watchStalls('Longest stall, turning down a file in none of our formats', () =>
    vscode.workspace.openTextDocument(path),
  );
  assert.notEqual((await vscode.window.showTextDocument(vscode.Uri.file(path))).document.languageId, 'loopfold');

  const { editorPage } = await import('../../../test/editor/support/screen');
  await command('workbench.action.showRuntimeExtensions');
  const row = (await editorPage()).locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Loopfold' });
  const activation = await row.locator('.activation-time', { hasText: /\dms/ }).innerText();
  record('Activation, with loading the code', Number(/(\d+)ms/.exec(activation)![1]));
  return result();
}
