import * as vscode from 'vscode';
import type { CondensedLine } from '../core/present/condensed';
import type { Bookmark } from '../engine/bookmarks';
import type { WantedPage } from '../engine/queries';
import { condensedUri, VIEW_LANGUAGE } from './addresses';
import { FoldControl } from './fold-control';
import type { Logs } from './logs';
import { coalesced, quietly } from './messages';
import type { OpenLog } from './open-log';
import type { Rendering, ViewDocuments } from './view-documents';

interface ViewState {
  /** The first records of the rows that were folded for the reader. One that they have opened stays open. */
  folded: Set<Bookmark | undefined>;
  /** Work on one view is done in turn, so that an update cannot overtake a jump. */
  queue: Promise<unknown>;
  readonly refresh: () => Promise<void>;
}

/** Opens the condensed view with its rows folded, and keeps it current without disturbing the reader. */
export class CondensedView implements vscode.Disposable {
  readonly #logs: Logs;
  readonly #documents: ViewDocuments;
  readonly #states = new WeakMap<OpenLog, ViewState>();
  readonly #control: FoldControl;
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs, documents: ViewDocuments) {
    this.#logs = logs;
    this.#documents = documents;
    this.#control = new FoldControl(({ uri }) => Promise.resolve(rowFolds(documents.renderingOf(uri)?.lines ?? [])));
    const catchUp = (editor: vscode.TextEditor | undefined): void => {
      const log = editor && logs.existing(editor.document.uri);
      if (log && documents.isCondensed(log, editor.document)) void this.#states.get(log)?.refresh();
    };
    this.#subscriptions = vscode.Disposable.from(
      this.#control,
      vscode.languages.registerFoldingRangeProvider({ language: VIEW_LANGUAGE }, this.#control),
      logs.onDidChange(
        ({ log, event }) => (event === 'analysed' || event === 'options') && void this.#states.get(log)?.refresh(),
      ),
      vscode.window.onDidChangeActiveTextEditor(catchUp),
      vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(catchUp)),
    );
  }

  /** Shows the view at a page or at a record's row; by default, where it was. */
  async show(
    log: OpenLog,
    wanted?: WantedPage,
    { foldsAll = false, preserveFocus = false, viewColumn = this.#editorOf(log)?.viewColumn } = {},
  ): Promise<void> {
    const hold = this.#logs.hold(log);
    const uri = condensedUri(log.address);
    const state = this.#stateOf(log);
    try {
      await this.#inTurn(state, async () => {
        const before = this.#documents.renderingOf(uri);
        const wasOpen = vscode.window.tabGroups.all.some(({ tabs }) =>
          tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()),
        );
        const rendering = await this.#documents.update(uri, wanted ?? (wasOpen ? before?.page : 0));
        const editor = await vscode.window.showTextDocument(uri, { preview: false, preserveFocus, viewColumn });
        if (foldsAll || !wasOpen || before?.text !== rendering.text) state.folded = new Set();
        if (wanted !== undefined)
          moveTo(
            editor,
            wanted === Infinity ? rendering.lines.findLastIndex(({ role }) => role === 'row') : rendering.line,
          );
        await this.#foldNewRows(log, state, editor, rendering);
        if (wanted !== undefined)
          editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      });
    } finally {
      hold.dispose();
    }
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #stateOf(log: OpenLog): ViewState {
    let state = this.#states.get(log);
    if (!state) {
      const created: ViewState = {
        folded: new Set(),
        queue: Promise.resolve(),
        refresh: coalesced(() => this.#inTurn(created, () => this.#refresh(log, created))),
      };
      this.#states.set(log, (state = created));
    }
    return state;
  }

  #inTurn(state: ViewState, work: () => Promise<void>): Promise<void> {
    const done = state.queue.then(work);
    state.queue = quietly(done);
    return done;
  }

  #editorOf(log: OpenLog): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find(({ document }) => this.#documents.isCondensed(log, document));
  }

  async #refresh(log: OpenLog, state: ViewState): Promise<void> {
    const editor = this.#editorOf(log);
    const before = editor && this.#documents.renderingOf(editor.document.uri);
    if (!before) return;
    const lastRow = before.lines.findLastIndex(({ role }) => role === 'row');
    const isAtEnd =
      !!log.status?.isLive &&
      before.page === before.pageCount - 1 &&
      (editor.visibleRanges.at(-1)?.end.line ?? 0) >= lastRow;
    const { selection, visibleRanges } = editor;
    const rendering = await this.#documents.update(editor.document.uri, isAtEnd ? Infinity : before.page);
    const { wasReplaced } = rendering;
    if (wasReplaced || rendering.page !== before.page) state.folded = new Set();
    const lineNow = (line: number): number =>
      Math.max(
        rendering.lines.findIndex(
          ({ role, bookmark }) => role === before.lines[line]?.role && bookmark === before.lines[line].bookmark,
        ),
        0,
      );
    if (wasReplaced) moveTo(editor, lineNow(selection.active.line));

    const newRows = await this.#foldNewRows(log, state, editor, rendering);
    // Folding scrolls to the cursor, so the reader's place has to be put back.
    if (isAtEnd && (newRows || wasReplaced || rendering.lines.length !== before.lines.length)) {
      const end = Math.max(
        rendering.lines.findLastIndex(({ role }) => role === 'row'),
        0,
      );
      editor.revealRange(new vscode.Range(end, 0, end, 0));
    } else if ((newRows || wasReplaced) && visibleRanges.length > 0) {
      await this.#scrollTo(editor, lineNow(visibleRanges[0].start.line));
    }
  }

  async #scrollTo(editor: vscode.TextEditor, line: number): Promise<void> {
    if (editor.visibleRanges[0]?.start.line === line) return;
    if (vscode.window.activeTextEditor === editor)
      await vscode.commands.executeCommand('revealLine', { lineNumber: line, at: 'top' });
    else editor.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
  }

  /** Returns whether there were any. Only the active editor can be folded; the others catch up when they are next active. */
  async #foldNewRows(
    log: OpenLog,
    state: ViewState,
    editor: vscode.TextEditor,
    { lines }: Rendering,
  ): Promise<boolean> {
    if (vscode.window.activeTextEditor !== editor || log.options.detail === 'all') return false;
    const starts = rowFolds(lines).map(({ start }) => start);
    const fresh = starts.filter((start) => !state.folded.has(lines[start].bookmark));
    if (fresh.length === 0) return false;
    await this.#control.fold(editor, fresh);
    if (vscode.window.activeTextEditor === editor) state.folded = new Set(starts.map((start) => lines[start].bookmark));
    return true;
  }
}

function rowFolds(lines: readonly CondensedLine[]): vscode.FoldingRange[] {
  const folds: vscode.FoldingRange[] = [];
  for (const [index, { role }] of lines.entries()) {
    if (role !== 'record' && role !== 'more') continue;
    if (lines[index - 1].role === 'row') folds.push(new vscode.FoldingRange(index - 1, index));
    else folds[folds.length - 1].end = index;
  }
  return folds;
}

export function moveTo(editor: vscode.TextEditor, line: number): void {
  const position = new vscode.Position(Math.max(line, 0), 0);
  editor.selection = new vscode.Selection(position, position);
}
