import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import { LEASE_LOST } from '../meaning/causes';
import type { Finding, Standing } from './finding';
import { oncePerAnalysis } from './once';
import { paceOf } from './pace';
import { endsProcess, isPartOfShutdown, isQuoted } from './process-ends';
import { judgeOf, standingByPace } from './standing';

/** A process that has run this long since it crashed has outlasted the kubelet's longest back-off. */
const STABLE = 300_000;
/** A lost lease is logged by the elector, and then by the process as it exits. */
const ONE_DEATH = 60_000;

export interface CrashDetails {
  /** The record that tells it best, and how many times it happened. */
  readonly worst: number;
  readonly times: number;
}

/** Whether a record is a panic, a fatal line, a lost lease, or the error that a process exits with. */
function isCrash(analysis: Analysis, record: number): boolean {
  const { problem, notice } = analysis.log.statementOf(record);
  if (notice === 'harmless') return false;
  if (problem!.isCrash) return !isPartOfShutdown(analysis, record) && !isQuoted(analysis, record);
  return problem!.isExit && endsProcess(analysis, record);
}

export function findCrashes(analysis: Analysis): Finding<CrashDetails>[] {
  return recordsOfCrashes(analysis).map((records) => toFinding(analysis, records));
}

/** For each cause and object: its crashes, and the errors that report them in the same cycles. */
export const recordsOfCrashes = oncePerAnalysis((analysis): number[][] => {
  const { log, cycles } = analysis;
  const byCause = new Map<string, number[]>();
  const byCycle = new Map<string, number[]>();
  for (const record of analysis.troubled) {
    const { cause } = log.statementOf(record).problem!;
    const inCycle = (): string => `${cause}\n${cycles.ofRecord[record]}`;
    if (isCrash(analysis, record)) {
      const records = ensure(byCause, `${cause}\n${analysis.objectIdOf(record)}`, () => []);
      records.push(record);
      if (cycles.ofRecord[record] !== NONE) byCycle.set(inCycle(), records);
    } else if (byCycle.size > 0) byCycle.get(inCycle())?.push(record);
  }
  return [...byCause.values()];
});

function toFinding(analysis: Analysis, records: number[]): Finding<CrashDetails> {
  const { log } = analysis;
  const { cause } = log.statementOf(records[0]).problem!;
  const last = records[records.length - 1];
  const isFatal = records.some((record) => {
    const { gravity, isExit } = log.statementOf(record).problem!;
    return cause === LEASE_LOST || ((gravity === 'fatal' || isExit) && endsProcess(analysis, record));
  });
  const deaths = records.filter(
    (record, index) =>
      log.statementOf(record).form.origin === log.statementOf(records[0]).form.origin ||
      log.time[record] - log.time[records[index - 1]] > ONE_DEATH,
  );
  const { standing, recovered } = isFatal
    ? { standing: standingOfDeath(analysis, deaths, last), recovered: undefined }
    : judgeOf(analysis).judge(records);
  return {
    kind: 'crash',
    severity: standing === 'over' ? 'warning' : 'error',
    standing,
    object: analysis.objectOf(records[0]),
    cause,
    records,
    count: records.length,
    recovered,
    isSymptom: false,
    details: { worst: deaths[deaths.length - 1], times: deaths.length },
  };
}

function standingOfDeath(analysis: Analysis, deaths: readonly number[], last: number): Standing {
  const { restarts } = analysis;
  const { quiet } = paceOf(analysis, [last]);
  const hasRestarted = (restarts.at(-1) ?? NONE) > last;
  const isLast = !hasRestarted && quiet <= ONE_DEATH;
  if (isLast || standingByPace(analysis, deaths) === 'ongoing') return 'ongoing';
  return quiet < STABLE ? 'unsettled' : 'over';
}

export function findRestarts(analysis: Analysis): Finding[] {
  const { restarts: records } = analysis;
  if (records.length === 0) return [];
  return [
    {
      kind: 'restart',
      severity: 'warning',
      standing: standingByPace(analysis, records),
      object: undefined,
      cause: '',
      records,
      count: records.length,
      recovered: undefined,
      isSymptom: true,
      details: undefined,
    },
  ];
}
