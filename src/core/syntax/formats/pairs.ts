import { BLANK, Byte, byteSet, find, skipBack, skipUntil, skipWhile, WORD } from '../../bytes/ascii';
import { skipNested } from './json-members';
import { type FieldSpan, type Line, Manner, Quoting } from './line';

const KEY_END = byteSet('="\n');
const VALUE_END = byteSet(' \n');
const MAX_KEY_LENGTH = 80;

/** Where the words in `a=1 b c=2` go: klog and logrus mean the key `b c`, tracing the value `1 b`. */
export enum LooseWords {
  InKey,
  InValue,
}

/**
 * Adds `key=value` pairs as fields, as every logfmt dialect and klog write them. Returns where they stop:
 * at a line break, at `end`, or at the first text that is no pair.
 */
export function readPairs(line: Line, at: number, end: number, looseWords = LooseWords.InKey): number {
  const { slab } = line;
  const { bytes } = slab;
  let previous: FieldSpan | undefined;
  for (;;) {
    at = skipWhile(bytes, at, end, BLANK);
    if (at >= end || bytes[at] === Byte.LineFeed) return at;
    const isQuotedKey = bytes[at] === Byte.Quote;
    let keyStart = isQuotedKey ? at + 1 : at;
    const keyEnd = isQuotedKey ? slab.findClosingQuote(keyStart, end) : skipUntil(bytes, at, end, KEY_END);
    const equals = isQuotedKey ? keyEnd + 1 : keyEnd;
    if (equals >= end || bytes[equals] !== Byte.Equals || keyEnd - keyStart > MAX_KEY_LENGTH) {
      if (previous?.quoting !== Quoting.None) return at;
      return (previous.end = find(bytes, at, end, Byte.LineFeed));
    }
    if (looseWords === LooseWords.InValue && !isQuotedKey) {
      keyStart = skipBack(bytes, keyStart, keyEnd, WORD);
      if (keyStart > at && previous?.quoting === Quoting.None) previous.end = keyStart - 1;
    }

    const start = equals + 1;
    const first = start < end ? bytes[start] : Byte.Space;
    if (first === Byte.Quote) {
      at = slab.findClosingQuote(start + 1, end);
      previous = line.addField(keyStart, keyEnd, start + 1, at, Quoting.Escaped);
      if (at < end) at++;
    } else if (first === Byte.Less && endsLine(bytes, start + 1, end)) {
      const blockStart = Math.min(find(bytes, start, end, Byte.LineFeed) + 1, end);
      previous = line.addField(keyStart, keyEnd, blockStart, end, Quoting.Block);
      at = closeBlock(line, previous);
    } else {
      const isNested = first === Byte.OpenBrace || first === Byte.OpenBracket;
      at = skipUntil(bytes, isNested ? skipNested(slab, start, end) : start, end, VALUE_END);
      previous = line.addField(keyStart, keyEnd, start, at, Quoting.None);
    }
  }
}

/** A copy from a terminal pads its lines with blanks. */
function endsLine(bytes: Uint8Array, at: number, end: number): boolean {
  at = skipWhile(bytes, at, end, BLANK);
  return at === end || bytes[at] === Byte.LineFeed;
}

/** Ends a `key=<` block at the line that begins with ` >`, and returns the position after that mark. */
function closeBlock(line: Line, block: FieldSpan): number {
  const { bytes } = line.slab;
  const { start, end } = block;
  for (let at = start; at < end; at = find(bytes, at, end, Byte.LineFeed) + 1) {
    const mark = bytes[at] === Byte.Space ? at + 1 : at;
    if (mark < end && bytes[mark] === Byte.Greater) {
      block.end = Math.max(at - 1, start);
      return mark + 1;
    }
  }
  line.manner = Manner.Block;
  return end;
}

/** Reads a raw message that pairs may follow, after at least `gap` spaces. */
export function readMessageThenPairs(line: Line, start: number, gap: number, looseWords = LooseWords.InKey): void {
  const { bytes } = line.slab;
  const { firstEnd: end, fieldCount } = line;
  for (let equals = start; (equals = find(bytes, equals + 1, end, Byte.Equals)) < end;) {
    const keyStart = skipBack(bytes, start, equals, WORD);
    const messageEnd = skipBack(bytes, start, keyStart, BLANK);
    if (keyStart < equals && messageEnd > start && keyStart - messageEnd >= gap) {
      if (readPairs(line, keyStart, end, looseWords) < end) break;
      line.message.set(start, messageEnd);
      return;
    }
  }
  line.fieldCount = fieldCount;
  readRawMessage(line, start);
}

const INVITATIONS = byteSet(':{[(,');

/** Takes the rest of the first line as the message. */
export function readRawMessage(line: Line, start: number): void {
  const { bytes } = line.slab;
  start = Math.min(start, line.firstEnd);
  const end = skipBack(bytes, start, line.firstEnd, BLANK);
  line.message.set(start, end);
  line.manner = end > start && INVITATIONS[bytes[end - 1]] === 1 ? Manner.Invites : Manner.Raw;
}
