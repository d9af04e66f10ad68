import { createBirpc } from 'birpc';
import { parentPort, workerData } from 'node:worker_threads';
import { BundleService } from './bundle/bundle-service';
import { LogService } from './log-service';
import type { HostFunctions, WorkerFunctions, WorkerSetup } from './protocol';
import { reasonOf } from './reason';

const port = parentPort!;
const functions: WorkerFunctions = {
  ask: (query, args) => service.ask(query, args),
  setText: (piece, text) => service.setText(piece, text),
  useDisk: () => service.useDisk(),
  setProfiles: (profiles) => service.setProfiles(profiles),
  append: (bytes) => service.append(bytes),
  refresh: () => service.refresh(),
  save: (path) => service.save(path),
};
const host = createBirpc<HostFunctions, WorkerFunctions>(functions, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
  eventNames: ['changed', 'progress', 'failed', 'warn'],
  // Only an error's message crosses to the other thread.
  onFunctionError: (error) => void ('errno' in error && (error.message = reasonOf(error))),
});
const setup = workerData as WorkerSetup;
const service: WorkerFunctions =
  setup.bundle === 'overview' ? new BundleService(setup, host) : new LogService(setup, host);
