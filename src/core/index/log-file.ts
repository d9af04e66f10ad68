import { Slab } from '../bytes/slab';
import type { ProfileKeys } from '../syntax/formats/keys';
import { MAX_LOG_BYTES, refuseOver } from '../limits';
import { type Layout, PLAIN_LAYOUT } from '../syntax/wrappers/wrapping';
import { type Chunk, CHUNK_BYTES, readChunk } from './chunks';
import { Fingerprint } from './fingerprint';
import { IndexedFile } from './indexed-file';
import { type Dictionary, Joiner, type PlacedLine } from './joiner';
import { detectLayout, HEAD_BYTES } from './layout';
import { type ByteSource, RecordReader } from './record-reader';
import { RecordTable } from './record-table';
import { Note, type ScannedLines } from './scanner';
import { placeYears } from './years';

/** One pass over a file with one layout. A file that needs reading afresh gets a new one. */
class Pass {
  table = new RecordTable();
  readonly reader: RecordReader;
  readonly joiner: Joiner;
  /** How far whole lines reach, and how many there are. */
  position = 0;
  wholeLines = 0;
  /** The same with the last, unfinished line. */
  size = 0;
  lineCount = 0;
  placedSegments = 0;

  constructor(
    readonly layout: Layout,
    file: LogFile,
  ) {
    this.reader = new RecordReader(file.source, layout, file.dictionary.keys);
    this.joiner = new Joiner(this.table, file.dictionary, this.reader, file.dictionary.fingerprint);
  }
}

export interface SharedDictionary extends Dictionary {
  readonly keys: ProfileKeys;
  readonly fingerprint: Fingerprint;
  /** Which keys apply in a file of these statements. */
  keysOfPods(statements: Int32Array): Layout['keysOfPods'];
}

/**
 * The index of one source. To bring it up to date: take `newChunks`, scan each on any thread, `add` them in
 * order, then `settle`; and all that once more if `rescope` says so. Otherwise only new bytes are read.
 */
export class LogFile {
  #pass: Pass;
  #surveyedBytes = 0;
  #isSettled = false;
  #hasTail = false;

  constructor(
    readonly name: string,
    readonly source: ByteSource,
    readonly dictionary: SharedDictionary,
  ) {
    this.#pass = new Pass(PLAIN_LAYOUT, this);
  }

  get layout(): Layout {
    return this.#pass.layout;
  }

  /** How many of the source's bytes are in the index. */
  get size(): number {
    return this.#pass.size;
  }

  *newChunks(takeSlab: () => Slab, chunkBytes = CHUNK_BYTES): Generator<Chunk> {
    const { source } = this;
    if (source.size === this.size) return;
    refuseOver(MAX_LOG_BYTES, source.size, 'bytes');
    this.#prepare();
    const { prettyIndent, newestFirst } = this.layout;
    // A file that is written newest first is read from its end, once its chunks are known.
    const survey = newestFirst ? Slab.ofSize(CHUNK_BYTES) : undefined;
    const chunks: Chunk[] = [];
    for (let position = this.#pass.position; position < source.size;) {
      const chunk = readChunk(source, position, survey ?? takeSlab(), chunkBytes, prettyIndent);
      position = chunk.end;
      if (survey) chunks.push(chunk);
      else yield chunk;
      // The source may have grown meanwhile, but the half-written line must be read again first.
      if (!chunk.isWhole) break;
    }
    for (const chunk of chunks.reverse()) {
      const slab = takeSlab();
      source.read(slab.bytes.subarray(0, chunk.length), chunk.position);
      yield { ...chunk, slab, isWhole: true };
    }
  }

  add(chunk: Chunk, { count, notes, times, measures }: ScannedLines): void {
    const pass = this.#pass;
    // Snapshots keep the settled table.
    if (this.#isSettled) pass.joiner.restore((pass.table = pass.table.copy()));
    const { joiner, table } = pass;
    const { newestFirst } = pass.layout;
    this.#isSettled = false;
    this.#hasTail = !chunk.isWhole;
    if (this.#hasTail) joiner.save();
    if (chunk.position === 0 && chunk.isWhole)
      table.reserve(Math.ceil((1.5 * count * this.source.size) / Math.max(chunk.end, CHUNK_BYTES)));

    const placed: PlacedLine = { notes, measures, at: 0, time: NaN, start: 0.5, end: 0.5, line: 0 };
    let lines = pass.wholeLines;
    pass.reader.lend(chunk);
    for (let step = 0; step < count; step++) {
      const index = newestFirst ? count - 1 - step : step;
      const at = (placed.at = index * Note.Size);
      placed.time = times[index];
      placed.start = chunk.position + (index === 0 ? 0 : notes[at - Note.Size + Note.Next]);
      placed.end = index === count - 1 ? chunk.end : chunk.position + notes[at + Note.Next];
      placed.line = newestFirst ? -(lines + notes[at + Note.LineCount]) : lines;
      lines += notes[at + Note.LineCount];
      joiner.add(placed);
    }
    pass.reader.lend(undefined);
    pass.lineCount = lines;
    pass.size = Math.max(pass.size, chunk.end);
    if (chunk.isWhole) {
      pass.position = chunk.end;
      pass.wholeLines = lines;
    }
  }

  /** Makes the table complete for what has been added. A file that is written newest first must be added in full. */
  settle(): void {
    if (this.#isSettled) return;
    const pass = this.#pass;
    if (!this.#hasTail) pass.joiner.save();
    const lastingSegments = pass.joiner.savedSegments;
    pass.joiner.flush();
    placeYears(pass.table, pass.placedSegments);
    pass.placedSegments = lastingSegments;
    if (pass.layout.newestFirst) pass.table.reverse(pass.lineCount);
    this.#isSettled = true;
  }

  /** Empties the index and returns true if a profile's keys were applied to another operator, or denied to its own. */
  rescope(): boolean {
    const { table, layout } = this.#pass;
    const keysOfPods = this.dictionary.keysOfPods(table.statement.subarray(0, table.count));
    if (JSON.stringify(keysOfPods) === JSON.stringify(layout.keysOfPods)) return false;
    this.#pass = new Pass({ ...layout, keysOfPods }, this);
    return true;
  }

  /** The file as it was last settled. Nothing that is added later changes it. */
  snapshot(): IndexedFile {
    const { layout, table, reader, lineCount, size } = this.#pass;
    return new IndexedFile(this.name, this.source, layout, table, lineCount, size, reader);
  }

  #prepare(): void {
    let { layout } = this;
    if (this.#surveyedBytes < HEAD_BYTES) {
      const head = Slab.ofSize((this.#surveyedBytes = Math.min(this.source.size, HEAD_BYTES)));
      this.source.read(head.bytes, 0);
      layout = { ...detectLayout(head, head.bytes.length), keysOfPods: layout.keysOfPods };
    }
    if (layout.newestFirst || JSON.stringify(layout) !== JSON.stringify(this.layout))
      this.#pass = new Pass(layout, this);
  }
}
