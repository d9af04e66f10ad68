import type { Analysis } from '../analysis/analysis';
import type { Facts } from '../meaning/statement';
import type { Finding } from './finding';

/** Pulling an image and starting a pod often takes a minute. */
const MIN_SHORTFALL = 120_000;
const MAX_FOR_REPLICA_TYPE = 3;

type Shortfall = Finding<{ replicaType: string; lasted: number; lowest: Facts }>;

/** Fewer replicas running than expected, for minutes. Each stretch is a finding; only the latest few are kept. */
export function findShortfalls({ objects, log, states }: Analysis): Shortfall[] {
  return objects.list.flatMap((object) =>
    [...(states.lifecycleOf(object)?.replicas.values() ?? [])].flatMap(({ type, shortfalls }) =>
      shortfalls
        .filter(({ first, last }) => log.time[last] - log.time[first] >= MIN_SHORTFALL)
        .slice(-MAX_FOR_REPLICA_TYPE)
        .map(({ first, last, count, lowest, end }): Shortfall => ({
          kind: 'replica-shortfall',
          severity: 'warning',
          standing: end === undefined ? 'ongoing' : 'over',
          isSymptom: true,
          object,
          cause: `${object.id} ${type} ${first}`,
          records: [first, last],
          count,
          recovered: end === 'deleted' ? undefined : end === 'filled' || end === 'succeeded',
          details: { replicaType: type, lasted: log.time[last] - log.time[first], lowest },
        })),
    ),
  );
}
