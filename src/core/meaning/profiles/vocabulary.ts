export const STATES = ['pending', 'running', 'suspended', 'succeeded', 'failed', 'deleted', 'unknown'] as const;
export type State = (typeof STATES)[number];

/** What a rule can say about a record, through a named group or with `set`. */
export const CAPTURES = [
  'kind',
  'namespace',
  'name',
  'status',
  'previous',
  'reason',
  'quotedReason',
  'pod',
  'podStatus',
  'exitCode',
  'replicaType',
  'index',
  'expected',
  'running',
  'succeeded',
  'failed',
] as const;
export type Captures = Partial<Record<(typeof CAPTURES)[number], string>>;
export const NO_CAPTURES: Captures = {};

/**
 * `end-if-started` is an end that is also logged outside cycles, so it makes no cycle by itself.
 * `outside` is never part of a cycle. `incidental` is part of one, but whether it is there does not make
 * the cycle new. `inside` only says that a message is neither start nor end, whatever it sounds like.
 */
export const CYCLE_MARKS = [
  'start',
  'end',
  'end-if-started',
  'pass-start',
  'pass-end',
  'inside',
  'outside',
  'incidental',
] as const;

export const NOTICES = ['startup', 'crash', 'exit', 'eviction', 'warning', 'harmless'] as const;
export type Notice = (typeof NOTICES)[number];

/** Status words, in lower case, that mean the same to every operator. */
export const COMMON_STATES: Readonly<Record<string, State>> = {
  created: 'pending',
  requested: 'pending',
  new: 'pending',
  pending: 'pending',
  submitted: 'pending',
  initializing: 'pending',
  starting: 'pending',
  restarting: 'pending',
  running: 'running',
  started: 'running',
  resumed: 'running',
  ready: 'running',
  suspended: 'suspended',
  stopped: 'suspended',
  succeeded: 'succeeded',
  complete: 'succeeded',
  completed: 'succeeded',
  failed: 'failed',
  error: 'failed',
  deleted: 'deleted',
};
