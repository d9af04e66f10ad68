import type { Slab } from '../bytes/slab';
import { isKnownLog, linesOfHead } from '../index/layout';
import type { Line } from '../syntax/formats/line';
import { BUILT_IN_PROFILES } from './profiles';

/** Only a program that talks to a cluster, or is part of one, writes any of these. */
const SURE_SIGNS: readonly RegExp[] = [
  // klog's header. C++ programs have the same, with other file names.
  /\b[IWEF]\d{4} [\d:.]{8,15}\s+\d+ \S+\.go:\d+\]/,
  /\bk8s\.io\/(?:client-go|api|kubernetes)|\bleaderelection\.go\b|\bv1\.ObjectReference\b|\bapis\.Condition\b/,
  /controller-runtime|\breconcileID\b|\bcontroller(?:Kind|Group)\b|\bReconciler error\b|\bStarting EventSource\b/,
  /\b[rR]esourceVersion\b|Operation cannot be fulfilled|system:serviceaccount:|\/v\d\w*, (?:Kind|Resource)=/,
  /\bkube(?:let|-(?:apiserver|scheduler|controller-manager|proxy)|_runtime|_client)\b/,
  /\bkopf\.|\bio\.fabric8\.kubernetes|\bjavaoperatorsdk\b|\bReconcilerExecutor-|\bKubeOps\b|\bknative\.dev\//,
];

/** Any program may write one or two of these: a shop reconciles payments, and says which pod it runs in. */
const HINTS: readonly RegExp[] = [
  /\bk8s\b|\bkube|namespace|\bpod(?:s|_?name)?\b/i,
  // Not a class of a web framework or a game.
  /(?<![a-z])(?:controllers?|operator)(?![a-z]|"?[:=] ?"?[\w:]+Controller)/i,
  /reconcil/i,
  /\b[Rr]econcil(?:e|ing) [A-Z]\w+(?:$|"| \S+\/)/m,
  /\b(?:creat|delet|evict|schedul|sync|updat)\w* (?:the |a )?(?:pods?|nodes?|namespace)\b/i,
  /\binformer|\bfinalizer|\bre-?queu|\bkubeconfig|\bapiserver|\bCRDs?\b|\bcustom ?resource|\badmission ?(?:webhook|review)/i,
  /\b(?:(?:Stateful|Daemon|Replica)Set|ConfigMap|PersistentVolume|PVC|StorageClass|(?:Cluster)?RoleBinding)/i,
  /\bapiVersion\b|\bv\d(?:alpha|beta)\d\b|\b(?:resource_)?kind"?[:=] ?"?[A-Z]/,
  // An object's key, or its name beside its namespace.
  /(?:[=']|[:=] ?")(?!(?:text|image|application|audio|video|api)\/)[a-z][a-z\d-]+\/[a-z][a-z\d-]+(?:["'\s]|$)|\bname"?[:=] ?"?[a-z\d.-]+"?[, ]+"?namespace\b|\bnamespace"?[:=] ?"?[a-z\d-]+"?[, ]+"?name\b/m,
];
const ENOUGH_HINTS = 3;

/** Not as the start of a longer word: a `TaskRunner` is no `TaskRun`. */
const OPERATOR_SIGNS = BUILT_IN_PROFILES.flatMap(({ profile: { signs } }) =>
  signs ? new RegExp(`(?:${signs})s?(?!(?<=[a-z])[a-z])`) : [],
);
/** An operator's name may be a word too, as "volcano" is. Its kinds and its wording are not. */
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
/** What a line is about shows in its start. */
const LINE_BYTES = 2000;

/** Whether the start of a file shows a Kubernetes component's log, and not just any log in a format that we read. */
export function isKubernetesLog(head: Slab, length: number): boolean {
  if (!isKnownLog(head, length)) return false;
  const hints = new Set<RegExp>();
  for (const line of linesOfHead(head, length)) {
    if (isData(line)) continue;
    const spans = [line.message, line].map(({ start, end }) =>
      line.slab.text(start, Math.min(end, start + LINE_BYTES)),
    );
    // A profile's signs expect a message to have a line of its own.
    const text = `\n${spans.join('\n')}`;
    if (SURE_SIGNS.some((sign) => sign.test(text))) return true;
    for (const sign of OPERATOR_SIGNS) {
      const [found] = sign.exec(text) ?? [];
      if (found && !PLAIN_WORD.test(found)) return true;
      if (found) hints.add(sign);
    }
    for (const hint of HINTS) if (hint.test(text)) hints.add(hint);
    if (hints.size >= ENOUGH_HINTS) return true;
  }
  return false;
}

/** A chat about Kubernetes has times and messages too, but no logger wrote it. */
function isData({ format, level, logger, caller }: Line): boolean {
  return format?.name === 'json' && level < 0 && logger.isEmpty && caller.isEmpty;
}
