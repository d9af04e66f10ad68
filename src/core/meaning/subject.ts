import type { RecordEntry, RecordField } from '../index/record-reader';
import { fieldOf } from '../syntax/entry';
import type { KubeEvent } from '../syntax/payloads/event';
import { withoutMeasures } from '../syntax/tokens';
import { errorOf } from './failures';
import { Identity } from './identity';
import { precedes } from './key-uses';
import { builtInKind } from './kinds';
import { findMentions, identityInMessage, type Phrasing } from './phrasing';
import type { Match } from './profiles/rulebook';
import { KindEvidence } from './statement';

const NAMING_KEY = /name$|^(?:app|application|instance|cluster|node|pod|owner|parent|[A-Z]\w+)$/i;
const MAX_NAMING_FIELDS = 3;

/** The one place that says which object a record names: an event's own, else by a profile, the fields, the message. */
export function identityOf(
  event: KubeEvent | undefined,
  match: Match | undefined,
  fromFields: Identity | undefined,
  phrasing: Phrasing,
): Identity | undefined {
  if (event) return match?.rule.cycle === 'outside' ? undefined : eventIdentity(event);
  const { kind, name, namespace, pod } = match?.captures ?? {};
  if (name) {
    const same = fromFields?.name === name ? fromFields : undefined;
    const evidence = kind ? KindEvidence.Stated : same?.evidence;
    const group = !kind || kind === same?.kind ? same?.group : undefined;
    return new Identity(namespace ?? fromFields?.namespace, name, kind ?? same?.kind, evidence, same?.uid, group);
  }
  // A record about a pod belongs to the pod's owner, which only the whole log can tell.
  if (pod && (!fromFields || fromFields.name === pod)) return undefined;
  const identity =
    fromFields ??
    phrasing.prefix ??
    (phrasing.isLibrary || (match && !match.rule.cycle) ? undefined : identityInMessage(phrasing));
  if (!identity || (kind && identity.evidence === KindEvidence.Stated)) return identity;
  if (kind) return identity.withKind(kind, KindEvidence.Stated);
  if (identity.kind || !phrasing.kind) return identity;
  // "Reconciling Service" beside the fields of a Widget is a step of the Widget's cycle.
  return identity.withKind(phrasing.kind, builtInKind(phrasing.kind) ? KindEvidence.Unknown : KindEvidence.Worded);
}

function eventIdentity({ object }: KubeEvent): Identity | undefined {
  const evidence = object?.kind ? KindEvidence.Stated : KindEvidence.Unknown;
  return object && new Identity(object.namespace, object.name, object.kind, evidence, object.uid, object.group);
}

/** For a record that names no object: the words that may name one known from elsewhere, separated by spaces. */
export function mentionsOf(entry: RecordEntry): string {
  const named = entry.fields
    .filter((field) => mayName(field, entry))
    .sort((a, b) => Number(precedes(b.key, a.key)) - Number(precedes(a.key, b.key)));
  return [
    ...named.slice(0, MAX_NAMING_FIELDS).map(({ value }) => value),
    ...findMentions(entry.message),
    ...findMentions(errorOf(entry) ?? ''),
  ]
    .filter((mention) => !/[\da-f]{12}/.test(mention) || withoutMeasures(mention) === mention)
    .join(' ');
}

function mayName({ key, value }: RecordField, entry: RecordEntry): boolean {
  if (/^[a-z][a-z\d-]{0,62}\/[a-z][a-z\d.-]{0,252}$/.test(value)) return true;
  if (!NAMING_KEY.test(key) || /^(?:namespace|controller|component)$/i.test(key)) return false;
  // An agent writes the node that it runs on in every record, whatever the record is about.
  const isPlace =
    /^(?:node|host)[-_ ]?(?:name)?$/i.test(key) &&
    !/node/i.test(`${entry.logger} ${fieldOf(entry, 'controller') ?? ''} ${entry.message}`);
  return !isPlace && /^[a-z][a-z\d.-]{0,252}$/.test(value);
}

/** Whether a value only spells out an object: its name, namespace or kind, or a short reference to it. */
export function spellsOut(
  value: string,
  { kind, namespace, name }: { kind: string; namespace: string; name: string },
): boolean {
  if (value === name || value === namespace || value === kind) return true;
  if (value.startsWith(kind) && value.endsWith(`/${name}.${namespace}`)) return true;
  if (value.length === namespace.length + 1 + name.length) return value.startsWith(namespace) && value.endsWith(name);
  return value.length < 2 * (namespace.length + name.length) + 42 && value.includes(`"${name}"`);
}
