import { type Entry, type Field, fieldOf } from '../syntax/entry';
import type { Identity } from './identity';
import type { Captures } from './profiles/vocabulary';

/** Keys that mean the same to every operator, each with the key of the phase before. */
const PHASE_KEYS = new Map([
  ['newPhase', 'oldPhase'],
  ['toPhase', 'fromPhase'],
  ['newState', 'oldState'],
  ['phase', ''],
]);
const PHASE = /^[A-Z][A-Za-z_]{2,40}$/;
/** What objects are made of, or own, and has a phase of its own. */
const PARTS = 'pod|container|step|stage|task|job|child|member|replica|worker|runner|hook|pvc|claim|volume';
const PART_IN_MESSAGE = new RegExp(`(?<![\\w./-])(?:${PARTS}|node)(?=s?(?![\\w/-]))`, 'g');
const PART_KEY = new RegExp(`^(?:${PARTS})$`);
const MAX_MESSAGE_LENGTH = 300;

/** The phase that a record gives its object. A record that speaks of something else as well may mean that one's. */
export function phaseOf(entry: Entry, object: Identity, controller: string): Captures | undefined {
  let phase: Field | undefined;
  for (const field of entry.fields) if (PHASE_KEYS.has(field.key) && (!phase || field.key !== 'phase')) phase = field;
  if (!phase || !PHASE.test(phase.value) || speaksOfAnother(entry, object, controller)) return undefined;
  const previous = fieldOf(entry, PHASE_KEYS.get(phase.key)!);
  return { status: phase.value, previous: previous === '' || PHASE.test(previous ?? '') ? previous : undefined };
}

function speaksOfAnother({ message, fields }: Entry, { kind, name, namespace }: Identity, controller: string): boolean {
  const text = message.slice(0, MAX_MESSAGE_LENGTH).toLowerCase();
  const ownKind = (kind || controller).toLowerCase();
  const words = text.split(/[^a-z]+/);
  const namesAnother = ({ key, value }: Field): boolean => {
    if (value === name || value === namespace || value === controller || value === '') return false;
    const noun = key.toLowerCase().replace(/[-_. ]?(?:name|id)$/, '');
    if (ownKind.endsWith(noun)) return false;
    return PART_KEY.test(noun) || (words.includes(noun) && /^[a-z][a-z\d.]*-[a-z\d.-]+$/.test(value));
  };
  return (text.match(PART_IN_MESSAGE) ?? []).some((part) => !ownKind.includes(part)) || fields.some(namesAnother);
}
