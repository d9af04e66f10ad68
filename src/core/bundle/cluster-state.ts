/** What a bundle's API objects say, cut down to what is judged. Times are milliseconds, or NaN. */
export interface ClusterState {
  readonly pods: PodState[];
  readonly warnings: WarningEvent[];
  readonly reports: HealthReport[];
}

export interface Source {
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

export interface ApiObject extends Source {
  readonly uid: string;
  readonly namespace: string;
  readonly name: string;
  /** The latest time that it gives. */
  readonly seen: number;
}

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  readonly since: number;
}

export interface Ending {
  readonly exitCode: number;
  readonly reason: string;
  readonly message: string;
  readonly time: number;
}

export interface ContainerState {
  readonly name: string;
  readonly isReady: boolean;
  readonly image: string;
  readonly isRunning: boolean;
  readonly restarts: number;
  readonly waiting: { readonly reason: string; readonly message: string } | undefined;
  readonly ended: Ending | undefined;
  readonly endedBefore: Ending | undefined;
}

export interface PodState extends ApiObject {
  readonly created: number;
  readonly deleted: number;
  /** `Kind/name` of what made it, or empty. */
  readonly owner: string;
  readonly address: string;
  readonly phase: string;
  readonly reason: string;
  readonly message: string;
  readonly conditions: readonly Condition[];
  readonly containers: readonly ContainerState[];
}

/** Its namespace and name are those of the object that it is about. */
export interface WarningEvent extends ApiObject {
  readonly kind: string;
  readonly container: string;
  readonly reason: string;
  readonly message: string;
  readonly count: number;
  readonly first: number;
}

/** A Node or an OpenShift ClusterOperator. */
export interface HealthReport extends ApiObject {
  readonly kind: string;
  readonly conditions: readonly Condition[];
}

export function isReady({ conditions }: PodState | HealthReport): boolean {
  return conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
}

/** The greatest of some times, of which any may be unknown. */
export function latestOf(times: Iterable<number>): number {
  let latest = NaN;
  for (const time of times) if (!(time <= latest) && !Number.isNaN(time)) latest = time;
  return latest;
}

export function earliestOf(times: readonly number[]): number {
  return -latestOf(times.map((time) => -time));
}

/** An object that is stored twice, in a list and alone or in two API groups, counts once, in its later state. */
export function joinStates(states: readonly ClusterState[]): ClusterState {
  const once = <T extends ApiObject>(objects: readonly T[]): T[] => {
    const byId = new Map<string, T>();
    for (const object of objects) {
      const id = object.uid || `${object.file} ${object.namespace} ${object.name} ${object.line}`;
      const known = byId.get(id);
      if (!known || object.seen > known.seen) byId.set(id, object);
    }
    return [...byId.values()];
  };
  return {
    pods: once(states.flatMap(({ pods }) => pods)),
    warnings: once(states.flatMap(({ warnings }) => warnings)),
    reports: once(states.flatMap(({ reports }) => reports)),
  };
}
