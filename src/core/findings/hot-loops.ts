import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { PIECE } from '../index/record-table';
import { ensure, PairTable } from '../bytes/tables';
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
  /** Equal for streaks of the same thing. */
  readonly topic: number;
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
  const { log, cycles } = analysis;
  // The streaks of a block, or of alternating cycles, are one loop.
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
    const isRun = cycles.ofRecord[longest.first] !== NONE;
    const lasted = log.timeBetween(longest.first, longest.last);
    const together = streaks.filter(({ first, last }) => first <= longest.last && last >= longest.first);
    const hasStopped = streaks.every((streak) => log.endTime - log.time[streak.last] > PAUSE);
    return {
      kind: 'hot-loop',
      severity: 'warning',
      standing: hasStopped ? 'over' : 'ongoing',
      isSymptom: true,
      object: analysis.objectOf(longest.first),
      cause: isRun
        ? `${analysis.cycles.controller[analysis.cycles.ofRecord[longest.first]]}`
        : `${log.statementOf(longest.first).form.origin}`,
      records: [streaks[0].first, last],
      count: streaks.reduce((sum, streak) => sum + streak.records, 0),
      recovered: hasStopped || undefined,
      details: {
        record: longest.first,
        times: isRun ? longest.count : Math.min(...together.map(({ count }) => count)),
        lasted,
        lines: isRun ? 0 : new Set(together.map(({ topic }) => topic)).size,
      },
    };
  });
}

/** A topic is a statement outside cycles, or past those, what the cycles of one loop say. */
function hotStreaks(analysis: Analysis): Streak[] {
  const { log, cycles, loops, runs, states } = analysis;
  const { time, statement } = log;
  const topics = new PairTable();
  const topicOfCycle = new Int32Array(cycles.count);
  for (let cycle = 0; cycle < cycles.count; cycle++) {
    const previous = loops.previous[cycle];
    const isSame = previous !== NONE && runs.signature[previous] === runs.signature[cycle];
    topicOfCycle[cycle] = isSame
      ? topicOfCycle[previous]
      : log.statements.length + topics.add(loops.ofCycle[cycle], runs.signature[cycle]);
  }
  const [first, last, count, records] = Array.from(
    { length: 4 },
    () => new Int32Array(log.statements.length + topics.size),
  );
  /** By loop: the first record of its latest cycle to say something new without failing. */
  const lastNews = new Int32Array(loops.count);
  const hot: Streak[] = [];
  const close = (topic: number): void => {
    const streak = { topic, first: first[topic], last: last[topic], count: count[topic], records: records[topic] };
    if (isHot(analysis, streak)) hot.push(streak);
  };
  for (let record = 0; record < log.count; record++) {
    const cycle = cycles.ofRecord[record];
    if (statement[record] === PIECE || Number.isNaN(time[record])) continue;
    const topic = cycle === NONE ? statement[record] : topicOfCycle[cycle];
    const isChange = states.isChange[record] === 1;
    if (cycle !== NONE && cycles.first[cycle] !== record && !isChange) {
      records[topic]++;
      continue;
    }
    const isAfterNews = cycle !== NONE && count[topic] > 1 && lastNews[loops.ofCycle[cycle]] > last[topic];
    if (cycle !== NONE && count[topic] === 0 && runs.failed[cycle] === 0) lastNews[loops.ofCycle[cycle]] = record;
    if (count[topic] === 0 || isChange || isAfterNews || log.timeBetween(last[topic], record) > PAUSE) {
      if (count[topic] >= UNENDED.count) close(topic);
      first[topic] = cycle === NONE ? record : cycles.first[cycle];
      count[topic] = records[topic] = 0;
    }
    last[topic] = record;
    count[topic]++;
    records[topic]++;
  }
  for (let topic = 0; topic < count.length; topic++) if (count[topic] >= UNENDED.count) close(topic);
  return hot;
}

function isHot(analysis: Analysis, { first, last, count }: Streak): boolean {
  const { log } = analysis;
  const isLine = analysis.cycles.ofRecord[first] === NONE;
  const { problem, mark, format } = log.statementOf(first);
  const lasted = log.timeBetween(first, last);
  if (format === 'text' || !(lasted <= MAX_MEAN_GAP * (count - 1)) || analysis.isInPass(first)) return false;
  // A line with no object may be about a different one each time, so it only counts when it is a failure.
  if (isLine && !problem && analysis.objectIdOf(first) === NONE && (mark === Mark.Outside || analysis.cycles.count > 0))
    return false;
  if (count >= VERY_LONG || (count >= LASTING.count && lasted >= LASTING.time)) return true;
  if (!isLine || problem?.kind !== 'error' || lasted > UNENDED.meanGap * (count - 1)) return false;
  for (let later = last + 1; later < log.count; later++) {
    const isOther =
      !Number.isNaN(log.time[later]) && analysis.sayings.firstRecord[analysis.sayings.ofRecord[later]] > last;
    if (isOther || log.timeBetween(last, later) > UNENDED.meanGap) return false;
  }
  return true;
}
