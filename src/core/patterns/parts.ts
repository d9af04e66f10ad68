import { Slab } from '../bytes/slab';
import { isCycleName, isOneMeasure } from '../index/field-values';
import type { RecordEntry } from '../index/record-reader';
import { Role } from '../syntax/formats/keys';
import type { Line } from '../syntax/formats/line';

/** A record's message, the value of one of its fields, or its body, as bytes. */
export interface Part {
  /** A `measure` is a field whose whole value is one. */
  readonly type: 'message' | 'field' | 'measure' | 'body';
  /** A field's place among the entry's. */
  readonly index: number;
  readonly key: string;
  readonly keyHash: number;
  readonly role: Role;
  readonly slab: Slab;
  readonly start: number;
  readonly end: number;
}

function textPart(type: 'message' | 'body', slab: Slab, start: number, end: number): Part {
  return { type, index: -1, key: '', keyHash: 0, role: Role.Content, slab, start, end };
}

/** In the order of the fingerprint's measures, which is the same for any order of fields. */
function inOrder(message: Part, fields: Part[], body: Part | undefined): Part[] {
  const parts = [message];
  // For so few, this is several times faster than `sort`.
  for (const field of fields) {
    let at = parts.length;
    for (; at > 1 && parts[at - 1].keyHash > field.keyHash; at--) parts[at] = parts[at - 1];
    parts[at] = field;
  }
  if (body) parts.push(body);
  return parts;
}

/** The parts of the record that has just been read, as they were written. */
export function partsOfLine(line: Line): Part[] {
  const { slab, message, bodyStart, end } = line;
  const fields: Part[] = [];
  for (let i = 0, index = 0; i < line.fieldCount; i++) {
    const field = line.fields[i];
    const { role, keyHash, start, end } = field;
    if (role === Role.Header) continue;
    const type = role !== Role.Content && isOneMeasure(slab.bytes, field) ? 'measure' : 'field';
    if (!isCycleName(field))
      fields.push({ type, index, key: field.impliedKey || line.keyOf(field), keyHash, role, slab, start, end });
    index++;
  }
  const hasBody = bodyStart < end && /[^ \t\n]/.test(slab.text(bodyStart, end));
  const body = hasBody ? textPart('body', slab, bodyStart, end) : undefined;
  return inOrder(textPart('message', slab, message.start, message.end), fields, body);
}

/** The parts of a decoded record, whose text may have been masked. Each has a slab of its own. */
export function partsOfEntry({ message, fields, body }: RecordEntry): Part[] {
  const whole = (type: 'message' | 'body', slab: Slab): Part => textPart(type, slab, 0, slab.bytes.length);
  const parts = fields.flatMap(({ key, keyHash, role, value }, index): Part | [] => {
    if (isCycleName({ role })) return [];
    const slab = Slab.ofText(value);
    const end = slab.bytes.length;
    const isOne = isOneMeasure(slab.bytes, { role, start: 0, end, keyStart: 0, keyEnd: key.length });
    return { type: isOne ? 'measure' : 'field', index, key, keyHash, role, slab, start: 0, end };
  });
  return inOrder(whole('message', Slab.ofText(message)), parts, body ? whole('body', Slab.ofText(body)) : undefined);
}
