import { jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

const POD = '^(?<pod>\\S+)$';
const CAUSE = '(?<reason>.*?\\(exit code (?<exitCode>[1-9]\\d*)\\).*)';
const failed = { podStatus: 'failed' };
const workflow = { namespace: 'demo', workflow: 'alpha' };

export const argoWorkflows: BuiltInProfile = {
  name: 'Argo Workflows',
  signs:
    'argo-workflows|argoproj\\.io\\S*[Ww]orkflow|\\ncomponent=workflow_worker|\\n(?:(?:Processing workflow|Workflow update successful|Marking workflow completed|Task(?:-result r|Set R)econciliation|reconcileAgentPod)(?:\\n|$)|(?:[Uu]pdated (?:phase|message)|Created pod|Pod failed)[\\s\\S]*\\nworkflow=)',
  jobKinds: ['Workflow'],
  objectKeys: { workflow: 'Workflow' },
  rules: [
    {
      sample: jsonLine('Processing workflow', { ...workflow, Phase: 'Running' }),
      message: '^Processing workflow$',
      fields: { Phase: '^(?<status>\\w+)$' },
      cycle: 'start',
    },
    { sample: jsonLine('Processing workflow', workflow), message: '^Processing workflow$', cycle: 'start' },
    {
      sample: jsonLine('Workflow update successful', workflow),
      message: '^Workflow update successful$',
      cycle: 'end-if-started',
    },
    {
      sample: jsonLine('Updated phase Running -> Failed', workflow),
      message: '^Updated phase (?<previous>\\w*) -> (?<status>\\w+)$',
    },
    {
      sample: jsonLine('updated phase', { ...workflow, fromPhase: '', toPhase: 'Running' }),
      message: '^updated phase$',
      fields: { fromPhase: '^(?<previous>\\w*)$', toPhase: '^(?<status>\\w+)$' },
    },
    { sample: jsonLine('Updated message  -> child failed', workflow), message: '^Updated message .*?-> (?<reason>.+)' },
    {
      sample: jsonLine('updated message', { ...workflow, toMessage: 'child failed' }),
      message: '^updated message$',
      fields: { toMessage: '^(?<reason>.+)' },
    },
    {
      sample: jsonLine('Created pod: alpha[0].train (alpha-train-123)', workflow),
      message: '^Created pod: .* \\((?<pod>[^()]+)\\)$',
      set: { podStatus: 'created' },
    },
    {
      sample: jsonLine('Created pod', { ...workflow, podName: 'alpha-train-123' }),
      message: '^Created pod$',
      fields: { podName: POD, workflow: '.' },
      set: { podStatus: 'created' },
    },
    {
      sample: jsonLine('Pod failed: Error (exit code 2)', { ...workflow, pod: 'alpha-train-123' }),
      message: `^Pod failed: ${CAUSE}`,
      fields: { pod: POD },
    },
    {
      sample: jsonLine('Pod failed', { ...workflow, pod: 'alpha-train-123', message: 'main: Error (exit code 2)' }),
      message: '^Pod failed$',
      fields: { pod: POD, message: `^${CAUSE}` },
    },
    {
      sample: jsonLine('Pod failed', { ...workflow, pod: 'alpha-train-123', message: 'The node was low on memory' }),
      message: '^Pod failed$',
      fields: { pod: POD, message: '^(?<reason>.*)' },
      set: failed,
    },
    {
      sample: jsonLine('Pod failed: The node was low on memory', { ...workflow, pod: 'alpha-train-123' }),
      message: '^Pod failed(?:: (?<reason>.*)|$)',
      fields: { pod: POD },
      set: failed,
    },
    // On any other line, a phase is a node's and not the workflow's.
    ...['phase', 'toPhase'].map((key) => ({
      sample: jsonLine('node updated', { ...workflow, [key]: 'Failed' }),
      fields: { workflow: '.*', [key]: '.*' },
      cycle: 'inside' as const,
    })),
    {
      sample: jsonLine('node alpha-1 finished', workflow),
      message: '^node ',
      fields: { workflow: '.*' },
      cycle: 'inside',
    },
  ],
  checked: { realLog: 'v3.3', sourceOnly: 'Other versions' },
};
