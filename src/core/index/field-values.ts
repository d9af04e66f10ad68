import { Byte, byteSet, DIGIT, DIGITS, LOWER, skipUntil, skipWhile, UPPER } from '../bytes/ascii';
import { isIdRole, Role } from '../syntax/formats/keys';
import type { FieldSpan, Line } from '../syntax/formats/line';

const HEX = byteSet(`${DIGITS}abcdef-`);
const BASE64 = byteSet(`${DIGITS}${LOWER}${UPPER}+/`);
const CAPITAL = byteSet(UPPER);

/** As much of a field as decides how its value is read. */
export type FieldValue = Pick<FieldSpan, 'role' | 'start' | 'end' | 'keyStart' | 'keyEnd'>;

/** Whether a field only names the record's cycle, and so says nothing itself. */
export function isCycleName({ role }: Pick<FieldSpan, 'role'>): boolean {
  return role > Role.PossibleId && role <= Role.CycleId;
}

/** Whether a field's whole value is kept as one measure, since its key says that it will seldom come twice. */
export function isOneMeasure(bytes: Uint8Array, field: FieldValue): boolean {
  const { role, start, end } = field;
  if (role === Role.PossibleId) return looksRandom(bytes, field);
  const isFleeting = (role >= Role.Ignored && role <= Role.Elapsed) || role === Role.Time;
  return isFleeting && skipUntil(bytes, start, end, DIGIT) < end;
}

/** The field most likely to name the record's cycle. */
export function findIdField(line: Line): FieldSpan | undefined {
  let best: FieldSpan | undefined;
  for (let i = 0; i < line.fieldCount; i++) {
    const field = line.fields[i];
    if (!isIdRole(field.role) || field.isEmpty || (best && best.role >= field.role)) continue;
    // With no closing quote, it is only the start of an id.
    if (field.end === line.end && line.slab.bytes[field.start - 1] === Byte.Quote) continue;
    if (field.role !== Role.PossibleId || looksRandom(line.slab.bytes, field)) best = field;
  }
  return best;
}

/** Whether an id is a count, which starts again with each process. */
export function isCounted(bytes: Uint8Array, { start, end }: FieldValue): boolean {
  return end - start < 8 && skipWhile(bytes, start, end, DIGIT) === end;
}

/** Hexadecimal, a UUID, or a few characters of base 64; not a number, which may be an index or a count. */
function looksRandom(bytes: Uint8Array, { start, end, keyStart, keyEnd }: FieldValue): boolean {
  const length = end - start;
  if (length >= 8 && skipWhile(bytes, start, end, HEX) === end) return true;
  if (length < 5 || skipWhile(bytes, start, end, BASE64) < end || skipWhile(bytes, start, end, DIGIT) === end)
    return false;
  return keyEnd - keyStart === 'id'.length ? length === 5 || skipUntil(bytes, start + 1, end, CAPITAL) < end : false;
}
