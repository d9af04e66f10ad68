import { lastAtMost } from '../bytes/tables';
import { lastUnitOf } from '../query/criteria';
import { DAY } from '../syntax/formats/stamp';
import type { TimeRange, ZoneOffset } from './timeline-data';
import type { View } from './view';
import type { Times } from './words/times';

/** Clocks change less often than this. */
const STEP = 30 * DAY;
/** Bounds the work on a log with a wild date. */
const MOST_STEPS = 200;

export function offsetsIn(times: Pick<Times, 'offsetAt'>, { from, to }: TimeRange): ZoneOffset[] {
  const offsets = [{ from, offset: times.offsetAt(from) }];
  const step = Math.max(STEP, (to - from) / MOST_STEPS);
  for (let start = Math.floor(from / 1000) * 1000; start < to; start += step) {
    const hasChanged = (second: number): number =>
      Number(times.offsetAt(start + second * 1000) !== offsets.at(-1)!.offset);
    if (!hasChanged(step / 1000)) continue;
    const change = start + (lastAtMost(Math.ceil(step / 1000), hasChanged, 0) + 1) * 1000;
    offsets.push({ from: change, offset: times.offsetAt(change) });
  }
  return offsets;
}

/** The times that a view's filter allows, if it bounds them. */
export function filterRange({ conditions, describer: { times } }: View, whole: TimeRange): TimeRange | undefined {
  const valuesOf = (type: 'since' | 'until'): string[] =>
    conditions.filter((each) => each.type === type && !each.exclude).map(({ value }) => value);
  const starts = valuesOf('since').map((value) => times.parse(value));
  const ends = valuesOf('until').map((value) => times.parse(value) + lastUnitOf(value) - 1);
  if (starts.length + ends.length === 0) return undefined;
  return {
    from: starts.length > 0 ? Math.min(...starts) : whole.from,
    to: ends.length > 0 ? Math.max(...ends) : whole.to,
  };
}
