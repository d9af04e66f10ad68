import { closeSync, fstatSync, openSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Slab } from '../../core/bytes/slab';
import { isWholeRecord } from '../../core/index/layout';
import type { ByteSource } from '../../core/index/record-reader';
import { Utf8Converter, utf8Head } from './decoding';
import { readAt, SEAM_BYTES, seamAt } from './file-source';
import type { Input } from './input';
import { Spool } from './spool';

const COPY_BYTES = 1 << 20;
const LINE_FEED = 10;

/** A growing file, across truncation and rotation. Its bytes are copied, since those can take the originals away. */
export class FollowedFile implements Input {
  /** Undefined once a rotation has made the file's line numbers differ from ours. */
  path: string | undefined;
  readonly #path: string;
  readonly #spool: Spool;
  #descriptor: number;
  #position = 0;
  #seam: Buffer = Buffer.alloc(0);
  #converter = new Utf8Converter();
  #isInLine = false;

  constructor(
    readonly name: string,
    path: string,
    holdsBackHalfLines: boolean,
  ) {
    this.path = this.#path = path;
    this.#descriptor = openSync(path, 'r');
    this.#spool = new Spool(name, holdsBackHalfLines);
  }

  get source(): ByteSource {
    return this.#spool.source;
  }

  refresh(): void {
    if (!this.#continuesIn(this.#descriptor)) {
      this.#copyFromRotatedCopy();
      this.#startOver();
    }
    // Looked at before the last copy, so that nothing written to the old file in between is missed.
    const current = statSync(this.#path, { throwIfNoEntry: false });
    this.#copyFrom(this.#descriptor);
    // Until the new file has something in it, the writer may still be using the old one.
    if (!current || current.size === 0 || current.ino === fstatSync(this.#descriptor).ino) return;
    const next = openSync(this.#path, 'r');
    closeSync(this.#descriptor);
    this.#descriptor = next;
    this.#startOver();
    this.#copyFrom(next);
  }

  dispose(): void {
    closeSync(this.#descriptor);
    this.#spool.dispose();
  }

  #continuesIn(descriptor: number): boolean {
    return seamAt(descriptor, this.#position).equals(this.#seam);
  }

  #startOver(): void {
    this.path = undefined;
    this.#position = 0;
    this.#seam = Buffer.alloc(0);
    this.#append(this.#converter.end());
    this.#converter = new Utf8Converter();
  }

  /** logrotate's copytruncate leaves the bytes that we had not yet seen in a copy beside the file. */
  #copyFromRotatedCopy(): void {
    const [directory, name] = [dirname(this.#path), basename(this.#path)];
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      if (!entry.isFile() || entry.name === name || !entry.name.startsWith(name.replace(/\.\w+$/, ''))) continue;
      const descriptor = openSync(join(directory, entry.name), 'r');
      const isCopy = this.#continuesIn(descriptor);
      if (isCopy) this.#copyFrom(descriptor);
      closeSync(descriptor);
      if (isCopy) return;
    }
  }

  #copyFrom(descriptor: number): void {
    for (let bytes; (bytes = readAt(descriptor, this.#position, COPY_BYTES)).length > 0;) {
      if (this.#position === 0 && this.#isInLine && !this.#resumeLine(bytes)) return;
      this.#append(this.#converter.push(bytes));
      this.#position += bytes.length;
      this.#seam = Buffer.concat([this.#seam, bytes.subarray(-SEAM_BYTES)]).subarray(-SEAM_BYTES);
    }
  }

  /**
   * The old file stopped in mid-line. The new one either finishes that line or starts a record of its own.
   * Returns false while too little is written to tell.
   */
  #resumeLine(head: Buffer): boolean {
    const text = utf8Head(head);
    const length = text.indexOf(LINE_FEED);
    if (length < 0 && head.length < COPY_BYTES) return false;
    const line = new Slab(Uint8Array.from(text.subarray(0, length)).buffer);
    if (isWholeRecord(line, line.bytes.length)) this.#append(Uint8Array.of(LINE_FEED));
    return true;
  }

  #append(bytes: Uint8Array): void {
    this.#spool.append(bytes);
    if (bytes.length > 0) this.#isInLine = bytes[bytes.length - 1] !== LINE_FEED;
  }
}
