import { Clock, inNearestYear, PLACEHOLDER_LEAP_YEAR } from '../formats/stamp';
import type { RecordTable } from './record-table';

const SAME_SHIFT = 60_000;
const LEAP_DAY = Date.UTC(PLACEHOLDER_LEAP_YEAR, 1, 29);
const AFTER_LEAP_DAY = Date.UTC(PLACEHOLDER_LEAP_YEAR, 2, 1);

/**
 * Puts each time with no year, from slot `from` on, in the year nearest to the time before it, so that klog
 * survives New Year. A record that shows its year, or is dated 29 February, also settles those before it.
 */
export function placeYears({ time, clock, count }: RecordTable, from: number): void {
  let previous = NaN;
  for (let slot = from - 1; slot >= 0 && Number.isNaN(previous); slot--) previous = calendarTime(slot);
  let shift = 0;
  for (let slot = from; slot < count; slot++) {
    const written = calendarTime(slot);
    if (Number.isNaN(written)) continue;
    if (isYearless(slot)) {
      // The shift that suited the last record nearly always suits this one.
      if (Math.abs(written + shift - previous) > SAME_SHIFT)
        shift = Math.round(inNearestYear(written, previous) - written);
      time[slot] += shift;
    } else if (Math.abs(written - previous) > SAME_SHIFT) placeBefore(slot);
    previous = time[slot];
  }

  function calendarTime(slot: number): number {
    return (clock[slot] as Clock) === Clock.Elapsed ? NaN : time[slot];
  }

  function isYearless(slot: number): boolean {
    return (clock[slot] as Clock) === Clock.NoYear && !(time[slot] >= LEAP_DAY && time[slot] < AFTER_LEAP_DAY);
  }

  function placeBefore(anchor: number): void {
    let next = time[anchor];
    for (let slot = anchor - 1; slot >= 0; slot--) {
      if (Number.isNaN(calendarTime(slot))) continue;
      if (!isYearless(slot)) return;
      next = time[slot] = inNearestYear(time[slot], next);
    }
  }
}
