import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { Refusal } from '../../core/limits';
import type { Spool } from './spool';

/** Enough to show a gzip or a byte-order mark. */
export const MARK_BYTES = 3;
/** Real logs shrink 10 to 50 times. Up to this size any ratio is accepted. */
const EXPANSION = { ratio: 150, freeBytes: 512 << 20 };
const GUNZIP_CHUNK_BYTES = 1 << 20;
/** Enough packed bytes for a head, and few enough that no bomb can hurt. */
const PACKED_HEAD_BYTES = 1 << 13;
const LINE_FEED = 10;

/** How a log is stored, as its own first bytes declare. Nothing is guessed, and no other code looks at them. */
export function storageOf(head: Uint8Array): 'gzip' | 'utf-8' | 'utf-16le' | 'utf-16be' {
  return head[0] === 0x1f && head[1] === 0x8b ? 'gzip' : (getBOMEncoding(head) ?? 'utf-8');
}

/** Turns a text's pieces into UTF-8, which the core reads. UTF-8 itself passes untouched. */
export class Utf8Converter {
  #head: Uint8Array = new Uint8Array();
  #convert: ((bytes: Uint8Array) => Uint8Array) | undefined;

  /** The first bytes are held back until they show the encoding, or the text ends. */
  push(bytes: Uint8Array, isLast = false): Uint8Array {
    if (this.#convert) return this.#convert(bytes);
    const head = (this.#head = Buffer.concat([this.#head, bytes]));
    if (!isLast && !showsStorage(head)) return new Uint8Array();
    const storage = storageOf(head);
    const decoder = storage === 'utf-16le' || storage === 'utf-16be' ? new TextDecoder(storage) : undefined;
    this.#convert = (piece) => (decoder ? Buffer.from(decoder.decode(piece, { stream: true })) : piece);
    return this.#convert(head);
  }

  end(): Uint8Array {
    return this.push(new Uint8Array(), true);
  }
}

function showsStorage(head: Uint8Array): boolean {
  return head.length >= MARK_BYTES || head.includes(LINE_FEED);
}

/** The start of a log as UTF-8, from its first bytes. Gzip that is not valid has none. */
export function utf8Head(head: Uint8Array): Uint8Array {
  try {
    const unpacked =
      storageOf(head) === 'gzip'
        ? gunzipSync(head.subarray(0, PACKED_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH })
        : head;
    return new Utf8Converter().push(unpacked, true);
  } catch {
    return new Uint8Array();
  }
}

/** Copies a stream into a spool as UTF-8, unpacking gzip. Returns a note if the stream was damaged. */
export async function spoolStream(stream: Readable, spool: Spool, name: string): Promise<string | undefined> {
  const pieces = (stream as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  for (let piece; !showsStorage(head) && !(piece = await pieces.next()).done;)
    head = Buffer.concat([head, piece.value]);
  async function* whole(): AsyncGenerator<Buffer> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  const converter = new Utf8Converter();
  const write = (bytes: Buffer): void => spool.append(converter.push(bytes));
  try {
    if (storageOf(head) === 'gzip') await gunzip(whole(), spool, write);
    else for await (const bytes of whole()) write(bytes);
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR' && spool.written > 0)
      return `${name} ends in the middle of its gzip data; all before that was read`;
    throw code?.startsWith('Z_') ? new Refusal(`${name} is not valid gzip: ${message}`) : error;
  } finally {
    spool.append(converter.end());
    spool.end();
  }
}

async function gunzip(packed: AsyncIterable<Buffer>, spool: Spool, write: (bytes: Buffer) => void): Promise<void> {
  const unpacker = createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES });
  unpacker.on('data', (bytes: Buffer) => {
    try {
      if (spool.written > Math.max(EXPANSION.freeBytes, EXPANSION.ratio * unpacker.bytesWritten)) {
        throw new Refusal(
          `${spool.source.name} is over the limit on expansion: past ${EXPANSION.freeBytes >> 20} MiB, at most ${EXPANSION.ratio} times its packed size`,
        );
      }
      write(bytes);
    } catch (error) {
      unpacker.destroy(error as Error);
    }
  });
  // The pipeline is done once all is written, which is before a missing end is noticed.
  await Promise.all([pipeline(packed, unpacker), finished(unpacker)]);
}
