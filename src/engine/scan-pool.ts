import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ProfileKeys } from '../core/syntax/formats/keys';
import type { Chunk } from '../core/index/chunks';
import type { ScannedLines } from '../core/index/scanner';
import type { Layout } from '../core/syntax/wrappers/wrapping';
import type { ScanRequest } from './scan-worker';

/** Enough that a helper never waits while the coordinator is busy with a chunk of its own. */
export const CHUNKS_A_HELPER = 6;

interface Helper {
  readonly worker: Worker;
  isReady: boolean;
  /** In the order sent, which is the order answered. */
  readonly waiting: ((lines: ScannedLines) => void)[];
}

/** Threads that scan chunks in shared memory. */
export class ScanPool {
  readonly #helpers: Helper[];
  #failure: Error | undefined;
  #wake: (() => void) | undefined;

  constructor(size: number, keys: ProfileKeys) {
    this.#helpers = Array.from({ length: size }, () => {
      const helper: Helper = {
        worker: new Worker(join(__dirname, 'scan-worker.js'), { workerData: keys }),
        isReady: false,
        waiting: [],
      };
      helper.worker.on('message', (lines: ScannedLines | undefined) => {
        if (lines) helper.waiting.shift()?.(lines);
        helper.isReady = true;
        this.#wake?.();
      });
      helper.worker.on('error', (error) => {
        this.#failure = new Error(`a worker stopped: ${error.message}`);
        this.#wake?.();
      });
      return helper;
    });
  }

  get size(): number {
    return this.#helpers.length;
  }

  get hasRoom(): boolean {
    return this.#leastBusy() !== undefined;
  }

  /** Call only while `hasRoom`. */
  scan({ slab, length }: Chunk, layout: Layout, done: (lines: ScannedLines) => void): void {
    const helper = this.#leastBusy()!;
    helper.waiting.push(done);
    helper.worker.postMessage({ buffer: slab.bytes.buffer as SharedArrayBuffer, length, layout } satisfies ScanRequest);
  }

  async nextAnswer(): Promise<void> {
    if (!this.#failure) await new Promise<void>((resolve) => (this.#wake = resolve));
    if (this.#failure) throw this.#failure;
  }

  dispose(): void {
    for (const { worker } of this.#helpers) void worker.terminate();
  }

  #leastBusy(): Helper | undefined {
    const free = this.#helpers.filter(({ isReady, waiting }) => isReady && waiting.length < CHUNKS_A_HELPER);
    return free.sort((a, b) => a.waiting.length - b.waiting.length)[0];
  }
}
