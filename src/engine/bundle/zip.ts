import { Unzip, UnzipInflate } from 'fflate';
import { Readable } from 'node:stream';
import { fromRandomAccessReaderPromise, getFileNameLowLevel, RandomAccessReader } from 'yauzl';
import { slicesOf } from '../inputs/compression';
import type { Entry } from './entries';
import { piecesOf, type Range, readRange } from './ranges';

const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const SALVAGE_STEP = 1 << 14;

class RangeReader extends RandomAccessReader {
  constructor(readonly range: Range) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { file, start: offset, size } = this.range;
    return Readable.from(piecesOf({ file, start: offset + start, size: Math.min(end, size) - start }), {
      objectMode: false,
    });
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    const count = position < this.range.size ? readRange(this.range, position, length).copy(into, offset) : 0;
    queueMicrotask(() => done(null, count));
  }
}

export async function* zipEntries(range: Range): AsyncGenerator<Entry, void> {
  // Names are decoded here, since the library refuses a whole archive for one with `../` in it.
  const options = { decodeStrings: false, autoClose: false };
  const zip = await fromRandomAccessReaderPromise(new RangeReader(range), range.size, options).catch(() => undefined);
  if (!zip) return yield* salvagedEntries(range);
  for await (const item of zip.eachEntry()) {
    const path = getFileNameLowLevel(item.generalPurposeBitFlag, item.fileNameRaw, item.extraFields, false);
    if (((item.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK) yield { path, link: 'inside' };
    else if (!path.endsWith('/'))
      yield { path, size: item.uncompressedSize, open: () => zip.openReadStreamPromise(item) };
  }
}

/** A zip lists its entries at its end, so one that is cut off can only be read from the front. */
async function* salvagedEntries(range: Range): AsyncGenerator<Entry, void> {
  const events = namesAndBytes(range);
  let next = await events.next();
  async function* untilNextName(): AsyncGenerator<Uint8Array> {
    while (!(next = await events.next()).done && typeof next.value !== 'string') yield next.value;
  }
  while (!next.done) {
    const path = String(next.value);
    const bytes = untilNextName();
    if (!path.endsWith('/'))
      yield { path, open: () => ({ [Symbol.asyncIterator]: () => ({ next: () => bytes.next() }) }) };
    while (!(await bytes.next()).done);
  }
  throw new Error('its list of files is missing');
}

async function* namesAndBytes(range: Range): AsyncGenerator<string | Uint8Array, void> {
  const ready: (string | Uint8Array)[] = [];
  const unpacker = new Unzip((file) => {
    ready.push(file.name);
    file.ondata = (error, bytes) => void (error ?? ready.push(bytes));
    file.start();
  });
  unpacker.register(UnzipInflate);
  for await (const slice of slicesOf(Readable.from(piecesOf(range)), SALVAGE_STEP)) {
    unpacker.push(slice);
    yield* ready.splice(0);
  }
}
