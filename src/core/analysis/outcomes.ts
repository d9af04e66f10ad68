import { firstAtLeast, PairTable } from '../bytes/tables';
import { rootOfEntry } from '../meaning/failures';
import type { Analysis } from './analysis';
import { CycleFlag } from './cycle-table';
import { NONE } from './kube-object';
import { stepsOf } from './steps';

export enum Outcome {
  /** It may have been cut short, by the end of the log or of its process. */
  Unknown,
  Failed,
  Passed,
}

/** A deferred "finished" line is still written while a panic unwinds. */
const UNWINDING = 1000;
/** A cycle with no end is over once its log goes on this long, or twice as long as its loop ever paused in a cycle. */
const MIN_PATIENCE = 1000;
const MIN_PATIENCE_RECORDS = 20;
/** A shorter root may stand in a line by chance. */
const MIN_QUOTED_LENGTH = 12;

/** What became of each cycle. One has passed only if it is complete and has no failure in it, at any level. */
export class Outcomes {
  readonly ofCycle: Uint8Array;
  readonly #analysis: Analysis;
  /** By what a cycle says and what a failure's cause is. */
  readonly #compared = new PairTable();
  readonly #isQuoted: (boolean | undefined)[] = [];

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    const { log, cycles, loops, states, troubled, restarts } = analysis;
    const outcomes = (this.ofCycle = new Uint8Array(cycles.count));
    const stops = [...restarts];
    for (const record of troubled) {
      const { kind, isCrash } = log.statementOf(record).problem!;
      if (isCrash) stops.push(record);
      if ((kind === 'error' || kind === 'conflict') && cycles.ofRecord[record] !== NONE)
        outcomes[cycles.ofRecord[record]] = Outcome.Failed;
    }
    const reportsFailure = log.flagsOf(({ facts }) => log.rulebook.stateOf(facts?.status ?? '') === 'failed');
    for (let record = 0; states.failures.length > 0 && record < log.count; record++)
      if (cycles.ofRecord[record] !== NONE && reportsFailure[log.statement[record]] === 1)
        outcomes[cycles.ofRecord[record]] = Outcome.Failed;
    stops.sort((a, b) => a - b);

    const next = new Int32Array(cycles.count).fill(NONE);
    for (let cycle = 0; cycle < cycles.count; cycle++)
      if (loops.previous[cycle] !== NONE) next[loops.previous[cycle]] = cycle;
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      if (outcomes[cycle] === (Outcome.Failed as number) || cycles.has(cycle, CycleFlag.MayHaveFailed)) continue;
      if (this.#isComplete(cycle, next[cycle], this.#stopAfter(cycle, stops))) outcomes[cycle] = Outcome.Passed;
    }
  }

  is(cycle: number, outcome: Outcome): boolean {
    return this.ofCycle[cycle] === (outcome as number);
  }

  /** Whether a cycle passed without so much as quoting a failure, as in "will retry" with the same reason. */
  clears(cycle: number, failure: number): boolean {
    return this.is(cycle, Outcome.Passed) && !this.quotes(cycle, failure);
  }

  quotes(cycle: number, failure: number): boolean {
    const { log, runs } = this.#analysis;
    const pair = this.#compared.add(runs.signature[cycle], log.statementOf(failure).gist);
    return (this.#isQuoted[pair] ??= this.#findQuote(cycle, failure));
  }

  #findQuote(cycle: number, failure: number): boolean {
    const { log } = this.#analysis;
    const root = rootOfEntry(log.entry(failure));
    if (root.length < MIN_QUOTED_LENGTH) return false;
    return [...stepsOf(this.#analysis, cycle, () => true).values()].some(({ record }) => {
      const { message, fields } = log.entry(record);
      return message.includes(root) || fields.some(({ value }) => value.includes(root));
    });
  }

  /** The first crash or restart of a cycle's process since the cycle began, or NONE. */
  #stopAfter(cycle: number, stops: readonly number[]): number {
    if (stops.length === 0) return NONE;
    const { log, cycles } = this.#analysis;
    const from = firstAtLeast(stops, cycles.first[cycle]);
    // Other processes' stops lie between only in a merged log, and then few are near.
    for (const stop of stops.slice(from, from + 8)) {
      const isOthers = cycles.ofRecord[stop] !== NONE && log.statementOf(stop).problem?.gravity !== 'fatal';
      if (!isOthers && log.processOf(stop) === cycles.process[cycle]) return stop;
    }
    return NONE;
  }

  #isComplete(cycle: number, next: number, stop: number): boolean {
    const { log, cycles } = this.#analysis;
    const last = cycles.last[cycle];
    const hasNext = next !== NONE && (stop === NONE || cycles.first[next] < stop);
    if (hasNext) return true;
    const isCrash = stop !== NONE && log.statementOf(stop).problem !== undefined;
    if (cycles.has(cycle, CycleFlag.Ended)) return !isCrash || log.time[stop] - log.time[last] > UNWINDING;
    // A restart is logged by the next life, so the old one was last seen just before it.
    const end = stop === NONE ? log.count - 1 : isCrash ? stop : stop - 1;
    const after = (stop === NONE ? log.latestTime : log.time[end]) - log.time[last];
    return Number.isNaN(after) ? end - last > MIN_PATIENCE_RECORDS : after > this.#patienceFor(cycle);
  }

  #patienceFor(cycle: number): number {
    const { log, cycles, loops } = this.#analysis;
    let patience = MIN_PATIENCE;
    for (let each = cycle, seen = 0; each !== NONE && seen < 8; each = loops.previous[each], seen++)
      for (let record = cycles.first[each], later; (later = cycles.nextRecord[record]) !== NONE; record = later)
        patience = Math.max(patience, 2 * (log.time[later] - log.time[record]) || 0);
    return patience;
  }
}
