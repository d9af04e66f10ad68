import { Clock, inNearestYear } from '../syntax/formats/stamp';
import type { RecordTable } from './record-table';

const SAME_SHIFT = 60_000;

/**
 * Puts each time with no year, from segment `from` on, in the year nearest to the time before it, so that klog
 * survives New Year. A record that shows its year, or needs a leap year, also settles those before it.
 */
export function placeYears({ time, clock, count }: RecordTable, from: number): void {
  let previous = NaN;
  for (let segment = from - 1; segment >= 0 && Number.isNaN(previous); segment--) previous = calendarTime(segment);
  let shift = 0;
  for (let segment = from; segment < count; segment++) {
    const written = calendarTime(segment);
    if (Number.isNaN(written)) continue;
    if (clock[segment] === Clock.NoYear) {
      // The shift that suited the last record nearly always suits this one.
      if (Math.abs(written + shift - previous) > SAME_SHIFT) {
        const placed = placedNear(written, previous);
        if (Number.isNaN(placed)) placeBefore(segment);
        shift = Number.isNaN(placed) ? 0 : Math.round(placed - written);
      }
      time[segment] += shift;
    } else if (Math.abs(written - previous) > SAME_SHIFT) placeBefore(segment);
    previous = time[segment];
  }

  function calendarTime(segment: number): number {
    return clock[segment] === Clock.Elapsed ? NaN : time[segment];
  }

  function placeBefore(anchor: number): void {
    let next = time[anchor];
    for (let segment = anchor - 1; segment >= 0; segment--) {
      if (Number.isNaN(calendarTime(segment))) continue;
      if (clock[segment] !== Clock.NoYear) return;
      next = placedNear(time[segment], next);
      if (Number.isNaN(next) || next === time[segment]) return;
      time[segment] = next;
    }
  }
}

/** NaN for 29 February when the nearest year has none. */
function placedNear(time: number, anchor: number): number {
  const placed = inNearestYear(time, anchor);
  return placed === time || new Date(placed).getUTCDate() === new Date(time).getUTCDate() ? placed : NaN;
}
