import fc from 'fast-check';
import { iso, klog, uuid } from './lines';
import { hex, latency } from './repeats';

/** Made-up logs of several pods and objects, with measures, bodies, failures and names that are UUIDs. */

type Fields = Record<string, string | number>;

const SUBJECTS = ['alpha', 'beta', 'gamma-1', uuid(0xa1), `pvc-${uuid(0xb2)}`];

const STEPS: ((n: number, variant: number) => [string, Fields, string?])[] = [
  (n, variant) => ['probe', { timeout: `${30 + variant}s`, latency: latency(n) }],
  (n, variant) => ['scaled', { replicas: variant, resourceVersion: 90_000 + n }],
  (n) => [`copied ${100_000 + n * 17} bytes in ${latency(n)}`, { checksum: hex(n), renewed: iso(n) }],
  (_, variant) => [`cache of ${['users', 'groups', 'roles'][variant]} is warm`, {}],
  (n, variant) => ['observed', { phase: ['Pending', 'Running', 'Failed'][variant], peer: `10.0.0.7:${40_000 + n}` }],
  (n, variant) => ['Reconciler error', { error: `disk-${variant} is full`, attempt: n }, 'error'],
];

const turn = fc.record({
  pod: fc.nat(2),
  subject: fc.constantFrom(...SUBJECTS),
  style: fc.constantFrom('cycle', 'cycle', 'loose', 'klog', 'body'),
  steps: fc.array(fc.nat(STEPS.length - 1), { minLength: 1, maxLength: 3 }),
  variant: fc.constantFrom(0, 0, 0, 1, 2),
  repeats: fc.constantFrom(1, 1, 2, 9),
  gap: fc.constantFrom(0.1, 30),
});

/** Writes one log, with each record's fields in the order that `arrange` gives. */
export type BusyLog = (arrange?: <T>(fields: T[]) => T[]) => string[];

export const busyLog = fc
  .tuple(fc.array(turn, { minLength: 1, maxLength: 12, size: 'max' }), fc.boolean())
  .map(([turns, hasPods]): BusyLog => (arrange = (fields) => fields) => {
    const lines: string[] = [];
    let [n, seconds] = [0, 0];
    for (const { pod, subject, style, steps, variant, repeats, gap } of turns) {
      const write = ([msg, own, level = 'info']: [string, Fields, string?]): string[] => {
        if (style === 'body') return [klog(seconds, msg), ...Object.entries(own).map((pair) => `  ${pair.join(': ')}`)];
        if (style === 'klog') {
          const pairs = Object.entries({ ...own, pod: `demo/${subject}` }).map(([key, value]) => `${key}="${value}"`);
          return [klog(seconds, `"${msg}" ${arrange(pairs).join(' ')}`, level[0].toUpperCase())];
        }
        const cycle = style === 'cycle' && { controller: 'widget', controllerKind: 'Widget', reconcileID: uuid(n) };
        const fields = Object.entries({ ...cycle, namespace: 'demo', name: subject, ...own });
        return [JSON.stringify({ level, ts: iso(seconds), msg, ...Object.fromEntries(arrange(fields)) })];
      };
      for (let repeat = 0; repeat < repeats; repeat++, n++, seconds += gap)
        for (const line of steps.flatMap((step) => write(STEPS[step](n, variant))))
          lines.push(hasPods ? `[pod/op-${pod}/manager] ${line}` : line);
    }
    return lines;
  });
