/** The parts of Kubernetes objects that are read here. The API leaves out whatever is empty. */

type Labels = Readonly<Record<string, string>>;

interface Metadata {
  readonly name: string;
  readonly creationTimestamp?: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences?: readonly { readonly kind: string; readonly name: string }[];
}

export interface PodTemplate {
  readonly metadata?: Partial<Metadata>;
  readonly spec: { readonly containers: readonly Named[]; readonly initContainers?: readonly Named[] };
}

export interface Named {
  readonly name: string;
}

interface ContainerStatus extends Named {
  readonly restartCount: number;
  readonly state?: { readonly waiting?: { readonly reason?: string } };
  readonly lastState?: { readonly terminated?: object };
}

export interface Pod extends PodTemplate {
  readonly metadata: Metadata;
  readonly status?: {
    readonly phase?: string;
    readonly containerStatuses?: readonly ContainerStatus[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
  };
}

export interface Deployment {
  readonly metadata: Metadata;
  readonly spec: { readonly selector: { readonly matchLabels?: Labels }; readonly template: PodTemplate };
}

/** The one that kubectl would choose comes first, and init containers last. */
export function containerNames({ metadata, spec }: PodTemplate): string[] {
  const preferred = metadata?.annotations?.['kubectl.kubernetes.io/default-container'];
  const names = [...spec.containers, ...(spec.initContainers ?? [])].map(({ name }) => name);
  return names.sort((a, b) => Number(b === preferred) - Number(a === preferred));
}

export function containerStatus({ status }: Pod, container: string): ContainerStatus | undefined {
  const statuses = [...(status?.containerStatuses ?? []), ...(status?.initContainerStatuses ?? [])];
  return statuses.find(({ name }) => name === container);
}

export function hasPreviousLog(pod: Pod, container: string): boolean {
  return containerStatus(pod, container)?.lastState?.terminated !== undefined;
}

/** Why the container has never run, if it has not. */
export function reasonNotStarted(pod: Pod, container: string): string | undefined {
  const status = containerStatus(pod, container);
  if (!status) return pod.status?.phase === 'Pending' ? 'Pending' : undefined;
  const waiting = status.state?.waiting;
  return waiting && !hasPreviousLog(pod, container) ? (waiting.reason ?? 'Waiting') : undefined;
}

/** Why the container is not running now, if it is not. */
export function reasonWaiting(pod: Pod, container: string): string | undefined {
  return reasonNotStarted(pod, container) ?? containerStatus(pod, container)?.state?.waiting?.reason;
}

export function oldestFirst(pods: readonly Pod[]): Pod[] {
  return pods.toSorted((a, b) =>
    (a.metadata.creationTimestamp ?? '').localeCompare(b.metadata.creationTimestamp ?? ''),
  );
}

export function hasFinished(pod: Pod): boolean {
  return pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed';
}

/** Labels do not settle this: operators made from one scaffold share `control-plane: controller-manager`. */
export function belongsTo({ metadata }: Pod, deployment: string): boolean {
  const replicaSet = `${deployment}-${metadata.labels?.['pod-template-hash']}`;
  return metadata.ownerReferences?.some(({ kind, name }) => kind === 'ReplicaSet' && name === replicaSet) ?? false;
}
