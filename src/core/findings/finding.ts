import type { KubeObject } from '../analysis/kube-object';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Something worth a look: one cause, on one object. */
export interface Finding<Details = unknown> {
  readonly kind: string;
  readonly severity: Severity;
  readonly object: KubeObject | undefined;
  /** Findings of one kind with equal causes are shown as a group. */
  readonly cause: string;
  /** In order. All of them, unless `count` says that there are more. */
  readonly records: readonly number[];
  readonly count: number;
  /** Undefined when the log does not show it. */
  readonly recovered: boolean | undefined;
  /** What only its kind has to tell. */
  readonly details: Details;
}

export function firstOf({ records }: Finding): number {
  return records[0];
}

export function lastOf({ records }: Finding): number {
  return records[records.length - 1];
}
