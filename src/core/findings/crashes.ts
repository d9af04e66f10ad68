import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import type { Finding } from './finding';

/** Panics, fatal records and lost leases. */
export function findCrashes(analysis: Analysis): Finding[] {
  const { log } = analysis;
  const byCause = new Map<string, number[]>();
  for (const record of analysis.troubled) {
    const statement = log.statementOf(record);
    if (statement.problem?.isCrash)
      ensure(byCause, `${statement.problem?.cause}\n${analysis.objectIdOf(record)}`, () => []).push(record);
  }
  return [...byCause.values()].map((records) => ({
    kind: 'crash',
    severity: 'error',
    object: analysis.objectOf(records[0]),
    cause: log.statementOf(records[0]).problem?.cause ?? '',
    records,
    count: records.length,
    recovered: undefined,
    details: undefined,
  }));
}

export function findRestarts({ restarts: records }: Analysis): Finding[] {
  if (records.length === 0) return [];
  return [
    {
      kind: 'restart',
      severity: 'warning',
      object: undefined,
      cause: '',
      records,
      count: records.length,
      recovered: undefined,
      details: undefined,
    },
  ];
}
