import { Manner } from '../syntax/formats/line';
import type { RecordReader } from './record-reader';
import { Shape } from './shapes';

/** What shows that the lines after a raw message were part of it, however much they look like records. */
export enum Closer {
  None,
  Quote,
  /** The fields that zap writes after the message. */
  Fields,
}

export const MAX_QUOTED_LINES = 200;

/** What the record that lies in `ranges` still lacks. `next` is the shape of the line after it. */
export function closerOf(reader: RecordReader, ranges: readonly number[], manner: Manner, next: Shape): Closer {
  if (manner === Manner.AwaitsFields && next === Shape.Header) return Closer.Fields;
  return /(?:^|[\s=:([])"[^"]*$/.test(loneQuoteIn(reader, ranges)) ? Closer.Quote : Closer.None;
}

export function closes(closer: Closer, reader: RecordReader, range: readonly number[], shape: Shape): boolean {
  if (closer === Closer.Fields) return shape === Shape.Fields;
  // A record that was cut short has a lone quote too, but at the start of a value.
  return /^"|[^\s=:([{,]"(?:$|[\s,.;:)\]][^"]*$|\t\{)/.test(loneQuoteIn(reader, range));
}

/** The text without its escapes, if its quotes do not pair up; else nothing. */
function loneQuoteIn(reader: RecordReader, ranges: readonly number[]): string {
  reader.read(ranges);
  const { slab, start, end } = reader.line;
  const text = slab.text(start, end).replace(/\\./g, '_').trim();
  return text.split('"').length % 2 === 0 ? text : '';
}
