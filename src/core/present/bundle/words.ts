import { earliestOf, latestOf, type Source } from '../../bundle/cluster-state';
import { type Omission, OMISSIONS } from '../../bundle/contents';
import { type Incident, MINUTE } from '../../bundle/incidents';
import type { BundleFinding } from '../../bundle/ranking';
import type { TestStory } from '../../bundle/tests/stories';
import { isWrong } from '../../findings/finding';
import { API_SERVER } from '../../meaning/causes';
import { DAY } from '../../syntax/formats/stamp';
import { oneLine } from '../../syntax/payloads/printable';
import { shortenedError } from '../words/error-text';
import type { Zone } from '../words/times';
import { counted, formatCount, headOf, shortened } from '../words/units';
import type { Bundle } from './bundle';

const VERDICT_LENGTH = 150;
const MAX_LABEL_LENGTH = 56;
const OMITTED: Record<Omission, readonly [one: string, several: string]> = {
  other: ['with no log, pod, Event or test', 'with no log, pod, Event or test'],
  binary: ['binary', 'binary'],
  secret: ['Secret', 'Secrets'],
  collector: ['from the collector', 'from the collector'],
  copy: ['copy', 'copies'],
  link: ['link', 'links'],
  empty: ['empty', 'empty'],
};
const FAILED_CALLS = { refused: 'connections refused by', unreachable: 'no route to', timeout: 'timeouts from' };

/** What was damaged, and then what was left out. */
export function describeLeftOut(leftOut: Bundle['leftOut'], damages: Bundle['damages']): string[] {
  const counts = OMISSIONS.flatMap((omission) => {
    const { length } = leftOut.filter(({ reason }) => reason === omission);
    return length > 0 ? counted(length, ...OMITTED[omission]) : [];
  });
  return [
    ...damages.map(({ file, reason }) => oneLine(`${file} could not be read in full: ${reason}`)),
    ...(counts.length > 0 ? [`${counted(leftOut.length, 'file')} left out: ${counts.join(', ')}`] : []),
  ];
}

/** Puts one bundle's times, places and findings into words. */
export class BundleWords {
  readonly #zone: Zone;

  constructor(
    readonly bundle: Bundle,
    zone: Zone,
  ) {
    this.#zone = bundle.hasDates ? zone : 'utc';
  }

  /** `18:25:19`, with the day if that is far from the bundle's end. */
  time(time: number): string {
    const end = latestOf([this.bundle.span.to, this.bundle.collection.time]);
    return Number.isNaN(time) ? '' : this.#full(time).slice(Math.abs(end - time) >= DAY / 2 ? 5 : 11);
  }

  span(from: number, to: number): string {
    const [start, end] = [this.time(from), this.time(to)];
    return start && end && start !== end ? `${start} to ${end}` : (start || end) && `at ${start || end}`;
  }

  label(component: number): string {
    return shortened(oneLine(this.bundle.components[component].label), MAX_LABEL_LENGTH);
  }

  place({ file, line }: Source): string {
    return `${shortened(oneLine(file.slice(file.lastIndexOf('/') + 1)), MAX_LABEL_LENGTH)}:${line}`;
  }

  header(): string {
    const { name, components, pods, span, collection, hasDates } = this.bundle;
    const lines = components.reduce((sum, { digest }) => sum + (digest?.totals.lines ?? 0), 0);
    const dated = (time: number): string => this.#full(time).slice(hasDates ? 0 : 5);
    const end = collection.isStated ? collection.time : latestOf([span.to, collection.time]);
    return [
      oneLine(name),
      `${counted(components.length, 'component')}, ${counted(lines, 'line')}`,
      pods.all > 0 &&
        `${counted(pods.all, 'pod')}: ${formatCount(pods.ready)} ready, ${formatCount(pods.completed)} completed`,
      !Number.isNaN(end) && `${collection.isStated ? 'collected' : 'ends'} ${dated(end)} ${this.clockNote()}`,
    ]
      .filter(Boolean)
      .join('   ');
  }

  clockNote(): string {
    return !this.bundle.hasDates ? '(year and zone not logged)' : this.#zone === 'local' ? 'local time' : 'UTC';
  }

  /** What is added to a time to show it. */
  offsetAt(time: number): number {
    return this.#zone === 'local' ? -new Date(time).getTimezoneOffset() * MINUTE : 0;
  }

  notes(): string[] {
    return describeLeftOut(this.bundle.leftOut, this.bundle.damages);
  }

  /** Whom a finding is about: its object, its component, or both. */
  subject({ object, component, isStatus }: BundleFinding): string {
    if (component === undefined) return object?.label ?? '';
    return object && !isStatus ? `${this.label(component)}, ${object.label}` : this.label(component);
  }

  /** Where a group is, by name as far as `room` goes. */
  reach(group: readonly BundleFinding[], room: number): string {
    const placeOf = ({ component, object }: BundleFinding): string =>
      component === undefined ? (object?.label ?? '') : this.label(component);
    const others = [...new Set(group.map(placeOf))].slice(1);
    const objects = new Set(group.flatMap(({ object }) => object?.key ?? [])).size;
    let text = this.subject(group[0]);
    if (others.length === 0) return objects > 1 ? `${text} and ${formatCount(objects - 1)} more` : text;
    let named = 0;
    for (; named < others.length && text.length + others[named].length + ', also  and 99 more'.length <= room; named++)
      text += `${named === 0 ? ', also' : ','} ${others[named]}`;
    return named < others.length ? `${text} and ${formatCount(others.length - named)} more` : text;
  }

  /** How often and when, for a whole group. */
  extent(group: readonly BundleFinding[]): string {
    const [{ extent, isStatus, kind, recovered }] = group;
    const count = group.reduce((sum, finding) => sum + finding.count, 0);
    const isState = isStatus && kind !== 'warning-event';
    const often =
      group.length === 1
        ? extent.replace(/^[;,] /, '')
        : isState || count === group.length
          ? ''
          : `${counted(count, 'time')} in all`;
    const [from, to] = [earliestOf(group.map((each) => each.from)), latestOf(group.map((each) => each.to))];
    const when =
      isState && isWrong(group[0])
        ? this.time(from) && `${kind === 'crash-loop' ? 'ended at' : 'since'} ${this.time(from)}`
        : this.span(from, to);
    const isAlike = recovered !== undefined && group.every((each) => each.recovered === recovered);
    return [
      often,
      [when, isAlike && (recovered ? 'recovered' : 'not recovered'), group[0].isUsual && 'usual']
        .filter(Boolean)
        .join(', '),
    ]
      .filter(Boolean)
      .join('; ');
  }

  finding(group: readonly BundleFinding[]): string {
    const extent = this.extent(group);
    return `${this.reach(group, 2 * VERDICT_LENGTH)}: ${group[0].point}${extent && ` (${extent})`}`;
  }

  /** What happened in an incident, in how many components, and where it may have begun. */
  incident(incident: Incident, length: number): string {
    const { sort, peer, text, components } = incident;
    const reach = counted(components.length, 'component');
    const origin = this.#originOf(incident) ?? `first in ${this.label(components[0])}`;
    if (sort === 'lease') return `${reach} lost their lease; ${origin}`;
    if (sort !== 'other') return `${reach} had ${FAILED_CALLS[sort]} ${oneLine(peer)}; ${origin}`;
    return `${reach}: ${shortenedError(text, Math.max(length - reach.length - origin.length - 4, 60))}; ${origin}`;
  }

  /** How a test went, for after its name. */
  testTime({ from, to, hasZone }: TestStory): string {
    return Number.isNaN(to) ? '' : `${this.span(from, to)}${hasZone ? '' : ' (zone not logged)'}`;
  }

  /** The sentence that follows the verdict's word. */
  verdict(): string {
    const { verdict, groups, incidents, tests } = this.bundle;
    if (verdict === 'quiet') {
      const over = incidents.filter(({ isOngoing }) => !isOngoing).length;
      return `nothing is still wrong, as far as this bundle shows${over > 0 ? `; ${counted(over, 'incident is', 'incidents are')} over` : ''}`;
    }
    if (tests.length > 0) {
      const lead = `${tests.length > 1 ? `${counted(tests.length, 'test')} failed, first` : 'test failed:'} `;
      return lead + shortened(oneLine(tests[0].name), VERDICT_LENGTH - lead.length);
    }
    const [[finding]] = groups;
    const others = groups.filter(([first]) => isWrong(first)).length - 1;
    const rest = others > 0 ? ` (+${formatCount(others)} more)` : '';
    const name = `${shortened(this.subject(finding), MAX_LABEL_LENGTH)}: `;
    return name + this.point(finding, VERDICT_LENGTH - name.length - rest.length) + rest;
  }

  /** A status keeps its own word, however much of the rest has to go. */
  point({ point, isStatus }: BundleFinding, length: number): string {
    // What has been cut down to the start of its root has no outer links to drop.
    if (point.length > length && /^… .* …$/.test(point)) return `${headOf(point, length - ' …'.length)} …`;
    const start = isStatus ? point.indexOf(': ') + ': '.length : 0;
    return start > 1
      ? point.slice(0, start) + shortenedError(point.slice(start), Math.max(length - start, 30))
      : shortenedError(point, length);
  }

  #originOf({ sort, peer, from, to }: Incident): string | undefined {
    if (sort === 'lease') {
      const isBeside = (other: Incident): boolean =>
        other.peer === API_SERVER && other.from <= to + MINUTE && other.to >= from - MINUTE;
      return this.bundle.incidents.some(isBeside) ? 'perhaps because calls to the API server failed then' : undefined;
    }
    if (peer === API_SERVER)
      return sort === 'timeout' ? 'it or etcd was probably slow' : 'it was probably down or out of reach';
    const pods = this.bundle.podsByAddress.get(peer.replace(/:\d+$/, ''));
    return pods?.length === 1 ? `probably from ${oneLine(pods[0])}, which has that address now` : undefined;
  }

  #full(time: number): string {
    return new Date(Math.floor(time) + this.offsetAt(time)).toISOString().slice(0, 19).replace('T', ' ');
  }
}
