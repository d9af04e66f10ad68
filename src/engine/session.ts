import { randomBytes } from 'node:crypto';
import { Log } from '../core/analysis/log';
import { CONTENT_BYTES, isBinary } from '../core/bundle/contents';
import { MAX_LOG_BYTES, Refusal, refuseOver } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import { LogFile } from '../core/index/log-file';
import type { ByteSource } from '../core/index/record-reader';
import { Statements } from '../core/meaning/statements';
import { LogViews } from '../core/present/log-views';
import { Indexer } from './indexer';
import { describeUnsupported, packingOf } from './inputs/compression';
import type { Input } from './inputs/input';
import { previewsOf } from './previews';

export interface SessionOptions {
  readonly notes?: readonly string[];
  /** Threads to read with. By default it goes by the input's size and the machine's cores. */
  readonly threads?: number;
  /** For logs of a bundle: how far they are known to reach. */
  readonly logsReach?: number;
  readonly onProgress?: (fraction: number) => void;
  /** Gets the analysis of a long log's start before the rest is read. It has an index of its own, which nothing changes. */
  readonly onPreview?: (views: LogViews) => void;
}

/** One published analysis of a log. */
export interface Snapshot {
  readonly views: LogViews;
  readonly edition: string;
  /** For each file: where the editor can find its lines, and its whole size, of which a preview has read less. */
  readonly files: readonly { readonly path: string | undefined; readonly size: number }[];
  /** The other log that it is compared with. */
  readonly good?: Snapshot;
}

/** Keeps the index and the analysis of one or more inputs up to date. */
export class Session {
  /** Names the text that is read. An append keeps it, and any other change gives a new one. */
  edition = '';
  readonly #options: SessionOptions;
  readonly #indexer: Indexer;
  #files: LogFile[] = [];
  /** The notes of the last analysis; undefined while the index is ahead of it. */
  #notes: string | undefined;

  constructor(
    readonly inputs: readonly Input[],
    readonly rulebook: Rulebook,
    options: SessionOptions = {},
  ) {
    this.#options = options;
    this.#indexer = new Indexer(rulebook.keys, options.threads);
  }

  /** Reads what is new. Returns the new analysis, or undefined if nothing has changed. The one before is then void. */
  async update(): Promise<LogViews | undefined> {
    for (const input of this.inputs) await input.refresh();
    const isReplaced = this.inputs.some(({ source }, index) => this.#files[index]?.source !== source);
    if (isReplaced) {
      this.edition = randomBytes(6).toString('hex');
      this.#files = this.#newFiles(this.inputs.map(({ source }) => source));
    }
    const files = this.#files;
    const notes = [...(this.#options.notes ?? []), ...this.inputs.flatMap(({ note }) => note ?? [])];
    const total = files.reduce((sum, { source }) => sum + source.size, 0);
    const read = (): number => files.reduce((sum, { size }) => sum + size, 0);
    const start = read();
    if (!isReplaced && start === total && notes.join() === this.#notes) return undefined;
    refuseOver(MAX_LOG_BYTES, total, 'bytes');

    for (const file of files) if (file.size === 0) refuseBinary(file);
    this.#notes = undefined;
    if (start === 0) await this.#preview(notes);
    await this.#indexer.index(files, () => this.#options.onProgress?.(Math.min((read() - start) / (total - start), 1)));
    const views = analyse(files, notes, this.#options.logsReach);
    this.#notes = notes.join();
    return views;
  }

  snapshotOf(views: LogViews): Snapshot {
    return {
      views,
      edition: this.edition,
      files: this.inputs.map(({ path, source }) => ({ path, size: source.size })),
    };
  }

  /** Takes the inputs over, with all that they have kept, to read them afresh by other rules. */
  withRulebook(rulebook: Rulebook): Session {
    return new Session(this.inputs, rulebook, this.#options);
  }

  dispose(): void {
    for (const input of this.inputs) input.dispose();
  }

  async #preview(notes: readonly string[]): Promise<void> {
    const { onPreview } = this.#options;
    if (!onPreview) return;
    for (const sources of previewsOf(this.#files.map(({ source }) => source))) {
      const files = this.#newFiles(sources);
      await this.#indexer.index(files, () => undefined);
      onPreview(analyse(files, [...notes, 'still reading; this is only the start of the log']));
    }
  }

  #newFiles(sources: readonly ByteSource[]): LogFile[] {
    const statements = new Statements(this.rulebook);
    return sources.map((source, index) => new LogFile(this.inputs[index].name, source, statements));
  }
}

function analyse(files: readonly LogFile[], notes: readonly string[], logsReach?: number): LogViews {
  return new LogViews(new Log(files, files[0].dictionary as Statements, logsReach), notes);
}

function refuseBinary({ name, source }: LogFile): void {
  const head = new Uint8Array(Math.min(source.size, CONTENT_BYTES));
  source.read(head, 0);
  const packing = packingOf(head);
  if (packing === 'zip' || packing === 'tar')
    throw new Refusal(`${name} is an archive, so it cannot be followed or edited`);
  if (packing) throw new Refusal(describeUnsupported(name, packing));
  if (isBinary(head)) throw new Refusal(`${name} is binary, or UTF-16 without a byte-order mark`);
}
