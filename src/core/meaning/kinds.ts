const BUILT_IN_KINDS = [
  'Pod',
  'Node',
  'Namespace',
  'Service',
  'ServiceAccount',
  'Endpoints',
  'EndpointSlice',
  'ConfigMap',
  'Secret',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'Ingress',
  'PersistentVolume',
  'PersistentVolumeClaim',
  'HorizontalPodAutoscaler',
  'PodDisruptionBudget',
  'ResourceQuota',
];

const byLowerCase = new Map(BUILT_IN_KINDS.map((kind) => [kind.toLowerCase(), kind]));

/** The proper spelling of one of Kubernetes' own kinds. */
export function builtInKind(word: string): string | undefined {
  return byLowerCase.get(word.toLowerCase());
}

/** No custom kind is in the core group, whatever a careless reference says, and `extensions` only mirrors other groups. */
export function believedGroup(kind: string, group: string | undefined): string | undefined {
  return group === 'extensions' || (group === '' && !builtInKind(kind)) ? undefined : group;
}

export function capitalised(word: string): string {
  return builtInKind(word) ?? word.charAt(0).toUpperCase() + word.slice(1);
}
