import { NONE } from '../../analysis/kube-object';
import { type Rhythm, rhythmOf } from '../../analysis/rhythm';
import { timeSpanOf } from '../../analysis/time-span';
import type { Describer } from './describer';
import type { Times } from './times';
import { formatDuration } from './units';

const SECOND = 1000;

/**
 * When a row's repeats came: `every 30s until 10:19:30`. `starts` has the first record of each repeat, whose first
 * gives the row its time, and `end` is the row's latest record. `endOf` gives the last record of a repeat.
 */
export function describePace(
  { analysis: { log }, times }: Describer,
  starts: readonly number[],
  end: number,
  mayHaveRhythm: boolean,
  endOf?: (start: number) => number,
): string {
  const { earliest, latest } = timeSpanOf(log.time, starts);
  if (latest === NONE || Number.isNaN(log.time[starts[starts.length - 1]])) return '';
  const [from, until] = [times.of(earliest), times.of(end)];
  const isRowTime = from === times.of(starts[0]);
  if (isRowTime && from === times.of(latest) && log.time[end] - log.time[earliest] <= SECOND) return 'within 1s';
  const span = isRowTime ? `until ${until}` : from === until ? `at ${from}` : `from ${from} until ${until}`;
  const rhythm = mayHaveRhythm ? rhythmOf(log.time, starts, endOf) : undefined;
  if (!rhythm || rhythm.period < SECOND) return span;
  const isExact = rhythm.strays === 0 && rhythm.pauses.length <= 1;
  return `${isExact ? '' : 'mostly '}every ${formatDuration(rhythm.period)} ${span}${describePauses(times, rhythm)}`;
}

function describePauses(times: Times, { pauses }: Rhythm): string {
  if (pauses.length === 0) return '';
  const longest = pauses.reduce((most, pause) => (pause.length > most.length ? pause : most));
  const length = formatDuration(longest.length);
  return pauses.length === 1
    ? `, paused ${length} at ${times.of(longest.after)}`
    : `, ${pauses.length} pauses of up to ${length}`;
}
