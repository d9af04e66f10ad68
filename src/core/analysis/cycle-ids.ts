import { ensure } from '../bytes/tables';
import { Role } from '../syntax/formats/keys';
import { PIECE } from '../index/record-table';
import { Mark } from '../meaning/statement';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** These outlast many reconciles. */
const LASTING_ID =
  /(?:leader|holder|lease|term|election|session|conn|connection|stream|watch|watcher|client|peer|member|instance|process|worker)[-_. ]?id$/i;
/** Records this far apart are not one piece of work, unless their words say so. */
const MAX_SILENCE = 600_000;

interface Evidence {
  /** Some record with this key words a start or an end. */
  isWorded: boolean;
  hasSilence: boolean;
  records: number;
  ids: number;
  strays: number;
  readonly objects: Set<number>;
}

/**
 * For each statement, 1 if its id names a cycle. A key such as `id` or `trace_id` has to earn that: its values
 * must be shared by several records, stay with one object, and change while the object stays. A term of
 * leadership or a session does all that too, and is told by its key, its lease or its long silences.
 */
export function findCycleIds(log: Log, objects: Objects): Uint8Array {
  const list = log.statements;
  const { tokens } = log.tables;
  const namesCycle = new Uint8Array(list.length);
  const doubtful = log.used.filter(
    (number) =>
      list[number].idRole === Role.PossibleId &&
      !LASTING_ID.test(list[number].idKey) &&
      !objects.list[objects.ofStatement[number]]?.isLease,
  );
  for (const number of log.used) if (list[number].idRole > Role.PossibleId) namesCycle[number] = 1;
  if (doubtful.length === 0) return namesCycle;

  const byKey = new Map<string, Evidence>();
  const byStatement = new Array<Evidence | undefined>(list.length).fill(undefined);
  for (const number of doubtful) {
    const evidence = ensure(byKey, list[number].idKey, () => ({
      isWorded: false,
      hasSilence: false,
      records: 0,
      ids: 0,
      strays: 0,
      objects: new Set<number>(),
    }));
    evidence.isWorded ||= list[number].mark === Mark.Start || list[number].mark === Mark.End;
    byStatement[number] = evidence;
  }
  const UNSEEN = 0;
  const ownerOfId = new Int32Array(tokens.size);
  const lastTime = new Float64Array(tokens.size).fill(NaN);
  for (let record = 0; record < log.count; record++) {
    const evidence = log.statement[record] === PIECE ? undefined : byStatement[log.statement[record]];
    const token = log.token[record];
    if (!evidence || token < 0) continue;
    const object = objects.ofRecord[record];
    const owner = object - NONE + 1;
    evidence.records++;
    evidence.hasSilence ||= log.time[record] - lastTime[token] > MAX_SILENCE;
    lastTime[token] = log.time[record];
    if (ownerOfId[token] === UNSEEN) {
      evidence.ids++;
      evidence.objects.add(object);
      ownerOfId[token] = owner;
    } else if (object !== NONE && ownerOfId[token] !== owner) evidence.strays++;
  }
  for (const number of doubtful) {
    const { records, ids, strays, objects: named, isWorded, hasSilence } = byStatement[number]!;
    if (hasSilence && !isWorded) continue;
    const isAboutObjects = named.size > 1 || !named.has(NONE);
    if (isAboutObjects && ids >= 3 && records >= 1.5 * ids && ids >= 1.5 * named.size && strays * 10 < records)
      namesCycle[number] = 1;
  }
  return namesCycle;
}
