import { eventLine, jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

const COUNTS = 'with (?<running>\\d+) groups ready of total (?<expected>\\d+) groups';

export const leaderWorkerSet: BuiltInProfile = {
  name: 'LeaderWorkerSet',
  signs: 'LeaderWorkerSet|leaderworkerset|(?:Leader|Worker) Reconcile completed',
  jobKinds: ['LeaderWorkerSet'],
  children: [
    { kind: 'Pod', owners: ['LeaderWorkerSet'], suffix: '-\\d+', replicaType: 'leader' },
    { kind: 'Pod', owners: ['LeaderWorkerSet'], suffix: '-\\d+-\\d+', replicaType: 'worker' },
    { kind: 'StatefulSet', owners: ['LeaderWorkerSet'], suffix: '(?:-\\d+)?' },
  ],
  rules: [
    {
      sample: jsonLine('Leader Reconcile completed.'),
      message: '^(?:Leader|Worker) Reconcile completed',
      cycle: 'end',
    },
    // No line says that a recreated pod runs, so this is the only sign.
    {
      sample: eventLine(
        'LeaderWorkerSet',
        'AllGroupsReady',
        'All replicas are ready, with 2 groups ready of total 2 groups',
      ),
      event: '^AllGroupsReady$',
      message: COUNTS,
      set: { replicaType: 'groups', podStatus: 'running' },
    },
    {
      sample: eventLine(
        'LeaderWorkerSet',
        'GroupsProgressing',
        'Replicas are progressing, with 1 groups ready of total 2 groups',
      ),
      event: '^Groups\\w+$',
      message: COUNTS,
      set: { replicaType: 'groups' },
    },
    {
      sample: eventLine(
        'LeaderWorkerSet',
        'RecreateGroup',
        'Worker pod alpha-0-1 failed, deleted leader pod alpha-0 to recreate group 0',
      ),
      event: '^RecreateGroup\\w*$',
      message: '^Worker pod (?<pod>\\S+) (?<podStatus>failed)',
    },
  ],
  checked: { sourceOnly: 'All' },
};
