import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Range } from './ranges';

/** A file in a folder or an archive. Its path is only ever a label. */
export interface Entry {
  readonly path: string;
  /** What its archive says that it unpacks to. */
  readonly size?: number;
  /** Where its bytes are, if they can be read again. */
  readonly range?: Range;
  /** `outside` is a link, in a folder, to a file that is not in that folder. */
  readonly link?: 'inside' | 'outside';
  readonly open?: () => AsyncIterable<Uint8Array> | Promise<AsyncIterable<Uint8Array>>;
}

export function fileEntry(path: string, file: string): Entry {
  return { path, range: { file, start: 0, size: statSync(file).size } };
}

/** Links to folders are not followed, so there can be no loop. `skip` is told of what cannot be looked at. */
export function* folderEntries(
  folder: string,
  label: string,
  skip: (path: string, error: unknown) => void,
  root = realpathSync(folder) + sep,
): Generator<Entry> {
  for (const item of readdirSync(folder, { withFileTypes: true })) {
    const [file, path] = [join(folder, item.name), `${label}/${item.name}`];
    try {
      if (item.isDirectory() && item.name !== '.git') yield* folderEntries(file, path, skip, root);
      else if (item.isFile()) yield fileEntry(path, file);
      else if (item.isSymbolicLink()) {
        const leadsOut = statSync(file, { throwIfNoEntry: false })?.isFile() && !realpathSync(file).startsWith(root);
        yield leadsOut ? { ...fileEntry(path, file), link: 'outside' } : { path, link: 'inside' };
      }
    } catch (error) {
      skip(path, error);
    }
  }
}
