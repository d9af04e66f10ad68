import { compareBundles } from '../../baseline/bundles';
import type { Comparison } from '../../baseline/compare';
import { withUsualSunk } from '../../baseline/usual';
import { findEventTroubles, findHealthTroubles } from '../../bundle/cluster-troubles';
import {
  type ClusterState,
  earliestOf,
  isReady,
  latestOf,
  type PodState,
  type WarningEvent,
} from '../../bundle/cluster-state';
import type { Collection } from '../../bundle/collection-time';
import { type ComponentPlan, labelsOf, nameOfContainer } from '../../bundle/components';
import type { LeftOut } from '../../bundle/contents';
import type { Digest, ToldFinding } from '../../bundle/digest';
import { findIncidents, type Incident } from '../../bundle/incidents';
import { workloadOf } from '../../bundle/layouts';
import { findPodTroubles } from '../../bundle/pod-troubles';
import { type BundleFinding, groupFindings, healthFinder, inLightOf } from '../../bundle/ranking';
import { explainTests, type TestStory } from '../../bundle/tests/stories';
import type { FailedTest } from '../../bundle/tests/failed-test';
import { ensure } from '../../bytes/tables';
import { byUrgency } from '../../findings';
import { type Verdict, verdictOf } from '../../findings/verdict';
import { maskSecrets } from '../../redact/secrets';
import type { TimeRange } from '../timeline-data';
import { StatusTeller } from './status-findings';

/** More failed tests than this have one cause, and each costs a pass over every log. */
const MAX_SPANS = 10;
/** What a test met is logged up to this long after the test gave up. */
const SPAN_SLACK = 1000;

/** One container or process. One that never started has no parts and no digest. */
export interface Component extends ComponentPlan {
  readonly label: string;
  readonly digest: Digest | undefined;
  readonly verdict: Verdict;
  /** The worst first. */
  readonly findings: readonly BundleFinding[];
}

export interface BundleInputs {
  readonly name: string;
  readonly state: ClusterState;
  readonly collection: Collection;
  readonly tests: readonly FailedTest[];
  readonly components: readonly (ComponentPlan & { readonly digest: Digest | undefined })[];
  readonly leftOut: readonly LeftOut[];
  readonly damages: readonly { readonly file: string; readonly reason: string }[];
  readonly masksSecrets: boolean;
}

/** All that is known of a bundle, as plain data. Findings, incidents and tests name components by number. */
export interface Bundle extends Pick<BundleInputs, 'name' | 'collection' | 'leftOut' | 'damages' | 'masksSecrets'> {
  readonly verdict: Verdict;
  readonly components: readonly Component[];
  /** Findings of one kind and cause, the best answer first. */
  readonly groups: readonly (readonly BundleFinding[])[];
  readonly incidents: readonly Incident[];
  readonly comparison?: Comparison;
  readonly tests: readonly TestStory[];
  readonly pods: Readonly<Record<'all' | 'ready' | 'completed', number>>;
  readonly podsByAddress: ReadonlyMap<string, readonly string[]>;
  /** Some time in it has a year and a zone, which the others are taken to share. */
  readonly hasDates: boolean;
  /** Of its logs. NaN if they have no times. */
  readonly span: TimeRange;
}

/** The spans in which to look for what is new: one for each of the first tests. */
export function spansOf(tests: readonly FailedTest[]): TimeRange[] {
  return tests.slice(0, MAX_SPANS).map(({ from, to }) => ({ from, to: to + SPAN_SLACK }));
}

/** A bundle that leads with how it differs from a good one. Both were read with portraits. */
export function comparedWith(bundle: Bundle, good: Bundle): Bundle {
  const comparison = compareBundles(good, bundle);
  return { ...bundle, comparison, groups: withUsualSunk(bundle.groups, comparison.usualCauses) };
}

export function bundleOf(inputs: BundleInputs): Bundle {
  const { name, collection, leftOut, damages, masksSecrets, state } = inputs;
  const drafts = [...inputs.components];
  const mask = masksSecrets ? maskSecrets : (text: string): string => text;
  const healthOf = healthFinder(state);
  const findings = [
    ...drafts.flatMap((draft, component) =>
      (draft.digest?.findings ?? []).map((finding): BundleFinding => ({
        ...inLightOf(healthOf(draft), finding),
        component,
      })),
    ),
    ...statusFindingsOf(state, drafts, new StatusTeller(mask, collection.time)),
  ];
  const byComponent = new Map<number | undefined, BundleFinding[]>();
  for (const finding of findings.toSorted(byUrgency)) ensure(byComponent, finding.component, () => []).push(finding);
  const labels = labelsOf(drafts, state);
  const components = drafts.map((draft, index): Component => {
    const own = byComponent.get(index) ?? [];
    return { ...draft, label: labels[index], findings: own, verdict: verdictOf([own]) };
  });
  const activities = components.flatMap(({ digest }) => digest?.activity ?? []);
  const span = { from: earliestOf(activities.map(({ from }) => from)), to: latestOf(activities.map(({ to }) => to)) };
  const podsByAddress = new Map<string, string[]>();
  for (const { address, namespace, name, phase } of state.pods)
    if (phase === 'Running') ensure(podsByAddress, address, () => []).push(`${namespace}/${name}`);
  const groups = groupFindings(findings);
  const tests = explainTests(
    inputs.tests,
    components.map(({ digest }) => digest),
  ).map((test) => ({ ...test, message: mask(test.message) }));
  return {
    ...{ name, collection, leftOut, damages, masksSecrets, components, groups, tests, span },
    verdict: tests.length > 0 ? 'failing' : verdictOf(groups),
    incidents: findIncidents(
      components.map(({ digest, place, name, verdict }) => ({
        symptoms: digest?.symptoms ?? [],
        workload: place ? `${place.namespace}/${workloadOf(place.pod)}` : workloadOf(name),
        isQuiet: verdict === 'quiet',
      })),
      collection.isStated ? collection.time : span.to,
    ),
    podsByAddress,
    hasDates: !Number.isNaN(collection.time),
    pods: {
      all: state.pods.length,
      ready: state.pods.filter(isReady).length,
      completed: state.pods.filter(({ phase }) => phase === 'Succeeded').length,
    },
  };
}

/** Joins each to its component. A pod that is in trouble and has no log is added to `components`. */
function statusFindingsOf(
  state: ClusterState,
  components: BundleInputs['components'][0][],
  teller: StatusTeller,
): BundleFinding[] {
  const podKey = ({ namespace, name }: { namespace: string; name: string }): string => `${namespace}/${name}`;
  const byPod = new Map<PodState | string, number[]>();
  for (const [index, { pod, place }] of components.entries())
    for (const key of place ? [pod ?? '', `${place.namespace}/${place.pod}`] : [])
      ensure(byPod, key, () => []).push(index);
  const find = (pod: PodState | string, container: string): number | undefined =>
    byPod.get(pod)?.find((index) => !container || [container, ''].includes(components[index].place!.container));
  const eventsOf = new Map<string, WarningEvent[]>();
  for (const event of state.warnings) if (event.kind === 'Pod') ensure(eventsOf, podKey(event), () => []).push(event);

  const troubled = new Set<string>();
  const ofPods = findPodTroubles(state.pods, teller.now).map((trouble): BundleFinding => {
    const { pod, container, standing } = trouble;
    const place = { namespace: pod.namespace, pod: pod.name, container: container?.name ?? '' };
    let component = find(pod, place.container);
    if (component === undefined && standing !== 'over') {
      component = components.push({ name: nameOfContainer(place), place, pod, parts: [], digest: undefined }) - 1;
      ensure(byPod, pod, () => []).push(component);
    }
    if (standing !== 'over') troubled.add(podKey(pod));
    const events = (eventsOf.get(podKey(pod)) ?? []).filter(
      (event) => !event.container || !container || event.container === container.name,
    );
    return { ...teller.pod(trouble, events, components[component ?? -1]?.digest?.lastWords ?? []), component };
  });
  // The Events of a pod that is in trouble have been told with its status.
  const ofEvents = findEventTroubles(state, teller.now)
    .filter(({ latest }) => latest.kind !== 'Pod' || !troubled.has(podKey(latest)))
    .map((trouble): BundleFinding => {
      const { latest } = trouble;
      return {
        ...teller.event(trouble),
        component: latest.kind === 'Pod' ? find(podKey(latest), latest.container) : undefined,
      };
    });
  const ofReports = findHealthTroubles(state.reports).map((trouble): ToldFinding => teller.health(trouble));
  return [...ofPods, ...ofEvents, ...ofReports];
}
