import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { isLate, KindEvidence } from '../meaning/statement';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** For this long after an object is replaced, a line about the old one can still be written. */
const MAX_STALENESS = 10_000;
/** A UID that comes back this often was not replaced, however quickly it does. */
const SIDE_BY_SIDE = 3;

/** How a log uses one of several UIDs under one name. */
interface Use {
  readonly first: number;
  withKind: boolean;
  withoutKind: boolean;
  /** When a newer UID first followed it. */
  displaced: number | undefined;
  returns: number;
  outlivesSuccessor: boolean;
}

/** Tells the UIDs of an object that was created again from those of different things with one name. */
export class Uids {
  /** By object: the UIDs of things whose kind the log leaves out, beside one whose kind it always gives. */
  readonly #foreign = new Map<number, Set<string>>();
  readonly #sideBySide = new Set<number>();

  constructor(log: Log, objects: Objects) {
    for (const [object, byUid] of usesOf(log, objects)) {
      const hasKindAlways = [...byUid.values()].some(({ withoutKind }) => !withoutKind);
      const foreign = new Set([...byUid].flatMap(([uid, { withKind }]) => (hasKindAlways && !withKind ? uid : [])));
      this.#foreign.set(object, foreign);
      if (foreign.size === 0 && [...byUid.values()].some(({ outlivesSuccessor }) => outlivesSuccessor))
        this.#sideBySide.add(object);
    }
  }

  isForeign(object: number, uid: string): boolean {
    return this.#foreign.get(object)?.has(uid) === true;
  }

  /** Whether each UID under an object's name takes the place of the one before. */
  areSuccessive(object: number): boolean {
    return !this.#sideBySide.has(object);
  }
}

function withSeveralUids({ used, statements }: Log, { ofStatement }: Objects): Set<number> {
  const firstUids: string[] = [];
  const several = new Set<number>();
  for (const number of used) {
    const { uid } = statements[number];
    const object = ofStatement[number];
    if (uid && object > NONE && (firstUids[object] ??= uid) !== uid) several.add(object);
  }
  return several;
}

function usesOf(log: Log, objects: Objects): Map<number, Map<string, Use>> {
  const uses = new Map<number, Map<string, Use>>();
  const several = withSeveralUids(log, objects);
  const latest = new Map<number, Use>();
  for (let record = 0; several.size > 0 && record < log.count; record++) {
    const object = objects.ofRecord[record];
    if (log.statement[record] === PIECE || !several.has(object)) continue;
    const { uid, subject, mark } = log.statementOf(record);
    if (!uid) continue;
    const use = ensure(
      ensure(uses, object, () => new Map<string, Use>()),
      uid,
      () => ({
        first: record,
        withKind: false,
        withoutKind: false,
        displaced: undefined,
        returns: 0,
        outlivesSuccessor: false,
      }),
    );
    use[subject?.evidence === KindEvidence.Unknown ? 'withoutKind' : 'withKind'] = true;
    const before = latest.get(object) ?? use;
    if (before !== use && isLate(mark)) continue;
    latest.set(object, use);
    if (before.first < use.first) before.displaced ??= log.time[record];
    if (use.displaced === undefined) continue;
    if (before !== use) use.returns++;
    use.outlivesSuccessor ||= use.returns >= SIDE_BY_SIDE || log.time[record] - use.displaced > MAX_STALENESS;
  }
  return uses;
}
