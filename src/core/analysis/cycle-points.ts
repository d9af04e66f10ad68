import { ensure } from '../bytes/tables';
import { isGrave } from '../meaning/failures';
import { isLate, Mark } from '../meaning/statement';
import { BETWEEN_DUMPS } from '../syntax/payloads/before-after';
import { failureStaysAway, hadHeld, isAtLogEnd, isWhole, lineStaysAway } from './absences';
import type { Analysis } from './analysis';
import { CycleFlag } from './cycle-table';
import { NONE } from './kube-object';
import { lineAt, mostTelling } from './lines';
import { Outcome } from './outcomes';
import { endOfWait } from './passes';
import type { Point } from './points';
import { Predecessors } from './predecessors';
import { type Steps, stepsOf } from './steps';

const MAX_PROBLEMS = 12;
/** How many changed values, and new lines in a settled loop, are told before the rest are counted. */
const MAX_CHANGES = 8;
/** The same for the lines of a loop that has not settled, most of which are new. */
const MAX_LINES = 2;

/** What a cycle adds to the one before it in its loop. Records that are not shown are left out. */
export function pointsOfCycle(analysis: Analysis, cycle: number, isShown: (record: number) => boolean): Point[] {
  const { cycles, loops, runs, states, ownRows } = analysis;
  const row = ownRows.ofRecord[cycles.first[cycle]];
  const isOwn = (record: number): boolean => isShown(record) && ownRows.ofRecord[record] === row;
  const previous = loops.previous[cycle];
  const now = stepsOf(analysis, cycle, isOwn);
  const before = stepsOf(analysis, previous, () => true);

  const changes = cycles
    .recordsFrom(cycles.first[cycle])
    .flatMap((record) => (states.isChange[record] === 1 && isOwn(record) ? states.changesAt(record) : []));
  const statePoints: Point[] = changes.length > 0 ? [{ type: 'states', changes }] : [];
  const { problems, told } = problemsOf(analysis, now, before);
  const isCut =
    previous !== NONE &&
    cycles.has(previous, CycleFlag.Ended) &&
    isAtLogEnd(analysis, cycle) &&
    [...now.keys()].every((saying) => before.has(saying));
  if (isCut) return [...statePoints, ...problems, { type: 'cut-off' }];

  const { changed, besideStates, added, vanished } = compareSteps(analysis, cycle, now, before, told);
  const room = runs.followsSettledRun(cycle)
    ? undefined
    : Math.max(MAX_LINES - changed.length - problems.length - 2 * statePoints.length, 0);
  const news = [
    ...changed,
    ...linesOf(analysis, added, room, changed.length + problems.length + statePoints.length === 0),
  ];
  const points =
    runs.failed[cycle] === 1 || analysis.outcomes.is(cycle, Outcome.Failed)
      ? [...statePoints, ...problems, ...news]
      : [...statePoints, ...news, ...problems];
  if (points.length === 0) points.push(...remainderOf(analysis, cycle, now, vanished));
  // A failure or a new state explains why steps are missing, and other lines may stand in for them.
  else if (room === undefined && points.length === changed.length && runs.failed[cycle] === 0)
    points.push(...goneOf(analysis, cycle, vanished));
  points.push(...besideStates);
  return endsFailure(analysis, cycle, before) ? [{ type: 'no-error' }, ...points] : points;
}

/** Whether the cycle before failed for the same object, this one is known not to have, and the failure stays away. */
function endsFailure(analysis: Analysis, cycle: number, before: Steps): boolean {
  const { log, cycles, outcomes } = analysis;
  const failures = [...before.values()].filter(({ record }) => log.statementOf(record).problem?.failsCycle);
  return (
    cycles.object[cycle] !== NONE &&
    failures.length > 0 &&
    failures.every(({ record }) => outcomes.clears(cycle, record) && failureStaysAway(analysis, cycle, record))
  );
}

/** The gravest record of each cause, and the records that these stand for. */
function problemsOf(analysis: Analysis, now: Steps, before: Steps): { problems: Point[]; told: Set<number> } {
  const { log, sayings } = analysis;
  const byCause = new Map<string, number[]>();
  for (const [saying, { record }] of now) {
    const { problem } = log.statementOf(record);
    // A warning that is only carried over is no news; a failure always is, at any level.
    if (problem && (!before.has(saying) || isGrave(problem) || problem.kind === 'error' || problem.kind === 'conflict'))
      ensure(byCause, problem.cause, () => []).push(record);
  }
  const byRank = (a: number, b: number): number => log.statementOf(b).rank - log.statementOf(a).rank;
  const groups = [...byCause.values()].map((records) => records.sort(byRank)).sort(([a], [b]) => byRank(a, b));
  const problems = groups.slice(0, MAX_PROBLEMS).map(([record]) => lineAt(record));
  if (groups.length > MAX_PROBLEMS)
    problems.push({ type: 'more', count: groups.length - MAX_PROBLEMS, of: 'problems' });
  // The same failure is often logged twice on its way up. Another record from the same line of code is another failure.
  const isEcho = (record: number, [worst]: number[]): boolean =>
    !sayings.breaks.has(record) &&
    log.statementOf(record).form.origin !== log.statementOf(worst).form.origin &&
    !before.has(sayings.ofRecord[worst]);
  return {
    problems,
    told: new Set(groups.flatMap((group) => group.filter((record, index) => index === 0 || isEcho(record, group)))),
  };
}

/** Pairs each new step with the one that it replaces. Those that replace none are `added`. */
function compareSteps(
  analysis: Analysis,
  cycle: number,
  now: Steps,
  before: Steps,
  told: ReadonlySet<number>,
): { changed: Point[]; besideStates: Point[]; added: number[]; vanished: number[] } {
  const { log, runs, sayings, cycles } = analysis;
  const predecessors = new Predecessors(analysis, cycle, now, before);
  // What a cycle lacks is no news while it may not have ended.
  const hasEnded = isWhole(analysis, cycle);
  // Without a subject, two cycles may be about two things. An inferred one may be several.
  const isComparable =
    !cycles.has(cycle, CycleFlag.Inferred) && (cycles.object[cycle] !== NONE || runs.followsSettledRun(cycle));
  // A pass is dated by the end of its wait, so it quotes nothing from before.
  const workStart = cycles.has(cycle, CycleFlag.Pass) ? endOfWait(analysis, cycle) : NONE;
  const [breaks, changed, besideStates, added]: [Point[], Point[], Point[], number[]] = [[], [], [], []];
  for (const [saying, { record, times }] of now) {
    const { mark } = log.statementOf(record);
    const old = before.get(saying);
    if (
      old &&
      !isLate(mark) &&
      isComparable &&
      (hasEnded || times > old.times) &&
      runs.timesThatCount(record, old.times) !== runs.timesThatCount(record, times)
    )
      changed.push({ type: 'times', record, before: old.times, now: times });
    const broken = sayings.breaks.get(record);
    if (
      old ||
      told.has(record) ||
      ((mark === Mark.Incidental || (record < workStart && !log.statementOf(record).problem)) && !broken)
    )
      continue;
    const predecessor = predecessors.take(record);
    if (isToldAsState(analysis, record)) {
      const other = broken?.from ?? predecessor;
      if (other !== undefined) besideStates.push({ type: 'other-values', record, before: other });
    } else if (predecessor !== undefined) {
      const isAlone = predecessors.isAlone(record) && cycles.object[cycle] !== NONE && !isLate(mark);
      (broken ? breaks : changed).push({ type: 'values', record, before: predecessor, isAlone });
    } else if (broken) breaks.push(lineAt(record));
    else added.push(record);
  }
  const more: Point[] =
    changed.length > MAX_CHANGES ? [{ type: 'more', count: changed.length - MAX_CHANGES, of: 'changes' }] : [];
  const vanished = predecessors.vanished.filter(
    (record) =>
      hasEnded && isMissed(analysis, record) && !isBoundary(analysis, record) && hadHeld(analysis, cycle, record),
  );
  return { changed: [...breaks, ...changed.slice(0, MAX_CHANGES), ...more], besideStates, added, vanished };
}

/** Whether it is worth telling that a step has gone. That an error has is told as such, and a change is no habit. */
function isMissed({ log }: Analysis, record: number): boolean {
  const { mark, problem } = log.statementOf(record);
  return !isLate(mark) && !problem?.failsCycle && !BETWEEN_DUMPS.test(log.entry(record).body);
}

function goneOf(analysis: Analysis, cycle: number, records: readonly number[]): Point[] {
  const more: Point[] = records.length > 1 ? [{ type: 'more', count: records.length - 1, of: 'lines' }] : [];
  return records.length === 0
    ? []
    : [{ type: 'gone', record: records[0], staysAway: lineStaysAway(analysis, cycle, records[0]) }, ...more];
}

/** What a record says of a state is told when that state changes, by whichever record changes it. */
function isToldAsState({ log, states }: Analysis, record: number): boolean {
  const { facts, problem } = log.statementOf(record);
  const isOfPodOrCounts = facts && (facts.podStatus ?? facts.exitCode ?? facts.running) !== undefined;
  return states.isChange[record] === 1 || (isOfPodOrCounts === true && !problem);
}

function isBoundary({ log }: Analysis, record: number): boolean {
  const { mark } = log.statementOf(record);
  return mark >= Mark.Start && mark <= Mark.PassEnd;
}

/** The most telling of a cycle's new lines, and a count of the others. With no `room` given, all are news. */
function linesOf(
  analysis: Analysis,
  added: readonly number[],
  room: number | undefined,
  isAllThereIs: boolean,
): Point[] {
  const steps = added.filter((record) => !isBoundary(analysis, record));
  const news = steps.length === 0 && isAllThereIs ? added.slice(0, 1) : steps;
  if (room === undefined)
    return [...news.slice(0, MAX_CHANGES).map(lineAt), ...mostTelling(analysis, news.slice(MAX_CHANGES), 0)];
  return mostTelling(analysis, news, news.length === 1 ? 1 : room);
}

/** For a cycle that adds nothing: the steady lines that have gone if they are few, else what is left of it. */
function remainderOf(analysis: Analysis, cycle: number, now: Steps, gone: readonly number[]): Point[] {
  const { log } = analysis;
  const isOwn = (record: number): boolean => !isLate(log.statementOf(record).mark);
  const records = [...now.values()].map(({ record }) => record);
  const left = records.filter(isOwn);
  // Counts that a profile follows were told when they changed.
  const counts = left
    .flatMap((record) => log.statementOf(record).facts ?? [])
    .filter(({ running }) => running !== undefined);
  const short = counts.filter(({ running = 0, expected = 0 }) => running < expected);
  if ((analysis.loops.previous[cycle] !== NONE || !isWhole(analysis, cycle)) && counts.length > 0)
    return [short.length > 0 ? { type: 'still-short', counts: short } : { type: 'unchanged' }];
  if (gone.length > 0 && gone.length < left.length) return goneOf(analysis, cycle, gone);
  const record = left.findLast((each) => !isBoundary(analysis, each)) ?? left[0] ?? records[0];
  return record === undefined ? [] : [lineAt(record)];
}
