import { readMentions } from '../meaning/mentions';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

const NO_PARENTS: readonly KubeObject[] = [];
/** A bound on the search, for names of very many parts. */
const MAX_PARTS = 12;

/** Operators name what they make after its owner, so `web-2` and `redis-web` tell of `web`, whatever the operator. */
export class Parents {
  readonly #log: Log;
  readonly #objects: Objects;
  readonly #hasCycles: (object: KubeObject) => boolean;
  readonly #ofStatement: (readonly KubeObject[] | undefined)[];

  constructor(log: Log, objects: Objects, hasCycles: (object: KubeObject) => boolean) {
    this.#log = log;
    this.#objects = objects;
    this.#hasCycles = hasCycles;
    this.#ofStatement = new Array<undefined>(log.statements.length).fill(undefined);
  }

  /** The objects with cycles whose names are part of a name in this record, the longest first. */
  of(record: number): readonly KubeObject[] {
    return (this.#ofStatement[this.#log.statement[record]] ??= this.#find(record));
  }

  #find(record: number): readonly KubeObject[] {
    const object = this.#objects.ofRecord[record];
    const { mentions } = this.#log.statementOf(record);
    if (object === NONE && !mentions) return NO_PARENTS;
    const keys = object === NONE ? readMentions(mentions).map(({ key }) => key) : [this.#objects.list[object].key];
    return keys.flatMap((key) => this.#within(key)).sort((a, b) => b.name.length - a.name.length);
  }

  #within(key: string): KubeObject[] {
    const [name, namespace] = key.split('/').reverse() as [string, string?];
    const parts = name.split('-', MAX_PARTS);
    const parents: KubeObject[] = [];
    // The owner's name comes first, or after one word such as the child's kind.
    for (const start of [0, 1]) {
      for (let end = start + 1; end <= parts.length; end++) {
        parents.push(
          ...this.#objects.resolver.allNamed(parts.slice(start, end).join('-'), namespace).filter(this.#hasCycles),
        );
      }
    }
    return parents;
  }
}
