import { ensure } from '../bytes/tables';
import type { ClusterState, PodState, Source } from './cluster-state';
import { byAge, type Container, type Placement, placementOf, stemOf, workloadOf } from './layouts';

const MIN_SHARED_LENGTH = 8;

/** A log of a bundle. */
export interface LogPart {
  /** Its own name: the file's path, and for a section of a dump, the section's too. */
  readonly name: string;
  readonly file: string;
  /** How many lines of the file come before it. */
  readonly firstLine: number;
  /** Whose it is, where a dump says so. */
  readonly section?: Container;
  /** The name of a part that it overlaps, and so shares a process with. */
  readonly continuedBy?: string;
}

/** One container or process, with all its files, the oldest first. */
export interface ComponentPlan<Part extends LogPart = LogPart> {
  readonly name: string;
  readonly place: Container | undefined;
  readonly pod: PodState | undefined;
  readonly parts: Part[];
}

export function placementOfPart({ file, section }: LogPart): Placement | undefined {
  const placed = placementOf(file);
  return section ? { root: placed?.root ?? '', ...section, isSure: true } : placed;
}

/** Which of some parts holds a line of a file, and which of its own lines that is, from 0. */
export function linePlaceIn(
  parts: readonly LogPart[],
  { file, line }: Source,
): { part: number; line: number } | undefined {
  const start = parts.reduce(
    (last, each) => (each.file === file && each.firstLine < line ? Math.max(each.firstLine, last) : last),
    -1,
  );
  const part = parts.findIndex((each) => each.file === file && each.firstLine === start);
  return part < 0 ? undefined : { part, line: line - 1 - start };
}

export function nameOfContainer({ namespace, pod, container }: Container): string {
  return [namespace, pod, container].filter(Boolean).join('/');
}

/** Puts logs together by container: by a known layout, by a pod's name in the path, or else by the file's stem. */
export function planComponents<Part extends LogPart>(
  parts: readonly Part[],
  pods: readonly PodState[],
): ComponentPlan<Part>[] {
  const podsByName = new Map<string, PodState[]>();
  for (const pod of pods) ensure(podsByName, pod.name, () => []).push(pod);
  const byName = new Map(parts.map((part) => [part.name, part]));
  const plans = new Map<string, ComponentPlan<Part> & { root: string }>();
  for (const part of parts) {
    let last = part;
    for (let steps = 0; last.continuedBy && steps < parts.length; steps++) last = byName.get(last.continuedBy) ?? last;
    const { root = '', ...placed } = placementOfPart(last) ?? {};
    const place = 'pod' in placed ? placed : containerNamedIn(last.file, podsByName);
    const namesakes = podsByName.get(place?.pod ?? '')?.filter(({ namespace }) => namespace === place?.namespace);
    const pod = nearestTo(last.file, namesakes);
    const name = place ? nameOfContainer(place) : stemOf(last.name);
    ensure(plans, `${root}\n${name}`, () => ({ name, root, place, pod, parts: [] })).parts.push(part);
  }
  const counts = countsOf([...plans.values()].map(({ name }) => name));
  return [...plans.values()]
    .map(({ root, name, parts, ...rest }) => ({
      ...rest,
      name: counts.get(name) === 1 ? name : root + name,
      parts: parts.sort((a, b) => byAge(a.name, b.name)),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Namespace and name repeat across the clusters of one bundle, whose files lie apart. */
export function nearestTo(path: string, pods: readonly PodState[] = []): PodState | undefined {
  const shared = ({ file }: PodState): number => [...path].findIndex((letter, at) => letter !== file[at]);
  return pods.length < 2 ? pods[0] : pods.reduce((a, b) => (shared(b) > shared(a) ? b : a));
}

/** The folder that tells a pod from its namesakes in other clusters. */
export function clusterOf(pod: PodState, namesakes: readonly PodState[]): string {
  const folders = pod.file.split(/(?<=\/)/);
  const depth = folders.findIndex((_, at) =>
    namesakes.every((other) => other === pod || !other.file.startsWith(folders.slice(0, at + 1).join(''))),
  );
  return namesakes.length > 1 ? folders.slice(0, depth + 1).join('') : '';
}

function containerNamedIn(path: string, podsByName: ReadonlyMap<string, PodState[]>): Container | undefined {
  const stem = stemOf(path);
  const starts = [0, ...Array.from(stem.matchAll(/[/_.-]/g), ({ index }) => index + 1)];
  let found: { pods: PodState[]; end: number; length: number } | undefined;
  for (const start of podsByName.size > 0 ? starts : [])
    for (const end of [...starts.map((each) => each - 1), stem.length]) {
      const pods = end - start > (found?.length ?? 0) ? podsByName.get(stem.slice(start, end)) : undefined;
      if (pods) found = { pods, end, length: end - start };
    }
  if (!found) return undefined;
  const { namespace, name, containers } = found.pods.find((pod) => stem.includes(pod.namespace)) ?? found.pods[0];
  const rest = stem.slice(found.end);
  const named = containers.filter((each) => rest.includes(each.name)).sort((a, b) => b.name.length - a.name.length);
  return {
    namespace,
    pod: name,
    container: (named[0] ?? (containers.length === 1 ? containers[0] : undefined))?.name ?? '',
  };
}

function countsOf(names: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** For each component, the shortest part of its name that no other has. */
export function labelsOf(
  components: readonly Pick<ComponentPlan, 'name' | 'place'>[],
  { pods, reports }: ClusterState,
): string[] {
  const podOf = ({ namespace, pod }: Container): string => `${namespace}/${pod}`;
  const siblings = countsOf(components.flatMap(({ place }) => (place ? podOf(place) : [])));
  // A workload's name would pass for all its pods, though only one of them has a log here.
  const replicas = countsOf(pods.map(({ name }) => workloadOf(name)));
  const choices = components.map(({ name, place }): string[] => {
    if (!place) return name.split('/').map((_, index, folders) => folders.slice(-1 - index).join('/'));
    const { pod, container } = place;
    const isMain = siblings.get(podOf(place)) === 1 || pod.startsWith(container);
    const names = [...(replicas.get(workloadOf(pod))! > 1 ? [] : [workloadOf(pod)]), pod, podOf(place)];
    return [...new Set([...names.flatMap((each) => [...(isMain ? [each] : []), `${each}/${container}`]), name])];
  });
  const counts = countsOf(choices.flat());
  // A static pod is named after its node, and nodes' names mostly begin alike.
  const shared = sharedStartOf(reports.flatMap(({ kind, name }) => (kind === 'Node' ? name : [])));
  return components.map(({ name }, index) => {
    const label = choices[index].find((choice) => counts.get(choice) === 1) ?? name;
    return shared ? label.replace(`-${shared}`, '-…') : label;
  });
}

/** Up to a dash, and only if it is long enough to be worth dropping. */
function sharedStartOf(names: readonly string[]): string {
  let start = names.length > 1 ? names[0] : '';
  while (!names.every((name) => name.startsWith(start))) start = start.replace(/[^-]*-?$/, '');
  return start.length >= MIN_SHARED_LENGTH ? start : '';
}
