import type { KubeObject } from '../analysis/kube-object';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Whether it is still going on when the log ends. It is unsettled where the log does not show. */
export const STANDINGS = ['ongoing', 'unsettled', 'over'] as const;
export type Standing = (typeof STANDINGS)[number];

/** Something worth a look: one cause, on one object. */
export interface Finding<Details = unknown> {
  readonly kind: string;
  readonly severity: Severity;
  readonly standing: Standing;
  /** It only follows from some other trouble. */
  readonly isSymptom: boolean;
  readonly object: KubeObject | undefined;
  /** Findings of one kind with equal causes are shown as a group. */
  readonly cause: string;
  /** In order. All of them, unless `count` says that there are more. */
  readonly records: readonly number[];
  readonly count: number;
  /** Undefined when the log does not show it. */
  readonly recovered: boolean | undefined;
  /** It is over only because later cycles failed in another way. */
  readonly isReplaced?: boolean;
  /** The good run that the log is compared with has its cause too. */
  readonly isUsual?: boolean;
  /** What only its kind has to tell. */
  readonly details: Details;
}

export type Judged = Pick<Finding, 'severity' | 'standing'>;

/** Whether it is, or may be, still wrong when the log ends. */
export function isWrong({ standing, severity }: Judged): boolean {
  return standing !== 'over' && severity !== 'info';
}

/** How a finding is marked: what is over raises no alarm, however grave it was. */
export type Alarm = Severity | 'over';

export function alarmOf({ standing, severity }: Judged): Alarm {
  return standing === 'over' ? 'over' : severity;
}

export function isFailing({ standing, severity }: Judged): boolean {
  return standing === 'ongoing' && severity === 'error';
}

export function firstOf({ records }: Finding): number {
  return records[0];
}

export function lastOf({ records }: Finding): number {
  return records[records.length - 1];
}
