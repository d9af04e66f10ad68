import { ensure } from '../bytes/tables';
import { earliestOf, latestOf, type Source } from './cluster-state';
import type { Symptom } from './digest';

export const MINUTE = 60_000;
const MIN_COMPONENTS = 3;
/** Some components always fail a little, so a minute counts only with this share of the worst minute's reach. */
const SHARE_OF_PEAK = 0.15;
const MAX_GAP_MINUTES = 3;
/** A burst does not end on the minute. */
const FRINGE = 15_000;
/** A lost lease ends a process. Programs that share a library share its messages, so one wording in many says little. */
const WEIGHTS = { lease: 2, refused: 1, unreachable: 1, timeout: 0.8, other: 0.3 };
/** An incident that was seen this close to the end has not been shown to be over. */
const RECENT = MINUTE;

/** Like failures in several components at one time. */
export interface Incident extends Pick<Symptom, 'family' | 'sort' | 'peer' | 'text'> {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  /** Their numbers, in the order that they met it. */
  readonly components: readonly number[];
  /** Its first line. */
  readonly source: Source;
  readonly isOngoing: boolean;
}

interface Sighting {
  readonly component: number;
  readonly symptom: Symptom;
  readonly minute: Symptom['minutes'][0];
}

export interface Witness {
  readonly symptoms: readonly Symptom[];
  /** The replicas of one workload make no incident by themselves. */
  readonly workload: string;
  readonly isQuiet: boolean;
}

/** Those that still do harm come first, and then the widest. `end` is the time of collection. */
export function findIncidents(witnesses: readonly Witness[], end: number): Incident[] {
  const byFamily = new Map<string, Map<number, Sighting[]>>();
  for (const [component, { symptoms }] of witnesses.entries())
    for (const symptom of symptoms)
      for (const minute of symptom.minutes)
        ensure(
          ensure(byFamily, symptom.family, () => new Map<number, Sighting[]>()),
          Math.floor(minute.from / MINUTE),
          () => [],
        ).push({ component, symptom, minute });
  const isWide = (sightings: readonly Sighting[]): boolean =>
    new Set(sightings.map(({ component }) => witnesses[component].workload)).size >= MIN_COMPONENTS;
  const doesHarm = ({ isOngoing, components }: Incident): boolean =>
    isOngoing && 2 * components.filter((component) => witnesses[component].isQuiet).length < components.length;
  const weightOf = ({ sort, components }: Incident): number => components.length * WEIGHTS[sort];
  return [...byFamily.values()]
    .flatMap((byMinute) => burstsOf(byMinute))
    .filter(isWide)
    .map((sightings) => toIncident(sightings, end))
    .sort((a, b) => Number(doesHarm(b)) - Number(doesHarm(a)) || weightOf(b) - weightOf(a) || a.from - b.from);
}

function burstsOf(byMinute: ReadonlyMap<number, Sighting[]>): Sighting[][] {
  const peak = [...byMinute.values()].reduce((most, { length }) => Math.max(most, length), 0);
  const least = Math.max(MIN_COMPONENTS, SHARE_OF_PEAK * peak);
  const busy = [...byMinute].filter(([, { length }]) => length >= least).sort(([a], [b]) => a - b);
  const bursts: Sighting[][][] = [];
  for (const [index, [minute, sightings]] of busy.entries()) {
    if (index === 0 || minute - busy[index - 1][0] > MAX_GAP_MINUTES) bursts.push([]);
    bursts[bursts.length - 1].push(sightings);
  }
  return bursts.map((minutes) => {
    const core = minutes.flat();
    const [from, to] = [
      earliestOf(core.map(({ minute }) => minute.from)),
      latestOf(core.map(({ minute }) => minute.to)),
    ];
    const beside = (time: number, step: number): Sighting[] => byMinute.get(Math.floor(time / MINUTE) + step) ?? [];
    return [
      ...beside(from, -1).filter(({ minute }) => from - minute.from <= FRINGE),
      ...core,
      ...beside(to, 1).filter(({ minute }) => minute.to - to <= FRINGE),
    ];
  });
}

function toIncident(sightings: Sighting[], end: number): Incident {
  sightings.sort((a, b) => a.minute.from - b.minute.from || a.component - b.component);
  const [{ symptom, minute }] = sightings;
  const { family, sort, peer, text } = symptom;
  const to = sightings.reduce((latest, each) => Math.max(latest, each.minute.to), minute.to);
  return {
    family,
    sort,
    peer,
    text,
    from: minute.from,
    to,
    count: sightings.reduce((sum, each) => sum + each.minute.count, 0),
    components: [...new Set(sightings.map(({ component }) => component))],
    source: minute.source,
    isOngoing: !(end - to > RECENT),
  };
}

/** When one of an incident's components met it, and its first line of it. */
export function shareIn(
  { symptoms }: Pick<Witness, 'symptoms'>,
  { family, from, to }: Incident,
): { from: number; to: number; source: Source | undefined } {
  const minutes = symptoms
    .flatMap((symptom) => (symptom.family === family ? symptom.minutes : []))
    .filter((minute) => minute.from <= to && minute.to >= from)
    .sort((a, b) => a.from - b.from);
  return {
    from: Math.max(earliestOf(minutes.map((minute) => minute.from)), from),
    to: Math.min(latestOf(minutes.map((minute) => minute.to)), to),
    source: minutes[0]?.source,
  };
}
