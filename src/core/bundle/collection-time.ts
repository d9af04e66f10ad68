import { earliestOf } from './cluster-state';

/** Without a stamp, the first log may have been fetched this long before the last line of any. */
const COLLECTING = 120_000;
const STAMP =
  /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\S* ([+-]\d\d)(\d\d)|(?:bundlecreatedat|"time"): *"?([\dT:.+-]{19,}Z?)/gm;

/** When a bundle was collected. Times are milliseconds, or NaN. */
export interface Collection {
  /** What pods and Events are judged against. */
  readonly time: number;
  /** The collector wrote it down. Otherwise it is the latest time in the data. */
  readonly isStated: boolean;
  /** Every log is known to reach this far. NaN where files may come from different moments. */
  readonly logsReach: number;
}

/** The start of collection in a must-gather's `timestamp`, or in a `metadata` file. */
export function stampIn(text: string): number {
  return earliestOf(
    Array.from(text.matchAll(STAMP), ([, day, time, hours, minutes, iso]) =>
      Date.parse(iso?.replace(/T[\d:.]+$/, '$&Z') ?? `${day}T${time}${hours}:${minutes}`),
    ),
  );
}

/** `isOneCollection` is set where a collector's layout or its pods show that all was taken at once. */
export function collectionOf(stamp: number, latestInData: number, isOneCollection: boolean): Collection {
  return Number.isNaN(stamp)
    ? { time: latestInData, isStated: false, logsReach: isOneCollection ? latestInData - COLLECTING : NaN }
    : { time: stamp, isStated: true, logsReach: stamp };
}
