import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import { Rank } from '../syntax/formats/levels';
import type { Statement } from '../meaning/statement';
import { counted, shortened } from '../present/words/units';
import type { Finding } from './finding';

const TEXT_LENGTH = 240;

export function isCrash({ rank, notice }: Statement): boolean {
  return rank === Rank.Fatal || notice === 'crash';
}

/** Panics, fatal records and lost leases. */
export function findCrashes(analysis: Analysis): Finding[] {
  const { log } = analysis;
  const byCause = new Map<string, number[]>();
  for (const record of analysis.troubled) {
    const statement = log.statementOf(record);
    if (isCrash(statement))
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
    describe: (describer) =>
      shortened(describer.headline(describer.entry(records[0])), TEXT_LENGTH) +
      (records.length > 1 ? `; ${counted(records.length, 'time')}` : ''),
  }));
}

export function findRestarts({ restarts: records }: Analysis): Finding[] {
  if (records.length === 0) return [];
  const describe = (): string =>
    `the operator started again${records.length > 1 ? `, ${counted(records.length, 'time')}` : ''}`;
  return [
    {
      kind: 'restart',
      severity: 'warning',
      object: undefined,
      cause: '',
      records,
      count: records.length,
      recovered: undefined,
      describe,
    },
  ];
}
