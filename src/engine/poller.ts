import { type FSWatcher, watch } from 'node:fs';

/** In milliseconds. The wait doubles each time that nothing has changed. */
const WAIT = { least: 50, most: 3000 };
/** Watches are scarce. Further paths, like those on a file system that reports nothing, are left to the timer. */
const MAX_WATCHES = 64;

/** Says when to look at files again: often while they change, seldom while they do not, and soon after a write. */
export class Poller {
  readonly #paths: readonly string[];
  readonly #look: () => void;
  #wait = WAIT.least;
  #timer: NodeJS.Timeout | undefined;
  #watchers: FSWatcher[] = [];

  constructor(paths: readonly string[], look: () => void) {
    this.#paths = paths.slice(0, MAX_WATCHES);
    this.#look = look;
  }

  /** Asks for one more look, after `rest` milliseconds at the least. */
  schedule(hasChanged: boolean, rest = 0): void {
    this.cancel();
    if (hasChanged) this.#wait = WAIT.least;
    this.#timer = setTimeout(this.#look, Math.max(this.#wait, rest));
    // Set anew each time, since a rotation gives the path to another file.
    if (!hasChanged) this.#watchers = this.#paths.flatMap((path) => this.#watch(path));
    this.#wait = Math.min(this.#wait * 2, WAIT.most);
  }

  /** There is something new. */
  wake(): void {
    if (this.#timer && this.#wait > WAIT.least * 2) this.schedule(true);
    else this.#wait = WAIT.least;
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  #watch(path: string): FSWatcher[] {
    try {
      return [watch(path, () => this.wake()).on('error', () => undefined)];
    } catch {
      return [];
    }
  }
}
