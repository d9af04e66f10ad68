import * as vscode from 'vscode';
import { shortened } from '../core/present/words/units';
import type { LineSummary } from '../core/present/annotations';
import { LOG_LANGUAGE } from './addresses';
import { returnToLeftEdge } from './left-edge';
import type { Logs } from './logs';
import { coalesced } from './messages';

const MAX_SUMMARY_LENGTH = 400;
const TONES: Record<LineSummary['tone'], string> = {
  error: 'editorError.foreground',
  warning: 'editorWarning.foreground',
  plain: 'editor.foreground',
};

/** Puts a summary in front of each folded line, and of each line that a collapse leaves in sight. */
export function registerSummaries(logs: Logs): vscode.Disposable {
  const summary = vscode.window.createTextEditorDecorationType({
    before: { margin: '0 2em 0 0', fontWeight: 'normal' },
  });
  const receding = vscode.window.createTextEditorDecorationType({ opacity: '0.45' });
  const drawn = new WeakMap<vscode.TextEditor, string>();
  const pinned = new WeakMap<vscode.TextEditor, string | undefined>();

  async function draw(editor: vscode.TextEditor): Promise<void> {
    const { document, visibleRanges: ranges } = editor;
    const log = document.languageId === LOG_LANGUAGE ? logs.existing(document.uri) : undefined;
    // The editor has no word for what is folded, but a fold splits the visible ranges.
    const folded = ranges.slice(0, -1).map(({ end }) => end.line);
    const around =
      log?.isCollapsed && ranges.length > 0
        ? ([ranges[0].start.line, ranges[ranges.length - 1].end.line] as const)
        : undefined;
    const top = ranges[0]?.start.line ?? 0;
    const summaries = log?.status ? await log.ask('summaries', log.options.zone, folded, around, top) : [];
    const shown = summaries.filter(({ line }) => line < document.lineCount);
    const key = JSON.stringify([document.version, shown]);
    if (key === drawn.get(editor) || (shown.length === 0 && !drawn.has(editor))) return;
    drawn.set(editor, key);
    editor.setDecorations(summary, shown.map(decorationOf));
    editor.setDecorations(
      receding,
      shown.map(({ line }) => document.lineAt(line).range),
    );
    // A collapsed log has its summaries ready above the screen.
    const above = around ? undefined : shown.find(({ line }) => line < top)?.text;
    if (above && above !== pinned.get(editor)) redrawStickyScroll(editor);
    pinned.set(editor, above);
  }

  const drawAll = coalesced(() => Promise.all(vscode.window.visibleTextEditors.map(draw)));
  return vscode.Disposable.from(
    summary,
    receding,
    logs.onDidChange(({ event }) => event !== 'progress' && void drawAll()),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
    vscode.workspace.onDidOpenTextDocument(drawAll),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => drawn.has(textEditor) && returnToLeftEdge()),
    vscode.window.onDidChangeTextEditorVisibleRanges(
      ({ textEditor }) => textEditor.document.languageId === LOG_LANGUAGE && void drawAll(),
    ),
  );
}

/** Sticky scroll does not redraw a pinned line for a new decoration, but does when the style of line numbers changes. */
function redrawStickyScroll({ options }: vscode.TextEditor): void {
  const { On, Relative } = vscode.TextEditorLineNumbersStyle;
  const { lineNumbers } = options;
  options.lineNumbers = lineNumbers === On ? Relative : On;
  options.lineNumbers = lineNumbers;
}

function decorationOf({ line, text, tone }: LineSummary): vscode.DecorationOptions {
  // CSS would run ordinary spaces together.
  const contentText = shortened(text, MAX_SUMMARY_LENGTH).replaceAll(' ', '\u00a0');
  return {
    range: new vscode.Range(line, 0, line, 0),
    renderOptions: { before: { contentText, color: new vscode.ThemeColor(TONES[tone]) } },
  };
}
