import { Byte, byteSet, hasText, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Slab } from '../../bytes/slab';
import { Role } from './keys';
import { type FieldSpan, type Line, Quoting } from './line';

const WHITE_SPACE = byteSet(' \t\r\n');
const SCALAR_END = byteSet(',} \t\r\n');
const NESTING = byteSet('"{}[]');

export const MALFORMED = -1;

/**
 * Adds the members of the JSON object at `at` as fields, keeping repeated keys. Returns the position after
 * it, `end + 1` if it was cut short, or MALFORMED. The members of a grouping key count as the object's own.
 */
export function readJsonMembers(line: Line, at: number, end: number, isOutermost = true): number {
  const { slab } = line;
  const { bytes } = slab;
  for (at++; ;) {
    if (bytes[at] !== Byte.Quote) at = skipWhile(bytes, at, end, WHITE_SPACE);
    if (at >= end) return end + 1;
    if (bytes[at] !== Byte.Quote) return bytes[at] === Byte.CloseBrace ? at + 1 : MALFORMED;
    const keyStart = at + 1;
    const keyEnd = slab.findClosingQuote(keyStart, end);
    at = bytes[keyEnd + 1] === Byte.Colon ? keyEnd + 1 : skipWhile(bytes, keyEnd + 1, end, WHITE_SPACE);
    if (at >= end) return end + 1;
    if (bytes[at++] !== Byte.Colon) return MALFORMED;
    if (bytes[at] !== Byte.Quote) at = skipWhile(bytes, at, end, WHITE_SPACE);
    if (at >= end) return end + 1;

    const start = at;
    const first = bytes[start];
    if (first === Byte.Quote) {
      at = slab.findClosingQuote(start + 1, end);
      line.addField(keyStart, keyEnd, start + 1, at++, Quoting.Escaped);
    } else {
      const isNested = first === Byte.OpenBrace || first === Byte.OpenBracket;
      at = isNested ? skipNested(slab, start, end) : skipUntil(bytes, start, end, SCALAR_END);
      const { role } = line.addField(keyStart, keyEnd, start, at, Quoting.None);
      // ECS nests the level and the logger under `log`, the key that Docker uses for the line.
      const isGroup = role === Role.Group || (role === Role.Envelope && keyEnd - keyStart === 'log'.length);
      if (isGroup && isOutermost && first === Byte.OpenBrace) {
        line.fieldCount--;
        readJsonMembers(line, start, at, false);
      }
    }
    if (bytes[at] !== Byte.Comma) at = skipWhile(bytes, at, end, WHITE_SPACE);
    if (at < end && bytes[at] === Byte.Comma) at++;
    else if (at < end && bytes[at] !== Byte.CloseBrace) return MALFORMED;
  }
}

/** The position after the bracket that closes the one at `at`, or `end`. Counts depth; never recurses. */
export function skipNested(slab: Slab, at: number, end: number): number {
  const { bytes } = slab;
  for (let depth = 0; (at = skipUntil(bytes, at, end, NESTING)) < end; at++) {
    const byte = bytes[at];
    if (byte === Byte.Quote) at = slab.findClosingQuote(at + 1, end);
    else if (byte === Byte.OpenBrace || byte === Byte.OpenBracket) depth++;
    else if (--depth === 0) return at + 1;
  }
  return end;
}

/** The first field, from the one numbered `from`, that has one of these keys. */
export function member(line: Line, keys: readonly string[], from = 0): FieldSpan | undefined {
  for (const key of keys) {
    for (let i = from; i < line.fieldCount; i++) {
      const field = line.fields[i];
      const { keyStart, keyEnd } = field;
      if (keyEnd - keyStart === key.length && hasText(line.slab.bytes, keyStart, keyEnd, key)) return field;
    }
  }
  return undefined;
}

/** Whether the members are those of stern's `extjson`: a namespace at most, the pod, the container and the line. */
export function isSternObject(line: Line): boolean {
  const isNamespaced = line.fieldCount === 4 && member(line, ['namespace']);
  if (line.fieldCount !== 3 && !isNamespaced) return false;
  return ['pod', 'container', 'message'].every((key) => member(line, [key]));
}
