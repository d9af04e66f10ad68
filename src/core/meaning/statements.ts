import { Names, PairTable } from '../bytes/tables';
import { fieldOf, LEVELS } from '../syntax/entry';
import { type ProfileKeys } from '../syntax/formats/keys';
import { Rank } from '../syntax/formats/levels';
import { MAX_OBJECTS, MAX_STATEMENTS, refuseOver } from '../limits';
import { type KubeEvent, readEvent } from '../syntax/payloads/event';
import type { Match, Rulebook } from './profiles/rulebook';
import type { Captures } from './profiles/vocabulary';
import { Fingerprint } from '../index/fingerprint';
import type { SharedDictionary } from '../index/log-file';
import type { RecordEntry, RecordReader } from '../index/record-reader';
import { factsOf, phaseOf } from './facts';
import { familyOf, hashOf, topicOf } from './families';
import { Identity, IdentityReader } from './identity';
import { builtInKind } from './kinds';
import { causeOf, errorOf, problemKindOf, troubleOf } from './problems';
import { KindEvidence, Mark, type Problem, type Statement, type Subject } from './statement';
import { findMentions, identityInMessage, readPhrasing, type Phrasing } from './phrasing';

const MARKS = {
  start: Mark.Start,
  end: Mark.End,
  'end-if-started': Mark.End,
  'pass-start': Mark.PassStart,
  'pass-end': Mark.PassEnd,
  inside: Mark.None,
  outside: Mark.Outside,
  incidental: Mark.Incidental,
} as const;
const MAX_CACHED_WORDINGS = 2000;
const MAX_CACHED_LENGTH = 200;
const NO_CAPTURES: Captures = {};
const EVENT_PHRASING: Phrasing = {
  mark: Mark.Event,
  opening: '',
  firstWords: ['', ''],
  kind: undefined,
  rest: '',
  prefix: undefined,
  isLibrary: false,
};
const FILLER = /^\s*(?:[[\],>]*|```\w*|~~~\w*)\s*$/;
const TIMED = /\d[nµum]?s\)$/;
const NAMING_KEY = /name$|^(?:app|application|instance|cluster|node|[A-Z]\w+)$/i;

/** Every distinct thing that the logs of one session say. Each is interpreted once, when it is first seen. */
export class Statements implements SharedDictionary {
  readonly list: Statement[] = [];
  readonly rulebook: Rulebook;
  readonly keys: ProfileKeys;
  readonly fingerprint = new Fingerprint();
  /** The names of objects and namespaces. */
  readonly names = new Names();
  readonly places = new PairTable();
  readonly subjects: Subject[] = [];
  readonly pods = new Names();
  /** As first written, by number. One controller is often spelled in several ways. */
  readonly controllers: string[] = [''];
  readonly tokens = new PairTable();
  readonly #fingerprints = new PairTable();
  readonly #subjectNumbers = new PairTable();
  readonly #roleNumbers = new PairTable();
  readonly #controllerNumbers = new Map<string, number>([['', 0]]);
  readonly #controllerStems = new Names();
  readonly #words = new Names();
  readonly #wordings = new Map<string, { caller: string; wording: Phrasing }>();
  readonly #identities: IdentityReader;

  constructor(rulebook: Rulebook) {
    this.rulebook = rulebook;
    this.keys = rulebook.keys;
    this.#identities = new IdentityReader(rulebook.objectKeys);
  }

  find(high: number, low: number): number {
    return this.#fingerprints.find(high, low);
  }

  learn(high: number, low: number, reader: RecordReader): number {
    refuseOver(MAX_STATEMENTS, this.list.length + 1, 'distinct messages');
    this.list.push(this.#interpret(reader.entry()));
    return this.#fingerprints.add(high, low);
  }

  tokenOf(high: number, low: number): number {
    return this.tokens.add(high, low);
  }

  /** The number of a namespace and a name together, or -1. */
  findPlace(namespace: string, nameId: number): number {
    return this.places.find(this.names.find(namespace), nameId);
  }

  /** The number of a controller, in any of its spellings, or -1. */
  findController(name: string): number {
    return this.#controllerStems.find(stemOf(name)) || -1;
  }

  #interpret(entry: RecordEntry): Statement {
    const isText = entry.format === 'text';
    const event = readEvent(entry);
    const match = isText ? undefined : this.rulebook.match(entry, event);
    const captures = match?.captures ?? NO_CAPTURES;
    const wording = event ? EVENT_PHRASING : this.#phrasingOf(entry);
    const fromFields = this.#identities.read(entry);
    const cycle = match?.rule.cycle;
    const identity = event
      ? cycle === 'outside'
        ? undefined
        : eventIdentity(event)
      : identityOf(fromFields.identity, captures, wording, match);
    const controller = this.#controllerNumber(fromFields.controller);
    const mark = cycle ? MARKS[cycle] : wording.mark;
    const tellsPhase = identity === fromFields.identity && fromFields.isAlone && cycle !== 'inside';
    const facts = factsOf(captures, identity && tellsPhase ? phaseOf(entry) : undefined, this.#words);
    const problem = this.#problemOf(entry, event, identity, match);
    const isPlain = !identity && !facts && !problem && !event;
    return {
      format: entry.format,
      rank: entry.level ? LEVELS.indexOf(entry.level) : Rank.None,
      verbosity: entry.verbosity,
      isFiller: isText && FILLER.test(entry.message.slice(0, 200)) && entry.body === '',
      pod: this.pods.add(entry.pod),
      controller,
      subject: identity && this.#subjectOf(identity, event ? 0 : controller),
      uid: this.#words.keep(identity?.uid ?? ''),
      mentions: identity || isText || wording.isLibrary || event ? '' : this.#words.keep(mentionsOf(entry)),
      mark,
      needsStart: cycle === 'end-if-started',
      isMarkSure: cycle !== undefined,
      wording: mark === Mark.Start ? this.#words.keep(wording.opening) : '',

      isTimed:
        mark === Mark.End &&
        (TIMED.test(entry.message) ||
          entry.fields.some(({ isVolatile, value }) => isVolatile && /\ds$|\d[nµum]s$/.test(value))),
      idKey: this.#words.keep(entry.idKey),
      idRole: entry.idRole,
      isIdCounted: entry.idKey !== '' && isCount(fieldOf(entry, entry.idKey) ?? ''),
      family: event ? hashOf(event.reason) : familyOf(entry, wording.firstWords),
      topic: isPlain ? topicOf(entry) : 0,
      facts,
      problem,
      notice: match?.rule.notice,
    };
  }

  /** Structured logs have a few hundred messages and put all that varies in fields. */
  #phrasingOf(entry: RecordEntry): Phrasing {
    const { message, caller, format, fields } = entry;
    if (fields.length === 0 || message.length > MAX_CACHED_LENGTH) return readPhrasing(message, caller, format);
    const cached = this.#wordings.get(message);
    if (cached?.caller === caller) return cached.wording;
    if (this.#wordings.size === MAX_CACHED_WORDINGS) this.#wordings.clear();
    const wording = readPhrasing(message, caller, format);
    this.#wordings.set(message, { caller, wording });
    return wording;
  }

  #problemOf(
    entry: RecordEntry,
    event: KubeEvent | undefined,
    identity: Identity | undefined,
    match: Match | undefined,
  ): Problem | undefined {
    const notice = match?.rule.notice;
    const kind =
      problemKindOf(entry, event) ??
      (notice === 'eviction' ? 'warning-event' : notice === 'crash' ? 'error' : undefined);
    return (
      kind && {
        kind,
        cause: kind === 'conflict' ? kind : this.#words.keep(causeOf(troubleOf(entry, event), identity?.name)),
      }
    );
  }

  #subjectOf({ kind, evidence, namespace, name }: Identity, controller: number): Subject {
    const nameId = this.names.add(name);
    const namespaceId = namespace === undefined ? -1 : this.names.add(namespace);
    const place = this.places.add(namespaceId, nameId);
    refuseOver(MAX_OBJECTS, this.places.size, 'objects');
    const kindId = this.#words.add(kind);
    const id = this.#subjectNumbers.add(place, this.#roleNumbers.add(kindId * 4 + evidence, controller));
    return (this.subjects[id] ??= {
      id,
      kind: this.#words.list[kindId],
      evidence,
      namespace: namespace === undefined ? undefined : this.names.list[namespaceId],
      name: this.names.list[nameId],
      nameId,
      place,
      controller,
    });
  }

  #controllerNumber(name: string): number {
    let number = this.#controllerNumbers.get(name);
    if (number === undefined) {
      number = this.#controllerStems.add(stemOf(name));
      this.controllers[number] ??= this.#words.keep(name);
      this.#controllerNumbers.set(this.#words.keep(name), number);
    }
    return number;
  }
}

function isCount(id: string): boolean {
  return id.length < 8 && /^\d+$/.test(id);
}

function stemOf(controller: string): string {
  return controller.toLowerCase().replace(/controller-runtime|controllers?|reconciler|operator|manager|[^a-z\d]/g, '');
}

function eventIdentity({ object }: KubeEvent): Identity | undefined {
  return (
    object &&
    new Identity(
      object.namespace,
      object.name,
      object.kind,
      object.kind ? KindEvidence.Stated : KindEvidence.Unknown,
      object.uid,
    )
  );
}

/** A profile's word comes first, then the fields, then the message. */
function identityOf(
  fromFields: Identity | undefined,
  captures: Captures,
  wording: Phrasing,
  match: Match | undefined,
): Identity | undefined {
  const { kind, name, pod } = captures;
  if (name) {
    const same = fromFields?.name === name ? fromFields : undefined;
    return new Identity(
      captures.namespace ?? fromFields?.namespace,
      name,
      kind ?? same?.kind,
      kind ? KindEvidence.Stated : same?.evidence,
      same?.uid,
    );
  }
  // A record about a pod belongs to the pod's owner, which only the whole log can tell.
  if (pod && (!fromFields || fromFields.name === pod)) return undefined;
  const identity =
    fromFields ??
    wording.prefix ??
    (wording.isLibrary || (match && !match.rule.cycle) ? undefined : identityInMessage(wording));
  if (!identity || (kind && identity.evidence === KindEvidence.Stated)) return identity;
  if (kind) return identity.withKind(kind, KindEvidence.Stated);
  if (identity.kind || !wording.kind) return identity;
  // "Reconciling Service" beside the fields of a Widget is a step of the Widget's cycle.
  return identity.withKind(wording.kind, builtInKind(wording.kind) ? KindEvidence.Unknown : KindEvidence.Worded);
}

function mentionsOf(entry: RecordEntry): string {
  const named = entry.fields.filter(
    ({ key, value }) =>
      /^[a-z][a-z\d.-]{0,252}$/.test(value) &&
      NAMING_KEY.test(key) &&
      !/^(?:namespace|controller|component)$/i.test(key),
  );
  return [
    ...named.slice(0, 2).map(({ value }) => value),
    findMentions(entry.message),
    findMentions(errorOf(entry) ?? ''),
  ]
    .filter(Boolean)
    .join(' ');
}
