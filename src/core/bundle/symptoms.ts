import type { Analysis } from '../analysis/analysis';
import { ensure } from '../bytes/tables';
import { API_SERVER, LEASE_LOST, networkCauseOf } from '../meaning/causes';
import { errorOf } from '../meaning/failures';
import type { Quote, Symptom } from './digest';
import { MINUTE } from './incidents';

/** Kubernetes' API has many addresses, but its port or its paths give it away. */
const API_CALL = /:6443\b|https?:\/\/[^/\s"]+\/(?:api\/v1|apis\/|version\b|openapi\/)/;
const SORTS = { 'refused by': 'refused', 'no route to': 'unreachable', timeout: 'timeout' } as const;

type Kind = Pick<Symptom, 'family' | 'sort' | 'peer'>;
type Minute = { first: number; last: number; count: number };

/** A log's failures by family and minute. `timeOf` gives a record's time on the bundle's clock. */
export function symptomsOf(
  { log, troubled }: Analysis,
  timeOf: (record: number) => number,
  quote: (record: number) => Quote,
): Symptom[] {
  const kinds = new Map<string, Kind>();
  const byFamily = new Map<string, { kind: Kind; minutes: Map<number, Minute> }>();
  for (const record of troubled) {
    const { kind: problem, cause, isTolerated } = log.statementOf(record).problem!;
    if (problem !== 'error' || isTolerated || Number.isNaN(timeOf(record))) continue;
    const kind = ensure(kinds, cause, () => {
      const entry = log.entry(record);
      return kindOf(cause, `${entry.message} ${errorOf(entry) ?? ''}`);
    });
    const { minutes } = ensure(byFamily, kind.family, () => ({ kind, minutes: new Map<number, Minute>() }));
    const minute = ensure(minutes, Math.floor(timeOf(record) / MINUTE), () => ({
      first: record,
      last: record,
      count: 0,
    }));
    minute.last = record;
    minute.count++;
  }
  return [...byFamily.values()].map(({ kind, minutes }) => {
    const [{ first }] = minutes.values();
    return {
      ...kind,
      text: quote(first).text,
      minutes: [...minutes.values()].map(({ first, last, count }) => ({
        from: timeOf(first),
        to: timeOf(last),
        count,
        source: { file: log.fileOf(first).name, line: log.lineOf(first) + 1 },
      })),
    };
  });
}

function kindOf(cause: string, text: string): Kind {
  if (cause === LEASE_LOST) return { family: cause, sort: 'lease', peer: '' };
  const network = networkCauseOf(cause);
  if (!network) return { family: cause, sort: 'other', peer: '' };
  const peer = network.peer === API_SERVER || API_CALL.test(text) ? API_SERVER : network.peer;
  if (peer !== API_SERVER && peer.includes(' ')) return { family: cause, sort: 'other', peer: '' };
  return { family: `${network.failure} ${peer}`, sort: SORTS[network.failure], peer };
}
