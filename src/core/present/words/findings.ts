import { controllerOf } from '../../analysis/controllers';
import type { KubeObject } from '../../analysis/kube-object';
import { countOf, type FindingGroup } from '../../findings';
import { type Finding, firstOf } from '../../findings/finding';
import { rootOfEntry } from '../../meaning/failures';
import { oneLine } from '../../syntax/payloads/printable';
import { withoutMeasures } from '../../syntax/tokens';
import type { Accent } from '../row-layout';
import type { Describer } from './describer';
import { shortenedError } from './error-text';
import { kindOf } from './finding-kinds';
import { counted, formatCount, shortened } from './units';

const POINT_LENGTH = 240;
const MIN_QUOTE_LENGTH = 24;
const MAX_NAME_LENGTH = 63;
/** How many characters the names of a group's other objects may take. */
const OTHERS_LENGTH = 50;

/** What happened, in about `length` characters. Its root cause may take up to `most`. */
export function pointOf(describer: Describer, finding: Finding, length = POINT_LENGTH, most = length): string {
  const kind = kindOf(finding);
  const text = oneLine(describer.phrase(kind.describe(finding, describer)));
  const lead = (kind.leadsWithPoint && /^.*?: /.exec(text)?.[0]) || '';
  const less = (room: number): number => Math.max(room - lead.length, Math.min(room, MIN_QUOTE_LENGTH));
  return lead + shortenedError(text.slice(lead.length), less(length), less(most));
}

/** How often they happened together, with its own punctuation in front. */
export function extentOf(describer: Describer, group: FindingGroup): string {
  return oneLine(describer.phrase(kindOf(group[0]).extent?.(group, describer) ?? ''));
}

/** The record that a finding's point quotes: its first, unless that says something else. */
export function quotedRecordOf(describer: Describer, finding: Finding): number {
  const [first, told] = [firstOf(finding), kindOf(finding).tellingRecord?.(finding) ?? firstOf(finding)];
  const rootAt = (record: number): string => withoutMeasures(rootOfEntry(describer.entry(record)));
  return told === first || rootAt(first) === rootAt(told) ? first : told;
}

/** `stuck`, `hot loop`. */
export function kindInWords({ kind }: Finding): string {
  return kind.replaceAll('-', ' ');
}

export function nameInFinding(describer: Describer, object: KubeObject): string {
  const name = describer.nameOf(object);
  return shortened(oneLine(name.length > MAX_NAME_LENGTH ? describer.phrase(object.name) : name), MAX_NAME_LENGTH);
}

/** Their span, and what became of them if it is the same for all. */
export function describeWhen(describer: Describer, group: FindingGroup): string {
  const outcomes = new Set(group.map(outcomeOf));
  const span = kindOf(group[0]).when?.(group[0]) ?? describer.times.span(group.flatMap(({ records }) => records));
  return [span, outcomes.size === 1 && outcomeOf(group[0]), group[0].isUsual && 'usual'].filter(Boolean).join(', ');
}

function outcomeOf({ recovered, isReplaced, kind }: Finding): string {
  if (isReplaced) return 'then failed otherwise';
  return recovered === undefined ? '' : !recovered ? 'not recovered' : kind === 'hot-loop' ? 'stopped' : 'recovered';
}

/** A finding as one plain sentence: object, what happened, when, and whether it recovered. */
export function describeFinding(describer: Describer, finding: Finding): string {
  return describeGroup(describer, [finding]);
}

/** A group in its first finding's words, with the count and span of all, and what else has the same. */
export function describeGroup(describer: Describer, group: FindingGroup): string {
  const [finding] = group;
  const name = finding.object ? `${oneLine(describer.nameOf(finding.object))}: ` : '';
  const others = describeOthers(describer, group);
  const when = describeWhen(describer, group);
  return `${name}${pointOf(describer, finding)}${others && `; ${others}`}${extentOf(describer, group)}${when && ` (${when})`}`;
}

/** A group's first object, and what else has the same, by name as far as `room` goes. */
export function describeReach(describer: Describer, group: FindingGroup, room: number): string {
  const name = group[0].object ? nameInFinding(describer, group[0].object) : controllerIn(describer, group);
  const others = describeOthers(
    describer,
    group,
    Math.min(room - name.length - ', also  and 99 more'.length, OTHERS_LENGTH),
  );
  return [name, others].filter(Boolean).join(others.startsWith('and') ? ' ' : ', ');
}

/** `[name]`, if one controller wrote all of a group's records. */
function controllerIn(describer: Describer, group: FindingGroup): string {
  const { analysis } = describer;
  const controller = controllerOf(analysis, firstOf(group[0]));
  const isOnly = group.every(({ records }) => records.every((record) => controllerOf(analysis, record) === controller));
  const name = isOnly ? analysis.log.tables.controllers[controller] : '';
  return name && `[${shortened(oneLine(describer.phrase(name)), MAX_NAME_LENGTH)}]`;
}

function describeOthers(describer: Describer, [first, ...rest]: FindingGroup, room = OTHERS_LENGTH): string {
  if (rest.length === 0) return '';
  if (kindOf(first).isAboutPods) return `also ${counted(rest.length, 'more pod')}`;
  const objects = [...new Set(rest.flatMap(({ object }) => (object && object !== first.object ? object : [])))];
  if (objects.length === 0) return kindOf(first).extent ? '' : `also in ${counted(countOf(rest), 'other record')}`;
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
  if (names.length === 0)
    return first.object ? `and ${formatCount(more)} more` : `partly about ${counted(more, 'object')}`;
  return `also ${names.join(', ')}${more > 0 ? ` and ${formatCount(more)} more` : ''}`;
}

/** For a line that begins with a finding's severity. */
export function severityAccent({ severity }: Pick<Finding, 'severity'>): Accent {
  return { start: 0, end: severity.length, style: severity === 'info' ? 'plain' : severity };
}
