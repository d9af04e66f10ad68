import * as vscode from 'vscode';
import type { Fold, Folds } from '../core/present/folds';
import { LOG_LANGUAGE } from './addresses';
import { EditorStates } from './editor-states';
import type { FileMemory } from './file-memory';
import { FoldControl } from './fold-control';
import type { Logs } from './logs';
import { coalesced, quietly } from './messages';
import { isAtEnd, type OpenLog } from './open-log';
import { ReadingPlace } from './reading-place';

/** What was folded for the reader. A stretch that they open stays in here, and so is not folded again. */
interface Folded {
  readonly starts: ReadonlySet<number>;
  /** How often an edit had moved the document's lines by then. */
  readonly moves: number;
}

/** The folds of log files. Keeps each editor that was collapsed so while its file grows, is edited or is reopened. */
export class CollapsedFiles implements vscode.Disposable {
  readonly #logs: Logs;
  readonly #memory: FileMemory;
  readonly #control: FoldControl;
  readonly #ofEditor = new EditorStates<Folded | 'expanded'>();
  readonly #moves = new WeakMap<vscode.TextDocument, number>();
  readonly #keepUp = coalesced(() => this.#catchUp());
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs, memory: FileMemory) {
    this.#logs = logs;
    this.#memory = memory;
    this.#control = new FoldControl(async (document) => {
      const log = logs.of(document);
      await log?.settle();
      const folds = await quietly(log && foldsOf(log, document));
      return folds && [...folds.stretches, ...folds.inner].map(([start, end]) => new vscode.FoldingRange(start, end));
    });
    this.#subscriptions = vscode.Disposable.from(
      this.#control,
      this.#ofEditor,
      vscode.languages.registerFoldingRangeProvider({ language: LOG_LANGUAGE }, this.#control),
      logs.onDidChange(({ log, event }) => {
        if (event !== 'analysed' || !log.sourceUri || !log.status?.isComplete) return;
        if (!log.isCollapsed && memory.of(log.sourceUri).collapsedLines !== undefined) log.setCollapsed(true);
        this.#control.invalidate(log.sourceUri);
        void this.#keepUp();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document.languageId !== LOG_LANGUAGE) return;
        if (contentChanges.some((change) => movesLines(change) && !isAtEnd(change, document)))
          this.#moves.set(document, this.#movesOf(document) + 1);
        void this.#keepUp();
      }),
      vscode.window.onDidChangeActiveTextEditor(this.#keepUp),
    );
  }

  isCollapsed(editor: vscode.TextEditor): boolean {
    return !!this.#logs.existing(editor.document.uri, false)?.isCollapsed && this.#ofEditor.get(editor) !== 'expanded';
  }

  /** Gives nothing if the editor does not fold this document. */
  async collapse(log: OpenLog, editor: vscode.TextEditor): Promise<Folds | undefined> {
    await log.settle();
    const folds = await foldsOf(log, editor.document);
    this.#note(editor, folds.stretches);
    log.setCollapsed(true);
    return (await this.#control.fold(editor, startsOf(folds.stretches))) ? folds : undefined;
  }

  /** The file stays collapsed as long as another half of a split shows it so. */
  expand(log: OpenLog, editor: vscode.TextEditor): void {
    this.#ofEditor.set(editor, 'expanded');
    const isCollapsed = vscode.window.visibleTextEditors.some(
      (other) => other.document === editor.document && this.isCollapsed(other),
    );
    if (!isCollapsed) this.#memory.keep(editor.document.uri, { collapsedLines: undefined });
    log.setCollapsed(isCollapsed);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #movesOf(document: vscode.TextDocument): number {
    return this.#moves.get(document) ?? 0;
  }

  #note(editor: vscode.TextEditor, stretches: readonly Fold[]): void {
    const folded = { starts: new Set(startsOf(stretches)), moves: this.#movesOf(editor.document) };
    this.#ofEditor.set(editor, folded);
    this.#memory.keep(editor.document.uri, { collapsedLines: editor.document.lineCount });
  }

  /** Only the active editor can be folded; the others catch up when they are next active. */
  async #catchUp(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const log = editor && this.#logs.existing(editor.document.uri, false);
    if (!editor || !log?.status?.isComplete || !this.isCollapsed(editor)) return;
    const { document } = editor;
    const { version } = document;
    if (Math.abs(log.status.totals.lines - document.lineCount) > 1) return;
    const { stretches } = await foldsOf(log, document);
    if (!(await this.#control.isReady(editor)) || document.version !== version) return;
    const before = this.#ofEditor.get(editor) ?? this.#restored(document, stretches);
    if (before === 'expanded' || !log.isCollapsed) return;
    this.#note(editor, stretches);

    // The editor keeps a fold that is no longer offered for as long as it is closed, on whatever lines it now lies.
    const haveMoved = before.moves !== this.#movesOf(document);
    const starts = new Set(startsOf(stretches));
    const stale = [...before.starts].filter((start) => !starts.has(start));
    const cursor = editor.selection.active.line;
    const fresh = haveMoved
      ? startsOf(stretches.filter(([start, end]) => !document.isDirty || cursor <= start || cursor > end))
      : [...starts].filter((start) => !before.starts.has(start));
    if (!haveMoved && stale.length + fresh.length === 0) return;
    await new ReadingPlace(editor).returnAfter(async () => {
      await this.#control.unfold(editor, haveMoved ? 'all' : stale);
      await this.#control.fold(editor, fresh);
    });
  }

  /** The editor has put back the folds of a file that is opened again, but for those of lines that came since. */
  #restored(document: vscode.TextDocument, stretches: readonly Fold[]): Folded {
    const { collapsedLines = 0 } = this.#memory.of(document.uri);
    const starts = startsOf(stretches).filter((start) => start < collapsedLines - 1);
    return { starts: new Set(starts), moves: this.#movesOf(document) };
  }
}

/** Our language must not have a limit of its own: switching a file to it would then drop the folds that it came back with. */
function foldsOf(log: OpenLog, document: vscode.TextDocument): Promise<Folds> {
  return log.ask('folds', vscode.workspace.getConfiguration('editor', document).get('foldingMaximumRegions', 5000));
}

function startsOf(folds: readonly Fold[]): number[] {
  return folds.map(([start]) => start);
}

function movesLines({ range, text }: vscode.TextDocumentContentChangeEvent): boolean {
  return !range.isSingleLine || text.includes('\n');
}
