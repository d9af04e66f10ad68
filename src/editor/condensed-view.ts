import * as vscode from 'vscode';
import { ensure } from '../core/bytes/tables';
import { isUnderRow, type KeyedLine } from '../core/present/page-change';
import type { WantedPage } from '../engine/queries';
import { condensedUri, tabOf, VIEW_LANGUAGE } from './addresses';
import { FoldControl } from './fold-control';
import type { Logs } from './logs';
import { coalesced, inTurns } from './messages';
import type { OpenLog } from './open-log';
import { lastRowOf, moveTo, ReadingPlace, untilEditorHasActed } from './reading-place';
import { type Rendering, type ViewDocuments, withoutNewRecords } from './view-documents';

interface ViewState {
  /** By editor group: the keys of the rows that were folded for the reader. One that they have opened stays open. */
  readonly folded: Map<vscode.ViewColumn | undefined, Set<string | undefined>>;
  /** Work on one view is done in turn, so that an update cannot overtake a jump. */
  readonly inTurn: ReturnType<typeof inTurns>;
  isBusy: boolean;
  /** False for a view that came back after a reload, until it is first seen. */
  wasShown: boolean;
  readonly refresh: () => Promise<void>;
}

/** Opens the condensed view with its rows folded, and keeps it current without disturbing the reader. */
export class CondensedView implements vscode.Disposable {
  readonly #logs: Logs;
  readonly #documents: ViewDocuments;
  readonly #states = new WeakMap<OpenLog, ViewState>();
  readonly #places = new WeakMap<vscode.TextEditor, ReadingPlace>();
  readonly #control: FoldControl;
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs, documents: ViewDocuments) {
    this.#logs = logs;
    this.#documents = documents;
    this.#control = new FoldControl(({ uri }) => Promise.resolve(rowFolds(documents.renderingOf(uri)?.lines ?? [])));
    const refreshIn = (editor: vscode.TextEditor | undefined): void => {
      const log = editor && this.#logIn(editor);
      if (log) void this.#stateOf(log).refresh();
    };
    this.#subscriptions = vscode.Disposable.from(
      this.#control,
      vscode.languages.registerFoldingRangeProvider({ language: VIEW_LANGUAGE }, this.#control),
      logs.onDidChange(({ log, event }) => {
        if (event === 'analysed' || event === 'options' || event === 'connection') void this.#stateOf(log).refresh();
      }),
      vscode.window.onDidChangeActiveTextEditor(refreshIn),
      vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(refreshIn)),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.#noteScroll(textEditor)),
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
      await this.#work(state, async () => {
        const wasOpen = tabOf(uri) !== undefined;
        const page = wasOpen ? this.#documents.renderingOf(uri)?.page : 0;
        const rendering = await this.#documents.render(uri, wanted ?? page);
        await this.#put(log, state, rendering);
        const editor = await vscode.window.showTextDocument(uri, { preview: false, preserveFocus, viewColumn });
        const place = this.#placeIn(editor);
        state.wasShown = true;
        if (foldsAll || !wasOpen) state.folded.clear();
        if (wanted !== undefined) place.isCatchingUp = false;
        await this.#untilFoldsAreKnown(editor);
        await this.#foldNewRows(log, state, editor, rendering.lines);
        if (wanted === undefined) return;
        moveTo(editor, wanted === Infinity ? lastRowOf(rendering.lines) : rendering.line);
        editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
        await untilEditorHasActed();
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
        folded: new Map(),
        inTurn: inTurns(),
        isBusy: false,
        wasShown: false,
        refresh: coalesced(() => this.#work(created, () => this.#refresh(log, created))),
      };
      this.#states.set(log, (state = created));
    }
    return state;
  }

  #placeIn(editor: vscode.TextEditor): ReadingPlace {
    let place = this.#places.get(editor);
    if (!place) this.#places.set(editor, (place = new ReadingPlace(editor)));
    return place;
  }

  #work(state: ViewState, work: () => Promise<void>): Promise<void> {
    return state.inTurn(() => {
      state.isBusy = true;
      return work().finally(() => (state.isBusy = false));
    });
  }

  #logIn({ document }: vscode.TextEditor): OpenLog | undefined {
    const log = this.#logs.existing(document.uri);
    return log && this.#documents.isCondensed(log, document) ? log : undefined;
  }

  #editorOf(log: OpenLog): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && this.#logIn(editor) === log);
  }

  #noteScroll(editor: vscode.TextEditor): void {
    const log = this.#logIn(editor);
    const lines = this.#documents.renderingOf(editor.document.uri)?.lines;
    if (!log || !lines) return;
    const [state, place] = [this.#stateOf(log), this.#placeIn(editor)];
    if (isAnyInSight(this.#newFolds(log, state, editor, lines), place.look())) void state.refresh();
    else if (!state.isBusy) place.catchUp(lines);
  }

  async #refresh(log: OpenLog, state: ViewState): Promise<void> {
    const editor = this.#editorOf(log);
    if (!editor) return;
    const { uri } = editor.document;
    const before = this.#documents.renderingOf(uri);
    const place = this.#placeIn(editor);
    const isLive = log.isFollowed || !!log.status?.isLive;
    if (!state.wasShown) place.isCatchingUp = log.isFollowed;
    state.wasShown = true;
    const wasCatchingUp = place.isCatchingUp;
    if (isLive && before && before.page === before.pageCount - 1)
      place.isCatchingUp ||= place.showsLastRow(before.lines);

    const whole = await this.#documents.render(uri, place.isCatchingUp ? Infinity : before?.page);
    // Only the active editor can be folded. In another, new rows wait for their records until it is active.
    const isFoldable = vscode.window.activeTextEditor === editor || log.options.detail === 'all';
    const rendering = isFoldable ? whole : withoutNewRecords(whole, before);
    await this.#put(log, state, rendering);
    await this.#untilFoldsAreKnown(editor);
    // Folding also scrolls to the left edge, so rows out of a reader's sight are folded when they come into it.
    const folds = this.#newFolds(log, state, editor, rendering.lines);
    if (isAnyInSight(folds, place.look()) || place.isCatchingUp || !isLive)
      await this.#foldNewRows(log, state, editor, rendering.lines);
    if (rendering.page === before?.page && rendering.lines.length === before.lines.length)
      place.isCatchingUp &&= wasCatchingUp;
    place.catchUp(rendering.lines);
    // Or the next update could take that scrolling for the reader's.
    await untilEditorHasActed();
    place.catchUp(rendering.lines);
  }

  async #put(log: OpenLog, state: ViewState, rendering: Rendering): Promise<void> {
    const editor = this.#editorOf(log);
    await this.#documents.put(condensedUri(log.address), rendering, async (before, change, edit) => {
      const kept = rowFolds(before).filter(({ start }) => change.moves[start + 1] !== undefined);
      const keys = new Set(kept.map(({ start }) => before[start].key));
      const shown = vscode.window.visibleTextEditors.filter((each) => this.#logIn(each) === log);
      for (const [column, folded] of state.folded) {
        // A tab in the background remembers its folds by line number, and loses them when the text changes.
        if (change.edits.length > 0 && !shown.some(({ viewColumn }) => viewColumn === column)) folded.clear();
        for (const key of folded) if (!keys.has(key)) folded.delete(key);
      }
      await (editor ? this.#placeIn(editor).keepThrough(before, change, edit) : edit());
    });
  }

  /** The editor works out folds only after the text has been still for a moment, so this also paces a busy log. */
  async #untilFoldsAreKnown(editor: vscode.TextEditor): Promise<void> {
    if (vscode.workspace.getConfiguration('editor', editor.document).get('folding'))
      await this.#control.fold(editor, []);
  }

  #newFolds(
    log: OpenLog,
    state: ViewState,
    editor: vscode.TextEditor,
    lines: readonly KeyedLine[],
  ): vscode.FoldingRange[] {
    if (vscode.window.activeTextEditor !== editor || log.options.detail === 'all') return [];
    const folded = foldedIn(state, editor);
    return rowFolds(lines).filter(({ start }) => !folded.has(lines[start].key));
  }

  async #foldNewRows(
    log: OpenLog,
    state: ViewState,
    editor: vscode.TextEditor,
    lines: readonly KeyedLine[],
  ): Promise<void> {
    const starts = this.#newFolds(log, state, editor, lines).map(({ start }) => start);
    if (starts.length === 0) return;
    await this.#placeIn(editor).keepThroughFolding(lines, () => this.#control.fold(editor, starts));
    if (vscode.window.activeTextEditor === editor)
      for (const start of starts) foldedIn(state, editor).add(lines[start].key);
  }
}

/** An editor that was split off or moved brings its folds along. */
function foldedIn({ folded }: ViewState, { viewColumn }: vscode.TextEditor): Set<string | undefined> {
  return ensure(folded, viewColumn, () => new Set([...folded.values()].at(-1)));
}

function rowFolds(lines: readonly KeyedLine[]): vscode.FoldingRange[] {
  const folds: vscode.FoldingRange[] = [];
  for (const [index, line] of lines.entries()) {
    if (!isUnderRow(line)) continue;
    if (lines[index - 1].role === 'row') folds.push(new vscode.FoldingRange(index - 1, index));
    else folds[folds.length - 1].end = index;
  }
  return folds;
}

function isAnyInSight(folds: readonly vscode.FoldingRange[], sight: readonly number[]): boolean {
  return folds.some(({ start, end }) => end >= sight[0] && start <= sight.at(-1)!);
}
