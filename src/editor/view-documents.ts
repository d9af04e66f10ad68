import * as vscode from 'vscode';
import type { CondensedLine } from '../core/present/condensed';
import { canUpdateInPlace, MAX_LENGTH_UPDATED_IN_PLACE } from '../core/present/page-change';
import { reasonOf } from '../engine/reason';
import { condensedUri, openDocument, VIEW_LANGUAGE, VIEW_SCHEME, type ViewAddress, viewAddressOf } from './addresses';
import type { Logs } from './logs';
import type { OpenLog } from './open-log';

/** A page by its number (Infinity for the last), or the one that shows a record. */
export type WantedPage = number | { readonly record: number };

export interface Rendering {
  readonly text: string;
  readonly lines: readonly CondensedLine[];
  readonly page: number;
  readonly pageCount: number;
  /** The line of the record that was asked for, or -1. */
  readonly line: number;
}

/** If a changed document has not reached the editor by now, it was closed. */
const PATIENCE = 5000;

/** The text of the condensed view and of windows of raw lines, and what each of their lines stands for. */
export class ViewDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.#changed.event;
  readonly #logs: Logs;
  readonly #renderings = new Map<string, Rendering>();
  readonly #subscriptions: vscode.Disposable;

  constructor(logs: Logs) {
    this.#logs = logs;
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      vscode.workspace.registerTextDocumentContentProvider(VIEW_SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(
        ({ uri, isClosed }) => isClosed && this.#renderings.delete(uri.toString()),
      ),
    );
  }

  renderingOf(uri: vscode.Uri): Rendering | undefined {
    return this.#renderings.get(uri.toString());
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    return (this.renderingOf(uri) ?? (await this.#render(uri, 0))).text;
  }

  /** Brings a document up to date, and resolves when the editor has the new text. Replacing it loses folds and selection. */
  async update(uri: vscode.Uri, wanted: WantedPage = 0): Promise<Rendering & { readonly wasReplaced: boolean }> {
    const before = this.renderingOf(uri);
    const rendering = await this.#render(uri, wanted);
    const document = openDocument(uri);
    const text = document?.getText();
    if (!document || text === rendering.text) return { ...rendering, wasReplaced: false };
    const wasReplaced = !before || !canUpdateInPlace(before.lines, rendering.lines);
    // Passing through a text that is too long to compare spares the editor the comparison.
    if (wasReplaced && Math.max(text!.length, rendering.text.length) <= MAX_LENGTH_UPDATED_IN_PLACE)
      await this.#send(document, { ...rendering, text: rendering.text.padEnd(MAX_LENGTH_UPDATED_IN_PLACE + 1) });
    await this.#send(document, rendering);
    return { ...rendering, wasReplaced };
  }

  /** The record at a line of a log or of one of its views. */
  async recordAt(log: OpenLog, document: vscode.TextDocument, line: number): Promise<number | undefined> {
    const shown = this.renderingOf(document.uri)?.lines[line];
    const record =
      document.languageId !== VIEW_LANGUAGE
        ? await log.ask('recordAt', line)
        : shown?.role === 'page'
          ? undefined
          : shown?.record;
    return record === undefined || record < 0 ? undefined : record;
  }

  isCondensed(log: OpenLog, document: vscode.TextDocument): boolean {
    return document.uri.toString() === condensedUri(log.address).toString();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #send(document: vscode.TextDocument, rendering: Rendering): Promise<void> {
    this.#renderings.set(document.uri.toString(), rendering);
    return new Promise((resolve) => {
      const finish = (): void => {
        listener.dispose();
        clearTimeout(timer);
        resolve();
      };
      const listener = vscode.workspace.onDidChangeTextDocument((event) => event.document === document && finish());
      const timer = setTimeout(finish, PATIENCE);
      this.#changed.fire(document.uri);
    });
  }

  async #render(uri: vscode.Uri, wanted: WantedPage): Promise<Rendering> {
    const content = await this.#contentOf(viewAddressOf(uri)!, wanted);
    const rendering = { ...content, text: content.lines.map(({ text }) => text).join('\n') };
    this.#renderings.set(uri.toString(), rendering);
    return rendering;
  }

  async #contentOf(view: ViewAddress, wanted: WantedPage): Promise<Omit<Rendering, 'text'>> {
    const log = this.#logs.byKey(JSON.stringify(view.log));
    const single = (lines: readonly CondensedLine[]): Omit<Rendering, 'text'> => ({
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
      return single([{ text: log?.stopped ?? reasonOf(error), record: -1, role: 'heading' }]);
    }
  }
}
