import { BLANK, Byte, DIGIT, DIGITS, find, hasText, skipBack, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { Rank, readLevel } from './levels';
import { type Line, Manner } from './line';
import { readRawMessage } from './pairs';

const LEVEL_LENGTH = 4;

/** `level: Category[event]`, with the message indented below it or, in single-line mode, after it. */
export const dotnet: Format = {
  name: 'dotnet',
  writtenBy: ".NET's console logger, as in KubeOps",
  sample: 'fail: Operator.WidgetController[0] sync failed',
  starts: `tdiwfc[${DIGITS}`,
  loggerIsClass: true,
  bodyIndent: /^ {6}/gm,
  colours: {
    match: String.raw`(?<!\w)(trce|dbug|info|warn|fail|crit)(: [^\s\[]++\[\d++\])(.*)`,
    groups: ['level', 'quiet', 'message'],
  },
  read(line) {
    const { slab, firstEnd: end } = line;
    const { bytes } = slab;
    const start = readTime(line);
    if (!hasText(bytes, start + LEVEL_LENGTH, end, ': ')) return false;
    const category = start + LEVEL_LENGTH + ': '.length;
    const headerEnd = skipUntil(bytes, category, end, BLANK);
    const bracket = skipBack(bytes, category, headerEnd - 1, DIGIT) - 1;
    if (bytes[headerEnd - 1] !== Byte.CloseBracket || bytes[bracket] !== Byte.OpenBracket) return false;
    line.level = hasText(bytes, start, end, 'fail') ? Rank.Error : readLevel(slab, start, start + LEVEL_LENGTH);
    if (line.level === Rank.None) return false;
    line.logger.set(category, bracket);
    readRawMessage(line, skipWhile(bytes, headerEnd, end, BLANK));
    if (line.message.isEmpty) readMessageBelow(line);
    return true;
  },
};

/** The application may put a time first, in a layout of its choice. Returns the position after it. */
function readTime({ slab: { bytes }, start, firstEnd: end, stamp }: Line): number {
  const bracket = bytes[start] === Byte.OpenBracket ? 1 : 0;
  if (stamp.readDate(bytes, start + bracket, end)) return skipWhile(bytes, stamp.end + bracket, end, BLANK);
  const isTimeOfDay = DIGIT[bytes[start + bracket]] === 1 && bytes[start + bracket + 2] === Byte.Colon;
  return isTimeOfDay ? skipUntil(bytes, start, end, BLANK) + 1 : start;
}

function readMessageBelow(line: Line): void {
  const { slab, end } = line;
  line.manner = Manner.Invites;
  for (let lineEnd = line.firstEnd; lineEnd < end;) {
    const start = skipWhile(slab.bytes, lineEnd + 1, end, BLANK);
    lineEnd = find(slab.bytes, start, end, Byte.LineFeed);
    // Scopes come before the message.
    if (hasText(slab.bytes, start, lineEnd, '=> ')) continue;
    line.message.set(start, skipBack(slab.bytes, start, lineEnd, BLANK));
    line.bodyStart = lineEnd;
    return;
  }
}
