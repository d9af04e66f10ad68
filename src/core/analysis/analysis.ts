import { Rank } from '../syntax/formats/levels';
import { PIECE } from '../index/record-table';
import { CycleFlag, type CycleTable } from './cycle-table';
import { CycleFinder } from './cycles';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';
import { Objects } from './objects';
import { Rows } from './rows';
import { Runs } from './runs';
import { StateChanges } from './state-changes';

/**
 * Everything that is known of a log. It is made from the index's integers alone, with the whole log in view,
 * so it is the same however the bytes arrived.
 */
export class Analysis {
  readonly objects: Objects;
  readonly cycles: CycleTable;
  readonly restarts: readonly number[];
  readonly runs: Runs;
  readonly states: StateChanges;
  readonly rows: Rows;
  /** The records that have a problem, in order. */
  readonly troubled: number[] = [];

  constructor(readonly log: Log) {
    this.objects = new Objects(log);
    ({ cycles: this.cycles, restarts: this.restarts } = new CycleFinder(log, this.objects));
    this.runs = new Runs(log, this.objects, this.cycles);
    this.states = new StateChanges(log, this.objects);
    this.rows = new Rows(this);
    this.#findTroubled();
  }

  /** The id of the object being reconciled, or outside cycles and in a scheduler pass, of the record's own. */
  objectIdOf(record: number): number {
    const cycle = this.cycles.ofRecord[record];
    const reconciled = cycle === NONE ? NONE : this.cycles.object[cycle];
    return reconciled === NONE ? this.objects.ofRecord[record] : reconciled;
  }

  objectOf(record: number): KubeObject | undefined {
    const id = this.objectIdOf(record);
    return id === NONE ? undefined : this.objects.list[id];
  }

  isInPass(record: number): boolean {
    const cycle = this.cycles.ofRecord[record];
    return cycle !== NONE && this.cycles.has(cycle, CycleFlag.Pass);
  }

  #findTroubled(): void {
    const { statement, count, used, statements } = this.log;
    const hasProblem = new Uint8Array(statements.list.length);
    for (const number of used) if (statements.list[number].problem) hasProblem[number] = 1;
    for (let record = 0; record < count; record++) {
      if (statement[record] === PIECE || hasProblem[statement[record]] === 0) continue;
      this.troubled.push(record);
      const object = this.objectOf(record);
      if (object && statements.list[statement[record]].rank >= Rank.Error) object.errors++;
    }
  }
}
