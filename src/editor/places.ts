import * as vscode from 'vscode';
import { type Bookmark, isBookmark } from '../engine/bookmarks';
import type { Location } from '../engine/queries';
import { openDocument, rawLinesUri } from './addresses';
import type { LogOpener } from './log-opener';
import { type Logs, MAX_DOCUMENT_BYTES } from './logs';
import type { OpenLog } from './open-log';
import type { RevealedLine } from './revealed-line';
import type { ViewDocuments } from './view-documents';

/** Loading a file above this just to show one line takes seconds, and in a remote window asks for confirmation. */
const MAX_BYTES_WORTH_OPENING = 10 * 2 ** 20;

export interface Place {
  readonly log: OpenLog;
  readonly record: Bookmark | undefined;
}

/** Turns the cursor into a record, and a record into a place that the editor can show. */
export class Places {
  constructor(
    readonly logs: Logs,
    readonly documents: ViewDocuments,
    readonly revealed: RevealedLine,
    readonly opener: LogOpener,
  ) {}

  /** The record under the cursor. A command that comes from a link names its place itself. */
  async current(key?: unknown, record?: unknown): Promise<Place> {
    const linked = typeof key === 'string' ? this.logs.byKey(key) : undefined;
    if (linked && isBookmark(record)) return { log: linked, record };
    const log = this.logs.wanted();
    const editor = vscode.window.activeTextEditor;
    if (!editor || this.logs.existing(editor.document.uri) !== log) return { log, record: undefined };
    return { log, record: await this.documents.recordAt(log, editor.document, editor.selection.active.line) };
  }

  /** The source line itself where the editor can show it, else the same line in a window of raw lines. */
  target(log: OpenLog, { path, size, line, name, file, window }: Location): vscode.Location {
    const isDocument = !!log.address.document && path === undefined;
    const source = isDocument ? log.sourceUri : path === undefined ? undefined : vscode.Uri.file(path);
    const document = source && openDocument(source);
    // A followed file runs ahead of the editor's copy of it.
    const canShow = document
      ? line < document.lineCount && size <= MAX_DOCUMENT_BYTES
      : !isDocument && size <= MAX_BYTES_WORTH_OPENING;
    if (source && canShow) return new vscode.Location(source, new vscode.Position(line, 0));
    return new vscode.Location(
      rawLinesUri(log.address, name, file, window.window),
      new vscode.Position(window.line, 0),
    );
  }

  /** A cursor that is put inside a fold opens it. A bundle leads to a component's own view, where there is one. */
  async reveal(log: OpenLog, record: Bookmark, options: vscode.TextDocumentShowOptions = {}): Promise<void> {
    const place = await log.ask(log.isBundle ? 'destination' : 'locate', record);
    if (place !== 'merged' && 'file' in place) await this.show(this.target(log, place), options);
    else await this.opener.showPart(log, place, options.viewColumn);
  }

  async show({ uri, range }: vscode.Location, options: vscode.TextDocumentShowOptions = {}): Promise<void> {
    if (this.documents.renderingOf(uri)) await this.documents.update(uri);
    const visible = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
    const editor = await vscode.window.showTextDocument(uri, {
      ...options,
      viewColumn: visible?.viewColumn ?? options.viewColumn,
      selection: range,
    });
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.revealed.highlight(editor, range);
  }
}
