import type { ObjectKey } from './profiles/rulebook';
import type { Profile } from './profiles/schema';
import { formatNamed } from '../syntax/formats';
import { fieldOf } from '../syntax/entry';
import { Role } from '../syntax/formats/keys';
import { groupIn, type Reference, readReference } from '../syntax/payloads/reference';
import type { RecordEntry } from '../index/record-reader';
import { builtInKind, capitalised } from './kinds';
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
  readonly controller: string;
  /** A profile whose word on a key was taken. */
  readonly profile: Profile | undefined;
}

enum Use {
  None,
  Name,
  Namespace,
  RequestName,
  RequestNamespace,
  Request,
  KubeRsReference,
  Kind,
  ApiVersion,
  Group,
  ControllerKind,
  ControllerGroup,
  Controller,
  Component,
  Uid,
  /** May hold an object of no stated kind. */
  Holder,
  /** May hold an object whose kind is the key. */
  KindKey,
  /** `widgetName`, `widget_name`. */
  NameKey,
}

interface KeyUse {
  readonly use: Use;
  readonly kind: string;
  /** What a profile says of the key. */
  readonly listed: ObjectKey | undefined;
  /** Beside a namespace, a bare word under this key is a name. */
  readonly isLikely: boolean;
  readonly ownWord: { readonly inLogger: RegExp; readonly inMessage: RegExp } | undefined;
  /** `widgetNamespace` for `widgetName`. */
  readonly namespaceKey: string;
}

const USES: readonly (readonly [RegExp, Use])[] = [
  [/^(?:name|Name)$/, Use.Name],
  [/^(?:namespace|Namespace|ns)$/, Use.Namespace],
  [/^(?:req(?:uest)?|resource)[._]name$/i, Use.RequestName],
  [/^(?:req(?:uest)?|resource)[._]namespace$/i, Use.RequestNamespace],
  [/^(?:req|request|namespacedName|[\w.]+\/key)$/i, Use.Request],
  [/^object\.ref$/, Use.KubeRsReference],
  [/^(?:kind|gvk|resource[._]kind|[\w.]+\/kind)$/i, Use.Kind],
  [/^(?:controller|reconciler) ?kind$/i, Use.ControllerKind],
  [/^(?:controller|reconciler) ?group$/i, Use.ControllerGroup],
  [/^(?:resource[._])?api_?version$/i, Use.ApiVersion],
  [/^(?:api_?|resource\.)group$/i, Use.Group],
  [/^(?:controller|reconciler)$/i, Use.Controller],
  [/^component$/, Use.Component],
  [/^(?:uid|resource\.uid)$/, Use.Uid],
  [/^(?:\w*key|obj|object|instance|cr)$/i, Use.Holder],
  // These often hold `a/b`, and never the record's object.
  [
    /(?:path|url|uri|file|dir|image|type|version|group|source|platform|arch|branch|repo|ref|err|error|event|user|func|gv|lock|finalizer|label|message|reason|host|owner|obj|object|namespace)s?$/i,
    Use.None,
  ],
  [
    /^(?:dest|destination|src|source|target|parent|child|container|host|field|file|user|port|image|process|thread|\w+ service)[-_ ]?name$/i,
    Use.None,
  ],
  [/^[a-z]+(?:[-_ ][a-z]+){0,2}[-_ ]?name$/i, Use.NameKey],
  [/^[a-z]+(?:[-_][a-z]+){0,3}$/i, Use.KindKey],
];

/** The ways to name an object, weakest first. Among equals the first wins, as context fields come first. */
enum Score {
  None,
  BareName,
  ClusterScoped,
  NameBesideNamespace,
  Namespaced,
  Reconciled,
  Requested,
}

const NAMING_USES = [Use.Name, Use.KindKey, Use.Holder, Use.NameKey, Use.Request, Use.RequestName, Use.KubeRsReference];
const MAX_CACHED_KEYS = 10_000;

/** Finds the object that a record's fields are about, whichever of the many ways it is written in. */
export class IdentityReader {
  readonly #objectKeys: ReadonlyMap<string, ObjectKey>;
  readonly #uses = new Map<string, KeyUse>();

  constructor(objectKeys: ReadonlyMap<string, ObjectKey>) {
    this.#objectKeys = objectKeys;
  }

  read(entry: RecordEntry): FieldIdentity {
    if (this.#uses.size > MAX_CACHED_KEYS) this.#uses.clear();
    const firsts = new Array<string | undefined>(Use.NameKey + 1);
    const uses = entry.fields.map(({ key, value }) => {
      const keyUse = this.#uses.get(key) ?? this.#learn(key);
      firsts[keyUse.use] ??= value;
      return keyUse;
    });
    const controller = controllerOf(entry, firsts);
    let best: Identity | undefined;
    let bestScore = Score.None;
    let isAlone = true;
    let profile: Profile | undefined;
    for (let i = 0; i < uses.length; i++) {
      if (!NAMING_USES.includes(uses[i].use)) continue;
      const found = candidate(uses[i], entry.fields[i].value, firsts, entry);
      if (!found) continue;
      const [identity, score] = found;
      // Without a profile, `namespace/name` reads the same.
      if (!/^\{|\//.test(entry.fields[i].value)) profile ??= uses[i].listed?.profile;
      if (best && best.name !== identity.name) isAlone = false;
      if (score <= bestScore && best?.name === identity.name && !best.kind)
        best = best.withKind(identity.kind, identity.evidence, identity.group);
      else if (score > bestScore) {
        // `Widget={…} name=…` is one object, and only the first form tells its kind.
        best =
          best?.name === identity.name && !identity.kind
            ? identity.withKind(best.kind, best.evidence, best.group)
            : identity;
        bestScore = score;
      }
    }
    // A controller with no object of its own logs an empty name.
    if (!best?.name) return { identity: undefined, isAlone, controller, profile };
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
    return { identity, isAlone, controller, profile };
  }

  #learn(key: string): KeyUse {
    const listed = this.#objectKeys.get(key);
    const use =
      listed?.kind === undefined ? (USES.find(([pattern]) => pattern.test(key))?.[1] ?? Use.None) : Use.KindKey;
    const words = use === Use.NameKey ? key.replace(/[-_ ]?name$/i, '') : key;
    const stem = words.replace(/[-_ ]([a-z])/gi, (_, letter: string) => letter.toUpperCase());
    const kind = listed?.kind ?? (use >= Use.KindKey ? capitalised(stem) : '');
    const keyUse = {
      use,
      kind,
      listed,
      isLikely: (use === Use.NameKey || use === Use.Request || builtInKind(stem) !== undefined) && kind !== 'Node',
      ownWord: use < Use.KindKey || !/^[a-z]{3,}$/i.test(stem) ? undefined : ownWordPattern(stem),
      namespaceKey: use === Use.NameKey ? `${key}space` : '',
    };
    this.#uses.set(key, keyUse);
    return keyUse;
  }
}

type Firsts = readonly (string | undefined)[];

function candidate(key: KeyUse, value: string, firsts: Firsts, entry: RecordEntry): [Identity, Score] | undefined {
  const namespace = firsts[Use.Namespace];
  switch (key.use) {
    case Use.RequestName:
      return [new Identity(firsts[Use.RequestNamespace], value), Score.Requested];
    case Use.KubeRsReference:
      return readKubeRsReference(value);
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
  if (!/^[a-z\d][a-z\d.-]*$/.test(reference.name) || /^(?:true|false|null|[\d.]+[a-z]{0,2})$/.test(reference.name))
    return undefined;
  if (!isVouchedFor) return [identity, Score.NameBesideNamespace];
  return [identity, namespace !== undefined || entry.idKey ? Score.Namespaced : Score.BareName];
}

/** Operators name their logger after their kind, and use the same word as the object's key. */
function ownWordPattern(word: string): KeyUse['ownWord'] {
  return {
    inLogger: new RegExp(`(?<![a-z])${word}(?:controller|reconciler)?(?![a-z])`, 'i'),
    inMessage: new RegExp(`^\\W*(?:reconcil|sync)\\w* ${word}(?![a-z])`, 'i'),
  };
}

function isOwnKey({ ownWord }: KeyUse, { logger, message }: RecordEntry): boolean {
  return ownWord !== undefined && (ownWord.inLogger.test(logger) || ownWord.inMessage.test(message));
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

function controllerOf({ logger, idKey, idRole, format }: RecordEntry, firsts: Firsts): string {
  const field = firsts[Use.Controller];
  // Kubernetes' own controllers put the owning object under `controller`.
  if (logger.endsWith('-controller') && !idKey && firsts[Use.ControllerKind] === undefined) return logger;
  if (field !== undefined) return field;
  const name = logger || (firsts[Use.Component] ?? '');
  if (formatNamed(format)?.loggerIsClass) return '';
  // A cycle's id shows whichever logger it starts with to be a controller's; a mere counter does not.
  return (idKey && idRole !== Role.ControllerCounter) || /controller(?!-runtime$)|reconcil/i.test(name) ? name : '';
}
