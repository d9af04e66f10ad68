import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import { type Finding, firstOf, isFailing, isWrong, SEVERITIES, STANDINGS } from './finding';

export type Finder<Details = unknown> = (analysis: Analysis) => Finding<Details>[];

/** The findings of one kind and cause, worst first. */
export type FindingGroup = readonly Finding[];

type Ranked = Pick<Finding, 'severity' | 'standing' | 'isSymptom' | 'isUsual'>;

/** All findings, in groups, the best answer first. */
export function findAll(analysis: Analysis, finders: readonly Finder[]): FindingGroup[] {
  const groups = finders.flatMap((finder, order) => {
    const byCause = new Map<string, Finding[]>();
    for (const finding of finder(analysis))
      ensure(byCause, `${finding.kind} ${isWrong(finding)} ${finding.cause}`, () => []).push(finding);
    return [...byCause.values()].map((group) => ({
      group: group.sort(
        (a, b) =>
          byUrgency(a, b) || Number(!a.object) - Number(!b.object) || b.count - a.count || firstOf(a) - firstOf(b),
      ),
      order,
      objects: new Set(group.map(({ object }) => object)).size,
      count: countOf(group),
    }));
  });
  return groups
    .sort(
      (a, b) =>
        byUrgency(a.group[0], b.group[0]) ||
        a.order - b.order ||
        b.objects - a.objects ||
        b.count - a.count ||
        firstOf(a.group[0]) - firstOf(b.group[0]),
    )
    .map(({ group }) => group);
}

/** What is still wrong, then what is going on for sure, then the graver, then causes before what follows from them. */
export function byUrgency(a: Ranked, b: Ranked): number {
  return (
    Number(isWrong(b)) - Number(isWrong(a)) ||
    Number(isFailing(b)) - Number(isFailing(a)) ||
    Number(a.isUsual ?? false) - Number(b.isUsual ?? false) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) ||
    Number(a.isSymptom) - Number(b.isSymptom)
  );
}

export function countOf(group: FindingGroup): number {
  return group.reduce((sum, { count }) => sum + count, 0);
}
