import { causeOf } from '../meaning/causes';
import { saysFailure } from '../meaning/failures';
import type { Quote, ToldFinding } from './digest';
import { type Container, runOf } from './layouts';
import { BROKEN, LOOPING_RESTARTS, PAST, PATIENCE, type PodTrouble, UNDER_WAY } from './pod-troubles';

/** The kubelet's longest back-off, and a short run. */
const LOOP = PATIENCE + 60_000;
const KINDS = [
  ['crash-loop', /CrashLoopBackOff|restarting failed container/],
  ['image-pull', /ImagePullBackOff|ErrImagePull|Back-off pulling image/],
] as const;

/** What a node's files show of a container whose pod's status is not in the bundle. */
export interface NodeTrouble extends Pick<PodTrouble, 'kind' | 'severity' | 'standing'> {
  readonly said: Quote;
  readonly restarts: number;
}

/** The pod that a kubelet's finding says it cannot keep running. */
export function complaintIn({ object, cause, point }: ToldFinding): (Container & Pick<PodTrouble, 'kind'>) | undefined {
  const [kind] = KINDS.find(([, pattern]) => pattern.test(`${cause} ${point}`)) ?? [];
  const [namespace, pod] = object?.key.split('/').slice(-2) ?? [];
  return kind && pod ? { kind, namespace, pod, container: /container=([\w.-]+) /.exec(point)?.[1] ?? '' } : undefined;
}

/** A node numbers a container's logs by its restarts, and keeps the last two. `isBackingOff` is the kubelet's word. */
export function troubleInRuns(
  lastWords: readonly Quote[],
  isBackingOff: boolean,
  now: number,
): NodeTrouble | undefined {
  const runs = lastWords.filter(({ file }) => runOf(file) >= 0).sort((a, b) => a.time - b.time);
  const last = runs.at(-1);
  if (!last) return undefined;
  const restarts = runOf(last.file);
  const before = runs.findLast(({ file }) => runOf(file) === restarts - 1);
  const endsAlike =
    before &&
    restarts >= LOOPING_RESTARTS &&
    saysFailure(last.text) &&
    causeOf(before.text, '') === causeOf(last.text, '') &&
    last.time - before.time <= LOOP;
  if (isBackingOff || endsAlike)
    return { ...(isBackingOff || now - last.time <= LOOP ? BROKEN : PAST), kind: 'crash-loop', said: last, restarts };
  return before && { ...(now - before.time < PATIENCE ? UNDER_WAY : PAST), kind: 'restart', said: before, restarts };
}
