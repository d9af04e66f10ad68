import { eventLine, jsonLine } from '../samples';
import type { BuiltInProfile } from '../built-in';

export const paddle: BuiltInProfile = {
  name: 'Paddle operator',
  signs: 'PaddleJob|paddlejob|Paddle/go/master',
  objectKeys: { paddlejob: 'PaddleJob' },
  rules: [
    {
      sample: jsonLine('Reconcile', { paddlejob: 'demo/alpha', version: '7', phase: 'Running', delete: null }),
      message: '^Reconcile$',
      fields: { paddlejob: '.', phase: '^(?<status>\\w+)?$' },
      cycle: 'start',
    },
    {
      sample: eventLine('PaddleJob', 'Created', 'created Pod alpha-worker-0'),
      event: '^(?<podStatus>Created|Deleted)$',
      fields: { kind: '^PaddleJob$' },
      message: '^\\w+ (?:\\S*\\.)?[Pp]od (?<pod>\\S+)$',
    },
  ],
  checked: { sourceOnly: 'All' },
};
