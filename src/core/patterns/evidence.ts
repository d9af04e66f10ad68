import type { Log } from '../analysis/log';
import { hashOfNumber } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Source } from './forms';
import type { Patterns } from './patterns';
import type { Series } from './series';

/** How a slot behaved. An occasion is a cycle, or a record outside cycles; the first is not counted. */
export interface Tally {
  occasions: number;
  /** The occasions that brought another value than the last, and those that brought one never seen before. */
  changes: number;
  novelties: number;
  /** The novelties that followed an occasion with none. A fixed list has all of its own at the start. */
  lateNovelties: number;
  distinct: number;
}

/** Past this many different values every change counts as a novelty, which bounds the memory. */
const REMEMBERED = { measures: 16, others: 256 };

enum Field {
  Slot,
  Occasions,
  Changes,
  Novelties,
  LateNovelties,
  Distinct,
  /** The occasion at which each of the first three counts last rose. */
  SeenAt,
  ChangedAt,
  NovelAt,
  Size,
}

/** Counts, in one pass over a log, how each slot of each series behaves. */
export class Evidence {
  /** By slot: how many different values it takes in the whole log, as far as they are remembered. */
  readonly distinct: Int32Array;
  /** By series: its occasions, and how often one had another number of records than the one before. */
  readonly occasions: Int32Array;
  readonly resizes: Int32Array;
  /** By column: 1 if it has had several values within one cycle. */
  readonly hasSeveralAtOnce: Uint8Array;
  readonly #patterns: Patterns;
  readonly #series: Series;
  readonly #columns: Int32Array;
  readonly #lastValue: Float64Array;
  readonly #seenInColumn = new PairTable();
  readonly #seenInSlot = new PairTable();

  constructor(log: Log, patterns: Patterns, series: Series, cycleOf: Int32Array) {
    this.#patterns = patterns;
    this.#series = series;
    this.distinct = new Int32Array(patterns.slotCount);
    this.#columns = new Int32Array(series.columnCount * Field.Size);
    this.hasSeveralAtOnce = new Uint8Array(series.columnCount);
    this.#lastValue = new Float64Array(series.columnCount).fill(NaN);
    const occasions = (this.occasions = new Int32Array(series.count));
    const resizes = (this.resizes = new Int32Array(series.count));
    const lastCycle = new Int32Array(series.count).fill(-1);
    const size = new Int32Array(series.count);
    const sizeBefore = new Int32Array(series.count);
    // By series: its last record, and how many occasions since have only repeated that one.
    const lastRecord = new Int32Array(series.count).fill(-1);
    const repeats = new Int32Array(series.count);
    const catchUp = (own: number): void => {
      if (repeats[own] > 0) this.#noteRepeats(log.statement[lastRecord[own]], series.firstColumn[own], repeats[own]);
      repeats[own] = 0;
    };
    const { statement: statementOf, count } = log;
    const { ofRecord, twinOf } = series;
    for (let record = 0; record < count; record++) {
      const statement = statementOf[record];
      if (statement === PIECE) continue;
      const own = ofRecord[record];
      const isNewOccasion = cycleOf[record] < 0 || cycleOf[record] !== lastCycle[own];
      if (isNewOccasion) {
        if (++occasions[own] > 2 && size[own] !== sizeBefore[own]) resizes[own]++;
        lastCycle[own] = cycleOf[record];
        sizeBefore[own] = size[own];
        size[own] = 0;
      }
      size[own]++;
      if (twinOf[record] >= 0 && twinOf[record] === lastRecord[own]) repeats[own] += Number(isNewOccasion);
      else {
        catchUp(own);
        this.#noteValues(record, statement, series.firstColumn[own], occasions[own]);
      }
      lastRecord[own] = record;
    }
    for (let own = 0; own < series.count; own++) catchUp(own);
  }

  /** The slot that a column is for, or -1 if its series never has that slot. */
  slotOf(column: number): number {
    return this.#columns[column * Field.Size + Field.Slot] - 1;
  }

  /** Adds a column's counts to a tally. */
  addTo(tally: Tally, column: number): void {
    const at = column * Field.Size;
    tally.occasions += this.#columns[at + Field.Occasions] - 1;
    tally.changes += this.#columns[at + Field.Changes] - 1;
    tally.novelties += this.#columns[at + Field.Novelties] - 1;
    tally.lateNovelties += this.#columns[at + Field.LateNovelties];
    tally.distinct = Math.max(tally.distinct, this.#columns[at + Field.Distinct]);
  }

  #noteRepeats(statement: number, firstColumn: number, repeats: number): void {
    const { firstVarying, endVarying, cellColumn } = this.#patterns;
    for (let cell = firstVarying[statement]; cell < endVarying[statement]; cell++) {
      const at = (firstColumn + cellColumn[cell]) * Field.Size;
      this.#columns[at + Field.Occasions] += repeats;
      this.#columns[at + Field.SeenAt] += repeats;
    }
  }

  #noteValues(record: number, statement: number, firstColumn: number, occasion: number): void {
    const { firstVarying, endVarying, cellColumn } = this.#patterns;
    const columns = this.#columns;
    for (let cell = firstVarying[statement]; cell < endVarying[statement]; cell++) {
      const column = firstColumn + cellColumn[cell];
      const at = column * Field.Size;
      const isAgain = columns[at + Field.SeenAt] === occasion;
      if (!isAgain) columns[at + Field.Occasions]++;
      columns[at + Field.SeenAt] = occasion;
      const value = this.#series.valueOf(record, cell);
      if (value === this.#lastValue[column]) continue;
      this.#lastValue[column] = value;
      if (isAgain) this.hasSeveralAtOnce[column] = 1;
      if (columns[at + Field.ChangedAt] !== occasion) columns[at + Field.Changes]++;
      columns[at + Field.ChangedAt] = occasion;
      if (!this.#isNovel(cell, column, value)) continue;
      if (columns[at + Field.NovelAt] !== occasion) columns[at + Field.Novelties]++;
      if (columns[at + Field.NovelAt] > 0 && columns[at + Field.NovelAt] < occasion - 1)
        columns[at + Field.LateNovelties]++;
      columns[at + Field.NovelAt] = occasion;
    }
  }

  #isNovel(cell: number, column: number, value: number): boolean {
    const columns = this.#columns;
    const at = column * Field.Size;
    const limit = this.#patterns.cellSource[cell] === Source.Measure ? REMEMBERED.measures : REMEMBERED.others;
    if (columns[at + Field.Distinct] >= limit) return true;
    const hash = hashOfNumber(value);
    if (!this.#seenInColumn.isNew(column, hash)) return false;
    const slot = this.#patterns.cellSlot[cell];
    columns[at + Field.Slot] = slot + 1;
    columns[at + Field.Distinct]++;
    if (this.distinct[slot] < limit && this.#seenInSlot.isNew(slot, hash)) this.distinct[slot]++;
    return true;
  }
}
