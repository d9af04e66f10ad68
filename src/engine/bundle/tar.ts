import { extract } from 'tar-stream';
import type { Entry } from './entries';

/** Each entry must be read, or left, before the next is asked for. */
export async function* tarEntries(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Entry> {
  const unpacker = extract();
  let failure: Error | undefined;
  const feeding = (async () => {
    try {
      for await (const piece of bytes)
        if (unpacker.destroyed) return;
        else if (!unpacker.write(piece)) await drained(unpacker);
    } catch (error) {
      failure = error as Error;
    }
    unpacker.end(undefined);
  })();
  try {
    for await (const stream of unpacker) {
      const { name: path, type, size } = stream.header;
      const pieces = (stream as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
      // A reader that stops early must not end the stream, which would end the archive.
      const open = (): AsyncIterable<Uint8Array> => ({ [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) });
      if (type === 'link' || type === 'symlink') yield { path, link: 'inside' };
      else if (type === 'file' || type === 'contiguous-file') yield { path, size, open };
      while (!(await pieces.next()).done);
    }
  } catch (error) {
    throw failure ?? error;
  }
  await feeding;
  if (failure) throw failure;
}

function drained(unpacker: ReturnType<typeof extract>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      unpacker.off('drain', done).off('close', done);
      resolve();
    };
    unpacker.on('drain', done).on('close', done);
  });
}
