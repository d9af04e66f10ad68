import type { BuiltInProfile } from '../built-in';

const line = (message: string): string => `2024-03-05 10:15:30,123 o.a.f.k.o.Controller [INFO ][demo/alpha] ${message}`;

export const flink: BuiltInProfile = {
  name: 'Flink operator',
  signs: '[Ff]link|o\\.a\\.f\\.k|Resource fully reconciled|Job status changed',
  states: { FINISHED: 'unknown', CANCELED: 'suspended' },
  rules: [
    {
      sample: line('Job status changed from CREATED to RUNNING'),
      message: '^Job status changed (?:from \\w+ )?to (?<status>\\w+)$',
    },
    {
      sample: line('Resource fully reconciled, nothing to do...'),
      message: '^Resource fully reconciled',
      cycle: 'end',
    },
  ],
  checked: { sourceOnly: 'All' },
};
