import { statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { beginsDump, CONTENT_BYTES } from '../../core/bundle/contents';
import { decompressed, isCompression, packingOf, peek } from '../inputs/compression';
import { Utf8Converter } from '../inputs/decoding';
import type { StreamInput } from '../inputs/stream-input';
import type { Origin } from './bundle-files';
import { readRange } from './ranges';

/** A zstd block gives nothing until it is whole. */
const PACKED_HEAD_BYTES = 1 << 18;

const PIPE_WAIT = 10;
/** No whole line yet, or the start of a list that is still being printed. */
const MAY_BEGIN = /^[^\n]*$|^\{\s*$|^apiVersion: v1\s/;

/** Whether a path is a folder, an archive or a dump, and not a log. */
export async function isBundle(path: string): Promise<boolean> {
  const stats = statSync(path);
  if (!stats.isFile()) return stats.isDirectory();
  const head = readRange({ file: path, start: 0, size: stats.size }, 0, PACKED_HEAD_BYTES);
  const packing = packingOf(head);
  if (!isCompression(packing)) return beginsBundle(head);
  const unpacked = await peek(decompressed(packing, Readable.from([head])), ({ length }) => length >= CONTENT_BYTES);
  return beginsBundle(unpacked.head);
}

/** The same for a pipe. It waits only for the first line, and for more if that may begin a dump. */
export async function bringsBundle(pipe: StreamInput): Promise<boolean> {
  const head = (): Buffer => readRange(pipe.range, 0, CONTENT_BYTES);
  const isOpenEnded = (bytes: Buffer): boolean =>
    bytes.length < CONTENT_BYTES && !beginsBundle(bytes) && MAY_BEGIN.test(bytes.toString('latin1'));
  while (pipe.isOpen && isOpenEnded(head())) await Promise.race([pipe.ended, setTimeout(PIPE_WAIT)]);
  return beginsBundle(head());
}

export async function originOf(pipe: StreamInput): Promise<Origin> {
  await pipe.ended;
  pipe.refresh();
  return { name: pipe.name, range: pipe.range };
}

function beginsBundle(head: Uint8Array): boolean {
  const packing = packingOf(head);
  const text = (): string => new TextDecoder().decode(new Utf8Converter().push(head.subarray(0, CONTENT_BYTES), true));
  return packing === 'tar' || packing === 'zip' || (!packing && beginsDump(text()));
}
