import { Decompress } from 'fzstd';
import { createGunzip } from 'node:zlib';
import { MAX_LOG_BYTES, Refusal } from '../../core/limits';

/** Real logs shrink 10 to 50 times. Up to this size any ratio is accepted. */
const EXPANSION = { ratio: 150, freeBytes: 512 << 20 };
/** What one step unpacks is held in memory, and gzip can expand a thousand times, zstd thirty times that. */
const STEP = { gzip: 1 << 15, zstd: 1 << 10 };
const GUNZIP_CHUNK_BYTES = 1 << 18;

const MARKS = {
  gzip: /^1f8b/,
  zstd: /^28b52ffd/,
  zip: /^504b0(?:304|506)/,
  tar: /^.{514}7573746172/,
  xz: /^fd377a585a00/,
  bzip2: /^425a683\d314159/,
  '7z': /^377abcaf271c/,
  rar: /^526172211a07/,
};
export type Packing = keyof typeof MARKS;
export type Compression = 'gzip' | 'zstd';
/** Enough to show any packing. */
const PACKING_BYTES = 512;

/** How bytes are packed, as their own start declares. */
export function packingOf(head: Uint8Array): Packing | undefined {
  const hex = Buffer.from(head.subarray(0, PACKING_BYTES)).toString('hex');
  return (Object.keys(MARKS) as Packing[]).find((packing) => MARKS[packing].test(hex));
}

export function isCompression(packing: string | undefined): packing is Compression {
  return packing === 'gzip' || packing === 'zstd';
}

export function describeUnsupported(name: string, packing: Packing): string {
  return `${name} is packed with ${packing}, which Loopfold does not read; unpack it first`;
}

/** Refuses `name` if it unpacks to more than its packed size can honestly hold. */
export function refuseExpansion(name: string, unpacked: number, packed: number): void {
  if (unpacked > MAX_LOG_BYTES)
    throw new Refusal(`${name} unpacks to more than the limit of ${MAX_LOG_BYTES / 2 ** 30} GiB`);
  if (unpacked > Math.max(EXPANSION.freeBytes, EXPANSION.ratio * packed))
    throw new Refusal(
      `${name} is over the limit on expansion: past ${EXPANSION.freeBytes >> 20} MiB, at most ${EXPANSION.ratio} times its packed size`,
    );
}

export async function* slicesOf(pieces: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) for (let at = 0; at < piece.length; at += size) yield piece.subarray(at, at + size);
}

/** On damage, it yields all that could be unpacked, and then throws. */
export function decompressed(compression: Compression, packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  return (compression === 'gzip' ? gunzipped : unzstded)(slicesOf(packed, STEP[compression]));
}

/** A stream's own iterator would drop what it has unpacked when it meets damage. */
async function* gunzipped(slices: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const ready: Buffer[] = [];
  const unpacker = createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }).on('data', (bytes: Buffer) => ready.push(bytes));
  let wake = (): void => undefined;
  const closed = new Promise<void>((resolve) =>
    unpacker.on('error', () => undefined).on('close', () => resolve(wake())),
  );
  try {
    for await (const slice of slices) {
      const written = new Promise<void>((resolve) => unpacker.write(slice, (wake = () => resolve())));
      // Another thread unpacks while these are used.
      yield* ready.splice(0);
      await written;
      if (unpacker.destroyed) break;
    }
    unpacker.end();
    await closed;
    yield* ready;
    if (unpacker.errored) throw unpacker.errored;
  } finally {
    unpacker.destroy();
  }
}

async function* unzstded(slices: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const unpacker = new Decompress((bytes) => ready.push(bytes));
  for await (const slice of slices) {
    unpacker.push(slice);
    yield* ready.splice(0);
  }
  unpacker.push(new Uint8Array(), true);
  yield* ready;
}

export interface Peeked {
  readonly head: Buffer;
  /** What ended the head early. `whole` throws it in its place. */
  readonly failure: Error | undefined;
  /** All the bytes, the head included. */
  readonly whole: AsyncGenerator<Uint8Array>;
}

/** Reads ahead until `isEnough`, or the end. */
export async function peek(bytes: AsyncIterable<Uint8Array>, isEnough: (head: Buffer) => boolean): Promise<Peeked> {
  const pieces = bytes[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  let failure: Error | undefined;
  try {
    for (let piece; !isEnough(head) && !(piece = await pieces.next()).done;) head = Buffer.concat([head, piece.value]);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    failure = error as Error;
  }
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield head;
    if (failure) throw failure;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  return { head, failure, whole: whole() };
}
