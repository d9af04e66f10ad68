import type { ObjectKey } from './profiles/rulebook';
import type { Profile } from './profiles/schema';
import { ensure } from '../bytes/tables';
import { isName } from '../syntax/payloads/names';
import { formatNamed } from '../syntax/formats';
import { fieldOf } from '../syntax/entry';
import { Role } from '../syntax/formats/keys';
import { groupIn, type Reference, readReference } from '../syntax/payloads/reference';
import type { RecordEntry } from '../index/record-reader';
import { type KeyUse, precedes, Standing, Use, useOfKey } from './key-uses';
import { isNamedAfter } from './kinds';
import { KindEvidence } from './statement';

/** A class, so that all have one shape: this code runs for every distinct message. */
export class Identity implements Reference {
  constructor(
    readonly namespace: string | undefined,
    readonly name: string,
    readonly kind = '',
    readonly evidence = KindEvidence.Unknown,
    readonly uid: string | undefined = undefined,
    readonly group: string | undefined = undefined,
  ) {}

  withKind(kind: string, evidence: KindEvidence, group?: string): Identity {
    return new Identity(this.namespace, this.name, kind, evidence, this.uid, group);
  }
}

/** What a record's fields say of its object and controller. */
export interface FieldIdentity {
  readonly identity: Identity | undefined;
  /** No other object is named, so a `uid` or a `phase` can only be this one's. */
  readonly isAlone: boolean;
  /** The key for the object is there and empty, so no word of the message stands in for it. */
  readonly isBlank: boolean;
  readonly controller: string;
  /** A profile whose word on a key was taken. */
  readonly profile: Profile | undefined;
}

/** The ways to name an object, weakest first. */
enum Score {
  BareName,
  ClusterScoped,
  NameBesideNamespace,
  Namespaced,
  Reconciled,
  Requested,
}

interface Naming {
  readonly key: KeyUse;
  readonly value: string;
  readonly identity: Identity;
  readonly score: Score;
}

const MAX_CACHED_KEYS = 10_000;

/** Finds the object that a record's fields are about, whichever of the many ways it is written in. */
export class IdentityReader {
  readonly #objectKeys: ReadonlyMap<string, ObjectKey>;
  readonly #uses = new Map<string, KeyUse>();

  constructor(objectKeys: ReadonlyMap<string, ObjectKey>) {
    this.#objectKeys = objectKeys;
  }

  /** `isOutside` is set for a record of a watch handler or a queue. */
  read(entry: RecordEntry, isOutside: boolean): FieldIdentity {
    if (this.#uses.size > MAX_CACHED_KEYS) this.#uses.clear();
    const firsts = new Array<string | undefined>(Use.NameKey + 1);
    const firstKeys = new Array<string | undefined>(firsts.length);
    const uses = entry.fields.map(({ key, value }) => {
      const keyUse = ensure(this.#uses, key, () => useOfKey(key, this.#objectKeys.get(key)));
      const held = firstKeys[keyUse.use];
      if (keyUse.use !== Use.None && keyUse.use < Use.Holder && (held === undefined || precedes(key, held))) {
        firstKeys[keyUse.use] = key;
        firsts[keyUse.use] = value;
      }
      return keyUse;
    });
    const controller = controllerOf(entry, firsts);
    const namings: Naming[] = [];
    let blank: KeyUse | undefined;
    for (let i = 0; i < uses.length; i++) {
      const { key, value } = entry.fields[i];
      // `gearSource` ends like a key that holds no object, but its controller says otherwise.
      if (uses[i].use === Use.None && /^[a-z]+(?:[A-Z][a-z]+)+$/.test(key) && isNamedAfter(controller, key))
        uses[i] = useOfKey(key, undefined, true);
      if (value === '' && (uses[i].listed?.kind || isOwnKey(uses[i], entry))) blank = uses[i];
      const found = candidate(uses[i], value, firsts, entry);
      if (found) namings.push({ key: uses[i], value, identity: found[0], score: found[1] });
    }
    if (namings.length > 1)
      sortBestFirst(namings, `${controller} ${entry.caller} ${firsts[Use.Kind] ?? ''}`, entry, isOutside);
    const isAlone = namings.every(({ identity }) => identity.name === namings[0].identity.name);
    // Without a profile, `namespace/name` reads the same.
    const profile = namings.find(({ key, value }) => key.listed && !/^\{|\//.test(value))?.key.listed?.profile;
    // A controller with no object of its own logs an empty name.
    if (!namings[0]?.identity.name)
      return { identity: undefined, isAlone, isBlank: !!blank, controller, profile: profile ?? blank?.listed?.profile };
    const { identity: first, score: bestScore } = namings[0];
    // `Widget={…} name=…` is one object, and only the first form tells its kind.
    const kinded = namings.find(({ identity }) => identity.kind && identity.name === first.name)?.identity ?? first;
    const best = first.withKind(kinded.kind, kinded.evidence, kinded.group);
    const stated = kindIn(firsts[Use.ControllerKind]) ?? (best.kind && !isAlone ? undefined : kindIn(firsts[Use.Kind]));
    const isStated =
      stated !== undefined && (best.evidence < KindEvidence.Keyed || bestScore >= Score.Reconciled || isAlone);
    const uid = best.uid ?? (isAlone ? firsts[Use.Uid] : undefined);
    const identity = new Identity(
      best.namespace,
      best.name,
      isStated ? stated : best.kind,
      isStated ? KindEvidence.Stated : best.evidence,
      uid,
      isStated ? (statedGroup(firsts) ?? (stated === best.kind ? best.group : undefined)) : best.group,
    );
    return { identity, isAlone, isBlank: false, controller, profile };
  }
}

type Firsts = readonly (string | undefined)[];

/** Records that differ only in the order of their fields are one statement, so that order decides only among equal keys. */
function sortBestFirst(namings: Naming[], context: string, entry: RecordEntry, isOutside: boolean): void {
  const standingOf = ({ key }: Naming): Standing => {
    if (isOutside && key.standing === Standing.Pod) return Standing.Watched;
    return isOwnKey(key, entry) || key.ownWord?.inLogger.test(context) ? Standing.Own : key.standing;
  };
  namings.sort(
    (a, b) =>
      b.score - a.score ||
      standingOf(b) - standingOf(a) ||
      Number(precedes(b.key.key, a.key.key)) - Number(precedes(a.key.key, b.key.key)),
  );
}

function candidate(key: KeyUse, value: string, firsts: Firsts, entry: RecordEntry): [Identity, Score] | undefined {
  const namespace = firsts[Use.Namespace];
  switch (key.use) {
    case Use.RequestName:
      return [new Identity(firsts[Use.RequestNamespace], value), Score.Requested];
    case Use.KubeRsReference:
      return readKubeRsReference(value);
    case Use.Controller: {
      const owner = owningObject(value, firsts, entry);
      return owner && [new Identity(owner.namespace, owner.name), Score.Namespaced];
    }
    case Use.Name: {
      const isReconciled = entry.idKey === 'reconcileID' || firsts[Use.ControllerKind] !== undefined;
      if (isReconciled)
        return [new Identity(namespace ?? '', value), namesChild(entry) ? Score.BareName : Score.Reconciled];
      const reference = readReference(value);
      if (reference?.namespace) return [new Identity(reference.namespace, reference.name), Score.Namespaced];
      return reference && namespace !== undefined
        ? [new Identity(namespace, reference.name), Score.Namespaced]
        : undefined;
    }
    case Use.Request:
    case Use.Holder:
    case Use.KindKey:
    case Use.NameKey:
      // Beside a `name` with another value, `namespace` belongs to that.
      return keyedCandidate(
        key,
        value,
        (key.namespaceKey && fieldOf(entry, key.namespaceKey)) ||
          ((firsts[Use.Name] ?? value) === value ? namespace : undefined),
        entry,
      );
    default:
      return undefined;
  }
}

/** A logger that writes only `Widget={…} reconcileID=…` has no `name` of its own, so one that follows is the message's. */
function namesChild({ fields, idKey }: RecordEntry): boolean {
  let hasObject = false;
  for (const { key, value } of fields) {
    if (key === idKey) return hasObject;
    if (key === 'name') break;
    hasObject ||= key[0] <= 'Z' && value.startsWith('{"name"');
  }
  return false;
}

function keyedCandidate(
  key: KeyUse,
  value: string,
  namespace: string | undefined,
  entry: RecordEntry,
): [Identity, Score] | undefined {
  const captured = namespace === undefined ? key.listed?.pattern?.(value) : undefined;
  const isBare = !captured && value[0] !== '{' && !value.includes('/');
  const isVouchedFor = key.listed?.kind !== undefined || captured !== undefined || isOwnKey(key, entry);
  // Most fields are turned away here, before any pattern runs.
  if (isBare && !isVouchedFor && (namespace === undefined || !key.isLikely)) return undefined;
  const reference: Reference | undefined = captured?.name ? { ...captured, name: captured.name } : readReference(value);
  if (!reference || /^v\d+(?:(?:alpha|beta)\d+)?$/.test(reference.name)) return undefined;
  if (!captured && value[0] !== '{' && !isBare && !isVouchedFor && !isObjectPath(key, reference, namespace, entry))
    return undefined;
  const kind = reference.kind ?? key.kind;
  const evidence = reference.kind ? KindEvidence.Stated : kind ? KindEvidence.Keyed : KindEvidence.Unknown;
  const identity = new Identity(
    reference.namespace ?? namespace,
    reference.name,
    kind,
    evidence,
    reference.uid,
    reference.group,
  );
  if (reference.namespace) return [identity, key.use === Use.Request ? Score.Requested : Score.Namespaced];
  if (reference.namespace === '') {
    const hasOtherMembers = !reference.kind && value.includes(',') && !value.includes('amespace"');
    if (hasOtherMembers || (value[0] === '/' && key.use >= Use.KindKey && !isVouchedFor)) return undefined;
    return [identity, key.use === Use.Request ? Score.Requested : Score.ClusterScoped];
  }
  if (!isName(reference.name) || /^(?:true|false|null|[\d.]+[a-z]{0,2})$/.test(reference.name)) return undefined;
  if (!isVouchedFor) return [identity, Score.NameBesideNamespace];
  return [identity, namespace !== undefined || entry.idKey ? Score.Namespaced : Score.BareName];
}

/** Whether `a/b` under a key that nothing vouches for can be an object, unlike `3/5`, `tcp/53` or `Europe/Oslo`. */
function isObjectPath(
  { isDoubtful, standing }: KeyUse,
  { namespace = '', name }: Reference,
  statedNamespace: string | undefined,
  { message }: RecordEntry,
): boolean {
  if ((isDoubtful && !/reconcil/i.test(message)) || /^\d+$/.test(namespace)) return false;
  if (standing !== Standing.Custom) return true;
  if (statedNamespace && statedNamespace !== namespace) return false;
  return (
    isName(name) && !/^[\d.]+[a-z]{0,2}$/.test(name) && !/^(?:application|text|linux|windows|darwin)$/.test(namespace)
  );
}

/** Kubernetes' own controllers put the owning object under `controller`, where others put their own name. */
function owningObject(value: string, firsts: Firsts, { format, idKey, message }: RecordEntry): Reference | undefined {
  if (format !== 'klog' || idKey || firsts[Use.ControllerKind] !== undefined || value.includes('.')) return undefined;
  const reference = readReference(value);
  return reference?.namespace && !/^(?:start|stop|shut|all workers)/i.test(message) ? reference : undefined;
}

function isOwnKey({ ownWord, kind }: KeyUse, entry: RecordEntry): boolean {
  if (ownWord === undefined) return false;
  const { logger, message } = entry;
  return (
    ownWord.inLogger.test(logger) ||
    ownWord.inMessage.test(message) ||
    isNamedAfter(fieldOf(entry, 'controller') ?? '', kind)
  );
}

/** `Kind.version.group/name.namespace`: the name comes first. */
function readKubeRsReference(value: string): [Identity, Score] | undefined {
  const [, kind, group, name, namespace = ''] =
    /^(\w+)(?:\.v\d\w*\.([\w.-]*)|[\w.-]*)\/([\w.-]+?)(?:\.([\w-]+))?$/.exec(value) ?? [];
  return name
    ? [new Identity(namespace, name, kind, KindEvidence.Stated, undefined, group), Score.Requested]
    : undefined;
}

/** The kind in `Widget`, `example.com/v1, Kind=Widget` or `example.com.Widget`. */
function kindIn(value: string | undefined): string | undefined {
  return value && value.length < 200 ? /(?:^|[=.])([A-Z]\w*)$/.exec(value)?.[1] : undefined;
}

/** The group that goes with a stated kind. A controller's is not that of another kind in the same record. */
function statedGroup(firsts: Firsts): string | undefined {
  if (kindIn(firsts[Use.ControllerKind])) return firsts[Use.ControllerGroup];
  const kind = firsts[Use.Kind] ?? '';
  return (
    groupIn(kind) ??
    /^([a-z\d-]+\.[a-z\d.-]+)\.[A-Z]\w*$/.exec(kind)?.[1] ??
    groupIn(firsts[Use.ApiVersion]) ??
    firsts[Use.Group]
  );
}

function controllerOf(entry: RecordEntry, firsts: Firsts): string {
  const { logger, idKey, idRole, format } = entry;
  const field = firsts[Use.Controller];
  if (logger.endsWith('-controller') && !idKey && firsts[Use.ControllerKind] === undefined)
    return logger.replace(/^(?:controller-runtime\.manager\.)?controller\./, '');
  if (field !== undefined && !owningObject(field, firsts, entry)) return field;
  // A playbook's run or a chart's release is logged by shared helpers, and its controller is named after the kind.
  if (idKey === 'job' || logger === 'helm.controller')
    return kindIn(firsts[Use.Kind])?.toLowerCase().concat('-controller') ?? '';
  const name = logger || (firsts[Use.Component] ?? '');
  if (formatNamed(format)?.loggerIsClass) return '';
  // A cycle's id shows whichever logger it starts with to be a controller's; a mere counter does not.
  return (idKey && idRole !== Role.ControllerCounter) || /controller(?!-runtime$)|reconcil/i.test(name) ? name : '';
}
