import type { Analysis } from './analysis';
import { NONE } from './kube-object';

/** A shorter wait hardly shows in a row's time. */
const MIN_WAIT = 100;

/** A scheduler pass begins by waiting for work. This is its first record after that, or its first if it did not wait. */
export function endOfWait({ log, cycles, objects }: Analysis, pass: number): number {
  let end = cycles.first[pass];
  for (let record = end, next; (next = cycles.nextRecord[record]) !== NONE; record = next) {
    if (objects.ofRecord[record] !== NONE) break;
    if (log.time[next] - log.time[record] >= MIN_WAIT) end = next;
  }
  return end;
}
