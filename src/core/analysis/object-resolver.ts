import { ensure } from '../bytes/tables';
import type { ChildRule } from '../meaning/profiles/rulebook';
import { builtInKind, isNamedAfter } from '../meaning/kinds';
import { KindEvidence, Mark, type Subject } from '../meaning/statement';
import { KubeObject } from './kube-object';
import type { Log } from './log';

export interface Ownership {
  readonly owner: KubeObject;
  readonly replicaType: string | undefined;
}

type KindClaim = Pick<Subject, 'kind' | 'group' | 'evidence'>;

/** How many objects of one name are looked through for one of the right kind. */
const MAX_NAMESAKES = 16;

/** Works out which of the ways that a log writes its objects are the same object, and finds objects by name. */
export class ObjectResolver {
  readonly objects: KubeObject[] = [];
  /** By subject. Undefined where the log has the name in several namespaces or groups and the record gives none. */
  readonly objectOfSubject: (KubeObject | undefined)[];
  readonly #log: Log;
  readonly #byPlace: (KubeObject | undefined)[];
  readonly #byName: (KubeObject | undefined)[];
  /** The proper spelling of each kind that the log is sure of, by its lower case. */
  readonly #knownKinds = new Map<string, KindClaim>();
  readonly #controllerKinds = new Map<number, KindClaim>();
  /** By controller and kind. */
  readonly #namedAfter: (Map<string, boolean> | undefined)[] = [];

  constructor(log: Log) {
    const { tables } = (this.#log = log);
    this.objectOfSubject = new Array<undefined>(tables.subjects.length).fill(undefined);
    this.#byPlace = new Array<undefined>(tables.places.size).fill(undefined);
    this.#byName = new Array<undefined>(tables.names.list.length).fill(undefined);

    // The surest subjects go first, so that vaguer ones can join them.
    const rounds: Subject[][] = Array.from({ length: 2 * (KindEvidence.Stated + 2) }, () => []);
    const subjects = this.#learnKinds(log);
    for (const subject of subjects) {
      const { group, evidence } = this.#claimOf(subject);
      const doubt = group === undefined ? 1 + KindEvidence.Stated - evidence : 0;
      rounds[doubt + (subject.namespace === undefined ? rounds.length / 2 : 0)].push(subject);
    }
    for (const round of rounds) for (const subject of round) this.objectOfSubject[subject.id] = this.#resolve(subject);
  }

  /** The first object with this name; `namesake` leads to the rest. */
  named(name: string, namespace: string | undefined): KubeObject | undefined {
    const nameId = this.#log.tables.names.find(name);
    if (nameId <= 0) return undefined;
    return namespace === undefined
      ? this.#byName[nameId]
      : this.#byPlace[this.#log.tables.findPlace(namespace, nameId)];
  }

  /** The objects with this name, up to a bound. */
  allNamed(name: string, namespace: string | undefined): KubeObject[] {
    const all: KubeObject[] = [];
    let object = this.named(name, namespace);
    for (; object && all.length < MAX_NAMESAKES; object = namespace === undefined ? object.namesake : object.twin)
      all.push(object);
    return all;
  }

  /** The owner that a child's name was made from, going by the profiles. A job is preferred to a go-between. */
  ownerOf(kind: string, namespace: string | undefined, name: string): Ownership | undefined {
    const { children, jobKinds } = this.#log.rulebook;
    const rules = children.get(kind);
    if (!rules) return undefined;
    let found: Ownership | undefined;
    for (const start of rules.some(({ kindPrefix }) => kindPrefix) ? [name.indexOf('-') + 1, 0] : [0]) {
      for (let end = name.length; end > start; end = name.lastIndexOf('-', end - 1)) {
        for (const owner of this.allNamed(name.slice(start, end), namespace)) {
          const ownership = owner.kind === kind ? undefined : fit(rules, owner, name.slice(0, start), name.slice(end));
          if (ownership && jobKinds.has(owner.kind)) return ownership;
          found ??= ownership;
        }
      }
    }
    return found;
  }

  /** Notes the kinds that the log is sure of and the kind that each controller reconciles. Returns the subjects in use. */
  #learnKinds({ used, statements, tables }: Log): Subject[] {
    const subjects: Subject[] = [];
    const isListed = new Uint8Array(tables.subjects.length);
    for (const number of used) {
      const { subject } = statements[number];
      if (!subject) continue;
      if (isListed[subject.id] === 0) subjects.push(subject);
      isListed[subject.id] = 1;
      if (!subject.kind) continue;
      const lowerCase = subject.kind.toLowerCase();
      if (subject.evidence > (this.#knownKinds.get(lowerCase)?.evidence ?? KindEvidence.Worded))
        this.#knownKinds.set(lowerCase, subject);
    }
    for (const number of used) {
      const { subject, mark, idKey } = statements[number];
      if (!subject?.kind || subject.controller === 0 || !(idKey || mark === Mark.Start || mark === Mark.End)) continue;
      const known = this.#controllerKinds.get(subject.controller);
      if (!known || this.#weightOf(subject, subject.controller) > this.#weightOf(known, subject.controller))
        this.#controllerKinds.set(subject.controller, subject);
      else if (subject.evidence === KindEvidence.Stated && known.kind !== subject.kind) {
        this.#controllerKinds.set(subject.controller, { kind: '', group: undefined, evidence: KindEvidence.Stated });
      } else if (subject.evidence === KindEvidence.Stated && known.group !== subject.group)
        this.#controllerKinds.set(subject.controller, { ...known, group: undefined });
    }
    return subjects;
  }

  /** A key in a cycle may hold a child of the same name, so the kind that the controller is named after counts for more. */
  #weightOf({ kind, evidence }: KindClaim, controller: number): number {
    if (evidence === KindEvidence.Stated) return Infinity;
    return evidence + (this.#isControllersKind(kind, controller) ? KindEvidence.Keyed : 0);
  }

  /** A word after "Reconcile" may be only the controller's name, so the kind must be known from elsewhere. */
  #isControllersKind(kind: string, controller: number): boolean {
    if (controller === 0 || !this.#knownKinds.has(kind.toLowerCase())) return false;
    const answers = (this.#namedAfter[controller] ??= new Map<string, boolean>());
    return ensure(answers, kind, () => isNamedAfter(this.#log.tables.controllers[controller], kind));
  }

  /** The best that can be said of a subject's kind from its own record, its controller and the rest of the log. */
  #claimOf(subject: Subject): KindClaim {
    const ofController = this.#controllerKinds.get(subject.controller);
    const claim =
      subject.evidence <= KindEvidence.Worded && ofController?.kind && ofController.evidence > subject.evidence
        ? ofController
        : subject;
    if (claim.evidence === KindEvidence.Stated || claim.evidence === KindEvidence.Unknown) return claim;
    const known = this.#knownKinds.get(claim.kind.toLowerCase());
    return known ? { kind: known.kind, group: undefined, evidence: KindEvidence.Keyed } : claim;
  }

  #resolve(subject: Subject): KubeObject | undefined {
    const { kind, group, evidence } = this.#claimOf(subject);
    const hasNamespace = subject.namespace !== undefined;
    const candidates: KubeObject[] = [];
    let candidate = hasNamespace ? this.#byPlace[subject.place] : this.#byName[subject.nameId];
    for (
      ;
      candidate && candidates.length < MAX_NAMESAKES;
      candidate = hasNamespace ? candidate.twin : candidate.namesake
    ) {
      if (group === undefined || (candidate.group ?? group) === group) candidates.push(candidate);
    }
    let fitting = candidates.filter((object) => object.kind === kind);
    // A controller's own kind may be short for another, but never long for it.
    const isOwnKind =
      fitting.length === 0 && evidence !== KindEvidence.Stated && this.#isControllersKind(kind, subject.controller);
    if (fitting.length === 0)
      fitting = candidates.filter(
        (object) =>
          this.#canBe(kind, evidence, object) && !(isOwnKind && object.kind && object.kind.length < kind.length),
      );
    if (fitting.length === 0 && subject.namespace && evidence === KindEvidence.Keyed) {
      // Beside the name of a cluster-scoped object, `namespace` is about something else.
      const scoped = this.named(subject.name, '');
      if (scoped?.kind && (scoped.kind === kind || this.#canBe(kind, evidence, scoped))) return scoped;
    }
    if (fitting.length === 0) return this.#create(kind, group, subject);
    if (fitting.some(({ namespace }) => namespace !== fitting[0].namespace)) return undefined;
    if (fitting.length === 1) {
      if (!fitting[0].kind || evidence === KindEvidence.Stated) fitting[0].kind = kind;
      fitting[0].group ??= group;
      return fitting[0];
    }
    if (fitting.every((object) => object.kind === fitting[0].kind)) return undefined;
    const controller = this.#log.tables.controllers[subject.controller].toLowerCase();
    return (
      fitting.findLast((object) => object.kind && controller.includes(object.kind.toLowerCase())) ?? fitting.at(-1)
    );
  }

  /** Whether a kind that is less than stated may stand for an object's: `job` for TFJob, or an abbreviation. */
  #canBe(kind: string, evidence: KindEvidence, object: KubeObject): boolean {
    if (evidence === KindEvidence.Unknown || !object.kind) return true;
    const isStated = (name: string): boolean =>
      this.#knownKinds.get(name.toLowerCase())?.evidence === KindEvidence.Stated;
    if (evidence === KindEvidence.Stated) return kind.endsWith(object.kind) && !isStated(object.kind);
    if (object.kind.toLowerCase().endsWith(kind.toLowerCase())) return true;
    if (builtInKind(kind) || isStated(kind)) return false;
    return evidence === KindEvidence.Worded || isStated(object.kind);
  }

  #create(kind: string, group: string | undefined, { namespace, name, nameId, place }: Subject): KubeObject {
    const object = new KubeObject(this.objects.length, kind, namespace ?? '', name, nameId);
    object.group = group;
    for (let twin = this.#byPlace[place]; twin && group !== undefined; twin = twin.twin)
      if (twin.kind === kind) twin.hasRival = object.hasRival = true;
    object.twin = this.#byPlace[place];
    object.namesake = this.#byName[nameId];
    this.#byPlace[place] = this.#byName[nameId] = object;
    this.objects.push(object);
    return object;
  }
}

function fit(rules: readonly ChildRule[], owner: KubeObject, prefix: string, suffix: string): Ownership | undefined {
  for (const rule of rules) {
    if (rule.owners && !rule.owners.includes(owner.kind)) continue;
    if (prefix !== (rule.kindPrefix ? `${owner.kind.toLowerCase()}-` : '')) continue;
    const captures = rule.suffix(suffix);
    if (captures) return { owner, replicaType: captures.replicaType ?? rule.replicaType };
  }
  return undefined;
}
