import type { BuiltInProfile } from '../built-in';

export const strimzi: BuiltInProfile = {
  name: 'Strimzi',
  signs: '\\nReconciliation #\\d',
  cyclePrefixes: ['Reconciliation #'],
  prefix: 'Reconciliation #\\d+\\S* (?<kind>\\w+)\\((?:(?<namespace>[a-z0-9-]+)?/)?(?<name>[a-z0-9.-]+)\\): ',
  checked: { realLog: 'Yes' },
};
