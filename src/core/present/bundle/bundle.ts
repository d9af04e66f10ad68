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
import { clusterOf, type ComponentPlan, labelsOf, nameOfContainer, nearestTo } from '../../bundle/components';
import type { LeftOut } from '../../bundle/contents';
import type { Digest, ToldFinding } from '../../bundle/digest';
import { findIncidents, type Incident } from '../../bundle/incidents';
import { workloadOf } from '../../bundle/layouts';
import { complaintIn, troubleInRuns } from '../../bundle/node-troubles';
import { findPodTroubles } from '../../bundle/pod-troubles';
import { type BundleFinding, groupFindings, judgeByHealth } from '../../bundle/ranking';
import { explainTests, type TestStory } from '../../bundle/tests/stories';
import type { FailedTest } from '../../bundle/tests/failed-test';
import { ensure } from '../../bytes/tables';
import { byUrgency } from '../../findings';
import { isFailing, isWrong } from '../../findings/finding';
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
  const teller = new StatusTeller(mask, collection.time);
  const findings = withoutQuoted([...logFindingsOf(state, drafts, teller), ...statusFindingsOf(state, drafts, teller)]);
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
  ).map((test) => ({ ...test, name: mask(test.name), message: mask(test.message) }));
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

/** A container's last words are told with its status, and not again by themselves. */
function withoutQuoted(findings: readonly BundleFinding[]): BundleFinding[] {
  const placeOf = ({ file, line }: BundleFinding): string => `${line} ${file}`;
  const quoted = new Set(findings.filter((finding) => finding.isStatus && isFailing(finding)).map(placeOf));
  return findings.filter((finding) => finding.isStatus || !quoted.has(placeOf(finding)));
}

/** Where a pod's status is missing, its kubelet's complaints and its files' numbers stand in for it. */
function logFindingsOf(
  state: ClusterState,
  components: BundleInputs['components'],
  teller: StatusTeller,
): BundleFinding[] {
  const judge = judgeByHealth(state, components);
  const listed = new Set(state.pods.map(({ namespace, name }) => `${namespace}/${name}`));
  const backingOff = new Map<string, BundleFinding[]>();
  const own = components.flatMap((plan, component) =>
    (plan.digest?.findings ?? []).map((finding): BundleFinding => {
      const complaint = !plan.place && isWrong(finding) ? complaintIn(finding) : undefined;
      if (!complaint || listed.has(`${complaint.namespace}/${complaint.pod}`))
        return { ...judge(plan, finding), component };
      const told = { ...finding, component };
      if (complaint.kind === 'crash-loop' && isFailing(finding))
        ensure(backingOff, nameOfContainer(complaint), () => []).push(told);
      return told;
    }),
  );
  const retold = new Set<BundleFinding>();
  const ofRuns = components.flatMap(({ pod, place, digest }, component): BundleFinding[] => {
    if (pod || !place || !digest) return [];
    const complaints = backingOff.get(nameOfContainer(place)) ?? [];
    const trouble = troubleInRuns(digest.lastWords, complaints.length > 0, teller.now);
    if (!trouble) return [];
    for (const complaint of complaints) retold.add(complaint);
    return [{ ...teller.runs(trouble), component }];
  });
  return [...own.map((finding) => (retold.has(finding) ? { ...finding, isSymptom: true } : finding)), ...ofRuns];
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
  const namesakes = new Map<string, PodState[]>();
  for (const pod of state.pods) ensure(namesakes, podKey(pod), () => []).push(pod);
  const podOf = (event: WarningEvent): PodState | string =>
    nearestTo(event.file, namesakes.get(podKey(event))) ?? podKey(event);
  const eventsOf = new Map<PodState | string, WarningEvent[]>();
  for (const event of state.warnings) if (event.kind === 'Pod') ensure(eventsOf, podOf(event), () => []).push(event);

  const troubled = new Set<PodState | string>();
  const ofPods = findPodTroubles(state.pods, teller.now).map((trouble): BundleFinding => {
    const { pod, container, standing } = trouble;
    const place = { namespace: pod.namespace, pod: pod.name, container: container?.name ?? '' };
    let component = find(pod, place.container);
    if (component === undefined && standing !== 'over') {
      const name = clusterOf(pod, namesakes.get(podKey(pod))!) + nameOfContainer(place);
      component = components.push({ name, place, pod, parts: [], digest: undefined }) - 1;
      ensure(byPod, pod, () => []).push(component);
    }
    if (standing !== 'over') troubled.add(pod);
    const events = (eventsOf.get(pod) ?? []).filter(
      (event) => !event.container || !container || event.container === container.name,
    );
    return { ...teller.pod(trouble, events, components[component ?? -1]?.digest?.lastWords ?? []), component };
  });
  // The Events of a pod that is in trouble have been told with its status.
  const ofEvents = findEventTroubles(state, teller.now)
    .filter(({ latest }) => latest.kind !== 'Pod' || !troubled.has(podOf(latest)))
    .map((trouble): BundleFinding => {
      const { latest } = trouble;
      return {
        ...teller.event(trouble),
        component: latest.kind === 'Pod' ? find(podOf(latest), latest.container) : undefined,
      };
    });
  const ofReports = findHealthTroubles(state.reports).map((trouble): ToldFinding => teller.health(trouble));
  return [...ofPods, ...ofEvents, ...ofReports];
}
