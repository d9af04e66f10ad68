import { PairTable } from '../bytes/tables';
import type { Setting } from '../patterns/series';
import type { CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** A loop is all the cycles of one object under one controller of one process. */
export class Loops implements Setting {
  readonly count: number;
  /** By cycle: its loop, and the cycle before it in that loop or NONE. */
  readonly ofCycle: Int32Array;
  readonly previous: Int32Array;
  /** By record: the object being reconciled, or outside cycles and in a scheduler pass, the record's own. */
  readonly subjectOf: Int32Array;
  readonly cycleOf: Int32Array;
  readonly objectOf: Int32Array;
  readonly #log: Log;
  readonly #outsideCycles = new PairTable();

  constructor(log: Log, objects: Objects, cycles: CycleTable) {
    this.#log = log;
    this.cycleOf = cycles.ofRecord;
    this.objectOf = objects.ofRecord;
    this.ofCycle = new Int32Array(cycles.count);
    this.previous = new Int32Array(cycles.count);
    const workers = new PairTable();
    const loops = new PairTable();
    const latest = new Int32Array(cycles.count).fill(NONE);
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      const loop = loops.add(cycles.object[cycle], workers.add(cycles.controller[cycle], cycles.process[cycle]));
      this.ofCycle[cycle] = loop;
      this.previous[cycle] = latest[loop];
      latest[loop] = cycle;
    }
    this.count = loops.size;
    this.subjectOf = new Int32Array(log.count);
    for (let record = 0; record < log.count; record++) {
      const reconciled = this.cycleOf[record] === NONE ? NONE : cycles.object[this.cycleOf[record]];
      this.subjectOf[record] = reconciled === NONE ? this.objectOf[record] : reconciled;
    }
  }

  /** A record's loop; outside cycles, a number past all loops for its object and process. */
  speakerOf(record: number): number {
    if (this.cycleOf[record] !== NONE) return this.ofCycle[this.cycleOf[record]];
    const log = this.#log;
    const place = this.count + this.objectOf[record] + 1;
    if (log.hasOneProcess) return place;
    return this.count + this.#outsideCycles.add(place, log.processOf(record));
  }
}
