import { type Entry, fieldOf } from '../entry';
import { groupIn, type Reference, readReference } from './reference';

/** A Kubernetes event that an operator mirrored into its log. */
export interface KubeEvent {
  readonly object: Reference | undefined;
  /** `Normal` or `Warning`. */
  readonly type: string;
  readonly reason: string;
  readonly text: string;
}

const FREE_FORM_START = 'Event(v1.ObjectReference{';
const FREE_FORM =
  /^Event\(v1\.ObjectReference\{Kind:"([^"]*)", Namespace:"([^"]*)", Name:"([^"]*)", UID:"([^"]*)"(?:, APIVersion:"([^"]*)")?.{0,600}?\}\): type: '(\w*)' reason: '([^']*)' ?/;

/** Reads every shape in which client-go and controller-runtime log an event. */
export function readEvent(entry: Entry): KubeEvent | undefined {
  return entry.message.startsWith(FREE_FORM_START) ? readFreeForm(entry) : readStructured(entry);
}

function readFreeForm({ message, body }: Entry): KubeEvent | undefined {
  const match = FREE_FORM.exec(message);
  if (!match) return undefined;
  const [head, kind, namespace, name, uid, apiVersion, type, reason] = match;
  return {
    object: name
      ? { kind: kind || undefined, group: groupIn(apiVersion), namespace, name, uid: uid || undefined }
      : undefined,
    type,
    reason,
    text: message.slice(head.length) + (body && `\n${body}`),
  };
}

function readStructured(entry: Entry): KubeEvent | undefined {
  const reason = fieldOf(entry, 'reason');
  if (reason === undefined) return undefined;
  const type = isEventType(entry.message) ? entry.message : fieldOf(entry, 'type');
  const object = fieldOf(entry, 'object');
  if (!isEventType(type) || (object === undefined && !entry.logger.endsWith('events'))) return undefined;
  // controller-runtime's recorder for events with an action logs only the related object, or `nil`.
  const isRelated = fieldOf(entry, 'action') !== undefined && fieldOf(entry, 'note') === undefined;
  const reference = isRelated ? undefined : readReference(object ?? '');
  return {
    object: reference && {
      kind: reference.kind ?? (fieldOf(entry, 'kind') || undefined),
      group: reference.group ?? groupIn(fieldOf(entry, 'apiVersion')),
      namespace: reference.namespace ?? '',
      name: reference.name,
      uid: reference.uid,
    },
    type,
    reason,
    text: fieldOf(entry, 'note') ?? fieldOf(entry, 'message') ?? entry.message,
  };
}

function isEventType(text: string | undefined): text is string {
  return text === 'Normal' || text === 'Warning';
}
