import { ensure } from '../bytes/tables';
import type { Judged } from '../findings/finding';
import { type ContainerState, type Ending, isReady, latestOf, type PodState } from './cluster-state';
import { workloadOf } from './layouts';

/** A rollout leaves a pod pending or not ready for this long, and the kubelet's longest back-off is the same. */
export const PATIENCE = 300_000;
export const LOOPING_RESTARTS = 3;
/** A container's last line can be stamped a moment after its end. */
export const ENDING_SLACK = 5000;
const PULL = /^(?:ErrImage|ImagePull|InvalidImageName|ImageInspectError)/;
const STARTING = /^(?:ContainerCreating|PodInitializing|)$/;

/** What a pod's status shows to be, or to have been, wrong. */
export interface PodTrouble extends Judged {
  readonly kind:
    | 'crash-loop'
    | 'image-pull'
    | 'unschedulable'
    | 'pod-not-started'
    | 'pod-not-ready'
    | 'pod-failed'
    | 'restart'
    | 'pod-terminating';
  readonly pod: PodState;
  readonly container?: ContainerState;
  /** The status's own word for it, and what it adds. */
  readonly reason: string;
  readonly message: string;
  readonly ending?: Ending;
  readonly since: number;
}

export const BROKEN: Judged = { severity: 'error', standing: 'ongoing' };
export const UNDER_WAY: Judged = { severity: 'warning', standing: 'unsettled' };
export const PAST: Judged = { severity: 'warning', standing: 'over' };

/** `now` is the time of collection. */
export function findPodTroubles(pods: readonly PodState[], now: number): PodTrouble[] {
  const lastGood = new Map<string, number[]>();
  for (const pod of pods)
    if (pod.phase === 'Succeeded' || isReady(pod)) ensure(lastGood, familyOf(pod), () => []).push(pod.created);
  return pods.flatMap((pod) => {
    if (pod.phase === 'Succeeded') return [];
    if (pod.phase === 'Failed') return failureOf(pod, latestOf(lastGood.get(familyOf(pod)) ?? []) >= pod.created);
    if (!Number.isNaN(pod.deleted))
      return now - pod.deleted > PATIENCE
        ? { ...UNDER_WAY, kind: 'pod-terminating', pod, reason: 'Terminating', message: '', since: pod.deleted }
        : [];
    const troubles = pod.containers.flatMap((container) => troubleOf(pod, container, now) ?? []);
    const isExplained = troubles.some(({ standing }) => standing !== 'over');
    return isExplained || isReady(pod) ? troubles : [...troubles, ...waitOf(pod, now)];
  });
}

/** Pods that do the same work. One that is made afresh for each try differs from the last in a number or a suffix. */
function familyOf({ namespace, name, owner }: PodState): string {
  if (owner.startsWith('ReplicaSet/')) return `${namespace} ${owner.replace(/-[a-z\d]+$/, '')}`;
  return `${namespace} ${owner.startsWith('Job/') ? owner.replace(/-\d{8,}$/, '') : workloadOf(name).replace(/-(?:retry-)?\d+\b/g, '')}`;
}

function failureOf(pod: PodState, isSuperseded: boolean): PodTrouble {
  const container = pod.containers.find(({ ended }) => ended && ended.exitCode !== 0);
  const ending = container?.ended;
  return {
    ...(isSuperseded ? PAST : BROKEN),
    kind: 'pod-failed',
    pod,
    container,
    reason: pod.reason || 'Failed',
    message: pod.message,
    ending,
    since: ending?.time ?? pod.seen,
  };
}

function troubleOf(pod: PodState, container: ContainerState, now: number): PodTrouble | undefined {
  const { waiting, ended, endedBefore, restarts, isReady } = container;
  const ending = ended && ended.exitCode !== 0 ? ended : endedBefore;
  const base = { pod, container, reason: waiting?.reason ?? '', message: waiting?.message ?? '', since: pod.created };
  const isRecent = now - (ending?.time ?? NaN) < PATIENCE;
  // Between two back-offs a looping container is running or has just ended.
  const isBetween =
    ending && ending.exitCode !== 0 && restarts >= LOOPING_RESTARTS && !isReady && (isRecent || ending === ended);
  if (waiting?.reason === 'CrashLoopBackOff' || (isBetween && STARTING.test(base.reason)))
    return { ...BROKEN, ...base, kind: 'crash-loop', message: '', ending, since: ending?.time ?? pod.created };
  if (PULL.test(base.reason)) return { ...BROKEN, ...base, kind: 'image-pull' };
  if (!STARTING.test(base.reason)) return { ...BROKEN, ...base, kind: 'pod-not-started' };
  if (!ending || (ending.exitCode === 0 && ending.reason !== 'OOMKilled')) return undefined;
  return {
    ...(isRecent || ending === ended ? UNDER_WAY : PAST),
    ...base,
    kind: 'restart',
    reason: '',
    ending,
    since: ending.time,
  };
}

/** For a pod that is not ready, though none of its containers shows why. */
function waitOf(pod: PodState, now: number): PodTrouble[] {
  const unmet = (type: string): PodState['conditions'][0] | undefined =>
    pod.conditions.find((each) => each.type === type && each.status === 'False');
  const [unscheduled, unready] = [unmet('PodScheduled'), unmet('Ready')];
  if (unscheduled?.reason === 'SchedulingGated' || (pod.phase !== 'Pending' && !unready)) return [];
  const since = latestOf([pod.created, (unscheduled ?? unready)?.since ?? NaN]);
  const judged = now - since > PATIENCE ? BROKEN : UNDER_WAY;
  if (unscheduled)
    return [{ ...judged, kind: 'unschedulable', pod, reason: unscheduled.reason, message: unscheduled.message, since }];
  const container = pod.containers.find(({ isReady, ended }) => !isReady && !ended);
  return pod.phase === 'Pending'
    ? [
        {
          ...judged,
          kind: 'pod-not-started',
          pod,
          container,
          reason: container?.waiting?.reason || 'Pending',
          message: '',
          since,
        },
      ]
    : [{ ...judged, kind: 'pod-not-ready', pod, container, reason: 'not ready', message: '', since }];
}
