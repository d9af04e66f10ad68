import { type BirpcReturn, createBirpc } from 'birpc';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { HEAP_LIMIT_MB } from '../worker-client';
import type { Jobs } from './jobs';

export type JobFunctions = Pick<Jobs, 'clusterState' | 'failedTests' | 'digests'>;
export type Remote = BirpcReturn<JobFunctions, object>;

export interface JobSetup {
  readonly profiles: readonly unknown[];
  readonly threads: number | undefined;
}

/** Each thread has a heap of its own, so more of them cost memory. */
const MAX_THREADS = 3;
const YOUNG_HEAP_MB = 24;

/** Threads that work on a bundle's members. They start at once, so that they are ready when it is unpacked. */
export class JobPool {
  readonly #threads: { readonly worker: Worker; readonly remote: Remote }[];

  constructor(setup: JobSetup) {
    this.#threads = Array.from({ length: setup.threads ?? Math.min(availableParallelism(), MAX_THREADS) }, () => {
      const worker = new Worker(join(__dirname, 'bundle-worker.js'), {
        workerData: { ...setup, threads: setup.threads && 1 },
        resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      });
      const remote = createBirpc<JobFunctions, object>(
        {},
        {
          post: (message) => worker.postMessage(message),
          on: (listener) => worker.on('message', listener),
          timeout: -1,
        },
      );
      worker.on('error', (error) => remote.$close(new Error(`a worker stopped: ${error.message}`)));
      return { worker, remote };
    });
  }

  /** The results, in the items' order. The biggest go first, so that the threads end together. */
  async map<Item, Result>(
    items: readonly Item[],
    sizeOf: (item: Item) => number,
    run: (remote: Remote, item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const waiting = [...items.keys()].sort((a, b) => sizeOf(items[a]) - sizeOf(items[b]));
    const results = new Array<Result>(items.length);
    await Promise.all(
      // Each thread has its next item at hand, and need not wait for this one.
      [...this.#threads, ...this.#threads].map(async ({ remote }) => {
        for (let index; (index = waiting.pop()) !== undefined;) results[index] = await run(remote, items[index]);
      }),
    );
    return results;
  }

  /** Once it resolves, no thread reads any more. */
  async dispose(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }
}
