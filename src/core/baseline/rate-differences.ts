import { type Difference, Weight } from './difference';
import { type Effort, type Portrait, sumOf } from './portrait';

/** What "far more" is. */
const FACTOR = 4;
const MIN_CYCLES = 5;
/** A shorter delay is the machine's doing. */
const MIN_SLOWDOWN = 100;
const MIN_FAILED_SHARE = 0.2;

/** Controllers that work far harder for each object or cycle. `hasNewFailure` leaves retries to the failure that is new. */
export function findRates(good: Portrait, bad: Portrait, hasNewFailure: boolean): Difference[] {
  return [...new Set(bad.efforts.map(({ controller }) => controller))].flatMap((controller): Difference[] => {
    const [before, now] = [good, bad].map(({ efforts }) =>
      joined(efforts.filter((each) => each.controller === controller)),
    );
    if (!before || !now || now.cycles < MIN_CYCLES) return [];
    const differs = (of: 'duration' | 'failures' | 'cycles', measure: (effort: Effort) => number): Difference => ({
      details: { kind: 'rate', controller, of, good: measure(before), bad: measure(now), tick: before.tick },
      weight: Weight.Notable,
      bad: now.spot,
      good: before.spot,
      count: now.cycles,
      baselineCount: before.cycles,
    });
    const isFarMore = (measure: (effort: Effort) => number): boolean => measure(now) >= FACTOR * measure(before);
    const failedShare = ({ failedCycles, cycles }: Effort): number => failedCycles / cycles;
    const forEachObject = ({ cycles, objects }: Effort): number => cycles / objects;
    const isSlower =
      Math.min(before.timedCycles, now.timedCycles) >= MIN_CYCLES &&
      now.median - now.tick >= FACTOR * (before.median + before.tick) &&
      now.median - before.median >= MIN_SLOWDOWN;
    const failsMore = now.failedCycles >= MIN_CYCLES && failedShare(now) >= MIN_FAILED_SHARE && isFarMore(failedShare);
    // A longer run has more resyncs of each object, and a shorter one has more of its cycles at the start.
    const isBusier = isFarMore(forEachObject) && isFarMore(({ cycles, objectTime }) => cycles / objectTime);
    return [
      ...(isSlower ? [differs('duration', ({ median }) => median)] : []),
      ...(hasNewFailure
        ? []
        : failsMore
          ? [differs('failures', failedShare)]
          : isBusier
            ? [differs('cycles', forEachObject)]
            : []),
    ];
  });
}

/** Replicas take turns, so the one with the most timed cycles speaks for their length. */
function joined(efforts: readonly Effort[]): Effort | undefined {
  const sum = (key: 'objects' | 'cycles' | 'failedCycles' | 'objectTime'): number =>
    sumOf(efforts, (effort) => effort[key]);
  const [main] = efforts.toSorted((a, b) => b.timedCycles - a.timedCycles);
  return (
    main && {
      ...main,
      objects: sum('objects'),
      cycles: sum('cycles'),
      failedCycles: sum('failedCycles'),
      objectTime: sum('objectTime'),
    }
  );
}
