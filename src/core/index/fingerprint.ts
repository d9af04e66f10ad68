import {
  BLANK,
  Byte,
  byteSet,
  DIGIT,
  DIGITS,
  find,
  hasText,
  LOWER,
  skipBack,
  skipUntil,
  skipWhile,
  UPPER,
} from '../bytes/ascii';
import { Hash, stirHigh, stirLow } from '../bytes/hash';
import { Memo } from '../bytes/memo';
import type { Slab } from '../bytes/slab';
import { isIdRole, Role } from '../syntax/formats/keys';
import type { FieldSpan, Line, Span } from '../syntax/formats/line';
import { maskVolatile, trailingDuration } from './volatile';

const HEX = byteSet(`${DIGITS}abcdef-`);
const BASE64 = byteSet(`${DIGITS}${LOWER}${UPPER}+/`);
const CAPITAL = byteSet(UPPER);
const LETTER_S = 115;
const MAX_DURATION_LENGTH = 24;

/** Hashes what a record says, without its volatile values. Records with equal fingerprints are repeats. */
export class Fingerprint {
  readonly hash = new Hash();
  /** The hash of the record's cycle id; zero when it has none. */
  readonly id = new Hash();
  /** The milliseconds that the record says something took, when that is a second or more. */
  elapsed = 0;
  readonly #part = new Hash();
  readonly #masked = new Memo(1 << 14, (text, raw) => {
    // A mask outside Latin-1 would make V8 copy the text into two bytes a character.
    const masked = maskVolatile(text, '\0');
    if (masked === text) return raw;
    this.#part.setText(masked);
    return this.#part;
  });

  take(line: Line, podHash: number): void {
    const { slab, message } = line;
    if (line.format) {
      this.hash.set(podHash, line.level);
      this.#mixVerbatim(slab, line.logger, 1);
      this.#mixVerbatim(slab, line.caller, 2);
      const { name } = line.format;
      const formatKey = (name.charCodeAt(0) << 16) | (name.charCodeAt(1) << 8) | name.length;
      this.#mixMasked(slab, message.start, message.end, formatKey);
    } else this.#setText(slab, message.start, message.end, podHash);
    this.elapsed = slab.bytes[message.end - 1] === Byte.CloseParen ? elapsedAt(slab, message, 1) : 0;

    const idField = findIdField(line);
    for (let i = 0; i < line.fieldCount; i++) {
      const field = line.fields[i];
      const { role } = field;
      if (role === Role.Header) continue;
      if (role === Role.Verbatim) this.#mixVerbatim(slab, field, field.keyHash);
      else if (isVolatile(slab, field)) this.hash.mix(field.keyHash, field === idField ? 0 : field.keyHash);
      else this.#mixMasked(slab, field.start, field.end, field.keyHash);
      if (role === Role.Elapsed) this.elapsed = elapsedAt(slab, field, 0);
    }
    if (line.bodyStart < line.end) this.#mixBody(line, podHash);

    if (!idField) return this.id.set(0, 0);
    this.id.setBytes(slab, idField.start, idField.end);
    this.id.mix(idField.keyHash, podHash);
  }

  /** Hashes a line of plain text, whatever its indentation. */
  #setText(slab: Slab, start: number, end: number, podHash: number): void {
    start = skipWhile(slab.bytes, start, end, BLANK);
    this.hash.set(podHash, 0);
    this.#mixMasked(slab, start, skipBack(slab.bytes, start, end, BLANK), 0);
  }

  /** Mixes in each later line as the joiner does, so that a record hashes the same read whole or by lines. */
  #mixBody({ slab, bodyStart, end }: Line, podHash: number): void {
    const { hash } = this;
    for (let start = bodyStart, lineEnd; start < end; start = lineEnd + 1) {
      lineEnd = find(slab.bytes, start, end, Byte.LineFeed);
      if (skipWhile(slab.bytes, start, lineEnd, BLANK) === lineEnd) continue;
      const { high, low } = hash;
      this.#setText(slab, start, lineEnd, podHash);
      hash.set(stirHigh(high, hash.high), stirLow(low, hash.low));
    }
  }

  #mixVerbatim(slab: Slab, { start, end }: Span, key: number): void {
    if (start >= end) return;
    this.#part.setBytes(slab, start, end);
    this.hash.mix(this.#part.high, this.#part.low ^ key);
  }

  #mixMasked(slab: Slab, start: number, end: number, key: number): void {
    this.hash.mix(this.#masked.get(slab, start, end), this.#masked.second ^ key);
  }
}

/** Whether a field's whole value is one that does not make a record new. */
export function isVolatile(slab: Slab, field: FieldSpan): boolean {
  const { role } = field;
  if (role === Role.PossibleId) return looksRandom(slab.bytes, field);
  if (role !== Role.Content) return role >= Role.Volatile && role <= Role.Time;
  // A `version` that is a long number is a resource version.
  const { keyStart, keyEnd, start, end } = field;
  return (
    keyEnd - keyStart === 7 &&
    hasText(slab.bytes, keyStart, keyEnd, 'version') &&
    end - start > 3 &&
    skipWhile(slab.bytes, start, end, DIGIT) === end
  );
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

/** Hexadecimal, a UUID, or a few characters of base 64; not a number, which may be an index or a count. */
function looksRandom(bytes: Uint8Array, { start, end, keyStart, keyEnd }: FieldSpan): boolean {
  const length = end - start;
  if (length >= 8 && skipWhile(bytes, start, end, HEX) === end) return true;
  if (length < 5 || skipWhile(bytes, start, end, BASE64) < end || skipWhile(bytes, start, end, DIGIT) === end)
    return false;
  return keyEnd - keyStart === 'id'.length ? length === 5 || skipUntil(bytes, start + 1, end, CAPITAL) < end : false;
}

function elapsedAt(slab: Slab, { start, end }: Span, trailing: number): number {
  const unit = end - 1 - trailing;
  if (unit <= start || slab.bytes[unit] !== LETTER_S || DIGIT[slab.bytes[unit - 1]] !== 1) return 0;
  return Math.min(trailingDuration(slab.text(Math.max(start, end - MAX_DURATION_LENGTH), end)), 2 ** 31 - 1);
}
