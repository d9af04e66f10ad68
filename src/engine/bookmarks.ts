import { NONE } from '../core/analysis/kube-object';
import type { Log } from '../core/analysis/log';
import { Refusal } from '../core/limits';

/**
 * How a record is named outside the worker: by edition, file and line. Its number would not do, since that holds
 * for one analysis only: it shifts when a merged log grows, and when the whole log follows a preview.
 */
export type Bookmark = `${string}:${number}:${number}`;

export function isBookmark(value: unknown): value is Bookmark {
  return typeof value === 'string' && /^[\w-]+:\d+:\d+$/.test(value);
}

/** The file and line alone. */
export function placeIn(bookmark: Bookmark): string {
  return bookmark.slice(bookmark.indexOf(':') + 1);
}

export class Outdated extends Refusal {
  constructor() {
    super('the log has changed since that was shown');
  }
}

/** Translates between one analysis's record numbers and bookmarks. */
export class Bookmarks {
  readonly #log: Log;
  readonly #edition: string;

  constructor(log: Log, edition: string) {
    this.#log = log;
    this.#edition = edition;
  }

  of(record: number | undefined): Bookmark | undefined {
    if (record === undefined || record === NONE) return undefined;
    return `${this.#edition}:${this.#log.fileNumberOf(record)}:${this.#log.lineOf(record)}`;
  }

  /** The empty line after a file's last line break counts to its last record. */
  atLine(file: number, line: number): Bookmark | undefined {
    return this.of(recordAtLine(this.#log, file, line));
  }

  /** Throws if the bookmark was made for another text. */
  recordOf(bookmark: string): number {
    const [edition, file, line] = bookmark.split(':');
    const record = edition === this.#edition ? recordAtLine(this.#log, Number(file), Number(line)) : NONE;
    if (record === NONE) throw new Outdated();
    return record;
  }

  owns(bookmark: string): boolean {
    return bookmark.startsWith(`${this.#edition}:`);
  }
}

export function recordAtLine(log: Log, fileNumber: number, line: number): number {
  const file = log.files.at(fileNumber);
  const segment = file && line <= file.lineCount ? file.table.segmentAtLine(line) : NONE;
  return segment < 0 ? NONE : log.recordAt(fileNumber, segment);
}
