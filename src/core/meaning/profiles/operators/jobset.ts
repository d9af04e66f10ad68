import { eventLine, jsonLine, RANDOM } from '../samples';
import type { BuiltInProfile } from '../built-in';

export const jobSet: BuiltInProfile = {
  name: 'JobSet',
  signs: 'JobSet|jobset',
  jobKinds: ['JobSet'],
  children: [
    { kind: 'Job', owners: ['JobSet'], suffix: '-[a-z0-9-]+-\\d+' },
    { kind: 'Pod', owners: ['JobSet'], suffix: `-(?<replicaType>[a-z0-9-]+)-\\d+-\\d+-${RANDOM}` },
  ],
  rules: [
    { sample: jsonLine('Reconciling JobSet'), message: '^Reconciling (?<kind>JobSet)$', cycle: 'start' },
    {
      sample: eventLine('JobSet', 'AllJobsCompleted', 'jobset completed successfully'),
      event: '^AllJobsCompleted$',
      set: { status: 'completed' },
    },
    {
      sample: eventLine('JobSet', 'FailedJobs', 'jobset failed due to one or more job failures'),
      event: '^(?:FailedJobs|ReachedMaxRestarts|FailJobSetFailurePolicyAction)$',
      message: '^(?<reason>.*)',
      set: { status: 'failed' },
    },
    {
      sample: eventLine('JobSet', 'SuspendedJobs', 'jobset is suspended'),
      event: '^(?:Suspended|Resume)Jobs$',
      message: '(?<status>suspended|resumed)',
    },
  ],
  checked: { sourceOnly: 'All' },
};
