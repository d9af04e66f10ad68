import { createBirpc } from 'birpc';
import { parentPort, workerData } from 'node:worker_threads';
import type { JobFunctions, JobSetup } from './bundle/job-pool';
import { Jobs } from './bundle/jobs';
import { loadRulebook } from './rules';

const port = parentPort!;
const { profiles, threads } = workerData as JobSetup;
const jobs = new Jobs(loadRulebook(profiles).rulebook, threads);
createBirpc<object, JobFunctions>(
  {
    clusterState: (member) => jobs.clusterState(member),
    failedTests: (member) => jobs.failedTests(member),
    digests: (batch, options) => jobs.digests(batch, options),
  },
  { post: (message) => port.postMessage(message), on: (listener) => port.on('message', listener) },
);
