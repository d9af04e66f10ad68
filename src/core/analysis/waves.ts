import { hashOfText, stirHigh } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { isLate } from '../meaning/statement';
import { CycleFlag } from './cycle-table';
import { NONE } from './kube-object';
import { type Change, sharedPodName } from './lifecycle';
import type { RowInputs } from './own-rows';
import { SETTLED } from './runs';
import { stepsOf } from './steps';

/** Two like things are easier to read apart. */
const MIN_MEMBERS = 3;
/** Like news after a longer pause is news again. It spans a ten-minute resync and the longest back-off. */
export const MAX_PAUSE = 1_200_000;
/** What is said of one object has settled sooner than a line that may be a list of many things. */
const HELD = 2;
/** News in a series that had settled joins only what comes with it. */
const TOGETHER = { time: 2000, records: 50 };

/** A wave is the rows that bring like news of several objects, or the items of one list. It is told once. */
export class Waves {
  readonly #inputs: RowInputs;
  readonly #keys = new PairTable();
  /** By key: the first member of its latest wave, and the record of its last. */
  readonly #leaderOfKey: number[] = [];
  readonly #lastOfKey: number[] = [];
  /** By member. */
  readonly #leader: Int32Array;
  readonly #size: Int32Array;
  /** By pair of signatures: a hash of what the later one adds. */
  readonly #transitions = new PairTable();
  readonly #news: number[] = [];
  /** By series: its rows so far. */
  readonly #rowsOfSeries: Int32Array;
  /** By series: what its latest row says. */
  readonly #sayingOfSeries: Int32Array;

  constructor(inputs: RowInputs, memberCount: number) {
    this.#inputs = inputs;
    this.#leader = new Int32Array(memberCount).fill(NONE);
    this.#size = new Int32Array(memberCount);
    this.#rowsOfSeries = new Int32Array(inputs.sayings.series.count);
    this.#sayingOfSeries = new Int32Array(inputs.sayings.series.count);
  }

  /** The first member of the wave that this one is in, if any. Ask once all are added. */
  leaderOf(member: number): number | undefined {
    const leader = this.#leader[member];
    return leader !== NONE && this.#size[leader] >= MIN_MEMBERS ? leader : undefined;
  }

  /** Adds a row of records outside cycles. `earlier` records of its series came before it. */
  addRecords(member: number, record: number, earlier: number): void {
    const { sayings, loops } = this.#inputs;
    const series = sayings.series.ofRecord[record];
    const isOfObject = loops.subjectOf[record] !== NONE;
    const isSettled = earlier > 0 && earlier >= (isOfObject ? HELD : SETTLED) * this.#rowsOfSeries[series];
    // As in cycles, an object's changed value is the same news only if it is the very same change.
    const change = isSettled && isOfObject ? stirHigh(this.#sayingOfSeries[series], sayings.ofRecord[record]) : 0;
    this.#rowsOfSeries[series]++;
    this.#sayingOfSeries[series] = sayings.ofRecord[record];
    const news = stirHigh(stirHigh(this.#changesAt(record), change), isSettled ? 1 : 2);
    const key = this.#keys.add(sayings.likenessOf(record), news);
    this.#join(member, record, key, isSettled ? this.#comesWith(key, record) : !sayings.breaks.has(record));
  }

  /** Adds a row of cycles. Its news is what its first cycle adds to the one before. */
  addCycles(member: number, cycle: number): void {
    const { log, cycles, sayings, states } = this.#inputs;
    let changes = cycles.flags[cycle] & (CycleFlag.Inferred | CycleFlag.Pass);
    let isFirstOfItsKind = false;
    for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
      if (states.isChange[record] === 1) changes = (changes + this.#changesAt(record)) | 0;
      const { mark, problem } = log.statementOf(record);
      if (!isLate(mark)) continue;
      if (problem) changes = (changes + stirHigh(1, sayings.likenessOf(record))) | 0;
      isFirstOfItsKind ||= sayings.isFirstOfItsLikeness(record);
    }
    const key = this.#keys.add(~cycles.controller[cycle], stirHigh(this.#newsOf(cycle), changes));
    this.#join(member, cycles.first[cycle], key, !isFirstOfItsKind);
  }

  #comesWith(key: number, record: number): boolean {
    const { time } = this.#inputs.log;
    const last = this.#lastOfKey[key];
    return Number.isNaN(time[record] - time[last])
      ? record - last <= TOGETHER.records
      : Math.abs(time[record] - time[last]) <= TOGETHER.time;
  }

  #join(member: number, record: number, key: number, mayFollow: boolean): void {
    const { time } = this.#inputs.log;
    const follows =
      mayFollow && key < this.#leaderOfKey.length && !(Math.abs(time[record] - time[this.#lastOfKey[key]]) > MAX_PAUSE);
    if (!follows) this.#leaderOfKey[key] = member;
    this.#lastOfKey[key] = record;
    this.#size[(this.#leader[member] = this.#leaderOfKey[key])]++;
  }

  #changesAt(record: number): number {
    const { states } = this.#inputs;
    return states.isChange[record] === 1
      ? states.changesAt(record).reduce((sum, change) => (sum + hashOfChange(change)) | 0, 0)
      : 0;
  }

  #newsOf(cycle: number): number {
    const { log, loops, runs, sayings } = this.#inputs;
    const previous = loops.previous[cycle];
    const transition = this.#transitions.add(
      previous === NONE ? NONE : runs.signature[previous],
      runs.signature[cycle],
    );
    if (transition < this.#news.length) return this.#news[transition];

    const isOwn = (record: number): boolean => !isLate(log.statementOf(record).mark);
    const [before, now] = [previous, cycle].map((each) => stepsOf(this.#inputs, each, isOwn));
    const gone = [...before].filter(([saying]) => !now.has(saying)).map(([, { record }]) => record);
    const replaced = new Set(gone.map((record) => log.statementOf(record).form.origin));
    const terms = new Set<number>();
    for (const [saying, { record, times }] of now) {
      const old = before.get(saying);
      const { form, problem } = log.statementOf(record);
      if (old && runs.timesThatCount(record, old.times) !== runs.timesThatCount(record, times))
        terms.add(stirHigh(stirHigh(saying, old.times), times));
      // A changed value is the same news only if it is the very same change.
      else if (!old && replaced.has(form.origin)) terms.add(stirHigh(~saying, form.origin));
      else if (!old || problem) terms.add(stirHigh(2, sayings.likenessOf(record)));
    }
    const origins = new Set([...now.values()].map(({ record }) => log.statementOf(record).form.origin));
    const isOnlyChange = [...now].every(
      ([saying, { record }]) => before.has(saying) || replaced.has(log.statementOf(record).form.origin),
    );
    for (const record of gone) {
      if (origins.has(log.statementOf(record).form.origin)) terms.add(stirHigh(3, sayings.ofRecord[record]));
      else if (isOnlyChange && gone.length < now.size) terms.add(stirHigh(4, sayings.likenessOf(record)));
    }
    // A cycle of which little is left is told by what is left.
    if (terms.size === 0) for (const { record } of now.values()) terms.add(stirHigh(2, sayings.likenessOf(record)));
    const outcome = runs.failed[cycle] + (previous === NONE ? 0 : 2 * runs.failed[previous]);
    return (this.#news[transition] = [...terms].reduce((sum, term) => (sum + stirHigh(term, 5)) | 0, outcome));
  }
}

export function hashOfChange({ about, from, to, exitCode, after, counts, pod, object, isImplied }: Change): number {
  if (isImplied) return 0;
  const numbers = counts
    ?.map((each) => each && [each.running, each.expected, each.succeeded, each.failed].join())
    .join();
  return hashOfText(`${about} ${pod ? sharedPodName(pod, object) : from} ${to} ${exitCode} ${after} ${numbers}`);
}
