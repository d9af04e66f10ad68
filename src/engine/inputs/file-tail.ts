import { closeSync, fstatSync, openSync } from 'node:fs';
import { Utf8Converter } from './decoding';
import { readAt, SEAM_BYTES, seamAt } from './file-source';

export const COPY_BYTES = 1 << 20;

/** How far one open file has been read, whatever name it has by now. */
export class FileTail {
  readonly descriptor: number;
  position = 0;
  #seam: Buffer = Buffer.alloc(0);
  #converter = new Utf8Converter();

  constructor(path: string) {
    this.descriptor = openSync(path, 'r');
  }

  get inode(): number {
    return fstatSync(this.descriptor).ino;
  }

  /** Whether a file holds what was read last, in the same place. */
  continuesIn(descriptor = this.descriptor): boolean {
    return seamAt(descriptor, this.position).equals(this.#seam);
  }

  /** The next bytes, which count as read only once they are taken. */
  peek(descriptor = this.descriptor): Buffer {
    return readAt(descriptor, this.position, COPY_BYTES);
  }

  /** Gives what `peek` gave as UTF-8. */
  take(bytes: Buffer): Uint8Array {
    this.position += bytes.length;
    this.#seam = Buffer.concat([this.#seam, bytes.subarray(-SEAM_BYTES)]).subarray(-SEAM_BYTES);
    return this.#converter.push(bytes);
  }

  /** Gives the bytes that were held back to tell the encoding. */
  flush(): Uint8Array {
    return this.position > 0 ? this.#converter.end() : new Uint8Array();
  }

  rewind(): void {
    this.position = 0;
    this.#seam = Buffer.alloc(0);
    this.#converter = new Utf8Converter();
  }

  dispose(): void {
    closeSync(this.descriptor);
  }
}
