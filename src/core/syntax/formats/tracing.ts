import { BLANK, Byte, byteSet, DIGITS, hasText, LOWER, skipUntil, skipWhile, UPPER } from '../../bytes/ascii';
import type { Format } from './format';
import { readDateAndLevel } from './header';
import { skipNested } from './json-members';
import type { Line } from './line';
import { LooseWords, readMessageThenPairs, readPairs } from './pairs';

const MODULE_PATH = byteSet(`${LOWER}${DIGITS}_:`);
const SPAN_NAME = byteSet(`${LOWER}${UPPER}${DIGITS}_-. `);
const SPAN_END = byteSet(':{');
const TIME_LENGTH = '2024-03-05T10:15:30.123456Z'.length;

/** Rust's tracing, full or compact: time, level, spans with their fields, target, message, fields. */
export const tracing: Format = {
  name: 'tracing',
  writtenBy: "Rust's tracing, full or compact, as in kube-rs",
  sample: '2024-03-05T10:15:30.123456Z ERROR op::ctl: sync failed',
  starts: DIGITS,
  loggerIsClass: true,
  read(line) {
    if (line.leadingDate()?.end !== line.start + TIME_LENGTH) return false;
    const levelEnd = readDateAndLevel(line);
    const { bytes } = line.slab;
    if (levelEnd < 0 || bytes[levelEnd] !== Byte.Space || BLANK[bytes[levelEnd + 1]] === 1) return false;
    const afterSpans = readSpans(line, levelEnd + 1);
    let messageStart = afterSpans < 0 ? -1 : readTarget(line, afterSpans);
    if (messageStart < 0) {
      line.fieldCount = 0;
      messageStart = readTarget(line, levelEnd + 1);
    }
    if (messageStart < 0) return false;
    readMessageThenPairs(line, messageStart, 1, LooseWords.InValue);
    return true;
  },
};

/** Reads `outer{a=1}:inner: `. Returns the position after it, or -1. */
function readSpans(line: Line, at: number): number {
  const { slab, firstEnd: end } = line;
  const { bytes } = slab;
  for (;;) {
    const nameEnd = skipWhile(bytes, at, end, SPAN_NAME);
    if (nameEnd === at || nameEnd === end || skipUntil(bytes, nameEnd, end, SPAN_END) !== nameEnd) return -1;
    at = nameEnd;
    if (bytes[at] === Byte.OpenBrace) {
      at = skipNested(slab, at, end);
      readPairs(line, nameEnd + 1, at - 1, LooseWords.InValue);
    }
    if (at >= end || bytes[at++] !== Byte.Colon) return -1;
    if (bytes[at] === Byte.Space) return at + 1;
  }
}

/** Reads `crate::module: `. Returns the position after it, or -1. */
function readTarget(line: Line, at: number): number {
  const { bytes } = line.slab;
  const colon = skipWhile(bytes, at, line.firstEnd, MODULE_PATH) - 1;
  if (colon <= at || !hasText(bytes, colon, line.firstEnd, ': ')) return -1;
  line.logger.set(at, colon);
  return colon + 2;
}
