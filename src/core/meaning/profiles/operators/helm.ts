import type { BuiltInProfile } from '../built-in';

export const helm: BuiltInProfile = {
  name: 'Helm operators',
  signs: 'helm\\.controller|Reconciled release|helmrelease=',
  rules: [
    {
      sample:
        '{"level":"info","ts":1709633730.1,"logger":"helm.controller","msg":"Reconciled release","namespace":"demo","name":"alpha"}',
      message: '^Reconciled release$',
      cycle: 'end',
    },
  ],
  checked: { sourceOnly: 'All' },
};
