import { eventLine, jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

export const katib: BuiltInProfile = {
  name: 'Katib',
  signs: 'katib|\\nTrial status changed to [A-Z]|kubeflow\\.org/v1beta1',
  rules: [
    {
      sample: jsonLine('Trial status changed to Failed', { Trial: 'demo/alpha-b2c4d' }),
      message: '^Trial status changed to (?<status>Running|Succeeded|Failed|Metrics Unavailable)$',
      fields: { Trial: '.' },
    },
    {
      sample: eventLine('Trial', 'JobFailed', 'Job alpha has failed. Job has reached the specified backoff limit'),
      event: '^Job(?<status>Running|Succeeded|Failed)$',
      fields: { kind: '^Trial$' },
      message: '(?:has failed\\. (?<reason>.+))?$',
    },
    {
      sample: jsonLine('Experiment has failed because max failed count has reached', { Experiment: 'demo/alpha' }),
      message: '^Experiment has (?<status>succeeded|failed) because (?<reason>.*)',
      fields: { Experiment: '.' },
    },
  ],
  checked: { sourceOnly: 'All' },
};
