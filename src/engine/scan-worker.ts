import { parentPort, workerData } from 'node:worker_threads';
import { Slab } from '../core/bytes/slab';
import type { ProfileKeys } from '../core/syntax/formats/keys';
import { Scanner } from '../core/index/scanner';
import type { Layout } from '../core/syntax/wrappers/wrapping';

export interface ScanRequest {
  readonly buffer: SharedArrayBuffer;
  readonly length: number;
  readonly layout: Layout;
}

const scanner = new Scanner(workerData as ProfileKeys);
parentPort?.on('message', ({ buffer, length, layout }: ScanRequest) => {
  parentPort?.postMessage(scanner.scan(new Slab(buffer), length, layout));
});
// An empty first message says that the worker is ready.
parentPort?.postMessage(undefined);
