import type { Analysis } from '../analysis/analysis';
import { type KubeObject, NONE } from '../analysis/kube-object';
import type { Spot } from './portrait';

/** In a log without times, a record stands for this long. */
const RECORD_TIME = 1000;

/** The records of a log that are one run: from `from` up to, but not including, `to`. */
export class Stretch {
  readonly #start: number;

  constructor(
    readonly analysis: Analysis,
    readonly from = 0,
    readonly to = analysis.log.count,
    /** Moves a spot to where it is in a bundle. */
    readonly placed = (spot: Spot): Spot => spot,
  ) {
    this.#start = this.#timeOf(from);
  }

  get length(): number {
    return this.to > this.from ? this.elapsedAt(this.to - 1) : 0;
  }

  has(record: number): boolean {
    return record >= this.from && record < this.to;
  }

  elapsedAt(record: number): number {
    return Math.max(this.#timeOf(record) - this.#start, 0);
  }

  /** From an object's first record in the run to the run's end. */
  ageOf({ first }: KubeObject): number {
    return this.length - this.elapsedAt(Math.max(first, this.from));
  }

  spotOf(record: number): Spot {
    const { log, cycles } = this.analysis;
    return this.placed({
      record,
      file: log.fileOf(record).name,
      line: log.lineOf(record) + 1,
      elapsed: this.elapsedAt(record),
      isInCycle: cycles.ofRecord[record] !== NONE,
    });
  }

  #timeOf(record: number): number {
    const time = this.analysis.log.timeOrNearest[record];
    return Number.isNaN(time) ? record * RECORD_TIME : time;
  }
}

/** Objects of no known kind are compared with each other. */
export function kindOf({ kind }: KubeObject): string {
  return kind || 'object';
}
