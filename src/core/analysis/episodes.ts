import { PairTable } from '../bytes/tables';
import { NONE } from './kube-object';
import type { RowInputs } from './own-rows';
import { SETTLED } from './runs';

/** The steps of one piece of work follow each other within this time, and all take no longer than that. */
export const MAX_PAUSE = 1000;
export const MAX_LENGTH = 10_000;

/** What a row would hold if it stood alone. */
export interface Candidate {
  readonly first: number;
  readonly last: number;
  /** Of its cycles, or of its records outside cycles. */
  readonly count: number;
  readonly hasProblem: boolean;
}

/** An episode is one object's rows of one moment, none of which repeats or goes wrong. It is told as one row. */
export class Episodes {
  readonly #inputs: RowInputs;
  readonly #subjects = new PairTable();
  /** By subject: its open episode. */
  readonly #open: ({ leader: number; first: number; last: number } | undefined)[] = [];

  constructor(inputs: RowInputs) {
    this.#inputs = inputs;
  }

  /** The member whose row this one joins, or itself. Members come in the order of their first records. */
  add(member: number, { first, last, count, hasProblem }: Candidate): number {
    const { log, loops, cycles, runs } = this.#inputs;
    const { time } = log;
    const object = loops.subjectOf[first];
    if (object === NONE) return member;
    const subject = this.#subjects.add(object, log.processOf(first));
    const open = this.#open[subject];
    const cycle = cycles.ofRecord[first];
    const leavesSettledRun = cycle !== NONE && runs.followsSettledRun(cycle);
    if (hasProblem || leavesSettledRun || count >= SETTLED || !(Math.abs(time[last] - time[first]) <= MAX_PAUSE)) {
      if (hasProblem) this.#open[subject] = undefined;
      return member;
    }
    if (
      open &&
      time[first] >= time[open.first] - MAX_PAUSE &&
      time[first] - time[open.last] <= MAX_PAUSE &&
      time[first] - time[open.first] <= MAX_LENGTH
    ) {
      open.last = Math.max(open.last, last);
      return open.leader;
    }
    this.#open[subject] = { leader: member, first, last };
    return member;
  }
}
