import type { State } from '../meaning/profiles/vocabulary';
import type { Facts } from '../meaning/statement';

export const NONE = -1;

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
  isOver: boolean;
}

/** A change of state, in the log's own words. */
export interface Change {
  readonly record: number;
  readonly object: KubeObject;
  readonly about: 'object' | 'life' | 'pod' | 'replicas';
  readonly pod?: Pod;
  readonly from: string;
  readonly to: string;
  readonly state: State;
  exitCode?: number;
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
  reason = '';
  readonly lives: Life[] = [];
  readonly history: Change[] = [];
  readonly pods = new Map<string, Pod>();
  readonly replicas = new Map<string, Replicas>();
  /** Those of earlier lives. */
  readonly formerPods: Pod[] = [];
  readonly formerReplicas: Replicas[] = [];

  beginLife(): void {
    for (const pod of this.pods.values()) this.formerPods.push(pod);
    for (const replicas of this.replicas.values()) this.formerReplicas.push(replicas);
    this.pods.clear();
    this.replicas.clear();
    this.state = 'unknown';
    this.status = this.reason = '';
  }
}

export class KubeObject {
  first = NONE;
  last = NONE;
  cycles = 0;
  runs = 0;
  errors = 0;
  owner: KubeObject | undefined = undefined;
  replicaType: string | undefined = undefined;
  lifecycle: Lifecycle | undefined = undefined;
  /** The next object with this namespace and name, and the next with this name in any namespace. */
  twin: KubeObject | undefined = undefined;
  namesake: KubeObject | undefined = undefined;

  constructor(
    readonly id: number,
    /** Empty when the log does not show it. */
    public kind: string,
    readonly namespace: string,
    readonly name: string,
    readonly nameId: number,
  ) {}

  get key(): string {
    return this.namespace ? `${this.namespace}/${this.name}` : this.name;
  }

  get state(): State {
    return this.lifecycle?.state ?? 'unknown';
  }
}
