import type { TimeRange, ZoneOffset } from '../core/present/timeline-data';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** Times are whole milliseconds, so zooming further shows nothing more. */
const MIN_SPAN = 20;
const MIN_TICK_GAP = 110;
const TICK_STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Maps between times and pixels from the plot's left edge. */
export class TimeScale {
  readonly span: number;

  constructor(
    readonly range: TimeRange,
    readonly width: number,
    readonly offsets: readonly ZoneOffset[],
  ) {
    this.span = Math.max(1, range.to - range.from);
  }

  x(time: number): number {
    return clamp(((time - this.range.from) / this.span) * this.width, 0, this.width);
  }

  time(x: number): number {
    return this.range.from + (clamp(x, 0, this.width) / this.width) * this.span;
  }

  ticks(): { time: number; label: string }[] {
    const least = (this.span * MIN_TICK_GAP) / this.width;
    const step = TICK_STEPS.find((candidate) => candidate >= least) ?? Math.ceil(least / DAY) * DAY;
    const ticks = [];
    for (const [index, { from, offset }] of this.offsets.entries()) {
      const to = Math.min(this.range.to, (this.offsets[index + 1]?.from ?? Infinity) - 1);
      for (let shown = Math.ceil((from + offset) / step) * step; shown <= to + offset; shown += step) {
        const length = step < SECOND ? '00:00:00.000'.length : step < MINUTE ? '00:00:00'.length : '00:00'.length;
        ticks.push({
          time: shown - offset,
          label: shown % DAY === 0 ? formatDay(shown) : clock(shown).slice(0, length),
        });
      }
    }
    return ticks;
  }

  /** A moment or a range, in the zone that the rows are in. */
  format(range: TimeRange): string {
    const [from, to] = [range.from, range.to].map(
      (time) => time + ((this.offsets.findLast((each) => each.from <= time) ?? this.offsets.at(0))?.offset ?? 0),
    );
    if (range.to <= range.from) return formatTime(from);
    return `${formatTime(from)} to ${Math.floor(from / DAY) === Math.floor(to / DAY) ? formatClock(to) : formatTime(to)}`;
  }
}

/** A span that starts as near to `from` as the log allows; undefined when that is the whole log. */
export function rangeWithin(whole: TimeRange, from: number, span: number): TimeRange | undefined {
  const length = Math.max(MIN_SPAN, Math.round(span));
  if (length >= whole.to - whole.from) return undefined;
  const start = Math.round(clamp(from, whole.from, whole.to - length));
  return { from: start, to: start + length };
}

export function zoomed(whole: TimeRange, range: TimeRange, factor: number, anchor: number): TimeRange | undefined {
  const span = Math.max(1, range.to - range.from);
  const wanted = Math.max(MIN_SPAN, span * factor);
  return rangeWithin(whole, anchor - ((anchor - range.from) * wanted) / span, wanted);
}

function formatTime(time: number): string {
  return `${formatDay(time)} ${formatClock(time)}`;
}

function formatClock(time: number): string {
  return clock(time).replace('.000', '');
}

function clock(time: number): string {
  return new Date(time).toISOString().slice(-'00:00:00.000Z'.length, -1);
}

function formatDay(time: number): string {
  const date = new Date(time);
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}`;
}
