import * as vscode from 'vscode';
import { isUnderRow, type KeyedLine, type PageChange } from '../core/present/page-change';

/** Where the reader is in one editor, kept through changes of the text and through folding. */
export class ReadingPlace {
  /** The reader was at the end when rows came, and has not scrolled up since. */
  isCatchingUp = false;
  readonly #editor: vscode.TextEditor;
  /** The editor reports its ranges only when it scrolls, so the lines are renumbered here when the text changes. */
  #sight: { readonly ranges: readonly vscode.Range[]; readonly lines: readonly number[] } = { ranges: [], lines: [] };
  /** Lines are being folded, or come and go above the reader, so what looks like scrolling is not theirs. */
  #isShifting = false;

  constructor(editor: vscode.TextEditor) {
    this.#editor = editor;
  }

  /** The lines in sight, from the top. */
  look(): readonly number[] {
    const ranges = this.#editor.visibleRanges;
    if (ranges === this.#sight.ranges) return this.#sight.lines;
    const lines = ranges.flatMap(({ start, end }) =>
      Array.from({ length: end.line - start.line + 1 }, (_, index) => start.line + index),
    );
    if (!this.#isShifting && lines[0] < this.#sight.lines[0]) this.isCatchingUp = false;
    this.#sight = { ranges, lines };
    return lines;
  }

  showsLastRow(lines: readonly KeyedLine[]): boolean {
    const [sight, row] = [this.look(), lastRowOf(lines)];
    return row < 0 || sight.includes(row) || sight[0] > row;
  }

  /** Scrolling may be animated, so the reader has caught up only once the editor reports the end in sight. */
  catchUp(lines: readonly KeyedLine[]): void {
    const sight = this.look();
    if (!this.isCatchingUp) return;
    const end = lines.findLastIndex((line) => line.text !== '' && !isUnderRow(line));
    this.#editor.revealRange(new vscode.Range(end, 0, end, 0));
    if (sight.includes(end)) this.isCatchingUp = false;
  }

  /** Keeps the cursor and the screen on their rows while `edit` changes the text. */
  async keepThrough(before: readonly KeyedLine[], { moves }: PageChange, edit: () => Promise<void>): Promise<void> {
    const editor = this.#editor;
    const sight = this.look();
    const { ranges } = this.#sight;
    const { line, character } = editor.selection.active;
    // A cursor whose line goes would end up inside the fold before it, and open it.
    const home =
      moves[line] === undefined
        ? before.findLastIndex((each, index) => index < line && moves[index] !== undefined && !isUnderRow(each))
        : line;
    if (home !== line) moveTo(editor, home);
    let wasPushed = false;
    const listener = vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      if (textEditor === editor) wasPushed = kind === undefined;
    });
    await this.#whileShifting(moves[sight[0]] !== sight[0], async () => {
      await edit().finally(() => void listener.dispose());
      if (wasPushed && editor.selection.isEmpty) moveTo(editor, moves[home]!, home === line ? character : 0);
      if (editor.visibleRanges === ranges) this.#sight = { ranges, lines: sight.flatMap((each) => moves[each] ?? []) };
      if (!this.#isShifting) return;
      if (!this.isCatchingUp) await this.#scrollBack(sight.map((each) => moves[each]));
      else if (before.every(({ key }, each) => key === undefined || moves[each] === undefined)) await this.#startPage();
    });
  }

  /** The editor scrolls to the cursor after it folds, so for that time the cursor is put in the middle of the screen. */
  async keepThroughFolding(lines: readonly KeyedLine[], fold: () => Promise<unknown>): Promise<void> {
    const editor = this.#editor;
    const sight = this.look();
    const { selections, selection } = editor;
    const margin = this.#margin();
    const inner = sight.slice(sight[0] === 0 ? 0 : margin, sight.length - margin);
    const rows = inner.filter((line) => lines[line] && !isUnderRow(lines[line]));
    const middle = rows.at(rows.length >> 1) ?? sight.at(sight.length >> 1);
    const isParked = middle !== undefined && !inner.includes(selection.start.line);
    if (isParked) moveTo(editor, middle);
    await this.#whileShifting(true, fold);
    const isLeftBehind = this.isCatchingUp && selection.isEmpty && selection.start.line < sight[0];
    if (isParked && !isLeftBehind && editor.selection.active.line === middle) editor.selections = selections;
  }

  /** For a file that may be typed in, whose cursor must stay: the screen is scrolled back after `fold`. */
  async returnAfter(fold: () => Promise<unknown>): Promise<void> {
    const sight = this.look();
    await fold();
    await this.#scrollBack(sight);
  }

  async #whileShifting(isShifting: boolean, work: () => Promise<unknown>): Promise<void> {
    this.#isShifting = isShifting;
    try {
      await work();
    } finally {
      this.look();
      this.#isShifting = false;
    }
  }

  /** The editor would stay as far down as on the page before, past the end of the new one. */
  async #startPage(): Promise<void> {
    this.#editor.revealRange(new vscode.Range(0, 0, 0, 0));
    await untilEditorHasActed();
  }

  /** `wanted` has the lines that were in sight, by their new numbers. */
  async #scrollBack(wanted: readonly (number | undefined)[]): Promise<void> {
    const line = wanted.slice(this.#margin()).find((each) => each !== undefined);
    if (line === undefined || this.look()[0] === wanted[0]) return;
    // Only the command leaves the sideways position alone.
    if (vscode.window.activeTextEditor === this.#editor)
      await vscode.commands.executeCommand('revealLine', { lineNumber: line, at: 'top' });
    else this.#editor.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
    await untilEditorHasActed();
  }

  /** How many lines the editor keeps above one that it reveals. */
  #margin(): number {
    const settings = vscode.workspace.getConfiguration('editor', this.#editor.document);
    const sticky = settings.get('stickyScroll.enabled') ? settings.get('stickyScroll.maxLineCount', 0) : 0;
    return Math.min(Math.max(settings.get('cursorSurroundingLines', 0), sticky), this.#sight.lines.length >> 1);
  }
}

export function lastRowOf(lines: readonly KeyedLine[]): number {
  return lines.findLastIndex(({ role }) => role === 'row');
}

export function moveTo(editor: vscode.TextEditor, line: number, column = 0): void {
  const position = new vscode.Position(Math.max(line, 0), column);
  editor.selection = new vscode.Selection(position, position);
}

/** The editor takes requests in order, so by its answer it has done the earlier ones and told of their effects. */
export async function untilEditorHasActed(): Promise<void> {
  await vscode.commands.executeCommand('noop');
}
