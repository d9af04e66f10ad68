import type * as vscode from 'vscode';

/** What the reader chose for a file. The editor itself remembers only its folds. */
interface Choices {
  readonly language?: string;
  /** How many lines it had when it was last kept collapsed. */
  readonly collapsedLines?: number;
}

/** The ending is the version of what is stored: another shape takes another key. */
const KEY = 'files.v1';
const MAX_FILES = 500;

/** Keeps the choices for the files that were used last, across windows and reloads. */
export class FileMemory {
  readonly #storage: vscode.Memento;

  constructor(storage: vscode.Memento) {
    this.#storage = storage;
  }

  of(uri: vscode.Uri): Choices {
    return this.#files().get(uri.toString()) ?? {};
  }

  keep(uri: vscode.Uri, change: Choices): void {
    const [before, files] = [this.of(uri), this.#files()];
    const choices = { ...before, ...change };
    // The next untitled document gets the same name.
    if (uri.scheme === 'untitled' || JSON.stringify(choices) === JSON.stringify(before)) return;
    files.delete(uri.toString());
    void this.#storage.update(KEY, [...files.set(uri.toString(), choices)].slice(-MAX_FILES));
  }

  #files(): Map<string, Choices> {
    return new Map(this.#storage.get<[string, Choices][]>(KEY));
  }
}
