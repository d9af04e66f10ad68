import { Readable } from 'node:stream';
import { nameOfContainer } from '../../core/bundle/components';
import {
  beginsObjects,
  CONTENT_BYTES,
  contentOf,
  isOmission,
  isSecretPath,
  type LeftOut,
  type Omission,
} from '../../core/bundle/contents';
import { runOf } from '../../core/bundle/layouts';
import { Slab } from '../../core/bytes/slab';
import { isKnownLog } from '../../core/index/layout';
import { MAX_BUNDLE_ENTRIES, MAX_PACKING_LAYERS, Refusal } from '../../core/limits';
import { formatCount } from '../../core/present/words/units';
import {
  decompressed,
  describeUnsupported,
  isCompression,
  type Packing,
  packingOf,
  peek,
  refuseExpansion,
} from '../inputs/compression';
import { storageOf, Utf8Converter } from '../inputs/decoding';
import type { Spool } from '../inputs/spool';
import { reasonOf } from '../reason';
import { splitDump } from './dump';
import type { Entry } from './entries';
import type { Member } from './members';
import { piecesOf, type Range, readRange } from './ranges';
import { tarEntries } from './tar';
import { zipEntries } from './zip';

/** An archive can give a name of any length, and layouts are known by a path's tail. */
const MAX_PATH_LENGTH = 1024;

/** A file that was read only in part, or not at all. */
export interface Damage {
  readonly file: string;
  readonly reason: string;
}

interface Opened {
  readonly head: Buffer;
  readonly bytes: () => AsyncIterable<Uint8Array>;
}

/** Opens entries, and the archives among them. What cannot be read again where it lies goes into one private spool. */
export class Unpacker {
  readonly members: Member[] = [];
  readonly leftOut: LeftOut[] = [];
  readonly damages: Damage[] = [];
  readonly #name: string;
  readonly #spool: Spool;
  readonly #onRead: (bytes: number) => void;
  #entries = 0;
  #packedBytes = 0;
  #unpackedBytes = 0;

  /** `onRead` is told how far the entries that it is given have been read. */
  constructor(name: string, spool: Spool, onRead: (bytes: number) => void) {
    this.#name = name;
    this.#spool = spool;
    this.#onRead = onRead;
  }

  async take(entry: Entry, depth = 0): Promise<void> {
    const { path } = entry;
    if (++this.#entries > MAX_BUNDLE_ENTRIES)
      throw new Refusal(`${this.#name} is over the limit of ${formatCount(MAX_BUNDLE_ENTRIES)} files`);
    if (depth === 0) this.#packedBytes += entry.range?.size ?? 0;
    refuseExpansion(this.#name, this.#unpackedBytes + (entry.size ?? 0), this.#packedBytes);
    if (entry.link === 'inside') return this.#leaveOut(path, 'link');
    if (isSecretPath(path)) return this.#leaveOut(path, 'secret');
    if (path.endsWith('.tmp') && runOf(path) >= 0) return this.#leaveOut(path, 'copy');
    if (/(?:^|\/)(?:\.git|__MACOSX)\/|(?:^|\/)\._/.test(path)) return;
    try {
      const opened = await this.#open(entry);
      const packing = packingOf(opened.head);
      await (packing ? this.#unpack(entry, packing, opened, depth + 1) : this.#sort(entry, opened));
    } catch (error) {
      this.noteDamage(path, error);
    }
  }

  /** One bad file does not stop a bundle. A limit does, and so does a full disk. */
  noteDamage(file: string, error: unknown): void {
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).code === 'ENOSPC') throw error;
    this.damages.push({ file, reason: reasonOf(error) });
  }

  async #open({ range, open }: Entry): Promise<Opened> {
    if (range)
      return {
        head: readRange(range, 0, CONTENT_BYTES),
        bytes: () => this.#counted(Readable.from(piecesOf(range)), this.#onRead),
      };
    const { head, failure, whole } = await peek(await open!(), ({ length }) => length >= CONTENT_BYTES);
    if (failure && head.length === 0) throw failure;
    return { head: head.subarray(0, CONTENT_BYTES), bytes: () => whole };
  }

  async *#counted(bytes: AsyncIterable<Uint8Array>, count: (bytes: number) => void): AsyncGenerator<Uint8Array> {
    for await (const piece of bytes) {
      count(piece.length);
      yield piece;
    }
  }

  #limited(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    return this.#counted(bytes, (count) =>
      refuseExpansion(this.#name, (this.#unpackedBytes += count), this.#packedBytes),
    );
  }

  async #unpack({ path, range, link }: Entry, packing: Packing, { bytes }: Opened, depth: number): Promise<void> {
    if (depth > MAX_PACKING_LAYERS)
      throw new Refusal(`${this.#name} is over the limit of ${MAX_PACKING_LAYERS} layers of packing`);
    if (isCompression(packing))
      return this.take({ path, link, open: () => this.#limited(decompressed(packing, bytes())) }, depth);
    if (packing === 'tar') {
      for await (const entry of tarEntries(bytes())) await this.take(within(path, entry), depth);
    } else if (packing === 'zip') {
      for await (const entry of zipEntries(range ?? (await this.#keep(path, bytes())))) {
        const { open } = entry;
        await this.take({ ...within(path, entry), open: open && (async () => this.#limited(await open())) }, depth);
      }
    } else throw new Error(describeUnsupported('it', packing));
  }

  async #sort({ path, range, link }: Entry, { head, bytes }: Opened): Promise<void> {
    const isUtf8 = storageOf(head) === 'utf-8';
    const text = new Utf8Converter().push(head, true);
    const content = contentOf(path, text);
    if (isOmission(content)) return this.#leaveOut(path, content);
    // A link in an unpacked archive could lead to any file on this machine.
    if (link && !isKnownLog(Slab.ofCopy(text), text.length)) return this.#leaveOut(path, 'link');
    const kept = range && isUtf8 ? range : await this.#keep(path, isUtf8 ? bytes() : asUtf8(bytes()));
    if (content !== 'dump')
      return void this.members.push({ name: path, file: path, firstLine: 0, content, range: kept });
    for (const { range, firstLine, section } of splitDump(kept)) {
      const name = `${path}#${section ? nameOfContainer(section) : firstLine + 1}`;
      const start = readRange(range, 0, CONTENT_BYTES);
      const own = contentOf('section.log', start);
      if (!section && own === 'empty') continue;
      if (section && (own === 'empty' || own === 'collector' || own === 'binary')) this.#leaveOut(name, own);
      else if (section || own === 'dump' || (own !== 'secret' && beginsObjects(start.toString())))
        this.members.push({ name, file: path, firstLine, section, content: section ? 'log' : 'objects', range });
      else if (own !== 'log' || /^[^#\s]/m.test(start.toString())) this.#leaveOut(name, 'other');
    }
  }

  /** Keeps as much as can be read. */
  async #keep(path: string, bytes: AsyncIterable<Uint8Array>): Promise<Range> {
    const spool = this.#spool;
    const start = spool.written;
    try {
      for await (const piece of bytes) spool.append(piece);
    } catch (error) {
      this.noteDamage(path, error);
    }
    return { file: spool.source.descriptor, start, size: spool.written - start };
  }

  #leaveOut(file: string, reason: Omission): void {
    this.leftOut.push({ file, reason });
  }
}

/** An entry's label in its archive. It cannot climb out of it. */
function within(archive: string, entry: Entry): Entry {
  const folders = entry.path
    .slice(-MAX_PATH_LENGTH)
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part));
  return { ...entry, path: [archive, ...folders].join('/') };
}

async function* asUtf8(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const converter = new Utf8Converter();
  for await (const piece of bytes) yield converter.push(piece);
  yield converter.end();
}
