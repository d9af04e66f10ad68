import { BLANK, Byte, DIGITS, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { isSourceLocation, readDateAndLevel, readLevelWord } from './header';
import { Rank } from './levels';
import { readMessageThenPairs, readRawMessage } from './pairs';

/** Go's standard log, which has no level, and the default slog handler that writes through it. */
export const goLog: Format = {
  name: 'go-log',
  writtenBy: "Go's standard log, and slog's default handler",
  sample: '2024/03/05 10:15:30 ERROR sync failed',
  starts: DIGITS,
  colours: {
    match: String.raw`(?<![\w/])(\d{4}/\d\d/\d\d [\d:.]++ (?:[\w/]++\.go:\d++: )?+)(?!TRACE|DEBUG(?:[+-]\d)?|INFO|NOTICE|WARN(?:ING)?|ERROR|D?PANIC|FATAL|CRITICAL|SEVERE|LEVEL\(-\d++\)|\[)(.*)`,
    groups: ['quiet', 'message'],
  },
  read(line) {
    const { slab, firstEnd: end } = line;
    const { bytes } = slab;
    const date = bytes[line.start + 4] === Byte.Slash ? line.leadingDate() : undefined;
    if (!date || date.end === end || bytes[date.end] !== Byte.Space) return false;
    const levelEnd = readDateAndLevel(line);
    // slog writes its level in capitals; "Error syncing" is a message.
    if (levelEnd >= 0 && bytes[levelEnd - 1] < Byte.OpenBracket) {
      readMessageThenPairs(line, levelEnd + 1, 1);
      return true;
    }
    line.stamp.copy(date);
    let start = date.end + 1;
    const wordEnd = skipUntil(bytes, start, end, BLANK);
    if (isSourceLocation(bytes, start, wordEnd - 1)) {
      line.caller.set(start, wordEnd - 1);
      start = wordEnd + 1;
    }
    const bracket = bytes[start] === Byte.OpenBracket ? readLevelWord(line, start + 1) : -1;
    if (bracket >= 0 && bytes[bracket] === Byte.CloseBracket) start = skipWhile(bytes, bracket + 1, end, BLANK);
    else line.level = Rank.None;
    readRawMessage(line, start);
    return true;
  },
};
