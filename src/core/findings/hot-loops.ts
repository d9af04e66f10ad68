import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { RowKind } from '../analysis/own-rows';
import { ensure } from '../bytes/tables';
import { Mark } from '../meaning/statement';
import type { Finding } from './finding';

/** A pause this long ends a streak. */
const PAUSE = 3000;
/** Slower than this is a poll or a resync. */
const MAX_MEAN_GAP = 900;
/** A streak is more than a burst if it is this long and lasts, or if it is very long. */
const LASTING = { count: 30, time: 10_000 };
const VERY_LONG = 200;
/** An error that is still being repeated at this pace when the log ends has not been shown to be a burst. */
const UNENDED = { count: 5, meanGap: 250 };

interface Streak {
  readonly row: number;
  readonly first: number;
  readonly last: number;
  /** Of cycles, or of records outside cycles. */
  readonly count: number;
  readonly records: number;
}

export interface HotLoopDetails {
  /** The longest streak: its first record, its cycles or records, and its milliseconds. */
  readonly record: number;
  readonly times: number;
  readonly lasted: number;
  /** How many different lines go round; 0 for a loop of cycles. */
  readonly lines: number;
}

/** Cycles or records that repeat at a high rate with nothing changing. */
export function findHotLoops(analysis: Analysis): Finding<HotLoopDetails>[] {
  const { log, ownRows } = analysis;
  // The rows of a block, or of alternating cycles, are one loop.
  const byObject = new Map<number, Streak[][]>();
  for (const streak of hotStreaks(analysis).sort((a, b) => a.first - b.first)) {
    const loops = ensure(byObject, analysis.objectIdOf(streak.first), () => []);
    const latest = loops.at(-1);
    const isSameLoop = latest && (analysis.objectIdOf(streak.first) !== NONE || streak.first < latest[0].last);
    if (isSameLoop) latest.push(streak);
    else loops.push([streak]);
  }
  return [...byObject.values()].flat().map((streaks): Finding<HotLoopDetails> => {
    const longest = streaks.reduce((best, streak) => (streak.count > best.count ? streak : best));
    const last = streaks.reduce((latest, streak) => Math.max(latest, streak.last), 0);
    const isRun = ownRows.kind[longest.row] === RowKind.Run;
    const lasted = log.time[longest.last] - log.time[longest.first];
    return {
      kind: 'hot-loop',
      severity: 'warning',
      object: analysis.objectOf(longest.first),
      cause: isRun
        ? `${analysis.cycles.controller[analysis.cycles.ofRecord[longest.first]]}`
        : `${log.statementOf(longest.first).form.origin}`,
      records: [streaks[0].first, last],
      count: streaks.reduce((sum, streak) => sum + streak.records, 0),
      recovered: log.time[log.count - 1] - log.time[last] > PAUSE ? true : undefined,
      details: {
        record: longest.first,
        times: longest.count,
        lasted,
        lines: isRun ? 0 : new Set(streaks.map(({ row }) => row)).size,
      },
    };
  });
}

function hotStreaks(analysis: Analysis): Streak[] {
  const { log, ownRows, cycles } = analysis;
  const { time } = log;
  const first = new Int32Array(ownRows.count);
  const last = new Int32Array(ownRows.count);
  const count = new Int32Array(ownRows.count);
  const records = new Int32Array(ownRows.count);
  const hot: Streak[] = [];
  const close = (row: number): void => {
    const streak = { row, first: first[row], last: last[row], count: count[row], records: records[row] };
    if (isHot(analysis, streak)) hot.push(streak);
  };
  for (let record = 0; record < log.count; record++) {
    const row = ownRows.ofRecord[record];
    const cycle = cycles.ofRecord[record];
    if (row === NONE || Number.isNaN(time[record])) continue;
    if (cycle !== NONE && cycles.first[cycle] !== record) {
      records[row]++;
      continue;
    }
    if (count[row] === 0 || time[record] - time[last[row]] > PAUSE) {
      if (count[row] >= UNENDED.count) close(row);
      first[row] = record;
      count[row] = records[row] = 0;
    }
    last[row] = record;
    count[row]++;
    records[row]++;
  }
  for (let row = 0; row < ownRows.count; row++) if (count[row] >= UNENDED.count) close(row);
  return hot;
}

function isHot(analysis: Analysis, { first, last, count }: Streak): boolean {
  const { log, ownRows } = analysis;
  const kind: RowKind = ownRows.kind[ownRows.ofRecord[first]];
  const { problem, mark, format } = log.statementOf(first);
  const lasted = log.time[last] - log.time[first];
  if (kind > RowKind.Repeat || format === 'text' || lasted > MAX_MEAN_GAP * (count - 1) || analysis.isInPass(first))
    return false;
  // A line with no object may be about a different one each time, so it only counts when it is a failure.
  if (
    kind === RowKind.Repeat &&
    !problem &&
    analysis.objectIdOf(first) === NONE &&
    (mark === Mark.Outside || analysis.cycles.count > 0)
  )
    return false;
  if (count >= VERY_LONG || (count >= LASTING.count && lasted >= LASTING.time)) return true;
  if (kind !== RowKind.Repeat || problem?.kind !== 'error' || lasted > UNENDED.meanGap * (count - 1)) return false;
  for (let later = last + 1; later < log.count; later++) {
    const isOther =
      !Number.isNaN(log.time[later]) && analysis.sayings.firstRecord[analysis.sayings.ofRecord[later]] > last;
    if (isOther || log.time[later] - log.time[last] > UNENDED.meanGap) return false;
  }
  return true;
}
