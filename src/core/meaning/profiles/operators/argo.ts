import { jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

const workflow = { namespace: 'demo', workflow: 'alpha' };

export const argoWorkflows: BuiltInProfile = {
  name: 'Argo Workflows',
  signs: '[Ww]orkflow',
  jobKinds: ['Workflow'],
  objectKeys: { workflow: 'Workflow' },
  rules: [
    { sample: jsonLine('Processing workflow', workflow), message: '^Processing workflow$', cycle: 'start' },
    {
      sample: jsonLine('Workflow update successful', workflow),
      message: '^Workflow update successful$',
      cycle: 'end-if-started',
    },
    {
      sample: jsonLine('Updated phase Running -> Failed', workflow),
      message: '^Updated phase \\w* -> (?<status>\\w+)$',
    },
    {
      sample: jsonLine('updated phase', { ...workflow, toPhase: 'Running' }),
      message: '^updated phase$',
      fields: { toPhase: '^(?<status>\\w+)$' },
    },
    { sample: jsonLine('Updated message  -> child failed', workflow), message: '^Updated message .*?-> (?<reason>.+)' },
    {
      sample: jsonLine('Created pod: alpha[0].train (alpha-train-123)', workflow),
      message: '^Created pod: .* \\((?<pod>[^()]+)\\)$',
      set: { podStatus: 'created' },
    },
    {
      sample: jsonLine('Created pod', { ...workflow, podName: 'alpha-train-123' }),
      message: '^Created pod$',
      fields: { podName: '^(?<pod>\\S+)$', workflow: '.' },
      set: { podStatus: 'created' },
    },
    {
      sample: jsonLine('Pod failed: Error (exit code 2)', { ...workflow, pod: 'alpha-train-123' }),
      message: '^Pod failed: .*\\(exit code (?<exitCode>\\d+)\\)',
      fields: { pod: '^(?<pod>\\S+)$' },
    },
    // A node's phase is not the workflow's.
    {
      sample: jsonLine('node phase changed', { ...workflow, toPhase: 'Failed' }),
      message: '^node ',
      fields: { workflow: '.*' },
      cycle: 'inside',
    },
  ],
  checked: { realLog: 'v3.3', sourceOnly: 'Other versions' },
};
