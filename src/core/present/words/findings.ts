import type { KubeObject } from '../../analysis/kube-object';
import { countOf, type FindingGroup } from '../../findings';
import type { Finding } from '../../findings/finding';
import { oneLine } from '../../syntax/payloads/printable';
import type { Accent } from '../row-layout';
import type { Describer } from './describer';
import { shortenedError } from './error-text';
import { kindOf } from './finding-kinds';
import { counted, formatCount, shortened } from './units';

const POINT_LENGTH = 240;
const MAX_NAME_LENGTH = 63;
/** How many characters the names of a group's other objects may take. */
const OTHERS_LENGTH = 50;

/** What happened, in about `length` characters. Its root cause may take up to `most`. */
export function pointOf(describer: Describer, finding: Finding, length = POINT_LENGTH, most = length): string {
  return shortenedError(oneLine(describer.phrase(kindOf(finding).describe(finding, describer))), length, most);
}

/** How often it happened, with its own punctuation in front. */
export function extentOf(describer: Describer, finding: Finding): string {
  return oneLine(describer.phrase(kindOf(finding).extent?.(finding, describer) ?? ''));
}

export function nameInFinding(describer: Describer, object: KubeObject): string {
  const name = describer.nameOf(object);
  return shortened(oneLine(name.length > MAX_NAME_LENGTH ? describer.phrase(object.name) : name), MAX_NAME_LENGTH);
}

/** Its time, and whether it recovered. */
export function describeWhen(describer: Describer, { records, recovered, kind }: Finding): string {
  const outcome =
    recovered === undefined ? '' : !recovered ? 'not recovered' : kind === 'hot-loop' ? 'stopped' : 'recovered';
  return [describer.times.span(records), outcome].filter(Boolean).join(', ');
}

/** A finding as one plain sentence: object, what happened, when, and whether it recovered. */
export function describeFinding(describer: Describer, finding: Finding): string {
  const name = finding.object ? `${oneLine(describer.nameOf(finding.object))}: ` : '';
  const when = describeWhen(describer, finding);
  return `${name}${pointOf(describer, finding)}${extentOf(describer, finding)}${when && ` (${when})`}`;
}

/** A group as its first finding, and what else has the same. */
export function describeGroup(describer: Describer, group: FindingGroup): string {
  const others = describeOthers(describer, group);
  return describeFinding(describer, group[0]) + (others && `; ${others}`);
}

/** A group's first object, and what else has the same, by name as far as `room` goes. */
export function describeReach(describer: Describer, group: FindingGroup, room: number): string {
  const name = group[0].object ? nameInFinding(describer, group[0].object) : '';
  const others = describeOthers(
    describer,
    group,
    Math.min(room - name.length - ', also  and 99 more'.length, OTHERS_LENGTH),
  );
  return [name, others].filter(Boolean).join(others.startsWith('and') ? ' ' : ', ');
}

function describeOthers(describer: Describer, [first, ...rest]: FindingGroup, room = OTHERS_LENGTH): string {
  if (rest.length === 0) return '';
  if (kindOf(first).isAboutPods) return `also ${counted(rest.length, 'more pod')}`;
  const objects = [...new Set(rest.flatMap(({ object }) => (object && object !== first.object ? object : [])))];
  if (objects.length === 0) return `also in ${counted(countOf(rest), 'other record')}`;
  const names: string[] = [];
  for (const object of objects) {
    const name = oneLine(
      object.kind === first.object?.kind && object.name !== first.object.name
        ? describer.phrase(object.name)
        : describer.nameOf(object),
    );
    if ([...names, name].join(', ').length > room) break;
    names.push(name);
  }
  const more = objects.length - names.length;
  if (names.length === 0) return first.object ? `and ${formatCount(more)} more` : `also ${counted(more, 'object')}`;
  return `also ${names.join(', ')}${more > 0 ? ` and ${formatCount(more)} more` : ''}`;
}

/** For a line that begins with a finding's severity. */
export function severityAccent({ severity }: Finding): Accent {
  return { start: 0, end: severity.length, style: severity === 'info' ? 'plain' : severity };
}
