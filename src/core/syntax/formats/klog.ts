import { BLANK, Byte, byteSet, DIGIT, DIGITS, find, hasText, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { isSourceLocation, liftHeader } from './header';
import { levelOfLetter } from './levels';
import { type Line, Manner, Quoting } from './line';
import { readPairs, readRawMessage } from './pairs';

const MAX_LOCATION_LENGTH = 200;
const BEFORE_LOCATION = byteSet(`${DIGITS}:. `);

/** klog and glog: free-form, structured, and klogr's quoted keys. */
export const klog: Format = {
  name: 'klog',
  writtenBy: 'klog and glog, free-form or structured, and klogr',
  sample: 'E0305 10:15:30.123456       1 sync.go:41] sync failed',
  starts: 'IWEF',
  colours: {
    match: String.raw`(?<![\w\\])([IWEF])(\d{4} [\d:.]{8,18} ++\d++ [^\s\]]++\]) ?(?:((?>"(?:[^"\\]++|\\.)*+"?|\\"(?:[^"\\]++|\\\\\\.|\\[^"])*+(?:\\")?))(?= [^=]{1,60}=|\s*+$)|(?=(?:\S++ )?\\?"\w++\\?"=)|(.*))`,
    groups: ['level', 'quiet', 'message', 'message'],
  },
  read(line) {
    const { slab, start, firstEnd: end, stamp } = line;
    const { bytes } = slab;
    if (bytes[start + 5] !== Byte.Space || !stamp.readMonthAndDay(bytes, start + 1, end, 0)) return false;
    const processEnd = skipWhile(bytes, skipWhile(bytes, stamp.end, end, BLANK), end, DIGIT);
    const limit = Math.min(end, processEnd + MAX_LOCATION_LENGTH);
    const bracket = find(bytes, processEnd, limit, Byte.CloseBracket);
    if (bracket === limit && limit < end) return false;
    line.level = levelOfLetter(bytes[start]);
    line.caller.set(Math.min(processEnd + 1, bracket), bracket);
    readKlogBody(line, skipWhile(bytes, bracket + 1, end, BLANK));
    return true;
  },
};

/** Reads a line whose header has lost its start, and with it the level and the time: `sync.go:41] message`. */
export function readCutKlog(line: Line): boolean {
  const { bytes } = line.slab;
  const end = line.firstEnd;
  const start = skipWhile(bytes, line.start, end, BEFORE_LOCATION);
  const bracket = skipUntil(bytes, start, end, BLANK) - 1;
  if (bracket < start || bytes[bracket] !== Byte.CloseBracket || bytes[start] === Byte.OpenBracket) return false;
  if (!isSourceLocation(bytes, start, bracket)) return false;
  line.caller.set(start, bracket);
  readKlogBody(line, skipWhile(bytes, bracket + 1, end, BLANK));
  return true;
}

/** What follows a klog header. */
export function readKlogBody(line: Line, start: number): void {
  if (start < line.firstEnd && readStructured(line, start)) {
    liftHeader(line);
    return;
  }
  line.fieldCount = 0;
  line.logger.set(0, 0);
  line.bodyStart = line.firstEnd;
  readRawMessage(line, start);
}

function readStructured(line: Line, start: number): boolean {
  const { slab, firstEnd } = line;
  const { bytes } = slab;
  let pairsStart = start;
  if (bytes[start] === Byte.Quote) {
    const quote = slab.findClosingQuote(start + 1, firstEnd);
    if (quote === firstEnd) return false;
    if (quote + 1 === firstEnd || bytes[quote + 1] === Byte.Space) {
      line.message.set(start + 1, quote, Quoting.Escaped);
      pairsStart = quote + 1;
    } else if (bytes[quote + 1] !== Byte.Equals) return false;
  } else {
    // Older klogr puts the logger's bare name first.
    const nameEnd = skipUntil(bytes, start, firstEnd, BLANK);
    if (bytes[nameEnd + 1] !== Byte.Quote) return false;
    if (!hasText(bytes, slab.findClosingQuote(nameEnd + 2, firstEnd), firstEnd, '"=')) return false;
    line.logger.set(start, nameEnd);
    pairsStart = nameEnd;
  }
  const end = (line.bodyStart = readPairs(line, pairsStart, line.end));
  return end >= firstEnd || line.fieldCount > 0 || line.manner === Manner.Block;
}
