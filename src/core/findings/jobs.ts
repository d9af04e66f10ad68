import type { Analysis } from '../analysis/analysis';
import type { KubeObject } from '../analysis/kube-object';
import type { Change, Pod } from '../analysis/lifecycle';
import { ensure } from '../bytes/tables';
import type { Finding } from './finding';

/** A pod that is created this many times is in a loop, however it ended each time. */
const OVER_AND_OVER = 3;

export function findFailedJobs({ states, log }: Analysis): Finding<{ reason: string }>[] {
  const byObject = new Map<KubeObject, number[]>();
  for (const { about, state, object, record } of states.changes) {
    if (about === 'object' && state === 'failed' && !(object.kind === 'Pod' && object.owner))
      ensure(byObject, object, () => []).push(record);
  }
  return [...byObject].map(([object, records]) => {
    const reason =
      log.statementOf(records[records.length - 1]).facts?.reason ?? states.lifecycleOf(object)?.reason ?? '';
    const recovered = ['running', 'succeeded'].includes(states.stateOf(object)) ? true : undefined;
    return {
      kind: 'job-failed',
      severity: recovered ? 'warning' : 'error',
      object,
      cause: reason.replaceAll(object.name, ''),
      records,
      count: records.length,
      recovered,
      details: { reason },
    };
  });
}

/** Each pod's changes that pass a test, over all lives of its job. */
function changesByPod({ states }: Analysis, test: (change: Change) => boolean): Change[][] {
  const byObject = new Map<KubeObject, Map<string, Change[]>>();
  for (const change of states.changes) {
    if (!change.pod || !test(change)) continue;
    ensure(
      ensure(byObject, change.object, () => new Map<string, Change[]>()),
      change.pod.name,
      () => [],
    ).push(change);
  }
  return [...byObject.values()].flatMap((byPod) => [...byPod.values()]);
}

export function findFailedPods(analysis: Analysis): Finding<{ pod: Pod; exitCode: number | undefined }>[] {
  return changesByPod(analysis, ({ state }) => state === 'failed').map((changes) => {
    const { object, exitCode, pod } = changes[changes.length - 1] as Change & { pod: Pod };
    const recovered =
      pod.state === 'running' || pod.state === 'succeeded' || analysis.states.stateOf(object) === 'succeeded';
    return {
      kind: 'pod-failed',
      severity: recovered ? 'warning' : 'error',
      object,
      cause: String(exitCode),
      records: changes.map(({ record }) => record),
      count: changes.length,
      recovered,
      details: { pod, exitCode },
    };
  });
}

type Recreation = Finding<{ pod: Pod; afterSuccess: boolean }>;

export function findRecreatedPods(analysis: Analysis): Recreation[] {
  return changesByPod(analysis, ({ after }) => after !== undefined).flatMap((changes): Recreation[] => {
    const afterSuccess = changes.some(({ after }) => after === 'succeeded');
    if (!afterSuccess && changes.length + 1 < OVER_AND_OVER) return [];
    const { object, pod } = changes[0] as Change & { pod: Pod };
    const records = changes.map(({ record }) => record);
    return [
      {
        kind: 'pod-recreated',
        severity: 'warning',
        object,
        cause: String(afterSuccess),
        records,
        count: records.length,
        recovered: undefined,
        details: { pod, afterSuccess },
      },
    ];
  });
}
