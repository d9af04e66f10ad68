import type { Analysis } from '../analysis/analysis';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import { Rank } from '../syntax/formats/levels';
import type { Statement } from '../meaning/statement';
import type { Describer } from '../present/words/describer';
import { counted, formatCount, formatDuration, shortened } from '../present/words/units';
import { isCrash } from './crashes';
import type { Finding, Severity } from './finding';
import { Recovery } from './recovery';

const TEXT_LENGTH = 240;
/** An error that was logged below warning is only worth a warning once it persists. */
const PERSISTENT = 5;
/** This many errors were an outage, even if it ended. */
const OUTAGE = 50;
const BACK_OFF_FACTOR = 4;
/** What Kubernetes answers to every write while a namespace is being deleted. */
const NAMESPACE_TERMINATING = 'because it is being terminated';

/** Errors, write conflicts and Warning events, by cause and object. An event that repeats an error joins it. */
export function findFailures(analysis: Analysis): Finding[] {
  const { log, objects } = analysis;
  const byCause = new Map<string, Map<number, number[]>>();
  for (const record of analysis.troubled) {
    const statement = log.statementOf(record);
    const { problem, facts } = statement;
    if (!problem || problem.kind === 'warning' || isCrash(statement)) continue;
    // A job's or a pod's failure has a finding of its own.
    if (
      problem.kind === 'warning-event' &&
      (facts?.exitCode || log.statements.rulebook.stateOf(facts?.status ?? facts?.podStatus ?? '') === 'failed')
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
): Finding {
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
    describe: (describer) => {
      const text =
        kind === 'conflict'
          ? 'a write lost to a newer version of the object'
          : shortened(describer.headline(describer.entry(worst), object), TEXT_LENGTH);
      const excuse = cause.includes(NAMESPACE_TERMINATING) ? '; expected while a namespace is deleted' : '';
      return text + describeRetries(describer, records, kind === 'warning-event') + excuse;
    },
  };
}

function severityOf(
  { problem, rank, notice }: Statement,
  count: number,
  recovered: boolean | undefined,
  isOver: boolean,
): Severity {
  if (notice === 'harmless' || problem!.cause.includes(NAMESPACE_TERMINATING)) return 'info';
  if (problem!.kind === 'conflict') return recovered ? 'info' : 'warning';
  if (problem!.kind === 'warning-event') return 'warning';
  if (rank >= Rank.Error) return isOver && count < OUTAGE ? 'warning' : 'error';
  return !recovered && (rank === Rank.Warning || count >= PERSISTENT) ? 'warning' : 'info';
}

/** An error that is logged twice in a cycle is one failure. */
function describeRetries({ analysis }: Describer, records: readonly number[], isEvent: boolean): string {
  const { cycles, log } = analysis;
  const inCycles = isEvent ? [] : records.filter((record) => cycles.ofRecord[record] !== NONE);
  const failures = inCycles.filter((record, index) => cycles.ofRecord[record] !== cycles.ofRecord[inCycles[index - 1]]);
  if (failures.length === 0) return records.length > 1 ? `; ${formatCount(records.length)} times` : '';
  if (failures.length === 1) return '';
  const waits = failures.slice(1).map((record, index) => log.time[record] - log.time[failures[index]]);
  const longer = waits.filter((wait, index) => wait >= 1.5 * waits[index - 1] && wait > 0).length;
  const [first, last] = [waits[0], waits[waits.length - 1]];
  const backsOff = longer >= 2 && longer * 2 >= Math.min(waits.length, 8) && last >= BACK_OFF_FACTOR * first;
  return `; ${counted(failures.length, 'cycle')} failed${backsOff ? `, backing off from ${formatDuration(first)} to ${formatDuration(last)}` : ''}`;
}
