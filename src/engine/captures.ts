import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ONLY } from './inputs/spool';

const OWNER_ONLY_FOLDER = 0o700;
/** Another workspace's views cannot be seen from here, so its captures go only when it has long been unused. */
const MAX_DAYS_UNUSED = 30;
const DAY = 86_400_000;

/** The bytes of one workspace's streams, exactly as they came, in a file for each. */
export class Captures {
  readonly #root: string;
  readonly #folder: string;

  /** `root` is shared by all workspaces. */
  constructor(root: string, workspace: string) {
    this.#root = root;
    this.#folder = join(root, workspace);
  }

  has(stream: number): boolean {
    return existsSync(this.#pathOf(stream));
  }

  /** Gives the file's path, having made the file if need be. */
  open(stream: number): string {
    mkdirSync(this.#folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    closeSync(openSync(this.#pathOf(stream), 'a', OWNER_ONLY));
    return this.#pathOf(stream);
  }

  remove(stream: number): Promise<void> {
    return rm(this.#pathOf(stream), { force: true });
  }

  /** Removes what no view will come back for, and marks this workspace as in use. */
  async removeOrphans(isWanted: (stream: number) => boolean): Promise<void> {
    const now = new Date();
    for (const folder of await pathsIn(this.#root)) {
      if (folder !== this.#folder) {
        const changes = await Promise.all([folder, ...(await pathsIn(folder))].map((path) => stat(path)));
        if (changes.every(({ mtimeMs }) => now.getTime() - mtimeMs > MAX_DAYS_UNUSED * DAY))
          await rm(folder, { recursive: true, force: true });
        continue;
      }
      await utimes(folder, now, now);
      for (const name of await readdir(folder))
        if (!isWanted(parseInt(name))) await rm(join(folder, name), { force: true });
    }
  }

  #pathOf(stream: number): string {
    return join(this.#folder, `${stream}.log`);
  }
}

async function pathsIn(folder: string): Promise<string[]> {
  return existsSync(folder) && (await stat(folder)).isDirectory()
    ? (await readdir(folder)).map((name) => join(folder, name))
    : [];
}
