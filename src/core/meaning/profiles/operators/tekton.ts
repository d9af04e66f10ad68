import { eventLine, jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

const RUN = { kind: '^(?:Task|Pipeline)Run$' };

export const tekton: BuiltInProfile = {
  name: 'Tekton',
  signs: 'tekton|(?:Task|Pipeline)Run|(?:task|pipeline)run',
  jobKinds: ['PipelineRun', 'TaskRun'],
  children: [
    { kind: 'TaskRun', owners: ['PipelineRun'], suffix: '-.+' },
    { kind: 'Pod', owners: ['TaskRun'], suffix: '-pod(?:-retry\\d+)?' },
  ],
  rules: [
    {
      sample: jsonLine(
        'Successfully reconciled taskrun alpha/demo with status: &apis.Condition{Type:"Succeeded", Status:"True"}',
      ),
      message: '^Successfully reconciled taskrun (?<name>\\S+)/(?<namespace>\\S+) with status: .*Status:"True"',
      set: { kind: 'TaskRun', status: 'Succeeded' },
      cycle: 'inside',
    },
    {
      sample: jsonLine(
        'Successfully reconciled taskrun alpha/demo with status: &apis.Condition{Status:"False", Message:"\\"step-a\\" exited with code 1"}',
      ),
      message:
        '^Successfully reconciled taskrun (?<name>\\S+)/(?<namespace>\\S+) with status: .*Status:"False"(?:.*?Message:"(?<quotedReason>(?:[^"\\\\]|\\\\.)*))?',
      set: { kind: 'TaskRun', status: 'Failed' },
      cycle: 'inside',
    },
    {
      sample: jsonLine(
        'Successfully reconciled taskrun alpha/demo with status: &apis.Condition{Status:"Unknown", Reason:"Running"}',
      ),
      message:
        '^Successfully reconciled taskrun (?<name>\\S+)/(?<namespace>\\S+) with status: (?:.*Reason:"(?<status>Pending|Running|Started)")?',
      set: { kind: 'TaskRun' },
      cycle: 'inside',
    },
    {
      sample: jsonLine(
        'PipelineRun alpha status is being set to &{Succeeded False  {2024-03-05} Failed Tasks Completed: 1 (Failed: 1)}',
      ),
      message: '^PipelineRun (?<name>\\S+) status is being set to &\\{Succeeded False .*?\\} (?<reason>.*)\\}',
      set: { kind: 'PipelineRun', status: 'Failed' },
    },
    {
      sample: jsonLine(
        'PipelineRun alpha status is being set to &{Succeeded True  {2024-03-05} Succeeded Tasks Completed: 2}',
      ),
      message:
        '^PipelineRun (?<name>\\S+) status is being set to &\\{Succeeded (?:True|Unknown) .*?\\} (?<status>\\w+)',
      set: { kind: 'PipelineRun' },
    },
    {
      sample: eventLine('TaskRun', 'Failed', '"step-a" exited with code 1'),
      event: '^(?<status>Failed)$',
      fields: RUN,
      message: '^(?<reason>.*)',
    },
    {
      sample: eventLine('PipelineRun', 'Succeeded', 'Tasks Completed: 2'),
      event: '^(?<status>Started|Pending|Running|Succeeded)$',
      fields: RUN,
    },
  ],
  checked: { sourceOnly: 'All' },
};
