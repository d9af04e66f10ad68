import * as vscode from 'vscode';
import { isKnownLog } from '../core/index/layout';
import { counted } from '../core/present/words/units';
import { LOG_LANGUAGE } from './addresses';
import type { CollapsedFiles } from './collapsed-files';
import type { Logs } from './logs';
import { command, hint } from './messages';
import { headOf } from './recognition';

/** Above either of these, VS Code opens a document without folding. */
const LARGE_FILE = { length: 20 * 2 ** 20, lines: 300_000 };

function canFold(document: vscode.TextDocument): boolean {
  if (document.lineCount > LARGE_FILE.lines || !vscode.workspace.getConfiguration('editor', document).get('folding'))
    return false;
  return document.offsetAt(new vscode.Position(document.lineCount, 0)) <= LARGE_FILE.length;
}

/** The commands that collapse and expand a log file. */
export function registerFolding(logs: Logs, collapsed: CollapsedFiles): vscode.Disposable {
  async function collapse(): Promise<void> {
    await adoptActiveDocument();
    const log = logs.wanted();
    const editor = vscode.window.activeTextEditor;
    const isSource = editor?.document.languageId === LOG_LANGUAGE && logs.of(editor.document) === log;
    if (!editor || !isSource || !canFold(editor.document))
      return void (await vscode.commands.executeCommand('loopfold.openCondensed', { foldsAll: true }));
    const folds = await collapsed.collapse(log, editor);
    if (!folds) await vscode.commands.executeCommand('loopfold.openCondensed');
    else if (folds.dropped > 0)
      hint(
        `${counted(folds.dropped, 'short stretch', 'short stretches')} left open: over editor.foldingMaximumRegions.`,
      );
    else if (folds.stretches.length === 0) hint('Nothing in this log repeats.');
  }

  return vscode.Disposable.from(
    command('collapse', collapse),
    command('expand', async () => {
      const editor = vscode.window.activeTextEditor;
      const log = editor && logs.existing(editor.document.uri, false);
      if (log) collapsed.expand(log, editor);
      await vscode.commands.executeCommand('editor.unfoldAll');
    }),
  );
}

/** Asking to collapse a log that was not switched by itself, such as an export saved as JSON, is asking to switch it. */
async function adoptActiveDocument(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || document.languageId === LOG_LANGUAGE || document.uri.scheme.startsWith('loopfold')) return;
  if (!isKnownLog(...headOf(document)))
    throw new Error('this file is in no log format that Loopfold knows; "Read as operator log" reads it all the same');
  await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
}
