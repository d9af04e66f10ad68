import { Byte, DIGIT, find, skipUntil } from '../../bytes/ascii';
import type { Slab } from '../../bytes/slab';
import type { Line } from '../formats/line';
import { unescape } from '../payloads/escapes';
import { stripColour } from './colour';
import type { Wrapping } from './wrapping';

const utf8 = new TextEncoder();
const LETTER_U = 117;
const UNICODE_ESCAPE_LENGTH = 6;
const SHORT_ESCAPES = Uint8Array.from({ length: 128 }, (_, byte) =>
  unescape(`\\${String.fromCharCode(byte)}`)
    .slice(-1)
    .charCodeAt(0),
);

/**
 * Makes the inside of a JSON string the line, unescaped and without its final line break.
 * Returns whether it had that break.
 */
export function enterJsonString(line: Line, wrapping: Wrapping, at: number, end: number): boolean {
  const { slab } = line;
  const from = slab.bytes;
  const target = wrapping.scratchFor(line, end - at);
  const to = target.bytes;
  const start = target === slab ? at : 0;
  let length = start;
  while (at < end) {
    if (from[at] !== Byte.Backslash) to[length++] = from[at++];
    else if (from[at + 1] !== LETTER_U) {
      to[length++] = SHORT_ESCAPES[from[at + 1]];
      at += 2;
    } else {
      // A run is decoded at once, to keep surrogate pairs together.
      const runStart = at;
      while (at < end && from[at] === Byte.Backslash && from[at + 1] === LETTER_U) at += UNICODE_ESCAPE_LENGTH;
      at = Math.min(at, end);
      const room = to.subarray(length, length + at - runStart);
      length += utf8.encodeInto(unescape(slab.text(runStart, at)), room).written;
    }
  }
  return showDecoded(line, wrapping, target, start, length);
}

/** The same for an array of byte values, which is how journalctl writes a line with colours or invalid UTF-8. */
export function enterByteArray(line: Line, wrapping: Wrapping, at: number, end: number): void {
  const from = line.slab.bytes;
  const target = wrapping.scratchFor(line, end - at);
  const start = target === line.slab ? at : 0;
  let length = start;
  while ((at = skipUntil(from, at, end, DIGIT)) < end) {
    let byte = 0;
    for (; at < end && DIGIT[from[at]] === 1; at++) byte = byte * 10 + from[at] - Byte.Zero;
    target.bytes[length++] = byte;
  }
  showDecoded(line, wrapping, target, start, length);
}

function showDecoded(line: Line, wrapping: Wrapping, target: Slab, start: number, length: number): boolean {
  const to = target.bytes;
  const hasBreak = length > start && to[length - 1] === Byte.LineFeed;
  if (hasBreak) length -= length - 1 > start && to[length - 2] === Byte.Return ? 2 : 1;
  const control = target.findControl(start, length);
  line.show(target, start, length, find(to, control, length, Byte.LineFeed));
  if (find(to, control, length, Byte.Escape) < length) stripColour(line, wrapping);
  return hasBreak;
}
