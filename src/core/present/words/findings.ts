import type { Accent } from '../row-layout';
import { countOf, type FindingGroup } from '../../findings';
import type { Finding } from '../../findings/finding';
import { oneLine } from '../../syntax/payloads/printable';
import type { Describer } from './describer';
import { kindOf } from './finding-kinds';
import { counted, formatCount } from './units';

/** A finding as one plain sentence: object, what happened, when, and whether it recovered. */
export function describeFinding(describer: Describer, finding: Finding): string {
  const { object, recovered, kind } = finding;
  const when = describer.times.span(finding.records);
  const outcome =
    recovered === undefined ? '' : !recovered ? 'not recovered' : kind === 'hot-loop' ? 'stopped' : 'recovered';
  const aside = [when, outcome].filter(Boolean).join(', ');
  return oneLine(
    `${object ? `${describer.nameOf(object)}: ` : ''}${kindOf(finding).describe(finding, describer)}${aside && ` (${aside})`}`,
  );
}

/** A group as its worst finding, with how much more there is of the same. */
export function describeGroup(describer: Describer, group: FindingGroup): string {
  const first = describeFinding(describer, group[0]);
  if (group.length === 1) return first;
  const objects = new Set(group.flatMap(({ object }) => object ?? [])).size;
  const { isAboutPods } = kindOf(group[0]);
  if (objects < 2 && !isAboutPods) return `${counted(countOf(group), 'record')}, such as ${first}`;
  const extent = isAboutPods
    ? counted(group.length, 'pod') + (objects > 1 ? ` of ${formatCount(objects)} jobs` : '')
    : counted(objects, 'object');
  return `${extent}${isAboutPods ? '' : `, ${counted(countOf(group), 'record')}`}, such as ${first}`;
}

/** For a line that begins with a finding's severity. */
export function severityAccent({ severity }: Finding): Accent {
  return { start: 0, end: severity.length, style: severity === 'info' ? 'plain' : severity };
}
