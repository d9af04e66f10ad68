import { type BirpcReturn, createBirpc } from 'birpc';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { HostFunctions, Questions, WorkerFunctions, WorkerSetup } from './protocol';

/** Above the default, so that a log within our limits is read, and below what would starve the machine. */
export const HEAP_LIMIT_MB = 4096;

/** The reason that questions fail after their log was closed. Nobody needs to be told of it. */
export class LogClosed extends Error {}

/** The editor's end of one log's worker. */
export class WorkerClient {
  readonly remote: BirpcReturn<WorkerFunctions, HostFunctions>;
  readonly #worker: Worker;

  constructor(setup: WorkerSetup, host: HostFunctions) {
    const worker = (this.#worker = new Worker(join(__dirname, 'session-worker.js'), {
      workerData: setup,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
    }));
    this.remote = createBirpc<WorkerFunctions, HostFunctions>(host, {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on('message', listener),
      timeout: -1,
    });
    worker.on('error', (error) => host.failed(`its worker stopped: ${error.message}`));
    worker.on('exit', () => !this.remote.$closed && host.failed('its worker stopped'));
  }

  ask<K extends keyof Questions>(
    query: K,
    ...args: Parameters<Questions[K]>
  ): Promise<Awaited<ReturnType<Questions[K]>>> {
    if (this.remote.$closed) return Promise.reject(new LogClosed());
    return this.remote.ask(query, args) as Promise<Awaited<ReturnType<Questions[K]>>>;
  }

  /** Ends the worker at once, whatever it is doing. Its files and its helper threads go with it. */
  dispose(): void {
    this.remote.$close(new LogClosed());
    void this.#worker.terminate();
  }
}
