import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { isOnBeat, keepsBackingOff } from '../analysis/rhythm';

/** Records this close are one occurrence: a failure is often logged several times on its way up. */
const TOGETHER = 500;
const RECENT_GAPS = 6;
/** A back-off doubles, and has jitter on top. */
const SLACK = 2.5;
/** More than a printed rhythm allows, since this only says when the next occurrence is due. */
const JITTER = { beat: 0.25, backOff: 0.3 };
const MIN_WAIT = 5000;
/** client-go's work queues retry at least every 1,000 seconds, and the work takes time too. */
export const LONGEST_BACK_OFF = 1_200_000;
const LONG_PAUSE = 60_000;
/** In a log without times, a record stands for this long. */
const RECORD_TIME = 1000;

/** How something recurred, and how that compares with what is left of the log. In milliseconds. */
export interface Pace {
  /** The first record of each occurrence. */
  readonly occurrences: readonly number[];
  /** How long it has gone on since it last paused for long. */
  readonly lasted: number;
  /** The usual one of its latest gaps. */
  readonly gap: number;
  /** From its last record to the end of the log. */
  readonly quiet: number;
  /** The log ends before the next occurrence is overdue. */
  readonly isKeptUp: boolean;
  /** Its latest gaps are alike, or grow as a back-off's do. */
  readonly isRegular: boolean;
}

export function paceOf({ log, cycles }: Analysis, records: readonly number[]): Pace {
  const last = records[records.length - 1];
  const hasTimes = !Number.isNaN(log.time[records[0]] + log.time[last]);
  const timeOf = (record: number): number => (hasTimes ? log.time[record] : record * RECORD_TIME);
  const occurrences = [records[0]];
  for (const record of records) {
    const latest = occurrences[occurrences.length - 1];
    const cycle = cycles.ofRecord[record];
    const isOwnCycle = cycle !== NONE && cycle !== cycles.ofRecord[latest];
    if (isOwnCycle || Math.abs(timeOf(record) - timeOf(latest)) > TOGETHER) occurrences.push(record);
  }
  const quiet = (hasTimes ? log.endTime : timeOf(log.count - 1)) - timeOf(last);
  const times = occurrences.map(timeOf);
  const gaps = recentGaps(times, quiet);
  const longest = Math.max(...gaps, 0);
  const gap = gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? 0;
  const isBackOff =
    longest <= LONGEST_BACK_OFF &&
    gaps.slice(1).every((each, index) => keepsBackingOff(gaps[index], each, JITTER.backOff));
  const isSteady = gaps.filter((each) => isOnBeat(each, gap, JITTER.beat)).length >= Math.max(gaps.length - 1, 3);
  const isRegular = gaps.length >= 3 && (isSteady || isBackOff);
  const due =
    isRegular || isBackOff
      ? SLACK * (isSteady ? gap : longest)
      : Math.max(Math.min(longest, LONGEST_BACK_OFF), 2 * gap);
  const resumed = times.findLastIndex((time, index) => time - times[index - 1] > Math.max(LONG_PAUSE, 10 * gap));
  return {
    occurrences,
    lasted: timeOf(last) - times[Math.max(resumed, 0)],
    gap,
    quiet,
    isKeptUp: quiet <= Math.max(due, MIN_WAIT),
    isRegular,
  };
}

/** Retries come in bursts, so gaps far shorter than the quiet at the end say nothing of when the next burst is due. */
function recentGaps(times: readonly number[], quiet: number): number[] {
  const gaps = times.slice(1).map((time, index) => Math.abs(time - times[index]));
  const latest = gaps.slice(-RECENT_GAPS);
  if (quiet <= SLACK * Math.max(...latest, 0)) return latest;
  const between = gaps.filter((gap) => SLACK * gap >= quiet);
  return between.length >= 3 ? between.slice(-RECENT_GAPS) : latest;
}
