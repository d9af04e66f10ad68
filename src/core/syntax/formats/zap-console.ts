import {
  BLANK,
  Byte,
  byteSet,
  DIGITS,
  find,
  LETTER,
  LOWER,
  skipBack,
  skipUntil,
  skipWhile,
  UPPER,
} from '../../bytes/ascii';
import type { Format } from './format';
import { isSourceLocation, readDateAndLevel, readLevelWord } from './header';
import { MALFORMED, readJsonMembers } from './json-members';
import { type Line, Manner } from './line';
import { readRawMessage } from './pairs';

/** A message can hold braces of its own; this many are tried as the start of the fields. */
const MAX_FIELD_ATTEMPTS = 8;
const MAX_TIME_LENGTH = 40;
const NAME_MARKS = byteSet('.-_');
const LOWER_CASE = byteSet(LOWER);
const LINE_TAIL = byteSet(' \t\r');

/** zap's console encoder: time, level, then optional logger, caller and function, the message, and JSON fields. */
export const zapConsole: Format = {
  name: 'zap-console',
  writtenBy: "zap's console encoder, also with its tabs turned to spaces",
  sample: '2024-03-05T10:15:30.120Z\tERROR\twidget\tsync failed',
  starts: DIGITS + UPPER + LOWER,
  readsWhenCut: true,
  read(line) {
    const levelEnd = readTimeAndLevel(line);
    if (levelEnd < 0) return false;
    const { bytes } = line.slab;
    const start = skipWhile(bytes, levelEnd, line.firstEnd, BLANK);
    const fieldsStart = readFields(line, levelEnd);
    if (fieldsStart < 0 && startsSentence(bytes, levelEnd)) return false;
    const end = skipBack(bytes, start, fieldsStart < 0 ? line.firstEnd : fieldsStart, BLANK);
    const hasTabs = bytes[levelEnd] === Byte.Tab;
    const messageStart = hasTabs ? readColumns(line, start, end) : readSpacedColumns(line, start, end);
    if (fieldsStart >= 0) line.message.set(skipWhile(bytes, messageStart, end, BLANK), end);
    else {
      readRawMessage(line, messageStart);
      if (line.manner === Manner.Raw) line.manner = Manner.AwaitsFields;
    }
    return true;
  },
};

/** After a wrapper's time, the first word of "Error from server" is no level. */
function startsSentence(bytes: Uint8Array, levelEnd: number): boolean {
  return LOWER_CASE[bytes[levelEnd - 1]] === 1 && bytes[levelEnd] === Byte.Space && BLANK[bytes[levelEnd + 1]] !== 1;
}

function readTimeAndLevel(line: Line): number {
  const { slab, start, firstEnd, stamp } = line;
  const { bytes } = slab;
  const dated = readDateAndLevel(line);
  // With spaces for tabs, a date with a space in it is far more likely log4j's.
  if (dated >= 0) return bytes[dated] === Byte.Tab || bytes[start + 10] !== Byte.Space ? dated : -1;
  if (line.leadingDate()) return -1;
  if (stamp.readEpoch(bytes, start, firstEnd)) {
    const end = readLevelWord(line, stamp.end);
    return end >= 0 && BLANK[bytes[end]] === 1 ? end : -1;
  }
  // Any other time layout, or no time column: only tabs can vouch for these.
  const tab = find(bytes, start, Math.min(firstEnd, start + MAX_TIME_LENGTH), Byte.Tab);
  if (tab === firstEnd || bytes[tab] !== Byte.Tab) return -1;
  if (readLevelWord(line, start) === tab) return tab;
  // No time starts in lower case, but the pod's name that stern puts before it does.
  if (LOWER_CASE[bytes[start]] === 1) return -1;
  const end = readLevelWord(line, tab);
  if (end < 0 || bytes[end] !== Byte.Tab) return -1;
  if (!stamp.readValue(slab, start, tab)) stamp.clear();
  return end;
}

/** Finds the JSON object that ends a line of the record and adds its members. Returns its start, or -1. */
function readFields(line: Line, from: number): number {
  const { slab, end } = line;
  const { bytes } = slab;
  let attempts = 0;
  for (let brace = from; (brace = find(bytes, brace + 1, end, Byte.OpenBrace)) < end;) {
    const before = bytes[brace - 1];
    if (BLANK[before] !== 1 || bytes[brace + 1] !== Byte.Quote) continue;
    if (brace > line.firstEnd && before !== Byte.Tab && bytes[brace - 2] !== Byte.Space) continue;
    // Among tabs, an object after a space is part of the message.
    if (before !== Byte.Tab && bytes[from] === Byte.Tab) continue;
    const lineEnd = line.firstEnd === end ? end : find(bytes, brace, end, Byte.LineFeed);
    const after = readJsonMembers(line, brace, lineEnd);
    if (after !== MALFORMED && skipWhile(bytes, after, lineEnd, LINE_TAIL) >= lineEnd) {
      line.bodyStart = lineEnd;
      return brace;
    }
    line.fieldCount = 0;
    if (++attempts === MAX_FIELD_ATTEMPTS) break;
  }
  return -1;
}

/** Takes the one-word columns before the message. Returns the message's start. */
function readColumns(line: Line, at: number, end: number): number {
  const { bytes } = line.slab;
  for (let column = 0; column < 3; column++) {
    const columnEnd = column === 0 ? find(bytes, at, end, Byte.Tab) : skipUntil(bytes, at, end, BLANK);
    if (columnEnd >= Math.min(end, line.firstEnd) || bytes[columnEnd] !== Byte.Tab) break;
    if (isSourceLocation(bytes, at, columnEnd)) line.caller.set(at, columnEnd);
    else if (column === 0) line.logger.set(at, columnEnd);
    else if (line.caller.isEmpty || find(bytes, at, columnEnd, Byte.Dot) === columnEnd) break;
    at = columnEnd + 1;
  }
  return at;
}

/** The same after tabs were turned to spaces, where only a word's looks tell a logger from the message. */
function readSpacedColumns(line: Line, at: number, end: number): number {
  const { bytes } = line.slab;
  const firstEnd = skipUntil(bytes, at, end, BLANK);
  const second = skipWhile(bytes, firstEnd, end, BLANK);
  if (second >= end) return at;
  if (isSourceLocation(bytes, at, firstEnd)) {
    line.caller.set(at, firstEnd);
    return second;
  }
  const secondEnd = skipUntil(bytes, second, end, BLANK);
  if (isSourceLocation(bytes, second, secondEnd)) {
    line.logger.set(at, firstEnd);
    line.caller.set(second, secondEnd);
    return skipWhile(bytes, secondEnd, end, BLANK);
  }
  const looksLikeName = skipUntil(bytes, at, firstEnd, NAME_MARKS) < firstEnd && LETTER[bytes[firstEnd - 1]] === 1;
  if (second - firstEnd < 2 && !looksLikeName) return at;
  line.logger.set(at, firstEnd);
  return second;
}
