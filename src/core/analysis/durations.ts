import { isLate } from '../meaning/statement';
import type { Analysis } from './analysis';
import { CycleFlag, Tie } from './cycle-table';
import { NONE } from './kube-object';

/** Records of one cycle may be written this far out of order. */
const DISORDER = 1000;

/**
 * In milliseconds: what the end line says, or the time between the first and last records that are surely the cycle's.
 * NaN if it has no times, if the clock steps back inside it, or if it may hold the wait for the next cycle.
 */
export function durationOf({ cycles, log }: Analysis, cycle: number): number {
  let start = NaN;
  let end = NaN;
  let isUnknown = cycles.has(cycle, CycleFlag.Inferred);
  const isOpenEnded = !cycles.has(cycle, CycleFlag.Ended | CycleFlag.HasId);
  let failedAt = NaN;
  let stated: number | undefined;
  for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
    stated = log.elapsedOf(record) ?? stated;
    const time = log.time[record];
    if (Number.isNaN(time) || cycles.tie[record] !== (Tie.Sure as number)) continue;
    if (Number.isNaN(start)) start = end = time;
    if (isLate(log.statementOf(record).mark)) continue;
    // With no end to go by, what comes a while after a failure may be the retry.
    isUnknown ||= time < end - DISORDER || (isOpenEnded && time > failedAt + DISORDER);
    if (log.statementOf(record).problem?.failsCycle) failedAt = time;
    end = Math.max(end, time);
  }
  return stated ?? (isUnknown ? NaN : end - start);
}
