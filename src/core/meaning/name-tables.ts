import { Names, PairTable } from '../bytes/tables';
import { MAX_OBJECTS, refuseOver } from '../limits';
import { believedGroup } from './kinds';
import type { Subject } from './statement';

/** Numbers for the names in a session's logs. Entries are only ever added. */
export class NameTables {
  /** The names of objects and namespaces. */
  readonly names = new Names();
  readonly places = new PairTable();
  readonly subjects: Subject[] = [];
  readonly pods = new Names();
  /** As first written, by number. One controller is often spelled in several ways. */
  readonly controllers: string[] = [''];
  /** Cycle ids. */
  readonly tokens = new PairTable();
  /** Any other text that statements keep. */
  readonly words = new Names();
  readonly #subjectNumbers = new PairTable();
  readonly #typeNumbers = new PairTable();
  readonly #roleNumbers = new PairTable();
  readonly #controllerNumbers = new Map<string, number>([['', 0]]);
  readonly #controllerStems = new Names();

  /** The number of a namespace and a name together, or -1. */
  findPlace(namespace: string, nameId: number): number {
    return this.places.find(this.names.find(namespace), nameId);
  }

  /** The number of a controller, in any of its spellings, or -1. */
  findController(name: string): number {
    return this.#controllerStems.find(stemOf(name)) || -1;
  }

  /** Whether both controllers are named, and differ. A helper logs under its controller's name with more added. */
  areStrangers(one: number, other: number): boolean {
    const stems = this.#controllerStems.list;
    return one !== other && !stems[one].startsWith(stems[other]) && !stems[other].startsWith(stems[one]);
  }

  subjectOf(
    {
      kind,
      group: written,
      evidence,
      namespace,
      name,
    }: Pick<Subject, 'kind' | 'group' | 'evidence' | 'namespace' | 'name'>,
    controller: number,
  ): Subject {
    const nameId = this.names.add(name);
    const namespaceId = namespace === undefined ? -1 : this.names.add(namespace);
    const place = this.places.add(namespaceId, nameId);
    refuseOver(MAX_OBJECTS, this.places.size, 'objects');
    const kindId = this.words.add(kind);
    const group = believedGroup(kind, written);
    const groupId = group === undefined ? -1 : this.words.add(group);
    const type = this.#typeNumbers.add(kindId, groupId);
    const id = this.#subjectNumbers.add(place, this.#roleNumbers.add(type * 4 + evidence, controller));
    return (this.subjects[id] ??= {
      id,
      kind: this.words.list[kindId],
      group: group && this.words.list[groupId],
      evidence,
      namespace: namespace === undefined ? undefined : this.names.list[namespaceId],
      name: this.names.list[nameId],
      nameId,
      place,
      controller,
    });
  }

  controllerNumber(name: string): number {
    let number = this.#controllerNumbers.get(name);
    if (number === undefined) {
      number = this.#controllerStems.add(stemOf(name));
      this.controllers[number] ??= this.words.keep(name);
      this.#controllerNumbers.set(this.words.keep(name), number);
    }
    return number;
  }
}

function stemOf(controller: string): string {
  return controller.toLowerCase().replace(/controller-runtime|controllers?|reconciler|operator|manager|[^a-z\d]/g, '');
}
