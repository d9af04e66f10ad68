import * as vscode from 'vscode';
import { canUpdateInPlace, MAX_LENGTH_UPDATED_IN_PLACE } from '../core/present/page-change';
import type { Bookmark } from '../engine/bookmarks';
import type { Page, PageLine, WantedPage } from '../engine/queries';
import { reasonOf } from '../engine/reason';
import { condensedUri, openDocument, VIEW_LANGUAGE, VIEW_SCHEME, type ViewAddress, viewAddressOf } from './addresses';
import type { Logs } from './logs';
import { quietly } from './messages';
import type { OpenLog } from './open-log';

export interface Rendering extends Page {
  readonly text: string;
  readonly edition: string | undefined;
}

/** If a changed document has not reached the editor by now, it was closed. */
const PATIENCE = 5000;

/** The text of the condensed view and of windows of raw lines, and what each of their lines stands for. */
export class ViewDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.#changed.event;
  readonly #rendered = new vscode.EventEmitter<void>();
  /** Fires when a document's lines come to stand for something else, even if its text is the same. */
  readonly onDidRender = this.#rendered.event;
  readonly #logs: Logs;
  /** What each document shows. */
  readonly #renderings = new Map<string, Rendering>();
  /** Texts on their way to the editor. Until one arrives, the document's lines stand for what they did. */
  readonly #offered = new Map<string, string>();
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs) {
    this.#logs = logs;
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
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

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    return (
      this.#offered.get(uri.toString()) ?? (this.renderingOf(uri) ?? this.#keep(uri, await this.#render(uri, 0))).text
    );
  }

  /** Brings a document up to date, and resolves when the editor has the new text. Replacing it loses folds and selection. */
  async update(uri: vscode.Uri, wanted: WantedPage = 0): Promise<Rendering & { readonly wasReplaced: boolean }> {
    const before = this.renderingOf(uri);
    const rendering = await this.#render(uri, wanted);
    const document = openDocument(uri);
    const text = document?.getText();
    if (!document || text === rendering.text) return { ...this.#keep(uri, rendering), wasReplaced: false };
    const wasReplaced = !before || !canUpdateInPlace(before.lines, rendering.lines);
    // Passing through a text that is too long to compare spares the editor the comparison.
    if (wasReplaced && Math.max(text!.length, rendering.text.length) <= MAX_LENGTH_UPDATED_IN_PLACE)
      await this.#send(document, { ...rendering, text: rendering.text.padEnd(MAX_LENGTH_UPDATED_IN_PLACE + 1) });
    await this.#send(document, rendering);
    return { ...rendering, wasReplaced };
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

  #send(document: vscode.TextDocument, rendering: Rendering): Promise<void> {
    this.#offered.set(document.uri.toString(), rendering.text);
    return new Promise((resolve) => {
      const finish = (): void => {
        listener.dispose();
        clearTimeout(timer);
        this.#offered.delete(document.uri.toString());
        this.#keep(document.uri, rendering);
        resolve();
      };
      const listener = vscode.workspace.onDidChangeTextDocument((event) => event.document === document && finish());
      const timer = setTimeout(finish, PATIENCE);
      this.#changed.fire(document.uri);
    });
  }

  async #render(uri: vscode.Uri, wanted: WantedPage): Promise<Rendering> {
    const view = viewAddressOf(uri)!;
    const log = this.#logs.byKey(JSON.stringify(view.log));
    const page = await this.#pageOf(log, view, wanted);
    return { ...page, text: page.lines.map(({ text }) => text).join('\n'), edition: log?.status?.edition };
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
      return single([{ text: log?.stopped ?? reasonOf(error), record: -1, bookmark: undefined, role: 'heading' }]);
    }
  }
}
