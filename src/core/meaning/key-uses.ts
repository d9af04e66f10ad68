import { builtInKind, capitalised } from './kinds';
import type { ObjectKey } from './profiles/rulebook';

export enum Use {
  None,
  Name,
  Namespace,
  RequestName,
  RequestNamespace,
  Request,
  KubeRsReference,
  Kind,
  ApiVersion,
  Group,
  ControllerKind,
  ControllerGroup,
  Controller,
  Component,
  Uid,
  /** May hold an object of no stated kind. */
  Holder,
  /** May hold an object whose kind is the key. */
  KindKey,
  /** `widgetName`, `widget_name`. */
  NameKey,
}

export enum Standing {
  /** One of Kubernetes' own kinds that workloads use, such as a Secret. */
  Accessory,
  Pod,
  /** A workload that another makes: a ReplicaSet or a Job. */
  GoBetween,
  Workload,
  /** A plain `name`, which beside an operator's own key is mostly a child's. */
  Name,
  Custom,
  Listed,
  Holder,
  /** The record's logger, controller or source file is named after the key. */
  Own,
  /** A watch handler that names a pod and its owner has seen the pod change. */
  Watched,
}

export interface KeyUse {
  readonly key: string;
  readonly use: Use;
  readonly kind: string;
  /** What a profile says of the key. */
  readonly listed: ObjectKey | undefined;
  /** Beside a namespace, a bare word under this key is a name. */
  readonly isLikely: boolean;
  /** `a/b` under this key is more often something else, so it needs a reason to be believed. */
  readonly isDoubtful: boolean;
  /** How likely the key is to hold the record's own object when another key names one as well. */
  readonly standing: Standing;
  readonly ownWord: { readonly inLogger: RegExp; readonly inMessage: RegExp } | undefined;
  /** `widgetNamespace` for `widgetName`. */
  readonly namespaceKey: string;
}

const USES: readonly (readonly [RegExp, Use])[] = [
  [/^(?:name|Name)$/, Use.Name],
  [/^(?:namespace|Namespace|ns)$/, Use.Namespace],
  [/^(?:req(?:uest)?|resource)[._]name$/i, Use.RequestName],
  [/^(?:req(?:uest)?|resource)[._]namespace$/i, Use.RequestNamespace],
  [/^(?:req|request|namespacedName|[\w.]+\/key)$/i, Use.Request],
  [/^object\.ref$/, Use.KubeRsReference],
  [/^(?:kind|gvk|resource[._]kind|[\w.]+\/kind)$/i, Use.Kind],
  [/^(?:controller|reconciler) ?kind$/i, Use.ControllerKind],
  [/^(?:controller|reconciler) ?group$/i, Use.ControllerGroup],
  [/^(?:resource[._])?api_?version$/i, Use.ApiVersion],
  [/^(?:api_?|resource\.)group$/i, Use.Group],
  [/^(?:controller|reconciler)$/i, Use.Controller],
  [/^component$/, Use.Component],
  [/^(?:uid|resource\.uid)$/, Use.Uid],
  [/^(?:\w*key|obj|object|instance|cr|resource)$/i, Use.Holder],
  // These often hold `a/b`, and never the record's object.
  [
    /(?:path|url|uri|file|dir|image|type|version|group|source|platform|arch|branch|repo|ref|err|error|event|user|func|webhook|gv|lock|finalizer|label|message|reason|host|owner|obj|object|namespace)s?$/i,
    Use.None,
  ],
  [
    /^(?:dest|destination|src|source|target|parent|child|container|host|field|file|user|port|image|process|thread|\w+ service)[-_ ]?name$/i,
    Use.None,
  ],
  [/^[a-z]+(?:[-_ ][a-z]+){0,2}[-_ ]?name$/i, Use.NameKey],
  [/^[a-z]+(?:[-_][a-z]+){0,3}$/i, Use.KindKey],
];

/** Things outside Kubernetes that are written with a slash. Many are also some operator's kind. */
const DOUBTFUL_KEY =
  /(?:chart|timezone|region|locale|module|package|library|artifact|plugin|driver|protocol|format|encoding|metric|annotation|selector|directory|prefix)s?$|^(?:resource|zone|tz|location|model|dataset|pkg|provider|provisioner|registry|repository|project|bucket|folder|topic|subject|channel|method|handler|proto|port|mime|accept|userAgent|os|tag|revision|taint|scope|permission|team|ratio|rate|progress|ready|unit)s?$/i;

/** What a field's key says of its value, as far as objects go. `isKind` overrules the look of the key. */
export function useOfKey(key: string, listed: ObjectKey | undefined, isKind = listed?.kind !== undefined): KeyUse {
  const use = isKind ? Use.KindKey : (USES.find(([pattern]) => pattern.test(key))?.[1] ?? Use.None);
  const words = use === Use.NameKey ? key.replace(/[-_ ]?name$/i, '') : key;
  const stem = words.replace(/[-_ ]([a-z])/gi, (_, letter: string) => letter.toUpperCase());
  const kind = listed?.kind ?? (use >= Use.KindKey ? capitalised(stem) : '');
  return {
    key,
    use,
    kind,
    listed,
    isLikely: (use === Use.NameKey || use === Use.Request || builtInKind(stem) !== undefined) && kind !== 'Node',
    // A capital is how klog and controller-runtime write a kind.
    isDoubtful: DOUBTFUL_KEY.test(stem) && !/^[A-Z]/.test(key),
    standing: use === Use.Name ? Standing.Name : standingOf(kind, listed !== undefined),
    ownWord: use < Use.KindKey || !/^[a-z]{3,}$/i.test(stem) ? undefined : ownWordPattern(stem),
    namespaceKey: use === Use.NameKey ? `${key}space` : '',
  };
}

function standingOf(kind: string, isListed: boolean): Standing {
  if (!kind) return Standing.Holder;
  if (!builtInKind(kind)) return isListed ? Standing.Listed : Standing.Custom;
  if (/^(?:Deployment|StatefulSet|DaemonSet|CronJob|HorizontalPodAutoscaler|Ingress)$/.test(kind))
    return Standing.Workload;
  if (kind === 'ReplicaSet' || kind === 'Job') return Standing.GoBetween;
  return kind === 'Pod' ? Standing.Pod : Standing.Accessory;
}

/** An order of keys that owes nothing to their order in a record: by the alphabet, with small letters first. */
export function precedes(key: string, other: string): boolean {
  const [lower, otherLower] = [key.toLowerCase(), other.toLowerCase()];
  return lower === otherLower ? key > other : lower < otherLower;
}

/** Operators name their logger after their kind, and use the same word as the object's key. */
function ownWordPattern(word: string): KeyUse['ownWord'] {
  return {
    inLogger: new RegExp(`(?<![a-z])${word}(?:controller|reconciler)?(?![a-z])`, 'i'),
    inMessage: new RegExp(`^\\W*(?:[a-z]+(?:ed|ing) )?(?:reconcil|sync)\\w* ${word}(?![a-z])`, 'i'),
  };
}
