import { ensure } from '../bytes/tables';
import { Role } from '../syntax/formats/keys';
import { PIECE } from '../index/record-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

interface Evidence {
  records: number;
  ids: number;
  strays: number;
  readonly objects: Set<number>;
}

/**
 * For each statement, 1 if its id names a cycle. A key such as `id` or `trace_id` has to earn that: its values
 * must be shared by several records, stay with one object, and change while the object stays.
 */
export function findCycleIds(log: Log, objects: Objects): Uint8Array {
  const list = log.statements;
  const { tokens } = log.tables;
  const namesCycle = new Uint8Array(list.length);
  const doubtful = log.used.filter((number) => list[number].idRole === Role.PossibleId);
  for (const number of log.used) if (list[number].idRole > Role.PossibleId) namesCycle[number] = 1;
  if (doubtful.length === 0) return namesCycle;

  const byKey = new Map<string, Evidence>();
  const byStatement = new Array<Evidence | undefined>(list.length).fill(undefined);
  for (const number of doubtful) {
    byStatement[number] = ensure(byKey, list[number].idKey, () => ({
      records: 0,
      ids: 0,
      strays: 0,
      objects: new Set(),
    }));
  }
  const UNSEEN = 0;
  const ownerOfId = new Int32Array(tokens.size);
  for (let record = 0; record < log.count; record++) {
    const evidence = log.statement[record] === PIECE ? undefined : byStatement[log.statement[record]];
    const token = log.token[record];
    if (!evidence || token < 0) continue;
    const object = objects.ofRecord[record];
    const owner = object - NONE + 1;
    evidence.records++;
    if (ownerOfId[token] === UNSEEN) {
      evidence.ids++;
      evidence.objects.add(object);
      ownerOfId[token] = owner;
    } else if (object !== NONE && ownerOfId[token] !== owner) evidence.strays++;
  }
  for (const number of doubtful) {
    const { records, ids, strays, objects: named } = byStatement[number]!;
    const isAboutObjects = named.size > 1 || !named.has(NONE);
    if (isAboutObjects && ids >= 3 && records >= 1.5 * ids && ids >= 1.5 * named.size && strays * 10 < records)
      namesCycle[number] = 1;
  }
  return namesCycle;
}
