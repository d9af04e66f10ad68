import { timeOf } from './resume-point';

export interface Patience {
  /** How long a line waits for an earlier one from another pod that is connected. */
  readonly holdMs: number;
  /** How long all lines wait for a pod that has fallen behind and sends nothing. */
  readonly stragglerMs: number;
}

/** Where one pod's lines go. */
export interface LineSink {
  /** The lines are Latin-1, with their timestamps and without their ends. */
  write(lines: readonly string[]): void;
  /** Whether the pod may have logged lines that have not come yet. */
  setBehind(isBehind: boolean): void;
  close(): void;
}

interface Source {
  latest: number;
  /** Since when nothing has come of it, while it is behind. */
  awaitedSince: number | undefined;
}

const RELEASE_INTERVAL_MS = 50;

/** Joins the lines of several pods in order of time, whichever answers first. Each pod's own order is kept. */
export class TimeOrder {
  readonly #write: (lines: readonly string[]) => void;
  readonly #patience: Patience;
  readonly #sources = new Set<Source>();
  readonly #held: { readonly time: number; readonly arrival: number; readonly line: string }[] = [];
  readonly #timer: NodeJS.Timeout;

  constructor(write: (lines: readonly string[]) => void, patience: Patience, fail: (error: unknown) => void) {
    this.#write = write;
    this.#patience = patience;
    this.#timer = setInterval(() => {
      try {
        this.#releaseDue();
      } catch (error) {
        fail(error);
      }
    }, RELEASE_INTERVAL_MS);
  }

  /** A pod begins behind. `prefix` is put before each of its lines. */
  add(prefix: string): LineSink {
    const source: Source = { latest: -Infinity, awaitedSince: performance.now() };
    this.#sources.add(source);
    return {
      write: (lines) => {
        const arrival = performance.now();
        if (source.awaitedSince !== undefined) source.awaitedSince = arrival;
        for (const line of lines) {
          source.latest = Math.max(source.latest, timeOf(line) ?? 0);
          this.#held.push({ time: source.latest, arrival, line: prefix + line });
        }
      },
      setBehind: (isBehind) =>
        (source.awaitedSince = isBehind ? (source.awaitedSince ?? performance.now()) : undefined),
      close: () => this.#sources.delete(source),
    };
  }

  /** Writes what is still held. */
  end(): void {
    clearInterval(this.#timer);
    this.#release(Infinity, Infinity);
  }

  #releaseDue(): void {
    const now = performance.now();
    const { holdMs, stragglerMs } = this.#patience;
    const awaited = [...this.#sources].filter(({ awaitedSince = -Infinity }) => now - awaitedSince < stragglerMs);
    this.#release(Math.min(...awaited.map(({ latest }) => latest)), this.#sources.size > 1 ? now - holdMs : now);
  }

  #release(upTo: number, arrivedBy: number): void {
    this.#held.sort((a, b) => a.time - b.time);
    const due = this.#held.findLastIndex(({ time, arrival }) => time <= upTo && arrival <= arrivedBy) + 1;
    if (due > 0) this.#write(this.#held.splice(0, due).map(({ line }) => line));
  }
}
