import { eventLine, jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

const workload = { workload: { name: 'job-alpha-1a2b3', namespace: 'demo' } };

export const kueue: BuiltInProfile = {
  name: 'Kueue',
  signs:
    'kueue|Kueue|[cC]lusterQueue|[lL]ocalQueue|schedulingCycle|Workload (?:create|update) event|(?:Created|Finished)Workload|EvictedDueTo',
  jobKinds: ['AppWrapper'],
  passKeys: ['schedulingCycle'],
  objectKeys: { workload: 'Workload' },
  // "Finished" does not say whether the job succeeded.
  states: { admitted: 'running', quotaReserved: 'pending', evicted: 'suspended', finished: 'unknown' },
  children: [{ kind: 'Workload', kindPrefix: true, suffix: '(?:-\\d+)?-[0-9a-f]{5}' }],
  rules: [
    { sample: jsonLine('Observed UID'), message: '^Observed UID$', cycle: 'outside' },
    {
      sample: jsonLine('Scheduling cycle starts', { schedulingCycle: 3 }),
      message: '^Scheduling cycle starts$',
      cycle: 'pass-start',
    },
    {
      sample: jsonLine('Scheduling cycle complete', { schedulingCycle: 3 }),
      message: '^Scheduling cycle complete$',
      cycle: 'pass-end',
    },
    {
      sample: jsonLine('Workload create event', { ...workload, status: 'pending' }),
      message: '^Workload create event$',
      fields: { status: '^(?<status>\\w+)$' },
      cycle: 'outside',
    },
    {
      sample: jsonLine('Workload update event', { ...workload, status: 'admitted', prevStatus: 'pending' }),
      message: '^Workload update event$',
      fields: { status: '^(?<status>\\w+)$', prevStatus: '.' },
      cycle: 'outside',
    },
    { sample: jsonLine('Job admitted, unsuspending'), message: '^Job admitted, unsuspending$', cycle: 'inside' },
    {
      sample: eventLine('Workload', 'EvictedDueToPreempted', 'Preempted to accommodate a workload'),
      event: '^(?:EvictedDueTo\\w+|Preempted)$',
      fields: { kind: '^Workload$' },
      set: { status: 'evicted' },
      notice: 'eviction',
    },
    {
      sample: eventLine('Job', 'CreatedWorkload', 'Created Workload: demo/job-alpha-1a2b3'),
      event: '^CreatedWorkload$',
      set: { status: 'pending' },
    },
    {
      sample: eventLine('Job', 'Started', 'Admitted by clusterQueue main'),
      event: '^(?<status>Started)$',
      message: '^Admitted by',
    },
    {
      sample: eventLine('Job', 'Stopped', 'The workload is deactivated'),
      event: '^(?<status>Stopped)$',
      message: '^(?<reason>.*(?:[Ww]orkload|admitted|Preempted|Queue|timeout).*)',
    },
    {
      sample: eventLine('Job', 'FinishedWorkload', "Workload 'demo/job-alpha-1a2b3' is declared finished"),
      event: '^FinishedWorkload$',
      set: { status: 'finished' },
    },
  ],
  checked: { realLog: 'Yes' },
};
