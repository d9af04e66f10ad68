import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator } from 'playwright-core';
import * as vscode from 'vscode';
import { editorPage, eventually, workspaceFolder } from './index';

export const run = (command: string, ...args: unknown[]) =>
  vscode.commands.executeCommand(command.includes('.') ? command : `loopfold.${command}`, ...args);

/** The colour of an error in the default themes. */
export const RED = /^rgb\(2\d\d, \d\d?, \d\d?\)$/;

let written = 0;

/** Each file gets a folder of its own, since the editor remembers folds by name. */
export function writeFile(name: string, content: string | Uint8Array): vscode.Uri {
  const path = join(workspaceFolder, String(++written), name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return vscode.Uri.file(path);
}

export async function openLog(content: string | Uint8Array, name = 'operator.log'): Promise<vscode.TextEditor> {
  const editor = await vscode.window.showTextDocument(writeFile(name, content), { preview: false });
  await eventually(() => editor.document.languageId === 'loopfold');
  await eventually(async () => /cycles?/.test(await statusText()));
  return editor;
}

/** Opens a file as the Explorer does. The editor keeps a document alive for minutes once an extension has opened it. */
export async function openAsUser(uri: vscode.Uri, language = 'loopfold'): Promise<vscode.TextDocument> {
  await run('vscode.open', uri, { preview: false });
  await eventually(() => frontDocument().uri.path === uri.path && frontDocument().languageId === language);
  return frontDocument();
}

/** Closes the tab in front, and opens its file as a new document. */
export async function reopen(document: vscode.TextDocument): Promise<void> {
  const { uri, languageId } = document;
  await run('workbench.action.closeActiveEditor');
  await eventually(() => document.isClosed);
  await openAsUser(uri, languageId);
}

export async function statusText(): Promise<string> {
  const page = await editorPage();
  return (await page.locator('.statusbar-item[id$="loopfold.status"]').allTextContents()).join('');
}

export function frontDocument(): vscode.TextDocument {
  return vscode.window.activeTextEditor!.document;
}

export function cursorLine(): string {
  return frontDocument().lineAt(vscode.window.activeTextEditor!.selection.active.line).text;
}

export function putCursor(text: string | number, editor = vscode.window.activeTextEditor!): vscode.Position {
  const { document } = editor;
  if (typeof text === 'string' && !document.getText().includes(text)) throw new Error(`No "${text}" in the document`);
  const position =
    typeof text === 'number' ? new vscode.Position(text - 1, 0) : document.positionAt(document.getText().indexOf(text));
  editor.selection = new vscode.Selection(position, position);
  return position;
}

/** Every line of the active editor that no fold hides, from 1, found by scrolling through it. */
export async function unfoldedLines(): Promise<number[]> {
  const editor = vscode.window.activeTextEditor!;
  const lines = new Set<number>();
  const last = () => editor.visibleRanges.at(-1)!.end.line;
  await vscode.commands.executeCommand('revealLine', { lineNumber: 0, at: 'top' });
  await eventually(() => editor.visibleRanges[0].start.line === 0);
  for (let top = -1; top !== (editor.visibleRanges[0]?.start.line ?? top);) {
    top = editor.visibleRanges[0].start.line;
    for (const { start, end } of editor.visibleRanges) for (let n = start.line; n <= end.line; n++) lines.add(n + 1);
    if (top === last()) break;
    await vscode.commands.executeCommand('editorScroll', { to: 'down', by: 'halfPage' });
    await eventually(() => editor.visibleRanges[0]?.start.line !== top, 1000).catch(() => undefined);
  }
  return [...lines].sort((a, b) => a - b);
}

export async function summariesIn(spans: Locator): Promise<string[]> {
  const texts = await spans.evaluateAll((all) =>
    all.map((span) => globalThis.getComputedStyle(span, '::before').content),
  );
  return texts.filter((text) => text !== 'none').map((text) => text.replaceAll('\u00a0', ' '));
}

/** The fold summaries drawn in the active editor, or in the group that a selector picks. */
export async function drawnSummaries(group = '.active'): Promise<string[]> {
  const page = await editorPage();
  return summariesIn(page.locator(`.editor-group-container${group} .view-lines .view-line span[class*="ced-"]`));
}

export async function treeRow(text: string | RegExp) {
  const page = await editorPage();
  const row = page.locator('.part.sidebar .monaco-list-row', { hasText: text }).first();
  await row.waitFor();
  return row;
}

export async function pick(text: string): Promise<void> {
  const page = await editorPage();
  await page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
}

export async function notification(text: string | RegExp): Promise<void> {
  const message = (await editorPage()).locator('.notification-list-item-message', { hasText: text }).first();
  // The editor shows no toast for a notification that comes in a burst of them, but its list has them all.
  await message.waitFor({ timeout: 8000 }).catch(() => run('notifications.showList'));
  await message.waitFor();
}

export async function withSetting(key: string, value: unknown, test: () => Promise<void>): Promise<void> {
  const update = (to: unknown) =>
    vscode.workspace.getConfiguration().update(key, to, vscode.ConfigurationTarget.Global);
  await update(value);
  try {
    await test();
  } finally {
    await update(undefined);
  }
}

export async function closeEverything(): Promise<void> {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeQuickOpen');
  await run('notifications.clearAll');
  await run('workbench.action.closeAllGroups');
  await eventually(async () => (await statusText()) === '');
}
