import { PIECE } from '../index/record-table';
import { isGrave } from '../meaning/failures';
import { Sayings } from '../patterns/sayings';
import { Cohorts } from './cohorts';
import { Controllers } from './controllers';
import { CycleFlag, type CycleTable } from './cycle-table';
import { CycleFinder } from './cycles';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';
import { Loops } from './loops';
import { Objects } from './objects';
import { Outcomes } from './outcomes';
import { OwnRows } from './own-rows';
import { Rows } from './rows';
import { Runs } from './runs';
import { StateChanges } from './state-changes';

/**
 * Everything that is known of a log. It is made from the index's integers alone, with the whole log in view,
 * so it is the same however the bytes arrived. Each stage only reads those before it, and none changes later.
 */
export class Analysis {
  readonly objects: Objects;
  readonly cycles: CycleTable;
  readonly restarts: readonly number[];
  readonly loops: Loops;
  readonly sayings: Sayings;
  readonly runs: Runs;
  readonly states: StateChanges;
  /** The records that have a problem, in order. */
  readonly troubled: readonly number[];
  /** By object: its records at error level or worse. */
  readonly errorsOf: Int32Array;
  #cohorts: Cohorts | undefined;
  #controllers: Controllers | undefined;
  #outcomes: Outcomes | undefined;
  #ownRows: OwnRows | undefined;
  #rows: Rows | undefined;

  constructor(readonly log: Log) {
    this.objects = new Objects(log);
    ({ cycles: this.cycles, restarts: this.restarts } = new CycleFinder(log, this.objects));
    this.loops = new Loops(log, this.objects, this.cycles);
    this.sayings = new Sayings(log, this.loops);
    this.runs = new Runs(log, this.objects.list.length, this.cycles, this.loops, this.sayings);
    this.states = new StateChanges(log, this.objects);
    this.troubled = findTroubled(log);
    this.errorsOf = new Int32Array(this.objects.list.length);
    for (const record of this.troubled)
      if (this.objectIdOf(record) !== NONE && isGrave(log.statementOf(record).problem))
        this.errorsOf[this.objectIdOf(record)]++;
  }

  get cohorts(): Cohorts {
    return (this.#cohorts ??= new Cohorts(this));
  }

  get controllers(): Controllers {
    return (this.#controllers ??= new Controllers(this));
  }

  get outcomes(): Outcomes {
    return (this.#outcomes ??= new Outcomes(this));
  }

  /** Findings need no rows, so they are made when first asked for. */
  get ownRows(): OwnRows {
    return (this.#ownRows ??= new OwnRows(this));
  }

  get rows(): Rows {
    return (this.#rows ??= new Rows(this, this.ownRows));
  }

  /** The id of a record's subject. */
  objectIdOf(record: number): number {
    return this.loops.subjectOf[record];
  }

  objectOf(record: number): KubeObject | undefined {
    const id = this.objectIdOf(record);
    return id === NONE ? undefined : this.objects.list[id];
  }

  isInPass(record: number): boolean {
    const cycle = this.cycles.ofRecord[record];
    return cycle !== NONE && this.cycles.has(cycle, CycleFlag.Pass);
  }
}

function findTroubled(log: Log): number[] {
  const { statement, count } = log;
  const hasProblem = log.flagsOf(({ problem }) => problem !== undefined);
  const troubled: number[] = [];
  for (let record = 0; record < count; record++)
    if (statement[record] !== PIECE && hasProblem[statement[record]] === 1) troubled.push(record);
  return troubled;
}
