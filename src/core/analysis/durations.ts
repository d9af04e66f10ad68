import { isLate } from '../meaning/statement';
import type { Analysis } from './analysis';
import { Tie } from './cycle-table';
import { NONE } from './kube-object';

/** Records of one cycle may be written this far out of order. */
const DISORDER = 1000;

/**
 * In milliseconds: what the end line says, or the time between the first and last records that are surely the cycle's.
 * NaN if it has no times, or if the clock steps back inside it.
 */
export function durationOf({ cycles, log }: Analysis, cycle: number): number {
  let start = NaN;
  let end = NaN;
  let stepsBack = false;
  let stated: number | undefined;
  for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
    stated = log.elapsedOf(record) ?? stated;
    const time = log.time[record];
    if (Number.isNaN(time) || cycles.tie[record] !== (Tie.Sure as number)) continue;
    if (Number.isNaN(start)) start = end = time;
    if (isLate(log.statementOf(record).mark)) continue;
    stepsBack ||= time < end - DISORDER;
    end = Math.max(end, time);
  }
  return stated ?? (stepsBack ? NaN : end - start);
}
