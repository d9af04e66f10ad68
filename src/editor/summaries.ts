import * as vscode from 'vscode';
import type { LineSummary } from '../core/present/line-summaries';
import { LOG_LANGUAGE } from './addresses';
import type { CollapsedFiles } from './collapsed-files';
import type { Logs } from './logs';
import { coalesced } from './messages';
import { TONE_COLOURS } from './tones';

export interface Summaries extends vscode.Disposable {
  /** The summary that is drawn on a line. Of the halves of a split, the active one is asked first. */
  at(document: vscode.TextDocument, line: number): LineSummary | undefined;
}

/** Lays a summary over each folded line, and over each line that a collapse leaves in sight. */
export function registerSummaries(logs: Logs, collapsed: CollapsedFiles): Summaries {
  // A summary takes no room. If it pushed its line aside, the view would scroll sideways after every cursor.
  const summary = vscode.window.createTextEditorDecorationType({ before: { width: '0', fontWeight: 'normal' } });
  const covered = vscode.window.createTextEditorDecorationType({ opacity: '0' });
  const drawn = new WeakMap<vscode.TextEditor, { key: string; summaries: readonly LineSummary[] }>();
  const pinned = new WeakMap<vscode.TextEditor, string | undefined>();

  async function draw(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const log = document.languageId === LOG_LANGUAGE ? logs.existing(document.uri) : undefined;
    const visible = editor.visibleRanges.map(({ start, end }) => [start.line, end.line] as const);
    const isCollapsed = collapsed.isCollapsed(editor);
    const summaries = log?.status ? await log.ask('summaries', log.options.zone, visible, isCollapsed) : [];
    const shown = summaries.filter(({ line }) => line < document.lineCount && !isBeingRead(editor, line));
    const key = JSON.stringify([document.version, shown]);
    const before = drawn.get(editor);
    drawn.set(editor, { key, summaries });
    if (before ? key === before.key : shown.length === 0) return;
    editor.setDecorations(summary, shown.map(decorationOf));
    editor.setDecorations(
      covered,
      shown.map((each) => coverOf(document, each)),
    );
    const above = shown.find(({ isPinned }) => isPinned)?.text;
    if (above && above !== pinned.get(editor)) redrawStickyScroll(editor);
    pinned.set(editor, above);
  }

  const drawAll = coalesced(() => Promise.all(vscode.window.visibleTextEditors.map(draw)));
  const drawIfLog = ({ textEditor }: { textEditor: vscode.TextEditor }): void => {
    if (textEditor.document.languageId === LOG_LANGUAGE) void drawAll();
  };
  const subscriptions = vscode.Disposable.from(
    summary,
    covered,
    logs.onDidChange(({ event }) => event !== 'progress' && void drawAll()),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
    vscode.workspace.onDidOpenTextDocument(drawAll),
    vscode.window.onDidChangeTextEditorSelection(drawIfLog),
    vscode.window.onDidChangeTextEditorVisibleRanges(drawIfLog),
  );
  return {
    at: (document, line) =>
      [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors]
        .flatMap((editor) => (editor?.document === document && drawn.get(editor)?.summaries) || [])
        .find((each) => each.line === line),
    dispose: () => void subscriptions.dispose(),
  };
}

/** A cursor that goes into a line, by a click, a key or a search, uncovers it. */
function isBeingRead({ selections }: vscode.TextEditor, line: number): boolean {
  return selections.some(({ active }) => active.line === line && active.character > 0);
}

/** Sticky scroll does not redraw a pinned line for a new decoration, but does when the style of line numbers changes. */
function redrawStickyScroll({ options }: vscode.TextEditor): void {
  const { On, Relative } = vscode.TextEditorLineNumbersStyle;
  const { lineNumbers } = options;
  options.lineNumbers = lineNumbers === On ? Relative : On;
  options.lineNumbers = lineNumbers;
}

function decorationOf({ line, text, tone }: LineSummary): vscode.DecorationOptions {
  return {
    range: new vscode.Range(line, 0, line, 0),
    // CSS would run ordinary spaces together.
    renderOptions: { before: { contentText: text.replaceAll(' ', '\u00a0'), color: TONE_COLOURS[tone] } },
  };
}

/** Hides the line's own text, and makes the line as long as its summary, so that all of that can be scrolled to. */
function coverOf(document: vscode.TextDocument, { line, text }: LineSummary): vscode.DecorationOptions {
  const { range } = document.lineAt(line);
  const missing = text.length - range.end.character;
  return {
    range,
    renderOptions: missing > 0 ? { after: { contentText: '\u00a0'.repeat(missing) } } : undefined,
  };
}
