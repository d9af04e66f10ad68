import { BLANK, Byte, byteSet, DIGIT, DIGITS, LETTER, LOWER, skipBack, skipWhile, UPPER } from '../../bytes/ascii';
import { Role } from './keys';
import { Rank, readLevel, verbosityCode } from './levels';
import type { FieldSpan, Line, Span } from './line';
import { Clock } from './stamp';

/** The header parts that a record's fields supplied, as bits. */
export enum Found {
  Time = 1,
  Level = 2,
  Message = 4,
  Verbosity = 8,
  Envelope = 16,
}

/** Moves the first time, level, message, logger and caller among the fields into the header. */
export function liftHeader(line: Line): number {
  let found = 0;
  let verbosity = 0;
  for (let i = 0; i < line.fieldCount; i++) {
    const field = line.fields[i];
    if (field.role < Role.Time) continue;
    switch (field.role) {
      case Role.Time:
        if (line.stamp.clock !== Clock.None || !line.stamp.readValue(line.slab, field.start, field.end)) continue;
        found |= Found.Time;
        break;
      case Role.Level:
        if (line.level >= 0 || (line.level = readLevel(line.slab, field.start, field.end)) < 0) continue;
        found |= Found.Level;
        break;
      case Role.Verbosity:
        if (found & Found.Verbosity || skipWhile(line.slab.bytes, field.start, field.end, DIGIT) < field.end) continue;
        verbosity = field.end - field.start === 1 ? line.slab.bytes[field.start] - Byte.Zero : 10;
        found |= Found.Verbosity;
        break;
      case Role.Message:
        if (found & Found.Message || !lift(field, line.message)) continue;
        found |= Found.Message;
        break;
      case Role.Logger:
        if (!lift(field, line.logger)) continue;
        break;
      case Role.Caller:
        if (!isSourceLocation(line.slab.bytes, field.start, field.end) || !lift(field, line.caller)) continue;
        break;
      default:
        if (field.role === Role.Envelope) found |= Found.Envelope;
        continue;
    }
    field.role = Role.Header;
  }
  if (found & Found.Verbosity && line.level < 0) line.level = verbosityCode(verbosity);
  return found;
}

function lift(field: FieldSpan, part: Span): boolean {
  if (!part.isEmpty) return false;
  part.set(field.start, field.end, field.quoting);
  return true;
}

/** Whether the text ends like `sync.go:88`. */
export function isSourceLocation(bytes: Uint8Array, start: number, end: number): boolean {
  const colon = skipBack(bytes, start, end, DIGIT) - 1;
  if (colon + 1 === end || bytes[colon] !== Byte.Colon) return false;
  const dot = skipBack(bytes, start, colon, LETTER) - 1;
  return dot > start && colon - dot <= '.go'.length && bytes[dot] === Byte.Dot;
}

const LEVEL_WORD = byteSet(`${LOWER}${UPPER}${DIGITS}()+-`);

/** Reads a level word after blanks at `at`. Returns the position after it, or -1 if there is none. */
export function readLevelWord(line: Line, at: number): number {
  const { bytes } = line.slab;
  const start = skipWhile(bytes, at, line.firstEnd, BLANK);
  if (LETTER[bytes[start]] !== 1) return -1;
  const end = skipWhile(bytes, start, line.firstEnd, LEVEL_WORD);
  line.level = readLevel(line.slab, start, end);
  return line.level === Rank.None ? -1 : end;
}

/** Reads a date and a level word with blanks after each. Returns the position after the level, or -1. */
export function readDateAndLevel(line: Line): number {
  const date = line.leadingDate();
  const { bytes } = line.slab;
  if (!date || BLANK[bytes[date.end]] !== 1) return -1;
  const end = readLevelWord(line, date.end);
  if (end < 0 || (end < line.firstEnd && BLANK[bytes[end]] !== 1)) return -1;
  line.stamp.copy(date);
  return end;
}
