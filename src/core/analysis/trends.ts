import { Guess } from '../patterns/guesses';
import { TokenKind } from '../syntax/tokens';
import type { Analysis } from './analysis';

/** A counter rises this often, at least, for each time that it starts again. */
const RISES_FOR_A_RESET = 8;
/** A duration is an outlier if it is this many times the mean of its many peers, and long enough to be felt. */
const OUTLIER = { factor: 20, peers: 8, milliseconds: 250 };
/** A duration that is given to a flag was chosen, and not measured. */
const FLAG = /(?:^|\s)--[\w-]+="?\d/;

/** One value of a slot, and a record that has it. */
export interface Sighting {
  readonly value: number;
  readonly record: number;
}

/** How a slot's numbers move through some records, taken in order. */
class Trend {
  readonly first: Sighting;
  last: Sighting;
  lowest: Sighting;
  highest: Sighting;
  #count = 1;
  #sum: number;
  #rises = 0;
  #falls = 0;
  #latestFall: readonly [Sighting, Sighting] | undefined;

  constructor(first: Sighting) {
    this.first = this.last = this.lowest = this.highest = first;
    this.#sum = first.value;
  }

  add(value: number, record: number): void {
    this.#count++;
    this.#sum += value;
    if (value === this.last.value) return;
    const sighting = { value, record };
    if (value > this.last.value) this.#rises++;
    else {
      this.#falls++;
      this.#latestFall = [this.last, sighting];
    }
    if (value < this.lowest.value) this.lowest = sighting;
    if (value > this.highest.value) this.highest = sighting;
    this.last = sighting;
  }

  get onlyFalls(): boolean {
    return this.#rises === 0;
  }

  /** Whether it moves one way for so long that it is a clock or a counter. */
  get isOneWay(): boolean {
    return Math.min(this.#rises, this.#falls) === 0 && this.#rises + this.#falls >= RISES_FOR_A_RESET;
  }

  /** For a counter that started again once: its values before and after. */
  get reset(): readonly [Sighting, Sighting] | undefined {
    return this.#falls === 1 && this.#rises >= RISES_FOR_A_RESET ? this.#latestFall : undefined;
  }

  /** For durations. */
  get hasOutlier(): boolean {
    const [worst, peers] = [this.highest.value, this.#count - 1];
    return (
      peers >= OUTLIER.peers && worst >= OUTLIER.milliseconds && worst >= (OUTLIER.factor * (this.#sum - worst)) / peers
    );
  }
}

/** Undefined if none of the records has the slot. */
export function trendOf({ sayings }: Analysis, slot: number, records: ArrayLike<number>): Trend | undefined {
  let trend: Trend | undefined;
  for (let i = 0; i < records.length; i++) {
    const value = sayings.series.valueIn(records[i], slot);
    if (Number.isNaN(value)) continue;
    if (trend) trend.add(value, records[i]);
    else trend = new Trend({ value, record: records[i] });
  }
  return trend;
}

/** Of some records, the one with the longest duration that is far beyond the others in its slot. */
export function worstOutlier(
  { log, sayings }: Analysis,
  records: Int32Array,
  counts: (record: number) => boolean,
): number | undefined {
  if (records.length <= OUTLIER.peers) return undefined;
  const { firstVarying, endVarying, cellSlot, kind, guess } = sayings.patterns;
  const trends = new Map<number, Trend>();
  for (const record of records) {
    const statement = log.statement[record];
    for (let cell = firstVarying[statement]; cell < endVarying[statement]; cell++) {
      if ((kind[cellSlot[cell]] as TokenKind) !== TokenKind.Duration || !counts(record)) continue;
      // As for a timeout, or for words where its peers have a duration.
      if (guess[cellSlot[cell]] === Guess.Steady) continue;
      const [trend, value] = [trends.get(cellSlot[cell]), sayings.series.valueOf(record, cell)];
      if (trend) trend.add(value, record);
      else trends.set(cellSlot[cell], new Trend({ value, record }));
    }
  }
  const outliers = [...trends.values()].flatMap((trend) => (trend.hasOutlier ? trend.highest : []));
  return outliers.sort((a, b) => b.value - a.value).find(({ record }) => !FLAG.test(log.entry(record).message))?.record;
}
