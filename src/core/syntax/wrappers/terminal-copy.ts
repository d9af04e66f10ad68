import { BLANK, Byte, hasText, skipBack } from '../../bytes/ascii';
import type { Line } from '../formats/line';
import { dropPrefix, type Wrapping } from './wrapping';

/** The UTF-8 of `│`, `┃` and `║`. */
const BORDERS = ['\xe2\x94\x82', '\xe2\x94\x83', '\xe2\x95\x91'];
const BORDER_LENGTH = 3;
export const BORDER_START = 0xe2;
const NO_BREAK_SPACE = '\xc2\xa0';
const TAB_STOP = 8;

/** Takes off the borders and the padding of a box, such as k9s draws around a log. */
export function stripBox(line: Line): void {
  const { slab, start, end } = line;
  const { bytes } = slab;
  const border = BORDERS.find((text) => hasText(bytes, start, end, text));
  if (!border) return;
  const inside = start + BORDER_LENGTH;
  let last = skipBack(bytes, inside, end, BLANK);
  if (last - BORDER_LENGTH >= inside && hasText(bytes, last - BORDER_LENGTH, last, border))
    last = skipBack(bytes, inside, last - BORDER_LENGTH, BLANK);
  line.show(slab, inside, last, last);
  if (bytes[inside] === Byte.Space) dropPrefix(line, inside);
}

/** Rewrites the line with plain spaces for the no-break spaces that a web page put in their place. */
export function restoreSpaces(line: Line, wrapping: Wrapping): void {
  const { slab, end } = line;
  const target = wrapping.scratchFor(line, end - line.start);
  const start = target === slab ? line.start : 0;
  let length = start;
  for (let at = line.start; at < end; at++) {
    const isSpace = hasText(slab.bytes, at, end, NO_BREAK_SPACE);
    target.bytes[length++] = isSpace ? Byte.Space : slab.bytes[at];
    if (isSpace) at++;
  }
  line.show(target, start, length, length);
}

/** How many characters a line has, or how many columns it fills when tabs stop every `tabStop`. */
export function columnsOf({ slab: { bytes }, start, end }: Line, tabStop = 1): number {
  let columns = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at] === Byte.Tab) columns += tabStop - (columns % tabStop);
    else if ((bytes[at] & 0xc0) !== 0x80) columns++;
  }
  return columns;
}

/** Marks a line that reaches the column where a terminal broke lines. One that broke at a space may have lost it. */
export function markIfFull(line: Line, wrapping: Wrapping): void {
  const { wrapWidth } = wrapping.layout;
  const widths = [columnsOf(line), columnsOf(line, TAB_STOP)];
  wrapping.canSplit = true;
  wrapping.hasLostSpace = !widths.includes(wrapWidth) && widths.includes(wrapWidth - 1);
  wrapping.isPiece = wrapping.isFull = wrapping.hasLostSpace || widths.includes(wrapWidth);
}
