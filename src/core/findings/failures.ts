import type { Analysis } from '../analysis/analysis';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { backOffOf } from '../analysis/rhythm';
import { ensure } from '../bytes/tables';
import { isGrave } from '../meaning/failures';
import type { Statement } from '../meaning/statement';
import type { Finding, Severity } from './finding';
import { Recovery } from './recovery';

/** An error that was logged below warning is only worth a warning once it persists. */
const PERSISTENT = 5;
/** This many errors were an outage, even if it ended. */
const OUTAGE = 50;
/** What Kubernetes answers to every write while a namespace is being deleted. */
const NAMESPACE_TERMINATING = 'because it is being terminated';

export interface FailureDetails {
  /** The record that tells it best. */
  readonly worst: number;
  /** An error that is logged twice in a cycle is one failure. */
  readonly failedCycles: number;
  /** The first and last wait between retries, if they grow. */
  readonly backOff: readonly [first: number, last: number] | undefined;
  readonly isNamespaceEnding: boolean;
}

/** Errors, write conflicts and Warning events, by cause and object. An event that repeats an error joins it. */
export function findFailures(analysis: Analysis): Finding<FailureDetails>[] {
  const { log, objects } = analysis;
  const byCause = new Map<string, Map<number, number[]>>();
  for (const record of analysis.troubled) {
    const statement = log.statementOf(record);
    const { problem, facts } = statement;
    if (!problem || problem.kind === 'warning' || problem.isCrash) continue;
    // A job's or a pod's failure has a finding of its own.
    if (
      problem.kind === 'warning-event' &&
      (facts?.exitCode || log.rulebook.stateOf(facts?.status ?? facts?.podStatus ?? '') === 'failed')
    )
      continue;
    const byObject = ensure(byCause, problem.cause, () => new Map<number, number[]>());
    ensure(byObject, analysis.objectIdOf(record), () => []).push(record);
  }
  const recovery = new Recovery(analysis);
  return [...byCause].flatMap(([cause, byObject]) =>
    [...byObject].map(([id, records]) =>
      toFinding(analysis, recovery, cause, id === NONE ? undefined : objects.list[id], records),
    ),
  );
}

function toFinding(
  analysis: Analysis,
  recovery: Recovery,
  cause: string,
  object: KubeObject | undefined,
  records: number[],
): Finding<FailureDetails> {
  const { log } = analysis;
  const weight = (record: number): number => {
    const { problem, rank } = log.statementOf(record);
    return problem?.kind === 'warning-event' ? -2 : rank;
  };
  const worst = records.reduce((best, record) => (weight(record) > weight(best) ? record : best));
  const statement = log.statementOf(worst);
  const kind = statement.problem!.kind;
  const recovered = kind === 'warning-event' ? undefined : recovery.after(records[records.length - 1]);
  const isOver = recovered ?? recovery.isLongAgo(records[records.length - 1]);
  const severity = severityOf(statement, records.length, recovered, isOver);
  return {
    kind,
    severity,
    object,
    cause,
    records,
    count: records.length,
    recovered,
    details: {
      worst,
      ...retriesOf(analysis, kind === 'warning-event' ? [] : records),
      isNamespaceEnding: cause.includes(NAMESPACE_TERMINATING),
    },
  };
}

function severityOf(
  { problem, notice }: Statement,
  count: number,
  recovered: boolean | undefined,
  isOver: boolean,
): Severity {
  if (notice === 'harmless' || problem!.cause.includes(NAMESPACE_TERMINATING)) return 'info';
  if (problem!.kind === 'conflict') return recovered ? 'info' : 'warning';
  if (problem!.kind === 'warning-event') return 'warning';
  if (isGrave(problem)) return isOver && count < OUTAGE ? 'warning' : 'error';
  return !recovered && (problem!.gravity === 'warning' || count >= PERSISTENT) ? 'warning' : 'info';
}

function retriesOf(
  { cycles, log }: Analysis,
  records: readonly number[],
): Pick<FailureDetails, 'failedCycles' | 'backOff'> {
  const inCycles = records.filter((record) => cycles.ofRecord[record] !== NONE);
  const failures = inCycles.filter((record, index) => cycles.ofRecord[record] !== cycles.ofRecord[inCycles[index - 1]]);
  return { failedCycles: failures.length, backOff: backOffOf(log.time, failures) };
}
