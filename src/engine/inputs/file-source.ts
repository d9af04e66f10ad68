import { closeSync, readSync } from 'node:fs';
import { Refusal } from '../../core/limits';
import type { ByteSource } from '../../core/index/record-reader';

export class FileChanged extends Refusal {}

/** The first `size` bytes of an open file, whose descriptor it owns. */
export class FileSource implements ByteSource {
  #isClosed = false;

  constructor(
    readonly descriptor: number,
    public size: number,
    readonly name: string,
  ) {}

  read(into: Uint8Array, position: number): void {
    for (let done = 0; done < into.length;) {
      const count = this.#isClosed ? 0 : readSync(this.descriptor, into, done, into.length - done, position + done);
      if (count === 0) throw new FileChanged(`${this.name} changed while it was being read`);
      done += count;
    }
  }

  /** A view of these bytes fails from now on, and does not read whichever file gets the descriptor next. */
  close(): void {
    if (!this.#isClosed) closeSync(this.descriptor);
    this.#isClosed = true;
  }
}

/** Up to `length` bytes; fewer at the end of the file. */
export function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

export const SEAM_BYTES = 1024;

/** The bytes before a position. If they have changed, the file was rewritten and not appended to. */
export function seamAt(descriptor: number, position: number): Buffer {
  return readAt(descriptor, Math.max(position - SEAM_BYTES, 0), Math.min(position, SEAM_BYTES));
}
