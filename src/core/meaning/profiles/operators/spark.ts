import { eventLine, jsonLine, klogLine, NAMED } from '../samples';
import type { BuiltInProfile } from '../built-in';

const application = { kind: 'SparkApplication' };
const named = { name: 'alpha', namespace: 'demo' };
const POD_NAME = '^(?<pod>\\S+)$';

export const spark: BuiltInProfile = {
  name: 'spark-operator',
  signs:
    'SparkApplication|sparkapplication|sparkoperator\\.k8s\\.io|spark_pod_eventhandler|\\nSpark pod |\\n(?:Starting|Ending) processing key: "',
  jobKinds: ['SparkApplication'],
  states: {
    SUBMISSION_FAILED: 'failed',
    PENDING_RERUN: 'pending',
    SUCCEEDING: 'running',
    FAILING: 'running',
    INVALIDATING: 'pending',
    RESUMING: 'pending',
    SUSPENDING: 'suspended',
  },
  children: [
    { kind: 'Pod', owners: ['SparkApplication'], suffix: '-(?<replicaType>driver)' },
    { kind: 'Pod', owners: ['SparkApplication'], suffix: '-[0-9a-f]+-exec-\\d+', replicaType: 'executor' },
  ],
  rules: [
    {
      sample: klogLine('Starting processing key: "demo/alpha"'),
      message: `^Starting processing key: "${NAMED}"`,
      set: application,
      cycle: 'start',
    },
    {
      sample: klogLine('Ending processing key: "demo/alpha"'),
      message: `^Ending processing key: "${NAMED}"`,
      set: application,
      cycle: 'end',
    },
    {
      sample: jsonLine('Reconciling SparkApplication', { ...named, state: 'RUNNING' }),
      message: '^Reconciling (?<kind>SparkApplication)$',
      fields: { state: '^(?<status>\\w+)$' },
      cycle: 'start',
    },
    {
      sample: jsonLine('Reconciling SparkApplication', named),
      message: '^Reconciling (?<kind>SparkApplication)$',
      cycle: 'start',
    },
    {
      sample: jsonLine('Finished reconciling SparkApplication', named),
      message: '^Finished reconciling (?<kind>SparkApplication)$',
      cycle: 'end',
    },
    {
      sample: jsonLine('SparkApplication updated', { ...named, oldState: 'SUBMITTED', newState: 'RUNNING' }),
      message: '^SparkApplication updated$',
      fields: { oldState: '^(?<previous>\\w*)$', newState: '^(?<status>\\w+)$' },
      set: application,
      cycle: 'outside',
    },
    // The `state` of a deleted one is what it was until then.
    {
      sample: jsonLine('SparkApplication deleted', { ...named, state: 'RUNNING' }),
      message: '^(?<kind>SparkApplication) (?<status>created|deleted)$',
      cycle: 'outside',
    },
    {
      sample: jsonLine('Spark pod deleted', { pod: 'alpha-driver', phase: 'Running' }),
      message: '^Spark pod (?<podStatus>deleted)$',
      fields: { pod: '^(?:(?<namespace>[a-z0-9-]+)/|\\{"name":")?(?<pod>[a-z0-9.-]+)' },
      cycle: 'outside',
    },
    {
      sample: jsonLine('Spark pod updated', { name: 'alpha-driver', namespace: 'demo', newPhase: 'Running' }),
      message: '^Spark pod updated$',
      fields: { name: POD_NAME, newPhase: '^(?<podStatus>\\w+)$' },
      cycle: 'outside',
    },
    {
      sample: jsonLine('Spark pod created', { name: 'alpha-driver', namespace: 'demo' }),
      message: '^Spark pod (?<podStatus>created|deleted)$',
      fields: { name: POD_NAME },
      cycle: 'outside',
    },
    {
      sample: klogLine('Pod alpha-driver deleted in namespace demo.'),
      message: '^Pod (?<pod>\\S+) (?:added|updated|(?<podStatus>deleted)) in namespace (?<namespace>[a-z0-9-]+)\\.$',
      cycle: 'outside',
    },
    {
      sample: eventLine(
        'SparkApplication',
        'SparkExecutorFailed',
        'Executor [alpha-1f-exec-1] failed with ExitCode: 137, Reason: OOMKilled',
      ),
      event: '^SparkExecutorFailed$',
      message:
        '^Executor \\[?(?<pod>[a-z0-9.-]+)\\]? failed with ExitCode: (?<exitCode>-?\\d+)(?:, Reason: (?<reason>\\w+))?',
      set: { replicaType: 'executor' },
    },
    {
      sample: eventLine('SparkApplication', 'SparkDriverRunning', 'Driver alpha-driver is running'),
      event: '^Spark(?:Driver|Executor)(?<podStatus>Pending|Running|Completed|Failed)$',
      message: '^(?<replicaType>Driver|Executor) \\[?(?<pod>[a-z0-9.-]+)',
    },
    {
      sample: eventLine('SparkApplication', 'SparkApplicationSubmissionFailed', 'failed to submit alpha: no image'),
      event: '^SparkApplicationSubmissionFailed$',
      message: '^[^:]*(?:: (?<reason>.*))?',
      set: { status: 'SUBMISSION_FAILED' },
    },
    {
      sample: eventLine(
        'SparkApplication',
        'SparkApplicationFailed',
        'SparkApplication alpha failed: driver container failed',
      ),
      event: '^SparkApplication(?<status>Submitted|Completed|Failed)$',
      message: '^[^:]*(?:: (?<reason>.*))?',
    },
  ],
  checked: { sourceOnly: 'All' },
};
