import type { BuiltInProfile } from '../built-in';

export const operatorLifecycleManager: BuiltInProfile = {
  name: 'Operator Lifecycle Manager',
  signs: 'ClusterServiceVersion|operators\\.coreos\\.com|\\ncsv=[a-z]',
  objectKeys: { csv: 'ClusterServiceVersion' },
  checked: { realLog: 'Yes' },
};
