import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { addsSomething } from '../analysis/steps';

/** A cycle with no end this close to the end of the log may yet have failed. */
const LAST_RECORDS = 2;
/** client-go's work queues retry at least every 1,000 seconds. */
const LONGEST_BACK_OFF = 1_000_000;

/** Tells whether a later cycle of an object went through. */
export class Recovery {
  readonly #analysis: Analysis;
  /** The first record of the last good cycle, by loop and by object. */
  readonly #ofLoop: Int32Array;
  readonly #ofObject: Int32Array;
  readonly #endTime: number;

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    const { cycles, loops, runs, objects, log } = analysis;
    this.#endTime = log.time.subarray(0, log.count).findLast((time) => !Number.isNaN(time)) ?? NaN;
    this.#ofLoop = new Int32Array(loops.count).fill(NONE);
    this.#ofObject = new Int32Array(objects.list.length).fill(NONE);
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      if (runs.failed[cycle] === 1) continue;
      if (
        !cycles.has(cycle, CycleFlag.Ended) &&
        log.count - cycles.last[cycle] <= LAST_RECORDS &&
        !this.#isLikeAGoodOne(cycle)
      )
        continue;
      this.#ofLoop[loops.ofCycle[cycle]] = cycles.first[cycle];
      if (cycles.object[cycle] !== NONE) this.#ofObject[cycles.object[cycle]] = cycles.first[cycle];
    }
  }

  /** Undefined for a record whose object has no cycles to judge by. */
  after(record: number): boolean | undefined {
    const { cycles, loops, runs } = this.#analysis;
    const cycle = cycles.ofRecord[record];
    if (cycle !== NONE && this.#ofLoop[loops.ofCycle[cycle]] > record) return true;
    const object = this.#analysis.objectOf(record);
    if (!object || runs.cyclesOf[object.id] === 0) return undefined;
    // After a restart the same work goes on in another loop.
    const later = this.#ofObject[object.id];
    const isSameWork = (): boolean =>
      cycle === NONE ||
      cycles.first[cycle] === cycles.last[cycle] ||
      cycles.controller[cycles.ofRecord[later]] === cycles.controller[cycle];
    if (later > record && isSameWork()) return true;
    // Many operators log only their failures, so silence after one proves nothing either way.
    return later === NONE && this.isLongAgo(record) ? undefined : false;
  }

  /** Whether the log goes on for longer after a record than any retry would wait. */
  isLongAgo(record: number): boolean {
    return this.#endTime - this.#analysis.log.time[record] > LONGEST_BACK_OFF;
  }

  /** An unfinished cycle counts if it says something that the failing one before it never got to. */
  #isLikeAGoodOne(cycle: number): boolean {
    const previous = this.#analysis.loops.previous[cycle];
    return previous === NONE || addsSomething(this.#analysis, previous, cycle, () => true);
  }
}
