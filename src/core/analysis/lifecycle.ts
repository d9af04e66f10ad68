import type { State } from '../meaning/profiles/vocabulary';
import type { Facts } from '../meaning/statement';
import type { KubeObject } from './kube-object';

export interface Pod {
  readonly name: string;
  /** In lower case. */
  readonly replicaType: string | undefined;
  state: State;
  /** The last thing that the log said of it. */
  status: string;
  exitCode: number | undefined;
  /** The record that first names it, and the one that last created it. */
  readonly first: number;
  created: number;
  /** How it ended before it was last created. */
  outcome: State | undefined;
  readonly history: Change[];
  /** Set when the pod is reconciled as an object too. */
  object: KubeObject | undefined;
}

export interface Replicas {
  /** As the operator writes it. */
  readonly type: string;
  counts: Facts;
  last: number;
  readonly shortfalls: Shortfall[];
}

/** A stretch with fewer running than expected. */
export interface Shortfall {
  readonly first: number;
  last: number;
  count: number;
  lowest: Facts;
  /** What ended it: enough replicas, or the end of the object in some state. */
  end: 'filled' | State | undefined;
}

/** A change of state, in the log's own words. */
export interface Change {
  readonly record: number;
  readonly object: KubeObject;
  readonly about: 'object' | 'life' | 'pod' | 'replicas';
  readonly pod?: Pod;
  readonly from: string;
  /** A pod that is `requested` becomes `created` once a later record confirms it. */
  to: string;
  readonly state: State;
  exitCode?: number;
  /** For a failure: why. This and the exit code can come from a later record. */
  reason?: string;
  /** For a pod that is created again: how it ended before. */
  readonly after?: State;
  readonly counts?: readonly [before: Facts | undefined, now: Facts];
  /** It follows from other changes, so summaries leave it out. */
  readonly isImplied?: boolean;
}

/** An object between its creation and its deletion. */
export interface Life {
  readonly uid: string;
  readonly first: number;
  state: State;
}

/** What only some objects have, kept apart so that a million plain ones stay small. */
export class Lifecycle {
  state: State = 'unknown';
  status = '';
  /** Why it has this status. */
  reason = '';
  /** The change by which it failed, while it stays so. */
  failure: Change | undefined;
  /** The record that began this life, if there was one before it. */
  born = 0;
  readonly lives: Life[] = [];
  readonly history: Change[] = [];
  readonly pods = new Map<string, Pod>();
  readonly replicas = new Map<string, Replicas>();
  /** Those of earlier lives. */
  readonly formerPods: Pod[] = [];
  readonly formerReplicas: Replicas[] = [];

  beginLife(record: number): void {
    this.born = record;
    for (const pod of this.pods.values()) this.formerPods.push(pod);
    for (const replicas of this.replicas.values()) this.formerReplicas.push(replicas);
    this.pods.clear();
    this.replicas.clear();
    this.state = 'unknown';
    this.status = this.reason = '';
    this.failure = undefined;
  }
}

/** A pod's name as it is in every like job: without its job's name, and without the suffix that Kubernetes made up. */
export function sharedPodName({ name }: Pod, job: KubeObject): string {
  return name.replace(job.name, '*').replace(/-(?:[b-df-hj-np-tv-xz24-9]{5}|\d{8,})$/, '-*');
}
