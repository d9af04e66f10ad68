import { closeSync, createReadStream, openSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { Slab } from '../../core/bytes/slab';
import { Refusal } from '../../core/limits';
import { HEAD_BYTES, isKnownLog } from '../../core/index/layout';
import { counted } from '../../core/present/words/units';
import { isCompression } from './compression';
import { MARK_BYTES, storageOf, utf8Head } from './decoding';
import { DiskFile } from './disk-file';
import { readAt } from './file-source';
import { FollowedFile } from './followed-file';
import type { Input } from './input';
import { StreamInput } from './stream-input';

/** Each open file holds a descriptor. A must-gather of a large cluster has about a thousand logs. */
export const MAX_FILES = 4000;
const LOG_NAME = /\.(?:log|txt|jsonl|ndjson|out)(?:[.-][\d-]+)?(?:\.gz)?$|\.gz$/i;

export interface OpenedPaths {
  readonly inputs: Input[];
  readonly notes: string[];
}

/** How files are read: as they stand, or followed with or without their half-written last lines. */
export type Following = 'no' | 'whole-lines' | 'everything';

/** Opens files, and the logs in folders. A file that is named twice, or linked to, is read once. */
export function openPaths(paths: readonly string[], following: Following): OpenedPaths {
  const notes: string[] = [];
  const files = new Map<string, string>();
  for (const path of paths) {
    const stats = statSync(path);
    const found = stats.isDirectory() ? logsIn(path, notes) : [path];
    for (const file of found)
      files.set(stats.isFile() || stats.isDirectory() ? realpathSync(file) : file, resolve(file));
  }
  if (files.size > MAX_FILES)
    throw new Refusal(`${counted(files.size, 'log')} is over the limit of ${MAX_FILES} files`);
  const root = commonFolder([...files.values()]);
  const inputs = [...files.values()].map((path): Input => {
    const name = files.size === 1 ? basename(path) : relative(root, path);
    if (!statSync(path).isFile()) return new StreamInput(name, createReadStream(path));
    return following === 'no' || isCompression(storageOf(headOf(path, MARK_BYTES)))
      ? new DiskFile(name, path)
      : new FollowedFile(name, path, following === 'whole-lines');
  });
  return { inputs, notes };
}

/** Whether the start of a file, unpacked and decoded, passes a test. */
export function headPasses(path: string, test: (head: Slab, length: number) => boolean): boolean {
  const text = new Uint8Array(utf8Head(headOf(path, HEAD_BYTES)).subarray(0, HEAD_BYTES));
  return test(new Slab(text.buffer), text.length);
}

function headOf(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return readAt(descriptor, 0, length);
  } finally {
    closeSync(descriptor);
  }
}

function logsIn(folder: string, notes: string[]): string[] {
  const candidates = filesIn(folder).filter(
    (path) =>
      LOG_NAME.test(path) &&
      !/\.tar\.gz$/.test(path) &&
      statSync(path, { throwIfNoEntry: false })?.isFile() &&
      statSync(path).size > 0,
  );
  const logs = candidates.filter((path) => headPasses(path, isKnownLog));
  if (logs.length === 0) throw new Refusal(`${folder} holds no log in a format that Loopfold knows`);
  if (logs.length < candidates.length)
    notes.push(
      `${counted(candidates.length - logs.length, 'file')} in no known format left out of ${basename(resolve(folder))}`,
    );
  return logs;
}

/** Links to folders are not followed, so there can be no loop. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]))
    .sort();
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0] ?? '');
  const holds = (path: string): boolean => path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
  while (folder !== dirname(folder) && !paths.every(holds)) folder = dirname(folder);
  return folder;
}
