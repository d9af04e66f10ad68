import { eventLine, jsonLine, klogLine, NAMED, RANDOM } from '../samples';
import type { BuiltInProfile } from '../built-in';

const JOB = { kind: '^Job$' };
const POD_REFERENCE = '^(?:(?<namespace>[a-z0-9-]+)/|\\{"name":")(?<pod>[a-z0-9.-]+)';

/** Kubernetes' own controllers, and the libraries that every Go operator is built on. */
export const kubernetes: BuiltInProfile = {
  name: 'Kubernetes',
  jobKinds: ['Job', 'CronJob'],
  objectKeys: { pvc: 'PersistentVolumeClaim', sts: 'StatefulSet' },
  children: [
    { kind: 'Pod', owners: ['Job'], suffix: `(?:-\\d+)?-${RANDOM}` },
    { kind: 'Pod', owners: ['ReplicaSet', 'DaemonSet'], suffix: `-${RANDOM}` },
    { kind: 'Pod', owners: ['StatefulSet'], suffix: '-\\d+' },
    { kind: 'ReplicaSet', owners: ['Deployment'], suffix: '-[b-df-hj-np-tv-z2-9]{5,10}' },
    { kind: 'Job', owners: ['CronJob'], suffix: '-\\d{8,}' },
  ],
  rules: [
    {
      sample: klogLine('"Finished syncing job" key="demo/alpha" elapsed="2ms"'),
      message: '^Finished syncing job$',
      set: { kind: 'Job' },
      cycle: 'end',
    },
    {
      sample: klogLine('"Finished syncing orphan pod" pod={}'),
      message: '^Finished syncing orphan pod',
      cycle: 'outside',
    },
    {
      sample: klogLine('"Controller created pod" controller="alpha" pod="demo/alpha-b2c4d"'),
      message: '^Controller (?<podStatus>created) pod$',
      fields: { pod: POD_REFERENCE, controller: '^(?<name>[a-z0-9.-]+)$' },
    },
    {
      sample: klogLine(
        'Updating status for : demo/alpha, replicas 0->2 (need 2), fullyLabeledReplicas 0->2, readyReplicas 0->1, availableReplicas 0->1',
      ),
      message: `^Updating status for \\w*: ${NAMED}, replicas \\d+->\\d+ \\(need (?<expected>\\d+)\\).* readyReplicas \\d+->(?<running>\\d+)`,
      set: { replicaType: 'replicas' },
    },
    {
      sample: klogLine('"Unhandled Error" err="pods \\"alpha-b2c4d\\" is forbidden: exceeded quota"'),
      message: '^Unhandled Error$',
      fields: { err: 'pods "(?<pod>[a-z0-9.-]+)" is (?:forbidden|invalid)' },
      set: { podStatus: 'refused' },
    },
    {
      sample: eventLine('Job', 'SuccessfulCreate', 'Created pod: alpha-b2c4d'),
      event: '^Successful(?:Create|Delete)(?:Pod)?$',
      message: '^(?<podStatus>Created|Deleted) pod: (?<pod>\\S+)$',
    },
    {
      sample: eventLine('StatefulSet', 'SuccessfulCreate', 'create Pod alpha-0 in StatefulSet alpha successful'),
      event: '^SuccessfulCreate$',
      message: '^[Cc]reate Pod (?<pod>\\S+) in',
      set: { podStatus: 'created' },
    },
    {
      sample: eventLine('Job', 'Completed', 'Job completed'),
      event: '^(?<status>Completed|Suspended|Resumed)$',
      fields: { kind: 'Job$' },
    },
    {
      sample: eventLine('Job', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit'),
      event: '^(?:BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy|FailedIndexes|MaxFailedIndexesExceeded)$',
      fields: JOB,
      message: '^(?<reason>.*)',
      set: { status: 'failed' },
    },
    {
      sample: eventLine('Pod', 'TaintManagerEviction', 'Marking for deletion Pod demo/alpha'),
      event: '^(?:Evicted|Preempted|Evict|TaintManagerEviction)$',
      message: '^(?:[^C]|C[^a]|$)',
      notice: 'eviction',
    },
    {
      sample: klogLine('attempting to acquire leader lease demo/lock...'),
      message: '^[Aa]ttempting to acquire leader lease',
      cycle: 'outside',
      notice: 'startup',
    },
    {
      sample: eventLine('Lease', 'LeaderElection', 'alpha-0 became leader'),
      event: '^LeaderElection$',
      cycle: 'outside',
    },
    {
      sample: jsonLine('starting manager'),
      message: '^[Ss]tarting (?:the )?(?:[\\w-]+ )?(?:[Mm]anager|[Oo]perator)(?: v?[\\d.]+)?\\.*$',
      cycle: 'outside',
      notice: 'startup',
    },
    {
      sample: jsonLine('problem running manager', { error: 'leader election lost' }),
      message:
        '^(?:[Pp]roblem running|[Ee]rror (?:runn|start)ing|(?:[Uu]nable to|[Ff]ailed to|[Cc]ould not) (?:run|start)) (?:the )?(?:controller[- ])?manager',
      notice: 'exit',
    },
    {
      // A standby replica says so for as long as another one leads.
      sample: klogLine('failed to acquire lease demo/lock'),
      message: '^[Ff]ailed to acquire lease',
      cycle: 'outside',
      notice: 'harmless',
    },
    {
      sample: jsonLine('error received after stop sequence was engaged', { error: 'leader election lost' }),
      message: '^error received after stop sequence was engaged',
      notice: 'harmless',
    },
    {
      sample: klogLine('failed to renew lease demo/lock: timed out waiting for the condition'),
      message:
        '^(?:[Ff]ailed to renew lease|[Ll]eader ?election lost|Observed a panic|Recovered from panic|http2?: panic serving)',
      notice: 'crash',
    },
    {
      sample: jsonLine('Warning: Reconciler returned both a non-zero result and a non-nil error.'),
      message: '^Warning: Reconciler returned both',
      cycle: 'end',
    },
    {
      sample: klogLine(
        '"The watchlist request ended with an error, falling back to the standard LIST/WATCH semantics" err="no"',
      ),
      message: '^The watchlist request ended with an error, falling back',
      cycle: 'outside',
      notice: 'harmless',
    },
    {
      sample: jsonLine('Processing from queue demo/alpha (depth: 0)'),
      message: '^Processing from queue ',
      cycle: 'outside',
    },
    {
      sample: jsonLine('Workload delete event', { workload: 'demo/alpha' }),
      message: '^\\w+ delete event$',
      set: { status: 'deleted' },
      cycle: 'outside',
    },
  ],
  checked: { realLog: 'The Job and ReplicaSet controllers', sourceOnly: 'The rest' },
};
