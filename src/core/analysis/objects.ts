import { PIECE } from '../index/record-table';
import { Mark, type Statement } from '../meaning/statement';
import { ObjectResolver } from './object-resolver';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';

/** How far ahead a start with only a name looks for a record that gives the namespace too. */
const LOOK_AHEAD = 8;

/** A log's objects, and the one that each record itself names. */
export class Objects {
  readonly resolver: ObjectResolver;
  /** By id. */
  readonly list: readonly KubeObject[];
  readonly ofRecord: Int32Array;
  /** An object's id or NONE. Below NONE it stands for a name that several objects have. */
  readonly ofStatement: Int32Array;

  constructor(log: Log) {
    this.resolver = new ObjectResolver(log);
    this.list = this.resolver.objects;
    this.ofStatement = new Int32Array(log.statements.length);
    for (const number of log.used) this.ofStatement[number] = this.#resolve(log.statements[number]);
    this.ofRecord = new Int32Array(log.count);
    this.#assignRecords(log);
    for (const object of this.list) {
      const ownership = this.resolver.ownerOf(object.kind, object.namespace, object.name);
      // Users' profiles could otherwise make two objects own each other.
      if (!ownership || isOwnedBy(ownership.owner, object)) continue;
      object.owner = ownership.owner;
      object.replicaType = ownership.replicaType;
    }
  }

  #resolve({ subject, facts, mentions }: Statement): number {
    const { resolver } = this;
    if (subject) return resolver.objectOfSubject[subject.id]?.id ?? sharedName(subject.nameId);
    if (facts?.pod) {
      const owner = resolver.ownerOf('Pod', facts.podNamespace, facts.pod)?.owner;
      if (owner) return facts.podNamespace === undefined ? this.#byNameAlone(owner.name) : owner.id;
    }
    for (const mention of mentions ? mentions.split(' ') : []) {
      const slash = mention.indexOf('/');
      const found =
        slash < 0
          ? this.#byNameAlone(mention)
          : (resolver.named(mention.slice(slash + 1), mention.slice(0, slash))?.id ?? NONE);
      if (found !== NONE) return found;
    }
    return NONE;
  }

  #byNameAlone(name: string): number {
    const object = this.resolver.named(name, undefined);
    // A namespace in a sentence says where, not what.
    if (!object || object.kind === 'Namespace') return NONE;
    return object.namesake ? sharedName(object.nameId) : object.id;
  }

  /** A shared name means the object of that name that the log was last about. */
  #assignRecords(log: Log): void {
    const { list, ofStatement, ofRecord } = this;
    const { statement, count } = log;
    const nameOf = Int32Array.from(list, ({ nameId }) => nameId);
    const latest = new Int32Array(log.tables.names.list.length).fill(NONE);
    const first = new Int32Array(list.length).fill(NONE);
    const last = new Int32Array(list.length);
    const nextNamed = (record: number, nameId: number): number => {
      for (let later = record + 1; later < Math.min(count, record + LOOK_AHEAD); later++) {
        const object = statement[later] === PIECE ? NONE : ofStatement[statement[later]];
        if (object >= 0 && nameOf[object] === nameId) return object;
      }
      return latest[nameId];
    };
    for (let record = 0; record < count; record++) {
      let object = statement[record] === PIECE ? NONE : ofStatement[statement[record]];
      if (object < NONE) {
        const nameId = sharedName(object);
        const looksAhead = latest[nameId] === NONE || log.statementOf(record).mark === Mark.Start;
        object = looksAhead ? nextNamed(record, nameId) : latest[nameId];
        // A record that leaves only the group open stays in its namespace.
        const { subject } = log.statementOf(record);
        if (subject?.namespace !== undefined && list[object]?.namespace !== subject.namespace) object = NONE;
      }
      ofRecord[record] = object;
      if (object === NONE) continue;
      latest[nameOf[object]] = object;
      if (first[object] === NONE) first[object] = record;
      last[object] = record;
    }
    for (const object of list) {
      object.first = first[object.id];
      object.last = last[object.id];
    }
  }
}

/** Turns a name's number into a code below NONE, and back. */
function sharedName(number: number): number {
  return NONE - 1 - number;
}

export function isOwnedBy(object: KubeObject | undefined, ancestor: KubeObject): boolean {
  while (object && object !== ancestor) object = object.owner;
  return object !== undefined;
}
