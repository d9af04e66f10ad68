import { Byte, find } from '../../bytes/ascii';
import type { Line } from '../formats/line';
import type { Wrapping } from './wrapping';

const FIRST_FINAL_BYTE = 0x40;

/** Rewrites the line without its ANSI colour and cursor codes. */
export function stripColour(line: Line, wrapping: Wrapping): void {
  const { slab, end } = line;
  const from = slab.bytes;
  const target = wrapping.scratchFor(line, end - line.start);
  const to = target.bytes;
  const start = target === slab ? line.start : 0;
  let length = start;
  for (let at = line.start; at < end; at++) {
    if (from[at] !== Byte.Escape || at + 1 === end || from[at + 1] !== Byte.OpenBracket) to[length++] = from[at];
    else for (at += 2; at < end && from[at] >= Byte.Space && from[at] < FIRST_FINAL_BYTE;) at++;
  }
  line.show(target, start, length, line.firstEnd === end ? length : find(to, start, length, Byte.LineFeed));
}
