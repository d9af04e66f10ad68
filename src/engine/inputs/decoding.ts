import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../../core/limits';
import type { Spool } from './spool';

/** Enough to show a gzip or a byte-order mark. */
export const MARK_BYTES = 3;
/** Real logs shrink 10 to 50 times. Up to this size any ratio is accepted. */
const EXPANSION = { ratio: 150, freeBytes: 512 << 20 };
const GUNZIP_CHUNK_BYTES = 1 << 20;

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Whether a file can be indexed where it lies. */
export function isPlain(head: Uint8Array): boolean {
  return !isGzip(head) && (getBOMEncoding(head) ?? 'utf-8') === 'utf-8';
}

/** Turns the pieces of a text that begins with `head` into UTF-8. */
export function toUtf8(head: Uint8Array): (bytes: Uint8Array) => Uint8Array {
  if (isPlain(head)) return (bytes) => bytes;
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  return (bytes) => Buffer.from(decoder.decode(bytes, { stream: true }));
}

/** Copies a stream into a spool as UTF-8, unpacking gzip. Returns a note if the stream was damaged. */
export async function spoolStream(stream: Readable, spool: Spool, name: string): Promise<string | undefined> {
  const pieces = (stream as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  for (let piece; head.length < MARK_BYTES && !(piece = await pieces.next()).done;)
    head = Buffer.concat([head, piece.value]);
  async function* whole(): AsyncGenerator<Buffer> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  let convert: ReturnType<typeof toUtf8> | undefined;
  let start = Buffer.alloc(0);
  const write = (bytes: Buffer): void => {
    if (convert) return spool.append(convert(bytes));
    start = Buffer.concat([start, bytes]);
    if (start.length >= MARK_BYTES) spool.append((convert = toUtf8(start))(start));
  };
  try {
    if (isGzip(head)) await gunzip(whole(), spool, write);
    else for await (const bytes of whole()) write(bytes);
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR' && spool.written > 0)
      return `${name} ends in the middle of its gzip data; all before that was read`;
    throw code?.startsWith('Z_') ? new Refusal(`${name} is not valid gzip: ${message}`) : error;
  } finally {
    if (!convert) spool.append(start);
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
