import * as vscode from 'vscode';
import type { Folds } from '../core/present/folds';
import { counted } from '../core/present/words/units';
import { LOG_LANGUAGE, viewAddressOf } from './addresses';
import { FoldControl } from './fold-control';
import type { Logs } from './logs';
import { command, hint, quietly } from './messages';
import type { OpenLog } from './open-log';
import { looksLikeOurs } from './recognition';

/** Above either of these, VS Code opens a document without folding. */
const LARGE_FILE = { length: 20 * 2 ** 20, lines: 300_000 };

function canFold(document: vscode.TextDocument): boolean {
  if (document.lineCount > LARGE_FILE.lines || !vscode.workspace.getConfiguration('editor', document).get('folding'))
    return false;
  return document.offsetAt(new vscode.Position(document.lineCount, 0)) <= LARGE_FILE.length;
}

function foldsOf(log: OpenLog, document: vscode.TextDocument): Promise<Folds> {
  return log.ask('folds', vscode.workspace.getConfiguration('editor', document).get('foldingMaximumRegions', 5000));
}

/** Folds in the log file itself, and the commands that collapse and expand them. */
export function registerFolding(logs: Logs): vscode.Disposable {
  const control = new FoldControl(async (document) => {
    const log = logs.of(document);
    await log?.settle();
    const folds = await quietly(log && foldsOf(log, document));
    return folds && [...folds.stretches, ...folds.inner].map(([start, end]) => new vscode.FoldingRange(start, end));
  });
  /** The stretches that were folded for the reader, so that one they have opened is not folded again. */
  const folded = new WeakMap<OpenLog, { edition: string | undefined; starts: Set<number> }>();

  async function collapse(): Promise<void> {
    await adoptActiveDocument();
    const log = logs.wanted();
    const editor = vscode.window.activeTextEditor;
    const isSource = editor?.document.languageId === LOG_LANGUAGE && logs.of(editor.document) === log;
    if (!editor || !isSource || !canFold(editor.document))
      return void (await vscode.commands.executeCommand('loopfold.openCondensed', { foldsAll: true }));
    await log.settle();
    folded.delete(log);
    log.setCollapsed(true);
    const { stretches, dropped } = await foldsOf(log, editor.document);
    if (!(await foldNew(log, editor, stretches))) await vscode.commands.executeCommand('loopfold.openCondensed');
    else if (dropped > 0)
      hint(`${counted(dropped, 'short stretch', 'short stretches')} left open: over editor.foldingMaximumRegions.`);
    else if (stretches.length === 0) hint('Nothing in this log repeats.');
  }

  function foldNew(log: OpenLog, editor: vscode.TextEditor, stretches: Folds['stretches']): Promise<boolean> {
    const edition = log.status?.edition;
    const before = folded.get(log);
    const known = before?.edition === edition ? before?.starts : undefined;
    const starts = stretches.map(([start]) => start);
    folded.set(log, { edition, starts: new Set(starts) });
    return control.fold(
      editor,
      starts.filter((start) => !known?.has(start)),
    );
  }

  /** What is appended to a collapsed log is collapsed too. */
  async function keepCollapsed(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const log = editor && logs.existing(editor.document.uri, false);
    if (!editor || !log?.isCollapsed || !log.status || !folded.has(log) || editor.document.isDirty) return;
    if (Math.abs(log.status.totals.lines - editor.document.lineCount) > 1) return;
    await foldNew(log, editor, (await foldsOf(log, editor.document)).stretches);
  }

  return vscode.Disposable.from(
    control,
    vscode.languages.registerFoldingRangeProvider({ language: LOG_LANGUAGE }, control),
    logs.onDidChange(({ log, event }) => {
      if (event !== 'analysed' || !log.sourceUri || !log.status?.isComplete) return;
      control.invalidate(log.sourceUri);
      void quietly(keepCollapsed());
    }),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document.languageId === LOG_LANGUAGE && void quietly(keepCollapsed()),
    ),
    command('collapse', collapse),
    command('expand', async () => {
      const uri = vscode.window.activeTextEditor?.document.uri;
      if (uri && !viewAddressOf(uri)) logs.existing(uri)?.setCollapsed(false);
      await vscode.commands.executeCommand('editor.unfoldAll');
    }),
  );
}

/** Asking to collapse a log that was not switched by itself, such as an export saved as JSON, is asking to switch it. */
async function adoptActiveDocument(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || document.languageId === LOG_LANGUAGE || document.uri.scheme.startsWith('loopfold')) return;
  if (!looksLikeOurs(document))
    throw new Error('this file is in no log format that Loopfold knows; "Read as operator log" reads it all the same');
  await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
}
