import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from '../present/words/describer';
import { counted, formatCount } from '../present/words/units';
import { findCrashes, findRestarts } from './crashes';
import { findFailures } from './failures';
import { type Finding, firstOf, lastOf, SEVERITIES } from './finding';
import { findHotLoops } from './hot-loops';
import { findFailedJobs, findFailedPods, findRecreatedPods } from './jobs';
import { findShortfalls } from './shortfalls';
import { findSlowCycles } from './slow-cycles';

/** Among findings of one severity, those of an earlier finder come first. */
const FINDERS: readonly ((analysis: Analysis) => Finding[])[] = [
  findCrashes,
  findFailedJobs,
  findFailedPods,
  findRecreatedPods,
  findShortfalls,
  findRestarts,
  findHotLoops,
  findFailures,
  findSlowCycles,
];

/** The findings of one kind and cause, worst first. */
export type FindingGroup = readonly Finding[];

/** All findings, in groups, worst first. */
export function findAll(analysis: Analysis): FindingGroup[] {
  const severity = (finding: Finding): number => SEVERITIES.indexOf(finding.severity);
  const groups = FINDERS.flatMap((finder) => {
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

function countOf(group: FindingGroup): number {
  return group.reduce((sum, { count }) => sum + count, 0);
}

/** A finding as one plain sentence: object, what happened, when, and whether it recovered. */
export function describeFinding(describer: Describer, finding: Finding): string {
  const { object, recovered, kind } = finding;
  const when = describer.times.span(firstOf(finding), lastOf(finding));
  const outcome =
    recovered === undefined ? '' : !recovered ? 'not recovered' : kind === 'hot-loop' ? 'stopped' : 'recovered';
  const aside = [when, outcome].filter(Boolean).join(', ');
  return oneLine(
    `${object ? `${describer.nameOf(object)}: ` : ''}${finding.describe(describer)}${aside && ` (${aside})`}`,
  );
}

/** A group as its worst finding, with how much more there is of the same. */
export function describeGroup(describer: Describer, group: FindingGroup): string {
  const first = describeFinding(describer, group[0]);
  if (group.length === 1) return first;
  const objects = new Set(group.flatMap(({ object }) => object ?? [])).size;
  const isAboutPods = group[0].kind.startsWith('pod-');
  if (objects < 2 && !isAboutPods) return `${counted(countOf(group), 'record')}, such as ${first}`;
  const extent = isAboutPods
    ? counted(group.length, 'pod') + (objects > 1 ? ` of ${formatCount(objects)} jobs` : '')
    : counted(objects, 'object');
  return `${extent}${isAboutPods ? '' : `, ${counted(countOf(group), 'record')}`}, such as ${first}`;
}
