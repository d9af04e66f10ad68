import type { Facts } from '../meaning/statement';
import type { Change } from './lifecycle';

/** One thing that a row tells, as plain data. */
export type Point =
  /** With `isOnlyAtFirst`, the row's later records change nothing, or other pods. */
  | { readonly type: 'states'; readonly changes: readonly Change[]; readonly isOnlyAtFirst?: boolean }
  /** A record. With a `rank`, it is one of several new lines, and may be only counted if the row is full. */
  | { readonly type: 'line'; readonly record: number; readonly rank?: number }
  /** A step whose steady values changed since `before`. With `isAlone`, its cycle has no other step like it. */
  | { readonly type: 'values'; readonly record: number; readonly before: number; readonly isAlone: boolean }
  /** The same for a record whose change of state is told already. */
  | { readonly type: 'other-values'; readonly record: number; readonly before: number }
  | { readonly type: 'times'; readonly record: number; readonly before: number; readonly now: number }
  /** A step that had been steady, and that the cycle lacks. */
  | { readonly type: 'gone'; readonly record: number; readonly staysAway: boolean }
  /** A record that took far longer than its peers. */
  | { readonly type: 'outlier'; readonly record: number }
  | { readonly type: 'more'; readonly count: number; readonly of: 'lines' | 'changes' | 'problems' }
  /** The row's `count` records in other wordings than the one `told`, with one record of each. */
  | {
      readonly type: 'other-wordings';
      readonly records: readonly number[];
      readonly count: number;
      readonly told: number;
    }
  | { readonly type: 'still-short'; readonly counts: readonly Facts[] }
  | { readonly type: 'unchanged' | 'no-error' | 'cut-off' | 'other-steps' };
