import { Log } from '../core/analysis/log';
import { MAX_LOG_BYTES, refuseOver } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import { LogFile } from '../core/index/log-file';
import { Statements } from '../core/meaning/statements';
import { LogViews } from '../core/present/log-views';
import { Indexer } from './indexer';
import type { Input } from './inputs/input';

/** First results come after this many bytes, then each time that several times as many are read. */
const FIRST_PREVIEW_BYTES = 1 << 20;
const PREVIEW_GROWTH = 10;

export interface SessionOptions {
  readonly notes?: readonly string[];
  /** Threads to read with. By default it goes by the input's size and the machine's cores. */
  readonly threads?: number;
  readonly onProgress?: (fraction: number) => void;
  /** Gets the analysis of a long log's start while the rest is read. */
  readonly onPreview?: (views: LogViews) => void;
}

/** Keeps the index and the analysis of one or more inputs up to date. */
export class Session {
  readonly #rulebook: Rulebook;
  readonly #options: SessionOptions;
  readonly #indexer: Indexer;
  #files: LogFile[] = [];
  #notes: string | undefined;

  constructor(
    readonly inputs: readonly Input[],
    rulebook: Rulebook,
    options: SessionOptions = {},
  ) {
    this.#rulebook = rulebook;
    this.#options = options;
    this.#indexer = new Indexer(rulebook.keys, options.threads);
  }

  /** Reads what is new. Returns the new analysis, or undefined if nothing has changed. */
  async update(): Promise<LogViews | undefined> {
    for (const input of this.inputs) await input.refresh();
    const isReplaced = this.inputs.some(({ source }, index) => this.#files[index]?.source !== source);
    if (isReplaced) {
      const statements = new Statements(this.#rulebook);
      this.#files = this.inputs.map(({ name, source }) => new LogFile(name, source, statements));
    }
    const files = this.#files;
    const notes = [...(this.#options.notes ?? []), ...this.inputs.flatMap(({ note }) => note ?? [])];
    const total = files.reduce((sum, { source }) => sum + source.size, 0);
    const read = (): number => files.reduce((sum, { size }) => sum + size, 0);
    const start = read();
    if (!isReplaced && start === total && notes.join() === this.#notes) return undefined;
    refuseOver(MAX_LOG_BYTES, total, 'bytes');

    const { onProgress, onPreview } = this.#options;
    let previewAt = start === 0 && onPreview ? FIRST_PREVIEW_BYTES : Infinity;
    await this.#indexer.index(files, (file) => {
      const bytes = read();
      onProgress?.(Math.min((bytes - start) / (total - start), 1));
      if (bytes < previewAt || bytes * PREVIEW_GROWTH > total * 2 || file.layout.newestFirst) return;
      previewAt = bytes * PREVIEW_GROWTH;
      file.settle();
      onPreview?.(this.#analyse([...notes, 'still reading; this is only the start of the log']));
    });
    this.#notes = notes.join();
    return this.#analyse(notes);
  }

  dispose(): void {
    for (const input of this.inputs) input.dispose();
  }

  #analyse(notes: readonly string[]): LogViews {
    return new LogViews(new Log(this.#files, this.#files[0].dictionary as Statements), notes);
  }
}
