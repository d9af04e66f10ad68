import { eventLine, jsonLine, klogLine, NAMED, RANDOM } from '../samples';
import type { BuiltInProfile } from '../built-in';

const V1_KINDS = ['TFJob', 'PyTorchJob', 'XGBoostJob', 'MPIJob', 'PaddleJob', 'JAXJob', 'MXJob'];
const KIND = `(?<kind>${V1_KINDS.join('|')})`;
const REPLICA_TYPE = '(?<replicaType>chief|master|worker|ps|evaluator|launcher|scheduler|server|heter)';
const POD = '(?<namespace>[a-z0-9-]+)[./](?<pod>[a-z0-9.-]+)';
const OF_JOB = { kind: `^(?:${V1_KINDS.join('|')})$` };
/** A reason about the job itself. Older versions leave the framework out. */
const JOB_REASON = `^(?:${V1_KINDS.join('|')}|Job)`;
const job = { job: 'demo.alpha' };

/** tf-operator, pytorch-operator, training-operator v1, mpi-operator and Trainer v2. */
export const kubeflow: BuiltInProfile = {
  name: 'Kubeflow',
  signs:
    'kubeflow|(?:TF|PyTorch|XGBoost|xgboost|MPI|Paddle|JAX|MX|Train)Job|(?:tf|mpi_?|train|pytorch)job|mpi_job|Reconciling for job|Need to create new pod|Pod: \\S+ exited with code',
  jobKinds: [...V1_KINDS, 'TrainJob'],
  // A logger made before its object exists writes an empty namespace and a dot.
  objectPatterns: { job: '^(?<namespace>[a-z0-9-]+)?\\.(?<name>[^/]+)$' },
  children: [
    { kind: 'Pod', owners: V1_KINDS, suffix: `-${REPLICA_TYPE}-\\d+|-launcher(?:-${RANDOM})?` },
    { kind: 'Job', owners: ['MPIJob'], suffix: '-launcher' },
    { kind: 'JobSet', owners: ['TrainJob'], suffix: '^' },
    {
      kind: 'Pod',
      owners: ['TrainJob'],
      suffix: `-(?<replicaType>node|launcher|[a-z]+-initializer)-\\d+-\\d+(?:-${RANDOM})?`,
    },
  ],
  rules: [
    { sample: jsonLine('Reconcile TFJobs alpha', job), message: `^Reconcile ${KIND}s ${NAMED}$`, cycle: 'start' },
    { sample: jsonLine('Reconciling for job alpha'), message: `^Reconciling for job ${NAMED}$`, cycle: 'start' },
    {
      sample: klogLine('Finished syncing job "demo/alpha" (1.2ms)'),
      message: `^Finished syncing (?:tf)?job "${NAMED}"`,
      cycle: 'end',
    },
    {
      sample: jsonLine('PyTorchJob=alpha, ReplicaType=Worker expected=2, running=1, succeeded=0 , failed=0'),
      message: `^${KIND}=${NAMED}, ReplicaType=(?<replicaType>\\w+) expected=(?<expected>-?\\d+), running=(?<running>\\d+),(?: succeeded=(?<succeeded>\\d+) ?,)? failed=(?<failed>\\d+)`,
    },
    {
      sample: jsonLine('Need to create new pod: worker-0', job),
      message: '^Need to create new pod: (?<replicaType>[\\w-]+)-(?<index>\\d+)$',
      set: { podStatus: 'requested' },
    },
    {
      sample: jsonLine('Controller alpha created pod alpha-worker-0'),
      message: '^Controller (?<name>\\S+) created pod (?<pod>\\S+)$',
      set: { podStatus: 'created' },
    },
    {
      sample: jsonLine('Controller alpha deleting pod demo/alpha-worker-0'),
      message: `^Controller (?<name>\\S+) deleting pod ${POD}$`,
      set: { podStatus: 'deleted' },
    },
    {
      sample: jsonLine('Pod: demo.alpha-worker-0 exited with code 137', job),
      message: `^Pod: ${POD} exited with code (?<exitCode>-?\\d+)`,
    },
    {
      sample: eventLine('TFJob', 'ExitedWithCode', 'Pod: demo.alpha-worker-0 exited with code 1'),
      event: '^ExitedWithCode$',
      message: `^Pod: ${POD} exited with code (?<exitCode>-?\\d+)`,
    },
    {
      sample: jsonLine('Ignoring inactive pod demo/alpha-ps-0 in state Succeeded, deletion time <nil>'),
      message: `^Ignoring inactive pod ${POD} in state (?<podStatus>Succeeded|Failed)`,
      cycle: 'incidental',
    },
    { sample: jsonLine('Updating tfjob: alpha'), message: `^Updating tfjob: ${NAMED}$`, cycle: 'incidental' },
    {
      sample: jsonLine('Finished updating TFJobs Status "alpha" (3ms)'),
      message: `^Finished updating \\w+ Status "${NAMED}"`,
      cycle: 'incidental',
    },
    {
      sample: jsonLine('TFJob alpha is created.', job),
      message: `^${KIND} ${NAMED} is (?<status>created)`,
      cycle: 'outside',
    },
    {
      sample: jsonLine('xgboostJob alpha is created.'),
      message: `^xgboostJob ${NAMED} is (?<status>created)`,
      set: { kind: 'XGBoostJob' },
      cycle: 'outside',
    },
    {
      sample: jsonLine('TFJob has been deleted: demo/alpha'),
      message: `^${KIND} has been (?<status>deleted): ${NAMED}`,
    },
    {
      sample: jsonLine('job demo/alpha has been deleted'),
      message: `^job ${NAMED} has been (?<status>deleted)$`,
    },
    // All that shows of a deletion by a user.
    {
      sample: jsonLine('PyTorchJob.kubeflow.org "alpha" not found'),
      message: `^${KIND}\\.kubeflow\\.org "${NAMED}" not found$`,
      set: { status: 'deleted' },
      cycle: 'outside',
      notice: 'harmless',
    },
    {
      sample: jsonLine('reconcile cancelled, job does not need to do reconcile or has been deleted', { deleted: true }),
      message: '^reconcile cancelled, job does not need',
      fields: { deleted: '^true$' },
      set: { status: 'deleted' },
    },
    {
      sample: eventLine('PyTorchJob', 'SuccessfulDeletePod', 'Deleted job: alpha'),
      event: '^SuccessfulDelete',
      fields: OF_JOB,
      message: '^(?<status>Deleted) job: ',
    },
    {
      sample: jsonLine('PyTorchJob alpha is successfully completed.'),
      message: `^${KIND} ${NAMED} (?:is )?successfully (?<status>completed)`,
    },
    {
      sample: jsonLine('XGBoostJob alpha is failed because 1 Worker replica(s) failed.'),
      message: `^${KIND} ${NAMED} (?:is|has) (?<status>failed|restarting) because (?<reason>.*?)\\.?$`,
    },
    // This is retried, whatever its reason says.
    {
      sample: eventLine('MPIJob', 'MPIJobFailed', 'worker pod created failed: exceeded quota'),
      event: '^MPIJobFailed$',
      message: '^\\w+ pod created failed',
    },
    {
      sample: eventLine('TFJob', 'TFJobFailed', 'TFJob alpha has failed because 1 Worker replica(s) failed.'),
      event: `${JOB_REASON}(?<status>Failed)$`,
      fields: OF_JOB,
      message: '(?:because (?<reason>.*?)\\.?)?$',
    },
    {
      sample: eventLine('MPIJob', 'MPIJobSucceeded', 'MPIJob demo/alpha successfully completed.'),
      event: `${JOB_REASON}(?<status>Created|Running|Succeeded|Suspended|Resumed|Restarting)$`,
      fields: OF_JOB,
    },
    {
      sample: eventLine('MPIJob', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit'),
      event: '^(?:BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy)(?:/|$)',
      fields: { kind: '^MPIJob$' },
      message: '^(?<reason>.*[^:\\s])?',
      set: { status: 'failed' },
    },
    {
      sample: eventLine('MPIJob', 'MPIJobEvicted', '1/2 workers are evicted'),
      event: '^MPIJobEvicted$',
      message: '^(?<reason>.*)',
      set: { status: 'failed' },
      notice: 'eviction',
    },
  ],
  checked: {
    realLog: "tf-operator; mpi-operator's cycle lines",
    sourceOnly: 'pytorch-operator, training-operator v1, Trainer v2, the rest of mpi-operator',
  },
};
