import type { KubeEvent } from '../syntax/payloads/event';
import { Identity } from './identity';
import { builtInKind } from './kinds';
import { identityInMessage, type Phrasing } from './phrasing';
import type { Match } from './profiles/rulebook';
import { KindEvidence } from './statement';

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
  if (pod && (!fromFields || (fromFields.name === pod && /^$|pod$/i.test(fromFields.kind)))) return undefined;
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
