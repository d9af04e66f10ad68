import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { WorkerClient } from '../engine/worker-client';

/** Few enough lines that copying them does not hold up the extension host. */
const LINES_A_PIECE = 1000;

/** Keeps a worker reading what a document shows: the file while they are the same, else the document's text. */
export class DocumentSync {
  readonly #client: WorkerClient;
  /** The first line that the worker may have wrong; undefined while it reads from disk. */
  #staleFrom: number | undefined;
  /** A clean document need not be what is on disk: an undo can overtake a save. So after a save the two are compared. */
  #isInDoubt = false;

  constructor(client: WorkerClient) {
    this.#client = client;
  }

  noteChanges(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    // A save is told as an edit with no changes.
    this.#isInDoubt ||= changes.length === 0 || this.#staleFrom !== undefined;
    for (const { range } of changes)
      if (this.#staleFrom !== undefined) this.#staleFrom = Math.min(this.#staleFrom, range.start.line);
  }

  async send(document: vscode.TextDocument | undefined): Promise<void> {
    const { remote } = this.#client;
    if (!document) return;
    if (await this.#isOnDisk(document)) {
      if (this.#staleFrom !== undefined) {
        this.#staleFrom = undefined;
        await remote.useDisk();
      }
      return;
    }
    this.#staleFrom ??= 0;
    while (this.#staleFrom < Infinity) {
      const piece = Math.floor(Math.min(this.#staleFrom, document.lineCount - 1) / LINES_A_PIECE);
      const end: number = (piece + 1) * LINES_A_PIECE;
      this.#staleFrom = end < document.lineCount ? end : Infinity;
      await remote.setText(piece, document.getText(new vscode.Range(piece * LINES_A_PIECE, 0, end, 0)));
    }
  }

  async #isOnDisk(document: vscode.TextDocument): Promise<boolean> {
    if (document.uri.scheme !== 'file' || document.isDirty) return false;
    if (!this.#isInDoubt) return this.#staleFrom === undefined;
    this.#isInDoubt = false;
    const bytes = await readFile(document.uri.fsPath).catch(() => undefined);
    return bytes !== undefined && new TextDecoder().decode(bytes) === document.getText();
  }
}
