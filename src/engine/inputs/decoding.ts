import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Readable } from 'node:stream';
import { constants, gunzipSync } from 'node:zlib';
import { Refusal } from '../../core/limits';
import { type Compression, decompressed, isCompression, packingOf, peek, refuseExpansion } from './compression';
import type { Spool } from './spool';

/** Enough to show a compression or a byte-order mark. */
export const MARK_BYTES = 4;
/** Enough packed bytes for a head, and few enough that no bomb can hurt. */
const PACKED_HEAD_BYTES = 1 << 13;
const LINE_FEED = 10;

/** How a log is stored, as its own first bytes declare. Nothing is guessed. */
export function storageOf(head: Uint8Array): Compression | 'utf-8' | 'utf-16le' | 'utf-16be' {
  const packing = packingOf(head);
  return isCompression(packing) ? packing : (getBOMEncoding(head) ?? 'utf-8');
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

/** Copies a stream into a spool as UTF-8, unpacked. Returns a note if the stream was damaged. */
export async function spoolStream(stream: Readable, spool: Spool, name: string): Promise<string | undefined> {
  const { head, whole } = await peek(stream, showsStorage);
  const packing = packingOf(head);
  const converter = new Utf8Converter();
  let packedBytes = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const bytes of whole) {
      packedBytes += bytes.length;
      yield bytes;
    }
  }
  try {
    for await (const bytes of isCompression(packing) ? decompressed(packing, counted()) : whole) {
      if (packedBytes > 0) refuseExpansion(name, spool.written, packedBytes);
      spool.append(converter.push(bytes));
    }
    return undefined;
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (!isCompression(packing) || error instanceof Refusal || syscall) throw error;
    if (spool.written === 0) throw new Refusal(`${name} is not valid ${packing}: ${message}`);
    return `${name} ${/unexpected (?:end|EOF)/.test(message) ? 'ends' : 'is damaged'} in the middle of its ${packing} data; all before that was read`;
  } finally {
    spool.append(converter.end());
    spool.end();
  }
}
