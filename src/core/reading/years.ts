import { Clock, inNearestYear } from '../formats/stamp';
import type { RecordTable } from './record-table';

const SAME_SHIFT = 60_000;

/**
 * Puts each time with no year, from slot `from` on, in the year nearest to the time before it, so that klog
 * survives New Year. A record that shows its year, or needs a leap year, also settles those before it.
 */
export function placeYears({ time, clock, count }: RecordTable, from: number): void {
  let previous = NaN;
  for (let slot = from - 1; slot >= 0 && Number.isNaN(previous); slot--) previous = calendarTime(slot);
  let shift = 0;
  for (let slot = from; slot < count; slot++) {
    const written = calendarTime(slot);
    if (Number.isNaN(written)) continue;
    if (clock[slot] === Clock.NoYear) {
      // The shift that suited the last record nearly always suits this one.
      if (Math.abs(written + shift - previous) > SAME_SHIFT) {
        const placed = placedNear(written, previous);
        if (Number.isNaN(placed)) placeBefore(slot);
        shift = Number.isNaN(placed) ? 0 : Math.round(placed - written);
      }
      time[slot] += shift;
    } else if (Math.abs(written - previous) > SAME_SHIFT) placeBefore(slot);
    previous = time[slot];
  }

  function calendarTime(slot: number): number {
    return clock[slot] === Clock.Elapsed ? NaN : time[slot];
  }

  function placeBefore(anchor: number): void {
    let next = time[anchor];
    for (let slot = anchor - 1; slot >= 0; slot--) {
      if (Number.isNaN(calendarTime(slot))) continue;
      if (clock[slot] !== Clock.NoYear) return;
      next = placedNear(time[slot], next);
      if (Number.isNaN(next) || next === time[slot]) return;
      time[slot] = next;
    }
  }
}

/** NaN for 29 February when the nearest year has none. */
function placedNear(time: number, anchor: number): number {
  const placed = inNearestYear(time, anchor);
  return placed === time || new Date(placed).getUTCDate() === new Date(time).getUTCDate() ? placed : NaN;
}
