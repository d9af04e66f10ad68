import type { Log } from '../analysis/log';
import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Source } from './forms';
import type { Patterns } from './patterns';

/** What the judging of slots needs to know of objects and cycles. All are by record, with -1 for none. */
export interface Setting {
  /** One number for each subject of each controller and process. */
  speakerOf(record: number): number;
  readonly cycleOf: Int32Array;
  readonly subjectOf: Int32Array;
  /** The object that the record itself names. */
  readonly objectOf: Int32Array;
}

/** A series is the records of one pattern about one subject. A value is only ever compared within its series. */
export class Series {
  readonly count: number;
  readonly ofRecord: Int32Array;
  /** By record: an earlier one of its series with the very same values, or -1. Most records have one. */
  readonly twinOf: Int32Array;
  /** By series. Each has a column for each varying slot of its pattern. */
  readonly pattern: Int32Array;
  readonly first: Int32Array;
  readonly firstColumn: Int32Array;
  readonly columnCount: number;
  readonly #log: Log;
  readonly #patterns: Patterns;
  readonly #setting: Setting;

  constructor(log: Log, patterns: Patterns, setting: Setting) {
    this.#log = log;
    this.#patterns = patterns;
    this.#setting = setting;
    const { statement } = log;
    const ofRecord = (this.ofRecord = new Int32Array(log.count));
    this.pattern = new Int32Array(log.count);
    this.first = new Int32Array(log.count);
    this.firstColumn = new Int32Array(log.count);
    const numbers = new PairTable();
    // By statement: its last speaker plus one, and the series that they make.
    const lastSpeaker = new Int32Array(patterns.ofStatement.length);
    const lastSeries = new Int32Array(patterns.ofStatement.length);
    const lastRecord = new Int32Array(patterns.ofStatement.length);
    const twinOf = (this.twinOf = new Int32Array(log.count));
    let columns = 0;
    for (let record = 0; record < log.count; record++) {
      const number = statement[record];
      if (number === PIECE) continue;
      const speaker = setting.speakerOf(record);
      const isSameSpeaker = lastSpeaker[number] === speaker + 1;
      twinOf[record] = isSameSpeaker && this.#haveSameValues(lastRecord[number], record) ? lastRecord[number] : -1;
      lastRecord[number] = record;
      if (!isSameSpeaker) {
        const pattern = patterns.ofStatement[number];
        const known = numbers.size;
        lastSpeaker[number] = speaker + 1;
        lastSeries[number] = numbers.add(pattern, speaker);
        if (numbers.size > known) {
          this.pattern[known] = pattern;
          this.first[known] = record;
          this.firstColumn[known] = columns;
          columns += patterns.width[pattern];
        }
      }
      ofRecord[record] = lastSeries[number];
    }
    this.count = numbers.size;
    this.columnCount = columns;
  }

  /** For two records of one statement. */
  #haveSameValues(a: number, b: number): boolean {
    const log = this.#log;
    for (let measure = this.#patterns.measureCount[log.statement[a]] - 1; measure >= 0; measure--)
      if (log.measureOf(a, measure) !== log.measureOf(b, measure)) return false;
    return this.#setting.objectOf[a] === this.#setting.objectOf[b];
  }

  /** The value of one of a record's varying cells. */
  valueOf(record: number, cell: number): number {
    const source: Source = this.#patterns.cellSource[cell];
    if (source < Source.Measure) return this.#patterns.cellValue[cell];
    if (source === Source.Measure) return this.#log.measureOf(record, this.#patterns.cellValue[cell]);
    const object = this.#setting.objectOf[record];
    return object === this.#setting.subjectOf[record] ? -1 : object;
  }

  /** A record's value in a varying slot, or NaN if it has no such slot. */
  valueIn(record: number, slot: number): number {
    const { firstVarying, endVarying, cellSlot } = this.#patterns;
    const number = this.#log.statement[record];
    for (let cell = firstVarying[number]; cell < endVarying[number]; cell++)
      if (cellSlot[cell] === slot) return this.valueOf(record, cell);
    return NaN;
  }
}
