import { isLate } from '../meaning/statement';
import type { Analysis } from './analysis';
import { NONE } from './kube-object';

/** In milliseconds: what the end line says, or the time between the cycle's own first and last records. */
export function durationOf({ cycles, log }: Analysis, cycle: number): number {
  let end = cycles.first[cycle];
  let stated: number | undefined;
  for (let record = end; record !== NONE; record = cycles.nextRecord[record]) {
    stated = log.elapsedOf(record) ?? stated;
    if (!isLate(log.statementOf(record).mark)) end = record;
  }
  return stated ?? (log.time[end] - log.time[cycles.first[cycle]] || 0);
}
