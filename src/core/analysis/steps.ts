import type { Analysis } from './analysis';
import { NONE } from './kube-object';

/** One thing that a cycle says: its first record, and how many times it is said. */
export interface Step {
  readonly record: number;
  times: number;
}

/** By saying, in the order said. */
export type Steps = ReadonlyMap<number, Step>;

/** The steps of a cycle, from the records that `counts`. NONE has none. */
export function stepsOf(
  { cycles, sayings }: Pick<Analysis, 'cycles' | 'sayings'>,
  cycle: number,
  counts: (record: number) => boolean,
): Steps {
  const steps = new Map<number, Step>();
  for (let record = cycle === NONE ? NONE : cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
    if (!counts(record)) continue;
    const step = steps.get(sayings.ofRecord[record]);
    if (step) step.times++;
    else steps.set(sayings.ofRecord[record], { record, times: 1 });
  }
  return steps;
}

/** Whether, of the records that `counts`, a cycle has one that says something which an earlier cycle did not. */
export function addsSomething(
  analysis: Analysis,
  earlier: number,
  cycle: number,
  counts: (record: number) => boolean,
): boolean {
  const before = stepsOf(analysis, earlier, () => true);
  return [...stepsOf(analysis, cycle, counts).keys()].some((saying) => !before.has(saying));
}
