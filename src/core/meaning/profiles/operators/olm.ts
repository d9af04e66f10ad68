import type { BuiltInProfile } from '../built-in';

export const operatorLifecycleManager: BuiltInProfile = {
  name: 'Operator Lifecycle Manager',
  signs: 'ClusterServiceVersion|operators\\.coreos\\.com|\\ncsv=[a-z][\\w-]*\\.v?\\d',
  objectKeys: { csv: 'ClusterServiceVersion' },
  checked: { realLog: 'Yes' },
};
