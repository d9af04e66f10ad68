import { klogLine, NAMED } from '../samples';
import type { BuiltInProfile } from '../built-in';

const job = { kind: 'Job' };
const POD_REQUEST = `^Try to handle request <.*?Job: ${NAMED}, Task:(?<replicaType>[^,]*), Pod:(?<pod>[^,]+), Event:Pod`;

export const volcano: BuiltInProfile = {
  name: 'Volcano',
  signs: 'volcano|\\n(?:Open|Close) Session [\\da-f]{8}|(?:Job|Task|Pod) <[a-z0-9-]+/|Try to handle request <',
  states: { Aborted: 'suspended', Terminated: 'failed', Inqueue: 'pending' },
  children: [{ kind: 'Pod', owners: ['Job'], suffix: '-(?<replicaType>[a-z][a-z0-9-]*)-\\d{1,4}' }],
  rules: [
    {
      sample: klogLine('Open Session 55ab3cf8 with <1> Job and <1> Queues'),
      message: '^Open Session ',
      cycle: 'pass-start',
    },
    { sample: klogLine('Close Session 55ab3cf8'), message: '^Close Session ', cycle: 'pass-end' },
    // `ExitCode:0` is a default. Whether a pod's failure is the job's too is up to the job's policy.
    {
      sample: klogLine(
        'Try to handle request <Queue: , Job: demo/alpha, Task:ps, Pod:alpha-ps-0, Event:PodFailed, ExitCode:2, Action:>',
      ),
      message: `${POD_REQUEST}(?<podStatus>Pending|Running|Failed), ExitCode:(?<exitCode>[1-9]\\d*)?`,
      set: job,
      cycle: 'start',
    },
    {
      sample: klogLine(
        'Try to handle request <Queue: , Job: demo/alpha, Task:ps, Pod:alpha-ps-0, Event:PodEvicted, ExitCode:0, Action:>',
      ),
      message: `${POD_REQUEST}Evicted`,
      set: { ...job, podStatus: 'deleted' },
      cycle: 'start',
    },
    {
      sample: klogLine('Try to handle request <Queue: , Job: demo/alpha, Task:, Event:OutOfSync>'),
      message: `^Try to handle request <.*?Job: ${NAMED}`,
      set: job,
      cycle: 'start',
    },
    {
      sample: klogLine('Starting to sync up Job <demo/alpha>, current version 0'),
      message: `^(?:Starting to sync up|Killing) Job <${NAMED}>`,
      set: job,
      cycle: 'inside',
    },
    {
      sample: klogLine('Finished Job <demo/alpha> sync up, current version 0'),
      message: `^Finished Job <${NAMED}> (?:sync up|killing)`,
      set: job,
      cycle: 'end',
    },
    {
      sample: klogLine('Execute <SyncJob> on Job <demo/alpha> in <Running> by <*state.runningState>.'),
      message: `^Execute <\\w+> on Job <${NAMED}> in <(?<status>\\w+)>`,
      set: job,
    },
    {
      sample: klogLine('Pod <demo/alpha-ps-0> is terminating'),
      message: '^Pod <(?<namespace>[a-z0-9-]+)/(?<pod>[^>]+)> is terminating',
      set: { podStatus: 'deleted' },
    },
    {
      sample: klogLine('Binding Task <demo/alpha-ps-0> to node <n1>'),
      // A binding is tentative until the pass commits, so it gives no state.
      message: '^(?:Binding|Considering) Task <(?<namespace>[a-z0-9-]+)/(?<pod>[^>]+)>',
    },
  ],
  checked: { realLog: 'The scheduler', sourceOnly: 'The rest' },
};
