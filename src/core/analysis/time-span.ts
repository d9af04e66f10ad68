import { NONE } from './kube-object';

/** The records with the earliest and the latest time, which need not be the first and the last. */
export interface TimeSpan {
  /** Both are NONE if no record has a time. */
  readonly earliest: number;
  readonly latest: number;
}

/** The span of some records, or without them, of all that `time` holds. */
export function timeSpanOf(time: Float64Array, records?: readonly number[]): TimeSpan {
  let [earliest, latest, from, to] = [NONE, NONE, Infinity, -Infinity];
  const { length } = records ?? time;
  for (let index = 0; index < length; index++) {
    const record = records ? records[index] : index;
    if (time[record] < from) from = time[(earliest = record)];
    if (time[record] >= to) to = time[(latest = record)];
  }
  return { earliest, latest };
}
