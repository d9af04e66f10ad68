import { randomUUID } from 'node:crypto';
import { appendFileSync, constants, fstatSync, openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_LOG_BYTES, refuseOver } from '../../core/limits';
import { FileSource } from './file-source';

const LINE_FEED = 10;
export const OWNER_ONLY = 0o600;

/** A private file, for bytes that could not be read again where they came from. */
export class Spool {
  readonly source: FileSource;
  #written: number;
  readonly #holdsBackHalfLines: boolean;

  /** With `keptIn`, it goes on from what that file holds, and leaves the file to its owner. */
  constructor(name: string, holdsBackHalfLines = false, keptIn?: string) {
    const descriptor = keptIn ? openSync(keptIn, constants.O_RDWR | constants.O_APPEND) : openTemporary();
    this.#written = fstatSync(descriptor).size;
    this.source = new FileSource(descriptor, this.#written, name);
    this.#holdsBackHalfLines = holdsBackHalfLines;
  }

  get written(): number {
    return this.#written;
  }

  append(bytes: Uint8Array): void {
    refuseOver(MAX_LOG_BYTES, this.#written + bytes.length, 'bytes');
    appendFileSync(this.source.descriptor, bytes);
    const ready = this.#holdsBackHalfLines ? bytes.lastIndexOf(LINE_FEED) + 1 : bytes.length;
    if (ready > 0) this.source.size = this.#written + ready;
    this.#written += bytes.length;
  }

  /** No more will come, so a last line with no line break is whole. */
  end(): void {
    this.source.size = this.#written;
  }

  dispose(): void {
    this.source.close();
  }
}

/** Its name is removed at once, so it cannot outlive the process, however that ends. */
function openTemporary(): number {
  const path = join(tmpdir(), `loopfold-${randomUUID()}.log`);
  const descriptor = openSync(path, 'wx+', OWNER_ONLY);
  unlinkSync(path);
  return descriptor;
}
