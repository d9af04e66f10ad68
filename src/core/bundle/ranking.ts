import { ensure } from '../bytes/tables';
import { byUrgency } from '../findings';
import { isWrong } from '../findings/finding';
import { type ClusterState, isReady } from './cluster-state';
import { type ComponentPlan, nameOfContainer } from './components';
import type { ToldFinding } from './digest';

const NODE_SERVICE = /(?:^|\/)(?:nodes?|host_service_logs)\/|kubelet|containerd|crio|journal/;

export interface BundleFinding extends ToldFinding {
  /** Undefined for one about an object that is no pod. */
  readonly component?: number;
}

/** What the cluster's own objects say of a component. */
export type Health = 'well' | 'gone' | 'unwell' | 'unknown';

/** A component that is no pod runs on a node, so it is as well as the nodes are. */
export function healthFinder({ pods, reports }: ClusterState): (plan: ComponentPlan) => Health {
  const namespaces = new Set(pods.map(({ namespace }) => namespace));
  const nodes = reports.filter(({ kind }) => kind === 'Node');
  const ofNodes = nodes.length === 0 ? 'unknown' : nodes.every(isReady) ? 'well' : 'unwell';
  return ({ pod, place, name }) => {
    if (!pod)
      return !place
        ? NODE_SERVICE.test(name)
          ? ofNodes
          : 'unknown'
        : namespaces.has(place.namespace) && name === nameOfContainer(place)
          ? 'gone'
          : 'unknown';
    return pod.phase === 'Succeeded' || pod.phase === 'Failed' ? 'gone' : isReady(pod) ? 'well' : 'unwell';
  };
}

/**
 * A log's finding, in the light of its component's health. In a cluster, something always logs errors, so those of
 * a component that is well count only as far as they hold up its work.
 */
export function inLightOf(health: Health, finding: ToldFinding): ToldFinding {
  if (!isWrong(finding) || health === 'unknown' || health === 'unwell') return finding;
  if (health === 'gone' || finding.impact === 'process')
    return { ...finding, standing: 'over', severity: 'warning', recovered: undefined };
  return finding.impact === 'blocks'
    ? finding
    : { ...finding, severity: finding.impact === 'dominates' ? 'warning' : 'info' };
}

/** Findings of one kind and cause, across components. A pod's status is surer than a log's rhythm, so it leads. */
export function groupFindings(findings: readonly BundleFinding[]): BundleFinding[][] {
  const byCause = new Map<string, BundleFinding[]>();
  for (const finding of findings)
    ensure(byCause, `${finding.kind} ${isWrong(finding)} ${finding.cause}`, () => []).push(finding);
  return [...byCause.values()]
    .map((group) => ({
      group: group.sort((a, b) => byUrgency(a, b) || b.count - a.count),
      reach: new Set(group.map(({ component, object }) => component ?? object?.key)).size,
      count: group.reduce((sum, { count }) => sum + count, 0),
    }))
    .sort(
      (a, b) =>
        byUrgency(a.group[0], b.group[0]) ||
        Number(isOfPod(b.group[0])) - Number(isOfPod(a.group[0])) ||
        b.reach - a.reach ||
        b.count - a.count,
    )
    .map(({ group }) => group);
}

function isOfPod({ isStatus, kind }: ToldFinding): boolean {
  return isStatus === true && kind !== 'warning-event';
}
