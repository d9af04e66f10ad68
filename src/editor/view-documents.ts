import * as vscode from 'vscode';
import { changeBetween, isUnderRow, type KeyedLine, type PageChange } from '../core/present/page-change';
import { type Bookmark, placeIn } from '../engine/bookmarks';
import type { Page, PageLine, WantedPage } from '../engine/queries';
import { reasonOf } from '../engine/reason';
import { condensedUri, openDocument, VIEW_LANGUAGE, VIEW_SCHEME, type ViewAddress, viewAddressOf } from './addresses';
import type { Logs } from './logs';
import { inTurns, quietly } from './messages';
import type { OpenLog } from './open-log';
import { applyPageEdits } from './page-edits';
import { noteLine, statusAround } from './view-status';

export interface Rendering extends Page {
  readonly lines: readonly (PageLine & KeyedLine)[];
  readonly edition: string | undefined;
}

/** Gets the lines as they are and how they will change, and calls `edit`. */
type AroundEdit = (before: readonly KeyedLine[], change: PageChange, edit: () => Promise<void>) => Promise<void>;

/** The text of the condensed view and of windows of raw lines, and what each of their lines stands for. */
export class ViewDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  readonly #rendered = new vscode.EventEmitter<void>();
  /** Fires when a document's lines come to stand for something else, even if its text is the same. */
  readonly onDidRender = this.#rendered.event;
  readonly #logs: Logs;
  /** What each document shows. */
  readonly #renderings = new Map<string, Rendering>();
  /** Edits are worked out against the text that the ones before them left. */
  readonly #inTurn = inTurns();
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs) {
    this.#logs = logs;
    this.#subscriptions = vscode.Disposable.from(
      this.#rendered,
      vscode.workspace.registerTextDocumentContentProvider(VIEW_SCHEME, this),
      logs.onDidChange(({ log, event }) => event === 'analysed' && this.#renewRawLines(log)),
      vscode.workspace.onDidCloseTextDocument(
        ({ uri, isClosed }) => isClosed && this.#renderings.delete(uri.toString()),
      ),
    );
  }

  renderingOf(uri: vscode.Uri): Rendering | undefined {
    return this.#renderings.get(uri.toString());
  }

  /** A view that comes back after a reload has no rendering, and nothing has folded it. */
  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const first = this.renderingOf(uri) ?? withoutNewRecords(await this.render(uri), undefined);
    const { lines } = this.renderingOf(uri) ?? this.#keep(uri, first);
    return lines.map(({ text }) => text).join('\n');
  }

  /** What a document would show now. */
  async render(uri: vscode.Uri, wanted: WantedPage = 0): Promise<Rendering> {
    const view = viewAddressOf(uri)!;
    const log = this.#logs.byKey(JSON.stringify(view.log));
    const page = await this.#pageOf(log, view, wanted);
    const [above, below] = log && view.window === undefined ? statusAround(log, page.lines) : [[], []];
    // A row outlives its edition, but not a change of detail, which has to open it.
    const lines = page.lines.map((line) =>
      line.role === 'row' ? { ...line, key: `${log!.options.detail} ${placeIn(line.bookmark!)}` } : line,
    );
    const line = page.line < 0 ? page.line : page.line + above.length;
    return { ...page, lines: [...above, ...lines, ...below, noteLine('')], line, edition: log?.status?.edition };
  }

  /** Resolves when the editor has the new text. Until then, the document's lines stand for what they did. */
  put(uri: vscode.Uri, rendering: Rendering, around: AroundEdit = (_before, _change, edit) => edit()): Promise<void> {
    return this.#inTurn(async () => {
      const document = openDocument(uri);
      if (!document) return void this.#keep(uri, rendering);
      const known = this.renderingOf(uri)?.lines;
      const before = known && isTextOf(document, known) ? known : unknownLines(document);
      const change = changeBetween(before, rendering.lines);
      await around(before, change, async () => {
        await applyPageEdits(uri, change.edits);
        this.#keep(uri, rendering);
      });
    });
  }

  async update(uri: vscode.Uri): Promise<void> {
    await this.put(uri, await this.render(uri));
  }

  /** The record at a line of a log or of one of its views. */
  async recordAt(log: OpenLog, document: vscode.TextDocument, line: number): Promise<Bookmark | undefined> {
    if (document.languageId !== VIEW_LANGUAGE) return log.ask('recordAt', line);
    return this.renderingOf(document.uri)?.lines[line]?.bookmark;
  }

  isCondensed(log: OpenLog, document: vscode.TextDocument): boolean {
    return document.uri.toString() === condensedUri(log.address).toString();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** Raw lines stay true while the log grows, but not in another edition. */
  #renewRawLines(log: OpenLog): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      const isRaw = viewAddressOf(uri)?.window !== undefined && this.#logs.existing(uri) === log;
      if (isRaw && log.status?.isComplete && this.renderingOf(uri)?.edition !== log.status.edition)
        void quietly(this.update(uri));
    }
  }

  #keep(uri: vscode.Uri, rendering: Rendering): Rendering {
    this.#renderings.set(uri.toString(), rendering);
    this.#rendered.fire();
    return rendering;
  }

  async #pageOf(log: OpenLog | undefined, view: ViewAddress, wanted: WantedPage): Promise<Page> {
    const single = (lines: readonly PageLine[]): Page => ({
      lines,
      page: 0,
      pageCount: 1,
      line: -1,
    });
    try {
      if (!log) throw new Error(`${view.log.name} is no longer open.`);
      if (view.window !== undefined) return single(await log.ask('rawLines', view.file, view.window));
      return await log.ask('page', log.options, wanted, log.status?.isLive ?? false);
    } catch (error) {
      return single([noteLine(log?.stopped ?? reasonOf(error))]);
    }
  }
}

/** Leaves out the records of each row that showed none before. */
export function withoutNewRecords(rendering: Rendering, before: Rendering | undefined): Rendering {
  const shown = before?.lines ?? [];
  const open = new Set(shown.flatMap((line, index) => (isUnderRow(line) && shown[index - 1].key) || []));
  let isOpen = false;
  const lines = rendering.lines.filter((line) => {
    if (line.key !== undefined) isOpen = open.has(line.key);
    return isOpen || !isUnderRow(line);
  });
  return { ...rendering, lines };
}

function isTextOf(document: vscode.TextDocument, lines: readonly KeyedLine[]): boolean {
  return document.lineCount === lines.length && lines.every(({ text }, line) => document.lineAt(line).text === text);
}

/** For a document that outlived the extension host or missed an edit. A key of no row gets its lines replaced. */
function unknownLines(document: vscode.TextDocument): KeyedLine[] {
  return Array.from({ length: document.lineCount }, (_, line) => ({
    text: document.lineAt(line).text,
    role: line > 1 ? 'record' : 'heading',
    key: line === 1 ? 'unknown' : undefined,
  }));
}
