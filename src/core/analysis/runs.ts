import { stirHigh, stirLow } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { Rank } from '../syntax/formats/levels';
import { isLate, Mark } from '../meaning/statement';
import { CycleFlag, type CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** Compares each cycle with the one before it of the same object and controller. */
export class Runs {
  count = 0;
  /** By cycle: the number of its object, controller and process together. */
  readonly loop: Int32Array;
  loopCount = 0;
  /** By cycle: equal for cycles of one loop that say the same things, in any order. */
  readonly signature: Int32Array;
  signatureCount = 0;
  /** By cycle: the one before it in its loop, or NONE. */
  readonly previous: Int32Array;

  constructor(log: Log, objects: Objects, cycles: CycleTable) {
    this.loop = new Int32Array(cycles.count);
    this.signature = new Int32Array(cycles.count);
    this.previous = new Int32Array(cycles.count);
    const { list } = log.statements;
    const late = new Uint8Array(list.length);
    const fails = new Uint8Array(list.length);
    for (const number of log.used) {
      const { mark, problem, rank } = list[number];
      late[number] = isLate(mark) ? 1 : 0;
      fails[number] =
        problem?.kind === 'conflict' || (problem?.kind === 'error' && (rank >= Rank.Warning || mark === Mark.End))
          ? 1
          : 0;
    }
    const seenIn = new Int32Array(list.length).fill(NONE);
    const workers = new PairTable();
    const loops = new PairTable();
    const signatures = new PairTable();
    const latest = new Int32Array(cycles.count).fill(NONE);

    for (let cycle = 0; cycle < cycles.count; cycle++) {
      const object = cycles.object[cycle];
      const loop = (this.loop[cycle] = loops.add(object, workers.add(cycles.controller[cycle], cycles.process[cycle])));
      let high = stirHigh(loop, 1);
      let low = loop;
      for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
        const number = log.statement[record];
        if (seenIn[number] === cycle) continue;
        seenIn[number] = cycle;
        if (fails[number] === 1) cycles.flags[cycle] |= CycleFlag.Failed;
        if (late[number] === 1) continue;
        // A sum, so that order does not count.
        const stirred = stirHigh(stirHigh(0x1b873593, number), 0x2545f491);
        high = (high + stirred) | 0;
        low = (low + stirLow(stirred, number)) | 0;
      }
      const signature = (this.signature[cycle] = signatures.add(high, low));
      const previous = (this.previous[cycle] = latest[loop]);
      latest[loop] = cycle;
      const startsRun = previous === NONE || this.signature[previous] !== signature;
      if (startsRun) this.count++;
      if (object === NONE) continue;
      objects.list[object].cycles++;
      if (startsRun) objects.list[object].runs++;
    }
    this.loopCount = loops.size;
    this.signatureCount = signatures.size;
  }
}
