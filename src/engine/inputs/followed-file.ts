import { closeSync, openSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Slab } from '../../core/bytes/slab';
import { isWholeRecord } from '../../core/index/layout';
import type { ByteSource } from '../../core/index/record-reader';
import { utf8Head } from './decoding';
import { COPY_BYTES, FileTail } from './file-tail';
import type { Input } from './input';
import { Spool } from './spool';

const LINE_FEED = 10;

/** A growing file, across truncation and rotation. Its bytes are copied, since those can take the originals away. */
export class FollowedFile implements Input {
  /** Undefined once a rotation has made the file's line numbers differ from ours. */
  path: string | undefined;
  readonly #path: string;
  readonly #spool: Spool;
  #tail: FileTail;
  /** The file from before the last rotation, which a writer may still have open, and its line in the making. */
  #rotated: { readonly tail: FileTail; halfLine: Uint8Array } | undefined;
  /** How much had been copied when the path was first seen to lead nowhere. */
  #missingAt: number | undefined;
  #isInLine = false;

  constructor(
    readonly name: string,
    path: string,
    holdsBackHalfLines: boolean,
  ) {
    this.path = this.#path = path;
    this.#tail = new FileTail(path);
    this.#spool = new Spool(name, holdsBackHalfLines);
  }

  get source(): ByteSource {
    return this.#spool.source;
  }

  get isMissing(): boolean {
    return this.#missingAt === this.#spool.written;
  }

  refresh(): void {
    this.#copyLateLines();
    if (!this.#tail.continuesIn()) {
      this.#copyFromRotatedCopy();
      this.#leaveFile();
      this.#tail.rewind();
    }
    // Looked at before the last copy, so that what is written to the old file in between keeps its place.
    const current = statSync(this.#path, { throwIfNoEntry: false });
    this.#copy();
    this.#missingAt = current ? undefined : (this.#missingAt ?? this.#spool.written);
    // Until the new file has something in it, the writer may still be using the old one.
    if (current && current.size > 0 && current.ino !== this.#tail.inode) this.#switchTo(new FileTail(this.#path));
    this.#copyLateLines();
  }

  dispose(): void {
    this.#rotated?.tail.dispose();
    this.#tail.dispose();
    this.#spool.dispose();
  }

  #switchTo(next: FileTail): void {
    this.#leaveFile();
    if (this.#rotated?.halfLine.length) {
      this.#endLine();
      this.#append(this.#rotated.halfLine);
    }
    this.#rotated?.tail.dispose();
    this.#rotated = { tail: this.#tail, halfLine: new Uint8Array() };
    this.#tail = next;
    this.#copy();
  }

  #leaveFile(): void {
    this.path = undefined;
    this.#append(this.#tail.flush());
  }

  /** Two files are being written, so the old one's lines go in whole, and between whole lines. */
  #copyLateLines(): void {
    const rotated = this.#rotated;
    if (!rotated || this.#isInLine || !rotated.tail.continuesIn()) return;
    for (let bytes; (bytes = rotated.tail.peek()).length > 0;) {
      const text = Buffer.concat([rotated.halfLine, rotated.tail.take(bytes)]);
      const end = text.lastIndexOf(LINE_FEED) + 1;
      this.#append(text.subarray(0, end));
      rotated.halfLine = text.subarray(end);
    }
  }

  /** logrotate's copytruncate leaves the bytes that we had not yet seen in a copy beside the file. */
  #copyFromRotatedCopy(): void {
    const [directory, name] = [dirname(this.#path), basename(this.#path)];
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      if (!entry.isFile() || entry.name === name || !entry.name.startsWith(name.replace(/\.\w+$/, ''))) continue;
      const descriptor = openSync(join(directory, entry.name), 'r');
      const isCopy = this.#tail.continuesIn(descriptor);
      if (isCopy) this.#copy(descriptor);
      closeSync(descriptor);
      if (isCopy) return;
    }
  }

  #copy(descriptor?: number): void {
    for (let bytes; (bytes = this.#tail.peek(descriptor)).length > 0;) {
      if (this.#tail.position === 0 && this.#isInLine && !this.#resumeLine(bytes)) return;
      this.#append(this.#tail.take(bytes));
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
    if (isWholeRecord(line, line.bytes.length)) this.#endLine();
    return true;
  }

  #endLine(): void {
    if (this.#isInLine) this.#append(Uint8Array.of(LINE_FEED));
  }

  #append(bytes: Uint8Array): void {
    this.#spool.append(bytes);
    if (bytes.length > 0) this.#isInLine = bytes[bytes.length - 1] !== LINE_FEED;
  }
}
