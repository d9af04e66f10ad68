import type { Log } from '../analysis/log';
import { Byte } from '../bytes/ascii';
import { Slab } from '../bytes/slab';
import type { IndexedFile } from '../index/indexed-file';
import { MAX_RECORD_BYTES } from '../limits';
import type { Entry } from '../syntax/entry';
import { SPLIT_SIGN } from '../syntax/wrappers';

/** Bytes between two chances to do something else. Small, so that most blocks hold no hit and only ASCII. */
const BLOCK_BYTES = 1 << 16;
/** A line longer than the record limit is searched in parts, which share this much. */
const PART_OVERLAP = 1 << 16;

/** A way to find records by their text. Decoding a record is slow, so it is the last resort. */
export interface Search {
  /** Each of these is in the bytes of any record that can match, unless a runtime split its line. */
  readonly clues: readonly RegExp[];
  /** Whether these whole lines of the file match. */
  inLines(text: string): boolean;
  /** Whether a record with these lines, which have the clues and do not match, might match when decoded. */
  isWorthDecoding(text: string): boolean;
  inEntry(entry: Entry, record: number): boolean;
}

/** By record: 1 if the search finds it. Reads the sources in blocks, and yields after each. */
export function* findRecords(log: Log, search: Search): Generator<void, Uint8Array> {
  const found = new Uint8Array(log.count);
  const slab = Slab.ofSize(MAX_RECORD_BYTES);
  for (const [number, file] of log.files.entries()) {
    const mark = (segment: number, finding: Finding): void => {
      const record = log.recordAt(number, segment);
      // A file that is still growing has records that this log does not.
      if (found[record] !== 0) return;
      if (finding === 'match' || search.inEntry(log.entry(record), record)) found[record] = 1;
    };
    yield* new FileSearch(file, search, slab, mark).run();
  }
  return found;
}

type Finding = 'match' | 'candidate';

class FileSearch {
  constructor(
    readonly file: IndexedFile,
    readonly search: Search,
    readonly slab: Slab,
    readonly mark: (segment: number, finding: Finding) => void,
  ) {}

  *run(): Generator<void, void> {
    const { file } = this;
    const { count } = file.table;
    for (let first = 0; first < Math.min(count, file.table.count); yield) {
      const start = file.table.offset[first];
      let end = first + 1;
      while (end < file.table.count && file.endOffset(end) - start <= BLOCK_BYTES) end++;
      if (file.endOffset(first) - start > MAX_RECORD_BYTES) yield* this.#searchLongSegment(first);
      else this.#searchBlock(first, end);
      first = end;
    }
    // The clues of a record that another pod's lines interrupted can be spread over its segments.
    for (const segment of [...file.table.pieces.keys()]) {
      if (segment < file.table.count) this.mark(segment, 'candidate');
      yield;
    }
  }

  #searchBlock(first: number, end: number): void {
    const { file, search, slab } = this;
    const { offset, line } = file.table;
    const start = offset[first];
    const length = file.endOffset(end - 1) - start;
    file.source.read(slab.bytes.subarray(0, length), start);
    const block = slab.text(0, length);
    const blockHasClues = this.#hasClues(block);
    for (let segment = first; segment < end; segment++) {
      const hasSeveralLines = file.endLine(segment) > line[segment];
      if (!blockHasClues && !hasSeveralLines) continue;
      const [from, to] = [offset[segment] - start, file.endOffset(segment) - start];
      const text = block.length === length ? block.slice(from, to) : slab.text(from, to);
      const hasClues = blockHasClues && this.#hasClues(text);
      if (hasClues && search.inLines(text)) this.mark(segment, 'match');
      else if (
        (hasClues && search.isWorthDecoding(text)) ||
        (hasSeveralLines && (file.layout.wrapWidth > 0 || SPLIT_SIGN.test(text)))
      )
        this.mark(segment, 'candidate');
    }
  }

  *#searchLongSegment(segment: number): Generator<void, void> {
    const { file, slab } = this;
    const end = file.endOffset(segment);
    for (let start = file.table.offset[segment]; start < end; yield) {
      const bytes = slab.bytes.subarray(0, Math.min(end - start, slab.bytes.length));
      file.source.read(bytes, start);
      const wholeLines = start + bytes.length === end ? bytes.length : bytes.lastIndexOf(Byte.LineFeed) + 1;
      if (this.search.inLines(slab.text(0, wholeLines || bytes.length))) return this.mark(segment, 'match');
      start += wholeLines || bytes.length - PART_OVERLAP;
    }
    this.mark(segment, 'candidate');
  }

  #hasClues(text: string): boolean {
    return this.search.clues.every((clue) => clue.test(text));
  }
}
