import { ensure } from '../bytes/tables';
import type { IndexedFile } from '../index/indexed-file';
import type { Statement } from '../meaning/statement';
import { Clock, formatZone, nearestZone } from '../syntax/formats/stamp';

/** Loggers that share a file write a little out of order. */
const DISORDER = 10_000;

/** A file's times by segment, with those that name no zone moved onto the clock of those that do. */
export interface ZonedTimes {
  readonly time: Float64Array;
  readonly assumptions: readonly string[];
}

/** Records with no zone that one pod wrote between two that have one. */
interface Stretch {
  readonly segments: number[];
  earliest: number;
  latest: number;
  /** The segments with a zone on either side, if there are any. */
  readonly before: number | undefined;
  after: number | undefined;
}

export function placeZones(file: IndexedFile, statements: readonly Statement[]): ZonedTimes {
  const { table } = file;
  const clocks = table.clock.subarray(0, table.count);
  const isMixed = (clocks.includes(Clock.NoZone) || clocks.includes(Clock.NoYear)) && clocks.includes(Clock.Exact);
  if (!isMixed) return { time: table.time, assumptions: [] };

  let { time } = table;
  const counts = new Map<number, number>();
  for (const stretches of stretchesByWriter(file, statements)) {
    // A stretch with a neighbour on both sides says most about the zone, so it also speaks for the opening one.
    const inner = stretches.find(({ before, after }) => before !== undefined && after !== undefined) ?? stretches[0];
    let zone = zoneOf(file, inner, writtenZone(file, inner));
    const isShownUtc = zone === 0 && stretches.some((stretch) => adjoinsAsUtc(file, stretch));
    for (const stretch of stretches) {
      zone = zoneOf(file, stretch, zone);
      if (zone !== 0 || !isShownUtc) counts.set(zone, (counts.get(zone) ?? 0) + stretch.segments.length);
      if (zone === 0) continue;
      if (time === table.time) time = time.slice(0, table.count);
      for (const segment of stretch.segments) time[segment] -= zone;
    }
  }
  const assumptions = Array.from(
    counts,
    ([zone, count]) =>
      `${count === 1 ? '1 record names' : `${count} records name`} no time zone; taken as ${formatZone(zone)}`,
  );
  return { time, assumptions };
}

/** Each pod has a zone of its own, and so may each of its loggers. */
function stretchesByWriter({ table, layout }: IndexedFile, statements: readonly Statement[]): Stretch[][] {
  const pods: { zoned?: number; open: Stretch[]; byClock: Map<Clock, Stretch[]> }[] = [];
  for (let step = 0; step < table.count; step++) {
    const segment = layout.newestFirst ? table.count - 1 - step : step;
    const clock: Clock = table.clock[segment];
    if (clock === Clock.None || clock === Clock.Elapsed) continue;
    const pod = (pods[statements[table.statement[segment]].pod] ??= { open: [], byClock: new Map() });
    if (clock === Clock.Exact) {
      pod.zoned = segment;
      while (pod.open.length > 0) pod.open.pop()!.after = segment;
      continue;
    }
    const stretches = ensure(pod.byClock, clock, () => []);
    let stretch = stretches.at(-1);
    if (!stretch || stretch.after !== undefined) {
      stretch = { segments: [], earliest: Infinity, latest: -Infinity, before: pod.zoned, after: undefined };
      stretches.push(stretch);
      pod.open.push(stretch);
    }
    stretch.segments.push(segment);
    stretch.earliest = Math.min(stretch.earliest, table.time[segment]);
    stretch.latest = Math.max(stretch.latest, table.time[segment]);
  }
  return pods.flatMap(({ byClock }) => [...byClock.values()]);
}

/** Then its times need no moving, and the log itself shows that. */
function adjoinsAsUtc({ table: { time } }: IndexedFile, { earliest, latest, before, after }: Stretch): boolean {
  const leads = [
    before === undefined ? NaN : earliest - time[before],
    after === undefined ? NaN : latest - time[after],
  ];
  return leads.some((lead) => nearestZone(lead, Infinity) === 0);
}

function writtenZone(file: IndexedFile, { before, after }: Stretch): number {
  const neighbour = before ?? after;
  return neighbour === undefined ? 0 : file.read(neighbour).line.stamp.offset;
}

/**
 * The zone that keeps a stretch in order with its neighbours: the one so far, theirs, UTC, or one that puts it right
 * beside them. If none does, the log itself is out of order and the zone stays.
 */
function zoneOf(file: IndexedFile, stretch: Stretch, soFar: number): number {
  const { earliest, latest, before, after } = stretch;
  const from = before === undefined ? -Infinity : file.table.time[before];
  const to = after === undefined ? Infinity : file.table.time[after];
  const fits = (zone: number): boolean => earliest - zone >= from - DISORDER && latest - zone <= to + DISORDER;
  if (fits(soFar)) return soFar;
  // With one neighbour, many zones keep the order, so only a close match counts.
  const isEnclosed = Number.isFinite(to - from);
  const tolerance = isEnclosed ? Infinity : DISORDER;
  const measured = [earliest - from, latest - to].flatMap((lead) => nearestZone(lead, tolerance) ?? []);
  return [writtenZone(file, stretch), ...(isEnclosed ? [0, ...measured] : [...measured, 0])].find(fits) ?? soFar;
}
