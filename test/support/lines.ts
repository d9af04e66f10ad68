/** Writers of made-up log lines. Times are seconds after 10:00:00 on 5 March 2024. */

export const iso = (seconds: number) =>
  new Date(Date.UTC(2024, 2, 5, 10) + Math.round(seconds * 1000)).toISOString().replace('.000', '');

export const uuid = (n: number) => `${n.toString(16).padStart(8, '0')}-0000-4000-8000-00000000abcd`;

export const zap = (seconds: number, msg: string, fields: object = {}, level = 'info') =>
  JSON.stringify({ level, ts: iso(seconds), msg, ...fields });

export const klog = (seconds: number, body: string, level = 'I', caller = 'sync.go:41') =>
  `${level}0305 ${new Date(iso(seconds)).toISOString().slice(11, 23)}000       1 ${caller}] ${body}`;

export const event = (
  seconds: number,
  kind: string,
  name: string,
  type: string,
  reason: string,
  text: string,
  uid = 'u-1',
) =>
  klog(
    seconds,
    `Event(v1.ObjectReference{Kind:"${kind}", Namespace:"demo", Name:"${name}", UID:"${uid}", APIVersion:"v1", ResourceVersion:"${Math.round(seconds)}", FieldPath:""}): type: '${type}' reason: '${reason}' ${text}`,
    'I',
    'event.go:377',
  );

let ids = 0;

/** One controller-runtime reconcile of a Widget. A step is a message, or a message with fields and a level. */
export function reconcile(seconds: number, name: string, ...steps: (string | [string, object, string?])[]): string[] {
  const context = { controller: 'widget', controllerKind: 'Widget', namespace: 'demo', name, reconcileID: uuid(++ids) };
  return ['Reconciling', ...steps].map((step) => {
    const [msg, fields, level] = typeof step === 'string' ? [step] : step;
    return zap(seconds, msg, { ...context, ...fields }, level);
  });
}

export const failure = (error: string): [string, object, string] => ['Reconciler error', { error }, 'error'];

export const times = <T>(count: number, make: (index: number) => T | T[]): T[] =>
  Array.from({ length: count }, (_, index) => make(index)).flat() as T[];

/** A widget that is reconciled every 30 s, with `ready` of its replicas. */
export const steady = (from: number, count: number, ready: number, name = 'alpha') =>
  times(count, (n) => reconcile(from + n * 30, name, ['checked', { ready }], 'Reconcile successful'));

export const text = (lines: readonly string[]) => `${lines.join('\n')}\n`;
