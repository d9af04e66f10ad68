import { closeSync, openSync } from 'node:fs';
import type { ByteSource } from '../../core/index/record-reader';
import { FileSource } from '../inputs/file-source';

const PIECE_BYTES = 1 << 20;
const LINE_FEED = 10;

/** Some bytes of a file, given by its path or by a descriptor that someone else keeps open. Any thread can read it. */
export interface Range {
  readonly file: string | number;
  readonly start: number;
  readonly size: number;
}

export class RangeSource implements ByteSource {
  readonly size: number;
  readonly #range: Range;
  readonly #file: FileSource;

  constructor(range: Range, name = String(range.file)) {
    const { file, start, size } = (this.#range = range);
    this.size = size;
    this.#file = new FileSource(typeof file === 'number' ? file : openSync(file, 'r'), start + size, name);
  }

  read(into: Uint8Array, position: number): void {
    this.#file.read(into, this.#range.start + position);
  }

  close(): void {
    if (typeof this.#range.file === 'string') closeSync(this.#file.descriptor);
  }
}

/** Up to `length` bytes from a position in a range. */
export function readRange(range: Range, position = 0, length = range.size): Buffer {
  const source = new RangeSource(range);
  try {
    const bytes = Buffer.allocUnsafe(Math.min(length, range.size - position));
    source.read(bytes, position);
    return bytes;
  } finally {
    source.close();
  }
}

export function* piecesOf(range: Range): Generator<Buffer> {
  for (let position = 0; position < range.size; position += PIECE_BYTES) yield readRange(range, position, PIECE_BYTES);
}

/** Calls `visit` with each line, without its line feed, and its position. A line over a mebibyte gives only its end. */
export function forEachLine(
  range: Range,
  visit: (bytes: Buffer, start: number, end: number, position: number) => void,
): void {
  for (let position = 0; position < range.size;) {
    const bytes = readRange(range, position, PIECE_BYTES);
    let start = 0;
    for (let end; (end = bytes.indexOf(LINE_FEED, start)) >= 0; start = end + 1)
      visit(bytes, start, end, position + start);
    const isLast = position + bytes.length === range.size;
    if (isLast && start < bytes.length) visit(bytes, start, bytes.length, position + start);
    position += isLast || start === 0 ? bytes.length : start;
  }
}
