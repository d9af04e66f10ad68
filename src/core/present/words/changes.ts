import type { KubeObject } from '../../analysis/kube-object';
import { type Change, type Pod, sharedPodName } from '../../analysis/lifecycle';
import type { Phrase } from './record-text';
import { ensure } from '../../bytes/tables';
import type { Facts } from '../../meaning/statement';
import { listed } from './units';

const COUNTS = ['running', 'expected', 'succeeded', 'failed'] as const;
const MAX_LISTED_PODS = 6;

/** A pod's name without its job's in front. With `isShared`, it stands for that pod of several jobs. */
export function podLabel(pod: Pod, job: KubeObject, isShared = false): string {
  const name = isShared ? sharedPodName(pod, job).replace('*', job.name) : pod.name;
  const rest = name.startsWith(`${job.name}-`) ? name.slice(job.name.length + 1) : '';
  return /^[a-z]+(?:-|$)/.test(rest) && !/^\w{5}$/.test(rest) ? rest : isShared ? sharedPodName(pod, job) : name;
}

export function countsLabel({ running, expected, failed, succeeded }: Facts): string {
  const extras = (succeeded ? `, ${succeeded} succeeded` : '') + (failed ? `, ${failed} failed` : '');
  return `${running}/${expected ?? '?'} running${extras}`;
}

export function describeChange(change: Change, isShared = false): string {
  const { about, from, to, pod, counts, object } = change;
  if (about === 'life') return 'created again, with a new UID';
  if (pod)
    return to === 'created'
      ? `created ${podLabel(pod, object, isShared)}${change.after ? ' again' : ''}`
      : `${podLabel(pod, object, isShared)} ${podOutcome(change)}`;
  if (!counts) return from ? `${from}→${to}` : to;
  const [before, now] = counts;
  if (!before) return `${to} ${countsLabel(now)}`;
  const moved = COUNTS.filter((count) => before[count] !== now[count]);
  return `${to} ${moved.map((count) => `${count} ${before[count] ?? 0}→${now[count] ?? 0}`).join(', ')}`;
}

function podOutcome({ exitCode, to }: Change): string {
  return exitCode === undefined ? to : `exited ${exitCode}`;
}

/** The changes of one cycle, with pods that did the same thing in one phrase, and first counts in another. */
export function describeChanges(
  changes: readonly Change[],
  subject: KubeObject | undefined,
  isShared: boolean,
): Phrase[] {
  const alike = new Map<unknown, Change[]>();
  for (const change of changes) {
    if (change.isImplied) continue;
    const isFirstCount = change.counts && !change.counts[0] && !change.counts[1].failed;
    const key = change.pod ? `${podOutcome(change)} ${change.after !== undefined}` : isFirstCount ? 'counts' : change;
    ensure(alike, key, () => []).push(change);
  }
  return [...alike.values()].map((group) => ({
    text: describeAlike(group, subject, isShared),
    flag: group[0].exitCode ? 'error' : undefined,
  }));
}

function describeAlike(group: readonly Change[], subject: KubeObject | undefined, isShared: boolean): string {
  const [first] = group;
  if (group.length === 1)
    return (first.object === subject ? '' : `${first.object.name} `) + describeChange(first, isShared);
  if (!first.pod)
    return `running ${group
      .map(({ to, counts }) => `${to} ${counts![1].running}/${counts![1].expected ?? '?'}`)
      .sort()
      .join(', ')}`;
  const pods = listed(
    group.map(({ pod, object }) => podLabel(pod!, object, isShared)),
    MAX_LISTED_PODS,
  );
  return first.to === 'created' ? `created ${pods}${first.after ? ' again' : ''}` : `${pods} ${podOutcome(first)}`;
}
