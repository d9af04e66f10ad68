import { createReadStream, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { MAX_LOG_BYTES, refuseOver } from '../../core/limits';
import { MemorySource } from '../../core/index/memory-source';
import type { ByteSource } from '../../core/index/record-reader';
import { isCompression } from './compression';
import { MARK_BYTES, spoolStream, storageOf } from './decoding';
import { FileSource, readAt, seamAt } from './file-source';
import type { Input } from './input';
import { Spool } from './spool';

/** A file as it stands on disk: what is appended is added, and a file that is rewritten is read afresh. */
export class DiskFile implements Input {
  source: ByteSource = new MemorySource(new Uint8Array());
  note: string | undefined;
  isMissing = false;
  /** Undefined for a compressed file, whose lines no editor shows. */
  path: string | undefined;
  readonly #path: string;
  #stats: Stats | undefined;
  #seam: Buffer = Buffer.alloc(0);
  #damage: string | undefined;

  constructor(
    readonly name: string,
    path: string,
  ) {
    this.#path = path;
  }

  async refresh(): Promise<void> {
    const before = this.#stats;
    const stats = statSync(this.#path, { throwIfNoEntry: !before });
    this.isMissing = !stats;
    this.note = stats ? this.#damage : `${this.name} has been moved or deleted; this is what it held`;
    if (!stats || (before && isUnchanged(before, stats))) return;
    const { source } = this;
    const isAppended =
      before?.ino === stats.ino &&
      source instanceof FileSource &&
      this.#seam.length > MARK_BYTES &&
      stats.size > source.size &&
      seamAt(source.descriptor, source.size).equals(this.#seam);
    this.#stats = stats;
    if (isAppended) this.#growTo(source, stats.size);
    else await this.#open();
  }

  dispose(): void {
    if (this.source instanceof FileSource) this.source.close();
  }

  #growTo(source: FileSource, size: number): void {
    refuseOver(MAX_LOG_BYTES, size, 'bytes');
    source.size = size;
    this.#seam = seamAt(source.descriptor, size);
  }

  async #open(): Promise<void> {
    const descriptor = openSync(this.#path, 'r');
    const storage = storageOf(readAt(descriptor, 0, MARK_BYTES));
    this.path = isCompression(storage) ? undefined : this.#path;
    if (storage === 'utf-8') {
      const source = new FileSource(descriptor, 0, this.name);
      this.#use(source);
      this.#growTo(source, fstatSync(descriptor).size);
      return;
    }
    const spool = new Spool(this.name);
    this.#seam = Buffer.alloc(0);
    try {
      this.note = this.#damage = await spoolStream(
        createReadStream('', { fd: descriptor, highWaterMark: 1 << 20 }),
        spool,
        this.name,
      );
    } catch (error) {
      spool.dispose();
      throw error;
    }
    this.#use(spool.source);
  }

  #use(source: FileSource): void {
    this.dispose();
    this.source = source;
  }
}

function isUnchanged(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs;
}
