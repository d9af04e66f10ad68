import { PIECE } from '../index/record-table';
import { canStandFor, isKindWord, singularOf } from '../meaning/kinds';
import { type Mention, readMentions } from '../meaning/mentions';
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
  readonly #kinds: ReadonlySet<string>;

  constructor(log: Log) {
    this.resolver = new ObjectResolver(log);
    this.list = this.resolver.objects;
    this.#kinds = new Set([...new Set(this.list.map(({ kind }) => kind))].filter(Boolean).map(singularOf));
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

  #resolve({ subject, facts, mentions, mark }: Statement): number {
    const { resolver } = this;
    if (subject) return resolver.objectOfSubject[subject.id]?.id ?? sharedName(subject.nameId);
    if (facts?.pod) {
      const owner = resolver.ownerOf('Pod', facts.podNamespace, facts.pod)?.owner;
      if (owner) return facts.podNamespace === undefined ? this.#byNameAlone(owner.name) : owner.id;
    }
    for (const mention of readMentions(mentions)) {
      const found = this.#mentioned(mention, mark);
      if (found !== NONE) return found;
    }
    return NONE;
  }

  /** Things of several kinds share a name, so a kind beside the name has the last word. */
  #mentioned({ key, beside }: Mention, mark: Mark): number {
    const [name, namespace] = key.split('/').reverse() as [string, string?];
    const first = this.resolver.named(name, namespace);
    if (!first) return NONE;
    // "Reconciling the cluster in namespace x" is all that some say of an object that is named after its namespace.
    const kinds = beside.filter(
      (word) =>
        (isKindWord(word) || this.#kinds.has(singularOf(word))) &&
        !(mark === Mark.Start && word === 'namespace' && first.namespace === name),
    );
    const all = this.resolver.allNamed(name, namespace);
    const fitting = all.filter(({ kind }) =>
      kinds.some((word) => (kind ? canStandFor(word, kind) : singularOf(word) !== 'namespace')),
    );
    if (kinds.length > 0 && fitting.length === 0) return NONE;
    if (fitting.length === 1 && fitting[0].kind !== 'Namespace') return fitting[0].id;
    return namespace === undefined ? this.#byNameAlone(name) : (fitting.at(0) ?? first).id;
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
