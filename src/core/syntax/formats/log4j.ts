import { BLANK, Byte, DIGIT, DIGITS, find, hasText, skipBack, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { readLevelWord } from './header';
import { Role } from './keys';
import { Rank } from './levels';
import type { Line } from './line';
import { readRawMessage } from './pairs';

const MAX_COLUMNS = 6;
const LOWER_CASE_BIT = 0x20;

/**
 * A date, then a level, a logger, a thread and an object in any order, bare or in brackets, then the message.
 * The application picks the layout in log4j, Logback, Quarkus and Python's logging, so columns go by their looks.
 */
export const log4j: Format = {
  name: 'log4j',
  writtenBy: "log4j, Logback, Quarkus and Python's logging, with columns in any order",
  sample: '2024-03-05 10:15:30 ERROR [pool-1] Operator:88 - sync failed',
  starts: DIGITS,
  impliedKeys: ['reconciliation', 'object', 'thread'],
  loggerIsClass: true,
  read(line) {
    const date = line.leadingDate();
    if (!date || line.slab.bytes[date.end] !== Byte.Space) return false;
    // After a wrapper's exact time comes the logger's own line, which may well hold a level somewhere.
    if (date.end - line.start > '2024-03-05T10:15:30.123+01:00'.length) return false;
    const start = readColumns(line, date.end);
    if (line.level === Rank.None) return false;
    line.stamp.copy(date);
    readRawMessage(line, start);
    return true;
  },
};

/** Returns the start of the message. */
function readColumns(line: Line, at: number): number {
  const { bytes } = line.slab;
  const end = line.firstEnd;
  for (let column = 0; column < MAX_COLUMNS; column++) {
    at = skipWhile(bytes, at, end, BLANK);
    if (hasText(bytes, at, end, '- ') || hasText(bytes, at, end, ': ') || hasText(bytes, at, end, '--- ')) {
      at = skipUntil(bytes, at, end, BLANK);
      if (line.level !== Rank.None && !line.logger.isEmpty) break;
      continue;
    }
    const first = bytes[at];
    const isBracketed = first === Byte.OpenBracket || first === Byte.OpenParen;
    const closer = first === Byte.OpenParen ? Byte.CloseParen : Byte.CloseBracket;
    const columnEnd = isBracketed ? find(bytes, at, end, closer) : skipUntil(bytes, at, end, BLANK);
    if (columnEnd >= end) break;
    const isColumn = isBracketed ? readBracketed(line, at + 1, columnEnd) : readBare(line, at, columnEnd);
    if (!isColumn) break;
    at = columnEnd + 1;
  }
  return skipWhile(bytes, at, end, BLANK);
}

function readBracketed(line: Line, start: number, bracket: number): boolean {
  const { bytes } = line.slab;
  const end = skipBack(bytes, start, bracket, BLANK);
  // A second date shows that the first was a wrapper's.
  if (line.level === Rank.None && line.stamp.readDate(bytes, start, end)) return false;
  if (takeLevel(line, start, end)) return true;
  if (find(bytes, start, end, Byte.Slash) < end) line.addImpliedField('object', Role.Content, start, end);
  else if (line.logger.isEmpty && isClassName(bytes, start, end)) line.logger.set(start, end);
  else if (start < end) line.addImpliedField('thread', Role.Fleeting, start, end);
  return true;
}

function readBare(line: Line, start: number, end: number): boolean {
  const { bytes } = line.slab;
  if (takeLevel(line, start, end)) return true;
  if (skipWhile(bytes, start, end, DIGIT) === end) return hasText(bytes, end, line.firstEnd, ' --- ');
  const isBeforeDash = hasText(bytes, skipWhile(bytes, end, line.firstEnd, BLANK), line.firstEnd, '- ');
  if (!line.logger.isEmpty || !(isBeforeDash || isClassName(bytes, start, end))) return false;
  const number = skipBack(bytes, start, end, DIGIT);
  const hasLineNumber = number < end && bytes[number - 1] === Byte.Colon;
  line.logger.set(start, hasLineNumber ? number - 1 : end);
  if (hasLineNumber) line.caller.set(start, end);
  return true;
}

function takeLevel(line: Line, start: number, end: number): boolean {
  if (line.level !== Rank.None || (line.slab.bytes[end - 1] & LOWER_CASE_BIT) !== 0) return false;
  if (readLevelWord(line, start) !== end) line.level = Rank.None;
  return line.level !== Rank.None;
}

function isClassName(bytes: Uint8Array, start: number, end: number): boolean {
  return (
    DIGIT[bytes[start]] !== 1 &&
    find(bytes, start, end, Byte.Dot) < end - 1 &&
    find(bytes, start, end, Byte.Equals) === end
  );
}
