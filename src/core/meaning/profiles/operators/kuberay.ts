import { eventLine, jsonLine, RANDOM } from '../samples';
import type { BuiltInProfile } from '../built-in';
import type { Rule } from '../schema';

const STATUS = '^(?<status>\\w+)$';
const cluster = { RayCluster: { name: 'alpha', namespace: 'demo' } };

/** A job that failed can still be `Complete`, so its own status comes first, unless it is being retried. */
function rayJobRules(message: string, jobKey: string, deploymentKey: string): Rule[] {
  const rule = (key: string, pattern: string, example: string): Rule => ({
    sample: jsonLine(message, { [key]: example }),
    message: `^${message}$`,
    fields: { [key]: pattern },
  });
  return [
    rule(deploymentKey, '^(?<status>Retrying)$', 'Retrying'),
    rule(jobKey, '^(?<status>FAILED|STOPPED)$', 'FAILED'),
    rule(deploymentKey, STATUS, 'Complete'),
  ];
}

export const kubeRay: BuiltInProfile = {
  name: 'KubeRay',
  signs: 'Ray(?:Cluster|Job|Service)|ray(?:cluster|job|service)|kuberay',
  jobKinds: ['RayJob', 'RayCluster', 'RayService'],
  objectKeys: { 'cluster name': '', ServiceName: 'RayService', RayJob: 'RayJob', rayjob: 'RayJob' },
  states: {
    WaitForDashboard: 'pending',
    WaitForDashboardReady: 'pending',
    WaitForK8sJob: 'pending',
    Retrying: 'pending',
    Suspending: 'suspended',
    ValidationFailed: 'failed',
  },
  children: [
    { kind: 'RayCluster', owners: ['RayJob', 'RayService'], suffix: `(?:-raycluster)?-${RANDOM}` },
    { kind: 'Pod', owners: ['RayCluster'], suffix: `-(?<replicaType>head)(?:-${RANDOM})?` },
    { kind: 'Pod', owners: ['RayCluster'], suffix: `-worker-(?<replicaType>.+)-${RANDOM}` },
    { kind: 'Pod', owners: ['RayCluster'], suffix: `-(?<replicaType>.+)-worker-${RANDOM}` },
  ],
  rules: [
    {
      sample: jsonLine('reconciling RayCluster', { 'cluster name': 'alpha' }),
      message: '^reconciling (?<kind>RayCluster|RayJob|RayService)$',
      cycle: 'start',
    },
    {
      sample: jsonLine('Unconditional requeue after', cluster),
      message: '^Unconditional requeue after$',
      cycle: 'end',
    },
    ...rayJobRules('updateRayJobStatus', 'new JobStatus', 'new JobDeploymentStatus'),
    ...rayJobRules('RayJob', 'JobStatus', 'JobDeploymentStatus'),
    {
      sample: jsonLine('UpdateState', { newJobStatus: 'RUNNING' }),
      message: '^UpdateState$',
      fields: { newJobStatus: STATUS },
    },
    {
      sample: jsonLine('Created worker Pod for RayCluster', { ...cluster, name: 'alpha-small-worker-b2c4d' }),
      message: '^(?<podStatus>Created) (?:head|worker) Pod for RayCluster$',
      fields: { name: '^(?<pod>\\S+)$' },
    },
    {
      sample: eventLine(
        'RayCluster',
        'DeletedHeadPod',
        'Deleted head Pod demo/alpha-head; Pod status: Failed; Ray container terminated status: &ContainerStateTerminated{ExitCode:137,Signal:0,Reason:OOMKilled,}',
      ),
      event: '^(?<podStatus>Deleted)(?:HeadPod|WorkerPod)?$',
      message:
        '^Deleted \\w+ Pod (?:[a-z0-9-]+/)?(?<pod>[a-z0-9.-]+);.*\\{ExitCode:(?<exitCode>\\d+),(?:Signal:\\d+,Reason:(?<reason>\\w+))?',
    },
    {
      sample: eventLine('RayCluster', 'CreatedWorkerPod', 'Created worker Pod demo/alpha-small-worker-b2c4d'),
      event: '^(?<podStatus>Created|Deleted)(?:HeadPod|WorkerPod)?$',
      message: '^\\w+ (?:head |worker )[Pp]od (?:[a-z0-9-]+/)?(?<pod>[a-z0-9.-]*[a-z0-9])(?:;|$)',
    },
    {
      sample: jsonLine('reconcilePods ', { 'head pod is up and running... checking workers': 'alpha-head-b2c4d' }),
      message: '^reconcilePods',
      fields: { 'head pod is up and running... checking workers': '^(?<pod>\\S+)$' },
      cycle: 'inside',
    },
    {
      sample: jsonLine('reconcilePods', {
        ...cluster,
        reason: 'KubeRay does not need to delete the head Pod alpha-head. The Pod status is Running, and more',
      }),
      message: '^reconcilePods',
      fields: { reason: 'Pod (?<pod>[a-z0-9-]+)\\. The Pod status is (?<podStatus>\\w+)' },
    },
    {
      sample: jsonLine('reconcilePods', {
        ...cluster,
        reason: 'The worker Pod alpha-small-worker-b2c4d status is Failed which is a terminal state',
      }),
      message: '^reconcilePods',
      fields: { reason: 'Pod (?<pod>[a-z0-9-]+) status is (?<podStatus>\\w+)' },
    },
  ],
  checked: { realLog: 'Yes' },
};
