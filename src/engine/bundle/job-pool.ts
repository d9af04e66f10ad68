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
const MAX_THREADS = 4;
const YOUNG_HEAP_MB = 24;
/** Each thread compiles the code anew, which keeps a second core as busy as itself until about this much is read. */
const WARM_BYTES = 256 << 20;

interface Thread {
  readonly worker: Worker;
  readonly remote: Remote;
}

function threadsFor(bytes: number): number {
  return Math.min(Math.max(bytes < WARM_BYTES ? availableParallelism() >> 1 : availableParallelism(), 1), MAX_THREADS);
}

/** Threads that work on a bundle's members. The first start at once, so that they are ready when it is unpacked. */
export class JobPool {
  readonly #setup: JobSetup;
  readonly #threads: Thread[] = [];

  constructor(setup: JobSetup) {
    this.#setup = setup;
    this.#growFor(0);
  }

  /** The results, in the items' order. The biggest go first, so that the threads end together. */
  async map<Item, Result>(
    items: readonly Item[],
    sizeOf: (item: Item) => number,
    run: (remote: Remote, item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    this.#growFor(items.reduce((sum, item) => sum + sizeOf(item), 0));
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

  #growFor(bytes: number): void {
    const { profiles, threads } = this.#setup;
    while (this.#threads.length < (threads ?? threadsFor(bytes))) {
      const worker = new Worker(join(__dirname, 'bundle-worker.js'), {
        workerData: { profiles, threads: threads && 1 } satisfies JobSetup,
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
      this.#threads.push({ worker, remote });
    }
  }
}
