import type { ByteSource } from '../core/index/record-reader';
import { MAX_RECORD_BYTES } from '../core/limits';

/** A log that is shorter than this is read before a preview could be looked at. */
const MIN_LOG_BYTES = 5 << 20;
const FIRST_PREVIEW_BYTES = 1 << 20;
const PREVIEW_GROWTH = 10;
/** A preview's bytes are read twice, so those after the first stay a small share of the log. */
const MAX_SHARE = 1 / 50;
const LINE_FEED = 10;

/** For each preview of a long log, the whole lines that it takes of each source. */
export function* previewsOf(sources: readonly ByteSource[]): Generator<ByteSource[]> {
  const total = sources.reduce((sum, { size }) => sum + size, 0);
  if (total < MIN_LOG_BYTES) return;
  const largest = Math.max(FIRST_PREVIEW_BYTES, total * MAX_SHARE);
  for (let bytes = FIRST_PREVIEW_BYTES; bytes <= largest; bytes *= PREVIEW_GROWTH) {
    let left = bytes;
    yield sources.map((source) => {
      const size = source.size <= left ? source.size : lineStartBefore(source, left);
      left = Math.max(left - source.size, 0);
      return { size, read: (into, position) => source.read(into, position) };
    });
  }
}

/** A line that is over the record limit is cut where it stands. */
function lineStartBefore(source: ByteSource, position: number): number {
  const bytes = new Uint8Array(Math.min(position, MAX_RECORD_BYTES));
  source.read(bytes, position - bytes.length);
  const lineFeed = bytes.lastIndexOf(LINE_FEED);
  return lineFeed < 0 ? position : position - bytes.length + lineFeed + 1;
}
