import { TokenKind } from '../syntax/tokens';
import type { Log } from '../analysis/log';
import { hashOfNumber, stirHigh, stirLow } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { type Break, findBreaks } from './breaks';
import { Evidence } from './evidence';
import { Source } from './forms';
import { Guess } from './guesses';
import { Noise } from './noise';
import { Patterns } from './patterns';
import { Series, type Setting } from './series';

const MIN_ITEMS = 3;

/** What each record says: its pattern and its steady values. A record that says what its subject last did is a repeat. */
export class Sayings {
  readonly patterns: Patterns;
  readonly series: Series;
  readonly noise: Noise;
  readonly breaks: ReadonlyMap<number, Break>;
  readonly count: number;
  readonly ofRecord: Int32Array;
  /** By saying. */
  readonly firstRecord: Int32Array;
  /** Equal for sayings that differ only in the names of things. */
  readonly likeness: Int32Array;
  readonly #firstOfLikeness: number[] = [];
  readonly #log: Log;
  readonly #numbers = new PairTable();

  constructor(log: Log, setting: Setting) {
    this.#log = log;
    const patterns = (this.patterns = new Patterns(log));
    const series = (this.series = new Series(log, patterns, setting));
    this.noise = new Noise(patterns, series, new Evidence(log, patterns, series, setting.cycleOf));
    this.breaks = findBreaks(log, patterns, series, setting.subjectOf);
    const isBreak = new Uint8Array(log.count);
    for (const record of this.breaks.keys()) isBreak[record] = 1;
    const gistOf = new Int32Array(log.statements.length);
    for (const number of log.used) gistOf[number] = log.statements[number].gist;

    const ofRecord = (this.ofRecord = new Int32Array(log.count));
    this.firstRecord = new Int32Array(log.count);
    this.likeness = new Int32Array(log.count);
    const likenesses = new PairTable();
    for (let record = 0; record < log.count; record++) {
      if (log.statement[record] === PIECE) continue;
      const twin = series.twinOf[record];
      if (twin >= 0 && isBreak[twin] === 0) {
        ofRecord[record] = ofRecord[twin];
        continue;
      }
      const known = this.#numbers.size;
      const gist = gistOf[log.statement[record]];
      const broken = isBreak[record] === 1 ? this.breaks.get(record) : undefined;
      ofRecord[record] = this.#numberOf(this.#numbers, record, gist, broken, undefined);
      if (ofRecord[record] < known) continue;
      this.firstRecord[known] = record;
      this.likeness[known] = this.#numberOf(likenesses, record, gist, broken, this.noise.identifies);
      this.#firstOfLikeness[this.likeness[known]] ??= record;
    }
    this.count = this.#numbers.size;
  }

  patternOf(record: number): number {
    return this.patterns.ofStatement[this.#log.statement[record]];
  }

  likenessOf(record: number): number {
    return this.likeness[this.ofRecord[record]];
  }

  /** Whether nothing like this record was said before it, of any object. */
  isFirstOfItsLikeness(record: number): boolean {
    return this.#firstOfLikeness[this.likenessOf(record)] === record;
  }

  /** The steady slots in which a record differs from an earlier one of its pattern. */
  differingSlots(earlier: number, record: number): number[] {
    const { firstVarying, endVarying, cellSlot } = this.patterns;
    const statement = this.#log.statement[record];
    const slots: number[] = [];
    for (let cell = firstVarying[statement]; cell < endVarying[statement]; cell++) {
      const isSame = this.series.valueOf(record, cell) === this.series.valueIn(earlier, cellSlot[cell]);
      if (!isSame && !this.isNoisy(record, cellSlot[cell])) slots.push(cellSlot[cell]);
    }
    return slots;
  }

  /** Whether a slot holds the name of a thing, so that another value makes it another thing. */
  namesThings(slot: number): boolean {
    return this.noise.identifies[slot] === 1 && this.patterns.kind[slot] <= TokenKind.Name;
  }

  /** Whether a slot takes so many words that they may be the items of a list. */
  listsThings(slot: number): boolean {
    return this.patterns.kind[slot] <= TokenKind.Name && this.noise.distinctIn(slot) >= MIN_ITEMS;
  }

  /** Whether a slot has had several values within one cycle of a record's loop, so that none of them replaces another. */
  takesSeveralAtOnce(record: number, slot: number): boolean {
    return this.patterns.varies(slot) && this.noise.hasSeveralAtOnce(this.#columnOf(record, slot));
  }

  /** Whether a slot of a record's pattern is noise in that record. */
  isNoisy(record: number, slot: number): boolean {
    const { patterns } = this;
    if (!patterns.varies(slot) || this.breaks.get(record)?.slotKeys.includes(patterns.keyOf(slot))) return false;
    return this.noise.isNoisy[this.#columnOf(record, slot)] === 1;
  }

  #columnOf(record: number, slot: number): number {
    return this.series.firstColumn[this.series.ofRecord[record]] + this.patterns.column[slot];
  }

  /** Numbers a record by its pattern, its gist and its steady values, except those in `leftOut`. */
  #numberOf(
    table: PairTable,
    record: number,
    gist: number,
    broken: Break | undefined,
    leftOut: Uint8Array | undefined,
  ): number {
    const { patterns, series } = this;
    const { cellSlot, cellColumn, cellSource } = patterns;
    const { isNoisy } = this.noise;
    const statement = this.#log.statement[record];
    const firstColumn = series.firstColumn[series.ofRecord[record]];
    let high = stirHigh(gist, patterns.ofStatement[statement]);
    let low = patterns.ofStatement[statement];
    for (let cell = patterns.firstVarying[statement]; cell < patterns.endVarying[statement]; cell++) {
      const slot = cellSlot[cell];
      if (isNoisy[firstColumn + cellColumn[cell]] === 1 || leftOut?.[slot] === 1) {
        const isNothing = cellSource[cell] === Source.Nothing && patterns.guess[slot] !== Guess.Ignored;
        if (!isNothing && !broken?.slotKeys.includes(patterns.keyOf(slot))) continue;
      }
      const value = hashOfNumber(series.valueOf(record, cell));
      high = stirHigh(high, value ^ slot);
      low = stirLow(low, value);
    }
    return table.add(high, low);
  }
}
