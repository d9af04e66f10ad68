import { grown, lastAtMost } from '../bytes/tables';
import { MAX_RECORDS, refuseOver } from '../limits';

/** In place of a statement: this slot is a later part of a record that another pod's lines interrupted. */
export const PIECE = -1;
export const NO_TOKEN = -1;

const INITIAL_SLOTS = 1 << 10;
const COLUMNS = ['offset', 'line', 'time', 'clock', 'statement', 'token'] as const;

/**
 * The index of one file: 29 bytes for each record and no text. Its slots tile the file, so each ends
 * where the next begins.
 */
export class RecordTable {
  count = 0;
  offset = new Float64Array(INITIAL_SLOTS);
  /** From 0. */
  line = new Int32Array(INITIAL_SLOTS);
  time = new Float64Array(INITIAL_SLOTS);
  clock = new Uint8Array(INITIAL_SLOTS);
  statement = new Int32Array(INITIAL_SLOTS);
  /** The number of the record's cycle id. For a piece, the slot of its record. */
  token = new Int32Array(INITIAL_SLOTS);
  /** The later slots of each interrupted record. */
  pieces = new Map<number, number[]>();
  /** Milliseconds, for the few records that say something took a second or more. */
  elapsed = new Map<number, number>();

  add(offset: number, line: number): number {
    if (this.count === this.line.length) this.reserve(this.count * 2);
    this.offset[this.count] = offset;
    this.line[this.count] = line;
    return this.count++;
  }

  reserve(slots: number): void {
    if (slots <= this.line.length) return;
    refuseOver(MAX_RECORDS, this.count + 1, 'records');
    for (const name of COLUMNS) Object.assign(this, { [name]: grown(this[name], Math.min(slots, MAX_RECORDS)) });
  }

  truncate(count: number): void {
    while (this.count > count) {
      const slot = --this.count;
      this.elapsed.delete(slot);
      this.pieces.delete(slot);
      if (this.statement[slot] === PIECE) this.pieces.get(this.token[slot])?.pop();
    }
  }

  slotAtLine(line: number): number {
    return lastAtMost(this.count, (slot) => this.line[slot], line);
  }

  /** Puts a table that was filled from the end of its file, with lines counted down from 0, into file order. */
  reverse(lineCount: number): void {
    const mirror = (slot: number): number => this.count - 1 - slot;
    for (const name of COLUMNS) this[name].subarray(0, this.count).reverse();
    for (let slot = 0; slot < this.count; slot++) {
      this.line[slot] += lineCount;
      if (this.statement[slot] === PIECE) this.token[slot] = mirror(this.token[slot]);
    }
    this.pieces = new Map([...this.pieces].map(([slot, pieces]) => [mirror(slot), pieces.map(mirror)]));
    this.elapsed = new Map([...this.elapsed].map(([slot, elapsed]) => [mirror(slot), elapsed]));
  }
}
