import type { Analysis } from '../analysis/analysis';
import type { KubeObject } from '../analysis/kube-object';
import type { Change, Pod } from '../analysis/lifecycle';
import { ensure } from '../bytes/tables';
import type { State } from '../meaning/profiles/vocabulary';
import type { Finding } from './finding';
import { standingByPace } from './standing';

/** A pod that is created this many times is in a loop, however it ended each time. */
const OVER_AND_OVER = 3;

/** One finding for each object and reason. */
export function findFailedJobs({ states }: Analysis): Finding<{ reason: string }>[] {
  const alike = new Map<string, Change[]>();
  for (const change of states.failures) {
    const { object, reason = '' } = change;
    if (!(object.kind === 'Pod' && object.owner)) ensure(alike, `${object.id} ${reason}`, () => []).push(change);
  }
  return [...alike.values()].map((changes) => {
    const { object, record, reason = '' } = changes[changes.length - 1];
    const isWellNow = isWell(states.stateOf(object));
    return {
      kind: 'job-failed',
      severity: isWellNow ? 'warning' : 'error',
      standing: isWellNow ? 'over' : 'ongoing',
      isSymptom: reason === '',
      object,
      cause: reason.replaceAll(object.name, ''),
      records: changes.map((change) => change.record),
      count: changes.length,
      // That another of its name does well is no recovery of the one that failed.
      recovered: isWellNow && record >= states.lifecycleOf(object)!.born ? true : undefined,
      details: { reason },
    };
  });
}

function isWell(state: State): boolean {
  return state === 'running' || state === 'succeeded';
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

export function findFailedPods(analysis: Analysis): Finding<Pick<Change, 'exitCode' | 'reason'> & { pod: Pod }>[] {
  return changesByPod(analysis, ({ state }) => state === 'failed').map((changes) => {
    const { object, record, exitCode, reason, pod } = changes[changes.length - 1] as Change & { pod: Pod };
    const { state, born } = analysis.states.lifecycleOf(object)!;
    const recovered = isWell(pod.state) || (state === 'succeeded' && record >= born);
    return {
      kind: 'pod-failed',
      severity: recovered ? 'warning' : 'error',
      standing: recovered
        ? 'over'
        : analysis.states.stateOf(object) === 'failed' || changes.length > 1
          ? 'ongoing'
          : 'unsettled',
      isSymptom: false,
      object,
      cause: `${exitCode} ${reason?.replaceAll(pod.name, '') ?? ''}`,
      records: changes.map((change) => change.record),
      count: changes.length,
      recovered,
      details: { pod, exitCode, reason },
    };
  });
}

type Recreation = Finding<{ pod: Pod; afterSuccess: boolean }>;

export function findRecreatedPods(analysis: Analysis): Recreation[] {
  return changesByPod(analysis, ({ after, to }) => after !== undefined && to === 'created').flatMap(
    (changes): Recreation[] => {
      const afterSuccess = changes.some(({ after }) => after === 'succeeded');
      if (!afterSuccess && changes.length + 1 < OVER_AND_OVER) return [];
      const { object, pod } = changes[0] as Change & { pod: Pod };
      const records = changes.map(({ record }) => record);
      return [
        {
          kind: 'pod-recreated',
          severity: 'warning',
          standing: standingByPace(analysis, records),
          isSymptom: true,
          object,
          cause: String(afterSuccess),
          records,
          count: records.length,
          recovered: undefined,
          details: { pod, afterSuccess },
        },
      ];
    },
  );
}
