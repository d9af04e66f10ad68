import { ensure } from '../bytes/tables';
import { byUrgency } from '../findings';
import { isFailing, isWrong } from '../findings/finding';
import { type ClusterState, isReady } from './cluster-state';
import type { ComponentPlan } from './components';
import type { ToldFinding } from './digest';
import { runOf } from './layouts';
import { ENDING_SLACK } from './pod-troubles';

const NODE_SERVICE = /(?:^|\/)(?:nodes?|host_service_logs)\/|kubelet|containerd|crio|journal/;
/** The smallest cluster runs about this many containers. Fewer were picked by someone, for a reason. */
const WHOLE_CLUSTER = 8;

export interface BundleFinding extends ToldFinding {
  /** Undefined for one about an object that is no pod. */
  readonly component?: number;
}

/** What the cluster's own objects say of a component. Of an `unseen` one they say nothing, in a bundle of a whole cluster. */
type Health = 'well' | 'gone' | 'unwell' | 'unseen' | 'unknown';

/**
 * Judges a log's finding in the light of its component's health. In a cluster, something always logs errors, so those
 * of a component that is well count only as far as they hold up its work.
 */
export function judgeByHealth(
  state: ClusterState,
  plans: readonly ComponentPlan[],
): (plan: ComponentPlan, finding: ToldFinding) => ToldFinding {
  const namespaces = new Set(state.pods.map(({ namespace }) => namespace));
  const healthOf = healthFinder(state, plans, namespaces);
  // Of a namespace whose pods were not collected, only the scheduler can tell that one fits no node.
  const isOnlyWord = ({ object, point }: ToldFinding): boolean =>
    object !== undefined && / nodes are available: /.test(point) && !namespaces.has(object.key.split('/').at(-2) ?? '');
  return (plan, finding) => {
    if (!isWrong(finding)) return finding;
    const [health, { impact }] = [healthOf(plan), finding];
    if (health === 'unknown' || health === 'unwell' || (health !== 'gone' && isOnlyWord(finding))) return finding;
    // A crash that the log goes on from is told by the restart that followed it.
    if (health === 'unseen' && (impact !== 'process' || isFailing(finding)))
      return impact === 'none' ? { ...finding, severity: isFailing(finding) ? 'warning' : 'info' } : finding;
    if (health === 'well' && (impact === 'blocks' || (impact === 'process' && isAfterStatus(plan, finding))))
      return finding;
    if (health === 'gone' || impact === 'process')
      return { ...finding, standing: 'over', severity: 'warning', recovered: undefined };
    return { ...finding, severity: impact === 'dominates' ? 'warning' : 'info' };
  };
}

/** A component that is no pod runs on a node, so it is as well as the nodes are. */
function healthFinder(
  { reports }: ClusterState,
  plans: readonly ComponentPlan[],
  namespaces: ReadonlySet<string>,
): (plan: ComponentPlan) => Health {
  const nodes = reports.filter(({ kind }) => kind === 'Node');
  const untold = plans.filter(({ place }) => place).length >= WHOLE_CLUSTER ? 'unseen' : 'unknown';
  const ofNodes = nodes.length === 0 ? untold : nodes.every(isReady) ? 'well' : 'unwell';
  return ({ pod, place, name, parts }) => {
    if (pod) return pod.phase === 'Succeeded' || pod.phase === 'Failed' ? 'gone' : isReady(pod) ? 'well' : 'unwell';
    if (!place) return NODE_SERVICE.test(name) ? ofNodes : 'unknown';
    // Only a node keeps the logs of a pod that is gone. One that the API served was there, listed or not.
    return namespaces.has(place.namespace) && parts.some(({ file }) => runOf(file) >= 0) ? 'gone' : untold;
  };
}

/** Logs are fetched after pods, so one can end in a crash that its pod's status does not know yet. */
function isAfterStatus({ pod, place }: ComponentPlan, finding: ToldFinding): boolean {
  const container = pod?.containers.find(({ name }) => name === place?.container);
  if (!container?.isRunning || !isFailing(finding)) return false;
  return container.restarts === 0 || finding.to > (container.endedBefore?.time ?? NaN) + ENDING_SLACK;
}

/** Findings of one kind and cause, across components. A pod's status is surer than a log's rhythm, so it leads. */
export function groupFindings(findings: readonly BundleFinding[]): BundleFinding[][] {
  const byCause = new Map<string, BundleFinding[]>();
  const keyOf = ({ kind, cause }: BundleFinding): string => `${kind} ${cause}`;
  const wrong = new Set(findings.filter(isWrong).map(keyOf));
  // What is wrong in one component is told with the others where it goes on, however little it weighs there.
  const isOpen = (finding: BundleFinding): boolean =>
    isWrong(finding) || (finding.standing === 'ongoing' && wrong.has(keyOf(finding)));
  for (const finding of findings) ensure(byCause, `${isOpen(finding)} ${keyOf(finding)}`, () => []).push(finding);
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
