import type { Analysis } from '../analysis/analysis';
import { formatDuration } from '../present/words/units';
import type { Finding } from './finding';

/** Pulling an image and starting a pod often takes a minute. */
const MIN_SHORTFALL = 120_000;
const MAX_FOR_REPLICA_TYPE = 3;

/** Fewer replicas running than expected, for minutes. Each stretch is a finding; only the latest few are kept. */
export function findShortfalls({ objects, log }: Analysis): Finding[] {
  return objects.list.flatMap((object) =>
    [...(object.lifecycle?.replicas.values() ?? [])].flatMap(({ type, shortfalls }) =>
      shortfalls
        .filter(({ first, last }) => log.time[last] - log.time[first] >= MIN_SHORTFALL)
        .slice(-MAX_FOR_REPLICA_TYPE)
        .map(({ first, last, count, lowest, isOver }): Finding => ({
          kind: 'replica-shortfall',
          severity: 'warning',
          object,
          cause: `${object.id} ${type} ${first}`,
          records: [first, last],
          count,
          recovered: isOver ? object.state !== 'failed' : false,
          describe: () =>
            `${type} short for ${formatDuration(log.time[last] - log.time[first])}, down to ${lowest.running} of ${lowest.expected} running`,
        })),
    ),
  );
}
