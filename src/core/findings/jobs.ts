import type { Analysis } from '../analysis/analysis';
import type { Change, KubeObject, Pod } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import { podLabel } from '../present/words/changes';
import { counted } from '../present/words/units';
import type { Finding } from './finding';

/** A pod that is created this many times is in a loop, however it ended each time. */
const OVER_AND_OVER = 3;
const SIGNALS: Readonly<Record<number, string>> = { 134: 'SIGABRT', 137: 'SIGKILL', 139: 'SIGSEGV', 143: 'SIGTERM' };

export function findFailedJobs({ states, log }: Analysis): Finding[] {
  const byObject = new Map<KubeObject, number[]>();
  for (const { about, state, object, record } of states.changes) {
    if (about === 'object' && state === 'failed' && !(object.kind === 'Pod' && object.owner))
      ensure(byObject, object, () => []).push(record);
  }
  return [...byObject].map(([object, records]) => {
    const reason = log.statementOf(records[records.length - 1]).facts?.reason ?? object.lifecycle?.reason ?? '';
    const recovered = object.state === 'running' || object.state === 'succeeded' ? true : undefined;
    return {
      kind: 'job-failed',
      severity: recovered ? 'warning' : 'error',
      object,
      cause: reason.replaceAll(object.name, ''),
      records,
      count: records.length,
      recovered,
      describe: (describer) => (reason ? `failed: ${describer.quote(reason)}` : 'failed'),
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

export function findFailedPods(analysis: Analysis): Finding[] {
  return changesByPod(analysis, ({ state }) => state === 'failed').map((changes) => {
    const { object, exitCode, pod } = changes[changes.length - 1] as Change & { pod: Pod };
    const recovered = pod.state === 'running' || pod.state === 'succeeded' || object.state === 'succeeded';
    const signal = exitCode !== undefined && SIGNALS[exitCode] ? ` (${SIGNALS[exitCode]})` : '';
    const outcome = exitCode === undefined ? 'failed' : `exited with code ${exitCode}${signal}`;
    return {
      kind: 'pod-failed',
      severity: recovered ? 'warning' : 'error',
      object,
      cause: outcome,
      records: changes.map(({ record }) => record),
      count: changes.length,
      recovered,
      describe: () =>
        `${podLabel(pod, object)} ${outcome}${changes.length > 1 ? `; it failed ${counted(changes.length, 'time')}` : ''}`,
    };
  });
}

export function findRecreatedPods(analysis: Analysis): Finding[] {
  return changesByPod(analysis, ({ after }) => after !== undefined).flatMap((changes): Finding[] => {
    const afterSuccess = changes.some(({ after }) => after === 'succeeded');
    if (!afterSuccess && changes.length + 1 < OVER_AND_OVER) return [];
    const { object, pod } = changes[0] as Change & { pod: Pod };
    const cause = afterSuccess ? 'was created again after it had succeeded' : 'was created over and over';
    const describe = (): string =>
      `${podLabel(pod, object)} ${cause}${changes.length > 1 ? `; ${counted(changes.length, 'time')} after the first` : ''}`;
    const records = changes.map(({ record }) => record);
    return [
      {
        kind: 'pod-recreated',
        severity: 'warning',
        object,
        cause,
        records,
        count: records.length,
        recovered: undefined,
        describe,
      },
    ];
  });
}
