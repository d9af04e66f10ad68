/** A gap this close to the typical one, as a share of it, is on the beat. */
const TOLERANCE = 0.15;
/** Fewer gaps than this are alike by chance too easily, so they must agree more closely. */
const ENOUGH_GAPS = 6;
/** The share of gaps that must be on the beat. */
const STEADY_SHARE = 0.75;
/** A gap of this many periods is a pause. One missed beat is only a stray. */
const PAUSE = 2.5;
/** With more pauses than this, the beats must also fill most of the time, or they are only bursts. */
const FEW_PAUSES = 2;
/** The typical gap is the median of at most this many, evenly spread. */
const SAMPLE = 255;
/** A back-off makes the wait this much longer at least twice, and `overall` times longer in all. */
const GROWTH = { step: 1.5, overall: 4 };

export interface Pause {
  /** The record before it. */
  readonly after: number;
  readonly length: number;
}

/** All lengths are in milliseconds. */
export interface Rhythm {
  /** The typical gap. */
  readonly period: number;
  /** In order of time. */
  readonly pauses: readonly Pause[];
  /** How many gaps are neither on the beat nor pauses. */
  readonly strays: number;
}

/** `tolerance` is a share of the period. */
export function isOnBeat(gap: number, period: number, tolerance: number): boolean {
  return Math.abs(gap - period) <= period * tolerance;
}

/** Whether a wait is as long as the one before it, but for jitter of this share. */
export function keepsBackingOff(before: number, wait: number, tolerance: number): boolean {
  return wait >= before * (1 - tolerance);
}

/**
 * The steady rhythm that records keep, in whatever order they were logged. Undefined if they show none.
 * Where a record begins some work, `endOf` gives the last record of that, and a pause begins only there.
 */
export function rhythmOf(
  time: Float64Array,
  records: readonly number[],
  endOf = (record: number): number => record,
): Rhythm | undefined {
  const gapCount = records.length - 1;
  if (gapCount < 2 || records.some((record) => Number.isNaN(time[record]))) return undefined;
  const isInOrder = records.every((record, index) => index === 0 || time[record] >= time[records[index - 1]]);
  const ordered = isInOrder ? records : records.toSorted((a, b) => time[a] - time[b]);
  const gapAt = (index: number): number => time[ordered[index + 1]] - time[ordered[index]];
  const size = Math.min(gapCount, SAMPLE);
  const sample = Float64Array.from({ length: size }, (_, index) => gapAt(Math.floor((index * gapCount) / size)));
  const period = sample.sort()[(size - 1) >> 1];
  if (period === 0) return undefined;

  const pauses: Pause[] = [];
  const tolerance = TOLERANCE * Math.min(gapCount / ENOUGH_GAPS, 1);
  let beats = 0;
  for (let index = 0; index < gapCount; index++) {
    const gap = gapAt(index);
    if (isOnBeat(gap, period, tolerance)) beats++;
    else {
      const after = endOf(ordered[index]);
      const length = time[ordered[index + 1]] - time[after];
      if (length >= period * PAUSE) pauses.push({ after, length });
    }
  }
  const paused = pauses.reduce((sum, { length }) => sum + length, 0);
  const isBursts = pauses.length > FEW_PAUSES && paused > beats * period;
  if (beats < gapCount * STEADY_SHARE || isBursts) return undefined;
  return { period, pauses, strays: gapCount - beats - pauses.length };
}

/** The shortest and the longest wait of a back-off: waits that grow, and never shrink, over half the records or more. */
export function backOffOf(time: Float64Array, records: readonly number[]): [from: number, to: number] | undefined {
  const waits = records.slice(1).map((record, index) => time[record] - time[records[index]]);
  let start = 0;
  for (let end = 1; end <= waits.length; end++) {
    // A wait of nothing is too short for the log's clock, and one below that is the clock stepping back.
    if (waits[end - 1] > 0 && keepsBackingOff(waits[end - 1], waits[end], TOLERANCE)) continue;
    const run = waits.slice(start, end);
    start = end;
    if (run.length * 2 < waits.length) continue;
    const steps = run.filter((wait, index) => wait >= GROWTH.step * run[index - 1]).length;
    const [from, to] = [run[0], run[run.length - 1]];
    if (steps >= 2 && to >= GROWTH.overall * from) return [from, to];
  }
  return undefined;
}
