import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_LOG_BYTES, refuseOver } from '../../core/limits';
import { FileSource } from './file-source';

const LINE_FEED = 10;
const OWNER_ONLY = 0o600;

/**
 * A private temporary file, for bytes that could not be read again where they came from. Its name is removed
 * at once, so it cannot outlive the process, however that ends.
 */
export class Spool {
  readonly source: FileSource;
  #written = 0;
  readonly #holdsBackHalfLines: boolean;

  constructor(name: string, holdsBackHalfLines = false) {
    const path = join(tmpdir(), `loopfold-${randomUUID()}.log`);
    this.source = new FileSource(openSync(path, 'wx+', OWNER_ONLY), 0, name);
    unlinkSync(path);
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
    closeSync(this.source.descriptor);
  }
}
