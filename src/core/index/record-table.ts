import { grown, lastAtMost, NumberList } from '../bytes/tables';
import { MAX_RECORDS, refuseOver } from '../limits';

/** In place of a statement: this segment is a later part of a record that another pod's lines interrupted. */
export const PIECE = -1;
export const NO_TOKEN = -1;

const INITIAL_SEGMENTS = 1 << 10;
const COLUMNS = ['offset', 'line', 'time', 'clock', 'statement', 'token', 'firstMeasure'] as const;

/**
 * The index of one file: 33 bytes for each record, 8 for each measure, and no text. Its segments tile the file, so each ends
 * where the next begins.
 */
export class RecordTable {
  count = 0;
  offset = new Float64Array(INITIAL_SEGMENTS);
  /** From 0. */
  line = new Int32Array(INITIAL_SEGMENTS);
  time = new Float64Array(INITIAL_SEGMENTS);
  clock = new Uint8Array(INITIAL_SEGMENTS);
  statement = new Int32Array(INITIAL_SEGMENTS);
  /** The number of the record's cycle id. For a piece, the segment of its record. */
  token = new Int32Array(INITIAL_SEGMENTS);
  /** The later segments of each interrupted record. */
  pieces = new Map<number, number[]>();
  /** Where each record's measures begin. Its statement says how many it has. */
  firstMeasure = new Int32Array(INITIAL_SEGMENTS);
  measures = new NumberList();

  add(offset: number, line: number): number {
    if (this.count === this.line.length) this.reserve(this.count * 2);
    this.offset[this.count] = offset;
    this.line[this.count] = line;
    return this.count++;
  }

  reserve(segments: number): void {
    if (segments <= this.line.length) return;
    refuseOver(MAX_RECORDS, this.count + 1, 'records');
    for (const name of COLUMNS) Object.assign(this, { [name]: grown(this[name], Math.min(segments, MAX_RECORDS)) });
  }

  /** A table with the same contents, which can change while this one stays as it is. */
  copy(): RecordTable {
    const copy = new RecordTable();
    copy.count = this.count;
    for (const name of COLUMNS)
      Object.assign(copy, { [name]: grown(this[name].subarray(0, this.count), this[name].length) });
    copy.pieces = new Map([...this.pieces].map(([segment, pieces]) => [segment, [...pieces]]));
    copy.measures.count = this.measures.count;
    copy.measures.values = grown(this.measures.values.subarray(0, this.measures.count), this.measures.values.length);
    return copy;
  }

  truncate(count: number, measureCount: number): void {
    this.measures.count = measureCount;
    while (this.count > count) {
      const segment = --this.count;
      this.pieces.delete(segment);
      if (this.statement[segment] === PIECE) this.pieces.get(this.token[segment])?.pop();
    }
  }

  segmentAtLine(line: number): number {
    return lastAtMost(this.count, (segment) => this.line[segment], line);
  }

  /** Puts a table that was filled from the end of its file, with lines counted down from 0, into file order. */
  reverse(lineCount: number): void {
    const mirror = (segment: number): number => this.count - 1 - segment;
    for (const name of COLUMNS) this[name].subarray(0, this.count).reverse();
    for (let segment = 0; segment < this.count; segment++) {
      this.line[segment] += lineCount;
      if (this.statement[segment] === PIECE) this.token[segment] = mirror(this.token[segment]);
    }
    this.pieces = new Map([...this.pieces].map(([segment, pieces]) => [mirror(segment), pieces.map(mirror)]));
  }
}
