import type { Analysis } from '../analysis/analysis';
import { namesWithin, NONE } from '../analysis/kube-object';
import { backOffOf } from '../analysis/rhythm';
import { ensure } from '../bytes/tables';
import { withoutName } from '../meaning/causes';
import { isGrave } from '../meaning/failures';
import { RUN_FAILED } from '../syntax/payloads/ansible';
import { recordsOfCrashes } from './crashes';
import type { Finding, Severity } from './finding';
import { type Pace, paceOf } from './pace';
import { isPartOfShutdown } from './process-ends';
import { getsOnAfter } from './progress';
import { type Judgement, judgeOf } from './standing';

/** An error that was logged below its weight counts once it persists. */
const PERSISTENT = 5;
/** Words alone make a finding only if they recur. */
const RECURRING = 3;
/** Outside cycles, a failure below error level holds up work if it is this share of the log, for this long. */
const DOMINANT = { ofObject: { share: 0.1, time: 60_000 }, other: { share: 0.5, time: 300_000 } };
/** A cycle gives up at a failure if no more than this many records follow it. */
const CLOSING_RECORDS = 2;
const PASSING_SLACK = 5000;
const RECENT = 60_000;
const ECHO = 50;
/** A cluster autoscaler brings a node in about this time. */
const LONG_PARKED = 120_000;
/** What Kubernetes answers to every write while a namespace is being deleted. */
const NAMESPACE_TERMINATING = 'because it is being terminated';

export interface FailureDetails {
  /** The latest of the records that tell it best. */
  readonly worst: number;
  /** An error that is logged twice in a cycle is one failure. */
  readonly failedCycles: number;
  /** False where its cycles go on after it. */
  readonly endsCycles: boolean;
  /** The first and last wait between retries, if they grow. */
  readonly backOff: readonly [first: number, last: number] | undefined;
  /** What makes it no fault. */
  readonly excuse: 'namespace-ending' | 'shutdown' | 'harmless' | undefined;
}

type Failure = Finding<FailureDetails>;

/** Errors, write conflicts and Warning events, by cause and object. An event that repeats an error joins it. */
export function findFailures(analysis: Analysis): Failure[] {
  const { log } = analysis;
  const crashes = new Set(recordsOfCrashes(analysis).flat());
  const byCause = new Map<string, Map<number, number[]>>();
  for (const record of analysis.troubled) {
    const { problem, facts, form, subject } = log.statementOf(record);
    if (!problem || problem.kind === 'warning' || crashes.has(record)) continue;
    if (problem.cause === RUN_FAILED && followsFailure(analysis, record)) continue;
    // A job's or a pod's failure has a finding of its own.
    if (
      (problem.kind === 'warning-event' || problem.isOnlyWorded) &&
      (facts?.exitCode || log.rulebook.stateOf(facts?.status ?? facts?.podStatus ?? '') === 'failed')
    )
      continue;
    // A record that only mentions its object was read before that was known.
    const cause =
      subject || !analysis.objectOf(record)
        ? problem.cause
        : withoutName(problem.cause, analysis.objectOf(record)!.name);
    const byOwner = ensure(byCause, cause, () => new Map<number, number[]>());
    // With no object, each line of code that meets a cause is counted by itself.
    const object = analysis.objectIdOf(record);
    ensure(byOwner, object === NONE ? ~(form.origin >>> 1) : object, () => []).push(record);
  }
  joinUnnamed(analysis, byCause);
  const isWorthTelling = (records: number[]): boolean =>
    records.length >= RECURRING || records.some((record) => !log.statementOf(record).problem!.isOnlyWorded);
  return [...byCause].flatMap(([cause, byOwner]) => {
    const lists = withEchoesJoined(analysis, byOwner).filter(isWorthTelling);
    return judgeTogether(analysis, lists).map((judgement, index) =>
      toFailure(analysis, cause, lists[index], judgement),
    );
  });
}

/** A cause loses its object's name. Where a record with no object quotes that name, it is the same cause still. */
function joinUnnamed({ objects }: Analysis, byCause: Map<string, Map<number, number[]>>): void {
  for (const [cause, byOwner] of byCause) {
    if ([...byOwner.keys()].some((owner) => owner >= 0)) continue;
    for (const name of (cause.match(/[\w.-]+/g) ?? []).flatMap(namesWithin)) {
      const object = objects.resolver.named(name, undefined);
      const named = object && byCause.get(withoutName(cause, name));
      if (!named?.has(object!.id)) continue;
      for (const [owner, records] of byOwner)
        named.set(
          owner,
          [...(named.get(owner) ?? []), ...records].sort((a, b) => a - b),
        );
      byCause.delete(cause);
      break;
    }
  }
}

/** One failure is often logged by two lines of code on its way up, which then begin and end together. */
function withEchoesJoined({ log }: Analysis, byOwner: ReadonlyMap<number, number[]>): number[][] {
  const lists: number[][] = [];
  let latest: number[] | undefined;
  for (const [owner, records] of byOwner) {
    const isWith = (at: number): boolean => log.timeBetween(latest!.at(at)!, records.at(at)!) <= ECHO;
    if (owner < 0 && latest && isWith(0) && isWith(-1)) {
      for (const record of records) latest.push(record);
      latest.sort((a, b) => a - b);
    } else lists.push(owner < 0 ? (latest = records) : records);
  }
  return lists;
}

function followsFailure({ cycles, log }: Analysis, record: number): boolean {
  const cycle = cycles.ofRecord[record];
  const records = cycle === NONE ? [] : cycles.recordsFrom(cycles.first[cycle]);
  return records.some((each) => each < record && isGrave(log.statementOf(each).problem));
}

/** Judges the failures of one cause, each in the light of the others. */
function judgeTogether(analysis: Analysis, lists: readonly number[][]): Judgement[] {
  const judge = judgeOf(analysis);
  let [passed, passedWithin] = [0, 0];
  const judgements = lists.map((records) => {
    const judgement = judge.judge(records, passed >= 2 ? passedWithin + PASSING_SLACK : -1);
    if (judgement.standing === 'over' && analysis.objectIdOf(records[0]) !== NONE) {
      passed++;
      passedWithin = Math.max(passedWithin, judgement.pace.lasted);
    }
    return judgement;
  });
  // A failure that is never retried, and meets each new object or request, has a rhythm only when all are taken together.
  const open = lists.filter((_, index) => !judgements[index].recovered);
  if (open.length < 2) return judgements;
  const pace = paceOf(
    analysis,
    open.flat().sort((a, b) => a - b),
  );
  if (pace.occurrences.length < PERSISTENT || !pace.isKeptUp || !pace.isRegular) return judgements;
  const latest = pace.occurrences[pace.occurrences.length - 1];
  return judgements.map((judgement, index) =>
    !judgement.recovered && lists[index].at(-1)! >= latest && !judge.hasEnded(lists[index].at(-1)!)
      ? { ...judgement, standing: 'ongoing', pace }
      : judgement,
  );
}

function toFailure(analysis: Analysis, cause: string, records: number[], judgement: Judgement): Failure {
  const { log } = analysis;
  const weight = (record: number): number => {
    const { problem, rank } = log.statementOf(record);
    return problem?.kind === 'warning-event' ? -2 : rank;
  };
  const best = records.reduce((best, record) => (weight(record) > weight(best) ? record : best));
  const worst = records.findLast(
    (record) => log.statementOf(record).form.origin === log.statementOf(best).form.origin,
  )!;
  const { kind, isSymptom } = log.statementOf(worst).problem!;
  const excuse = excuseOf(analysis, records);
  return {
    kind,
    severity: excuse ? 'info' : severityOf(analysis, records, worst, judgement),
    standing:
      excuse && judgement.standing !== 'over' && judgement.pace.occurrences.length < RECURRING
        ? 'over'
        : judgement.standing,
    isSymptom,
    object: analysis.objectOf(worst),
    cause,
    records,
    count: records.length,
    recovered: kind === 'warning-event' ? undefined : judgement.recovered,
    isReplaced: judgement.isReplaced,
    details: {
      worst,
      ...retriesOf(analysis, kind === 'warning-event' ? [] : records),
      endsCycles: isGrave(log.statementOf(worst).problem) || endsCycle(analysis, records[records.length - 1]),
      excuse,
    },
  };
}

function excuseOf(analysis: Analysis, records: readonly number[]): FailureDetails['excuse'] {
  const { log } = analysis;
  if (log.statementOf(records[0]).problem!.cause.includes(NAMESPACE_TERMINATING)) return 'namespace-ending';
  if (records.every((record) => log.statementOf(record).notice === 'harmless')) return 'harmless';
  return records.every((record) => isPartOfShutdown(analysis, record)) ? 'shutdown' : undefined;
}

function severityOf(
  analysis: Analysis,
  records: readonly number[],
  worst: number,
  { standing, recovered, pace }: Judgement,
): Severity {
  const problem = analysis.log.statementOf(worst).problem!;
  const persists = standing === 'ongoing' && pace.occurrences.length >= PERSISTENT;
  // A busy object loses many writes, and gets on all the same.
  if (problem.kind === 'conflict')
    return persists && !getsOnAfter(analysis, pace.occurrences.at(1 - PERSISTENT)!) ? 'warning' : 'info';
  if (problem.kind === 'warning-event') return 'warning';
  if (isGrave(problem)) return standing === 'ongoing' || recovered === false ? 'error' : 'warning';
  if (problem.isTolerated) return 'info';
  if (problem.parkedFor > 0 && standing === 'ongoing')
    return pace.lasted + pace.quiet < LONG_PARKED ? 'warning' : 'error';
  const isWarning = problem.gravity === 'warning';
  if (standing === 'over') return isWarning && !recovered ? 'warning' : 'info';
  const isLatestWord = recovered === false && pace.quiet < RECENT;
  // Whoever cuts out a few seconds that end in one failure after another has a reason.
  const isExcerpt = records.length >= RECURRING && analysis.log.latestTime - analysis.log.earliestTime < RECENT;
  if (!persists && standing === 'unsettled' && isExcerpt) return 'warning';
  if (!persists) return isWarning && (isLatestWord || pace.occurrences.length >= PERSISTENT) ? 'warning' : 'info';
  if (holdsUpWork(analysis, records, pace)) return 'error';
  return isWarning || analysis.cycles.ofRecord[worst] === NONE ? 'warning' : 'info';
}

/** Whether a failure that was logged below error level is what its cycles end on, or much of what its log says. */
function holdsUpWork(analysis: Analysis, records: readonly number[], { lasted }: Pace): boolean {
  const { log, cycles } = analysis;
  const last = records[records.length - 1];
  if (cycles.ofRecord[last] === NONE) {
    const { share, time } = analysis.objectOf(last) ? DOMINANT.ofObject : DOMINANT.other;
    return lasted >= time && records.length >= share * (log.count - records[0]);
  }
  return endsCycle(analysis, last);
}

function endsCycle({ cycles }: Analysis, record: number): boolean {
  return cycles.recordsFrom(record, CLOSING_RECORDS + 2).length <= CLOSING_RECORDS + 1;
}

function retriesOf(
  { cycles, log }: Analysis,
  records: readonly number[],
): Pick<FailureDetails, 'failedCycles' | 'backOff'> {
  const inCycles = records.filter((record) => cycles.ofRecord[record] !== NONE);
  const failures = inCycles.filter((record, index) => cycles.ofRecord[record] !== cycles.ofRecord[inCycles[index - 1]]);
  return { failedCycles: failures.length, backOff: backOffOf(log.time, failures) };
}
