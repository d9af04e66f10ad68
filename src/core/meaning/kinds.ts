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

/** Kinds that operators often speak of and seldom reconcile, with the short names of some. */
const COMMON_KIND =
  /^(?:route|(?:cluster)?role(?:binding)?|lease|certificate|networkpolicy|storageclass|servicemonitor|pvc|pdb|hpa|crd)$/;

/** A word as a kind in lower case, from its singular, its plural, or the `widgets.example.com` of an API error. */
export function singularOf(word: string): string {
  return word
    .toLowerCase()
    .replace(/\..*/, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss|x|ch)es$|(?<!s)s$/, '');
}

/** Whether a word is a kind whatever the log: a well-known one, or a resource with its group. */
export function isKindWord(word: string): boolean {
  const singular = singularOf(word);
  return (
    !!(builtInKind(word) ?? builtInKind(singular)) || COMMON_KIND.test(singular) || /^[a-z]+s\.[a-z]{3}/.test(word)
  );
}

/** Whether a word can stand for a kind: `job` for TFJob, `pvc` for PersistentVolumeClaim. */
export function canStandFor(word: string, kind: string): boolean {
  const singular = singularOf(word);
  return singularOf(kind).endsWith(singular) || kind.replace(/[a-z]/g, '').toLowerCase() === singular;
}

/** Whether a controller's name ends in the words of a kind, as `acme-gear-box-controller` does in GearBox. */
export function isNamedAfter(controller: string, kind: string): boolean {
  if (!controller || !kind) return false;
  const words = controller
    .replace(/[-_. ]?(?:controller|reconciler)$/i, '')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return words.some((_, at) => words.slice(at).join('') === kind.toLowerCase());
}
