/** Whose log a file is. */
export interface Container {
  readonly namespace: string;
  readonly pod: string;
  /** Empty where the file does not tell. */
  readonly container: string;
}

export interface Placement extends Container {
  /** The folder of the collection, which tells clusters apart. */
  readonly root: string;
  /** Its collector takes all logs at about one time. */
  readonly isSure: boolean;
}

const NAME = '[a-z\\d][a-z\\d.-]*';
const [NAMESPACE, POD, CONTAINER] = ['namespace', 'pod', 'container'].map((part) => `(?<${part}>${NAME}?)`);
const ROOT = '(?<root>(?:.*/)?)';
const NODE_ROOT = '(?<root>(?:.*?/)??)(?:pods/|containers/)?';

/** Paths by their tails, since a collection's root can lie at any depth. */
const LAYOUTS = [
  // must-gather, `oc adm inspect` and kubectl-gather
  [
    `${ROOT}namespaces/${NAMESPACE}/pods/${POD}/${CONTAINER}/(?:\\k<container>/logs/(?:rotated/)?)?[^/]+\\.log[^/]*`,
    true,
  ],
  // troubleshoot.sh
  [`${ROOT}cluster-resources/pods/logs/${NAMESPACE}/${POD}/${CONTAINER}(?:-previous)?\\.log`, true],
  // A node's /var/log/pods and /var/log/containers, as in `kind export logs`
  [`${NODE_ROOT}${NAMESPACE}_${POD}_[\\da-f-]{32,36}/${CONTAINER}/\\d+\\.log[^/]*`, true],
  [`${NODE_ROOT}${POD}_${NAMESPACE}_${CONTAINER}-[\\da-f]{40,64}\\.log`, true],
  // Rancher's support-bundle-kit
  [`${ROOT}logs/${NAMESPACE}/${POD}/${CONTAINER}\\.log(?:\\.1)?`, false],
  // `kubectl cluster-info dump` and Verrazzano
  [`${ROOT}${NAMESPACE}/${POD}/(?:previous-)?logs\\.txt`, false],
].map(([pattern, isSure]) => ({ pattern: new RegExp(`^${pattern}$`), isSure: isSure === true }));

export function placementOf(path: string): Placement | undefined {
  for (const { pattern, isSure } of LAYOUTS) {
    const { root = '', namespace, pod, container = '' } = pattern.exec(path)?.groups ?? {};
    if (pod) return { root, namespace, pod, container, isSure };
  }
  return undefined;
}

/** How often the container had been restarted when a node began this file of it. NaN for any other file. */
export function runOf(path: string): number {
  return Number(/_[\da-f-]{32,36}\/[^/]+\/(\d+)\.log[^/]*$/.exec(path)?.[1]);
}

const PREVIOUS = /[-_.]prev(?:ious)?(?=\.|$)|(?<=^|\/)previous[-_.]/;
const ENDING =
  /(?:[.-](?:\d{8}[\dT-]*|\d{4}-\d\d-\d\d[\dT:.-]*)|\.(?:\d{1,3}|old|bak|gz|zst|log|txt|out|json|jsonl|ndjson))$/i;

/** A path without what tells the rotated and previous files of one program apart. */
export function stemOf(path: string): string {
  let stem = path.replace(PREVIOUS, '');
  while (ENDING.test(stem)) stem = stem.replace(ENDING, '');
  return stem || path;
}

/** Orders one program's files from the oldest, for where their times do not. */
export function byAge(a: string, b: string): number {
  const isOlder = (path: string): boolean => PREVIOUS.test(path) || /\.log[.-]/.test(path);
  return Number(isOlder(b)) - Number(isOlder(a)) || a.localeCompare(b, 'en', { numeric: true });
}

/** A pod's name without what its controller made up. */
export function workloadOf(pod: string): string {
  return pod.replace(/(?:[-_][b-df-hj-np-tv-xz24-9]{8,10}|-\d{8,})?-[b-df-hj-np-tv-xz24-9]{5}$|-\d+$/, '') || pod;
}
