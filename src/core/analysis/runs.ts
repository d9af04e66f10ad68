import { stirHigh, stirLow } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { isLate } from '../meaning/statement';
import type { Sayings } from '../patterns/sayings';
import type { CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Loops } from './loops';

/** A stretch this long has settled, so leaving it is news and not churn. */
export const SETTLED = 3;
/** Where the number of times that a step runs is not steady, only a change by about this factor counts. */
const MAGNITUDE = 8;

/** Compares each cycle with the one before it in its loop. */
export class Runs {
  readonly count: number;
  /** By cycle: equal for cycles that say the same things as often, in any order, of whichever object. */
  readonly signature: Int32Array;
  /** By cycle: 1 if it did not go through. */
  readonly failed: Uint8Array;
  /** By object. */
  readonly cyclesOf: Int32Array;
  readonly runsOf: Int32Array;
  readonly #sayings: Sayings;
  readonly #loops: Loops;

  constructor(log: Log, objectCount: number, cycles: CycleTable, loops: Loops, sayings: Sayings) {
    this.#sayings = sayings;
    this.#loops = loops;
    this.signature = new Int32Array(cycles.count);
    this.failed = new Uint8Array(cycles.count);
    this.cyclesOf = new Int32Array(objectCount);
    this.runsOf = new Int32Array(objectCount);
    const late = log.flagsOf(({ mark }) => isLate(mark));
    const fails = log.flagsOf(({ problem }) => problem?.failsCycle === true);
    const times = new Int32Array(sayings.count);
    const firsts = new Int32Array(sayings.count);
    const signatures = new PairTable();
    let count = 0;
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      let steps = 0;
      for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
        this.failed[cycle] |= fails[log.statement[record]];
        if (late[log.statement[record]] === 0 && times[sayings.ofRecord[record]]++ === 0) firsts[steps++] = record;
      }
      let high = 0;
      let low = 0;
      for (let step = 0; step < steps; step++) {
        const saying = sayings.ofRecord[firsts[step]];
        // A sum, so that order does not count.
        const stirred = stirHigh(stirHigh(0x1b873593, saying), this.timesThatCount(firsts[step], times[saying]));
        high = (high + stirred) | 0;
        low = (low + stirLow(stirred, saying)) | 0;
        times[saying] = 0;
      }
      const signature = (this.signature[cycle] = signatures.add(high, low));
      const startsRun = Number(loops.previous[cycle] === NONE || this.signature[loops.previous[cycle]] !== signature);
      count += startsRun;
      if (cycles.object[cycle] === NONE) continue;
      this.cyclesOf[cycles.object[cycle]]++;
      this.runsOf[cycles.object[cycle]] += startsRun;
    }
    this.count = count;
  }

  /** How often a step ran, as exactly as its loop keeps to a number. */
  timesThatCount(record: number, times: number): number {
    if (times === 1 || this.#sayings.noise.keepsItsSize(this.#sayings.series.ofRecord[record])) return times;
    return MAGNITUDE ** Math.floor(Math.log(times + 0.5) / Math.log(MAGNITUDE));
  }

  /** Whether the cycles before this one had said the same thing several times. */
  followsSettledRun(cycle: number): boolean {
    const { previous } = this.#loops;
    let before = previous[cycle];
    for (let length = 1; length < SETTLED && before !== NONE; length++)
      before =
        previous[before] !== NONE && this.signature[previous[before]] === this.signature[before]
          ? previous[before]
          : NONE;
    return before !== NONE;
  }
}
