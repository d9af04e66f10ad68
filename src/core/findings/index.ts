import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import { type Finding, firstOf, SEVERITIES } from './finding';

export type Finder<Details = unknown> = (analysis: Analysis) => Finding<Details>[];

/** The findings of one kind and cause, worst first. */
export type FindingGroup = readonly Finding[];

/** All findings, in groups, worst first. Among findings of one severity, those of an earlier finder come first. */
export function findAll(analysis: Analysis, finders: readonly Finder[]): FindingGroup[] {
  const severity = (finding: Finding): number => SEVERITIES.indexOf(finding.severity);
  const groups = finders.flatMap((finder) => {
    const byCause = new Map<string, Finding[]>();
    for (const finding of finder(analysis)) ensure(byCause, `${finding.kind} ${finding.cause}`, () => []).push(finding);
    return [...byCause.values()]
      .map((group) => ({
        group: group.sort((a, b) => severity(a) - severity(b) || b.count - a.count || firstOf(a) - firstOf(b)),
        count: countOf(group),
      }))
      .sort((a, b) => b.count - a.count || firstOf(a.group[0]) - firstOf(b.group[0]))
      .map(({ group }) => group);
  });
  return groups.sort((a, b) => severity(a[0]) - severity(b[0]));
}

export function countOf(group: FindingGroup): number {
  return group.reduce((sum, { count }) => sum + count, 0);
}
