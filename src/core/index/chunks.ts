import { Byte } from '../bytes/ascii';
import type { Slab } from '../bytes/slab';
import { MAX_RECORD_BYTES } from '../limits';
import { LineSplitter } from './line-splitter';
import type { ByteSource, Window } from './record-reader';

/** A slab for chunks must have this size. */
export const CHUNK_BYTES = MAX_RECORD_BYTES;

/** Whole lines, except at the end of the source. */
export interface Chunk extends Window {
  /** Where the next chunk begins. Further than `length` says when one line is longer than a chunk. */
  readonly end: number;
  /** False for the source's last bytes, which may be half-written. */
  readonly isWhole: boolean;
}

export function readChunk(source: ByteSource, position: number, slab: Slab, size: number, prettyIndent: number): Chunk {
  const remaining = source.size - position;
  const length = Math.min(size, remaining) | 0;
  source.read(slab.bytes.subarray(0, length), position);
  const canReadMore = length < remaining && size < CHUNK_BYTES;
  let cut = prettyIndent < 0 ? 0 : lastObjectStart(slab, length, prettyIndent);
  if (prettyIndent < 0 || (cut === 0 && length === CHUNK_BYTES)) cut = lastLineStart(slab.bytes, length);
  if (cut > 0) return { slab, position, length: cut, end: position + cut, isWhole: true };
  if (canReadMore) return readChunk(source, position, slab, Math.min(size * 2, CHUNK_BYTES), prettyIndent);
  if (length === remaining) return { slab, position, length, end: source.size, isWhole: false };

  const end = endOfLongLine(source, position + length - 1, slab);
  source.read(slab.bytes.subarray(0, length), position);
  return { slab, position, length, end: end ?? source.size, isWhole: end !== undefined };
}

/** The position after the last sure line break, or 0. A final CR may yet turn out to be half of a CRLF. */
function lastLineStart(bytes: Uint8Array, length: number): number {
  let at = bytes[length - 1] === Byte.Return ? length - 1 : length;
  while (at > 0 && bytes[at - 1] !== Byte.LineFeed && bytes[at - 1] !== Byte.Return) at--;
  return at;
}

function lastObjectStart(slab: Slab, length: number, prettyIndent: number): number {
  let start = 0;
  for (const lines = new LineSplitter(slab, 0, length, prettyIndent); lines.step();) {
    if (lines.lineCount > 1) start = lines.start;
  }
  return start;
}

function endOfLongLine(source: ByteSource, position: number, slab: Slab): number | undefined {
  for (;;) {
    const length = Math.min(CHUNK_BYTES, source.size - position);
    source.read(slab.bytes.subarray(0, length), position);
    const lines = new LineSplitter(slab, 0, length);
    lines.step();
    if (lines.end < length - 1 || slab.bytes[length - 1] === Byte.LineFeed) return position + lines.next;
    if (position + length === source.size) return undefined;
    position += length - 1;
  }
}
