import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { pack } from 'tar-stream';
import { bytesOf, type LogInput } from './analyse';
import { failure, iso, reconcile, steady, times, zap } from './lines';

export type Files = Record<string, LogInput>;

const CLI = process.env.LOOPFOLD_CLI ?? join(__dirname, '../../dist/cli.js');

export function loopfold(args: string[], input: LogInput = '', nodeFlags: string[] = []) {
  const options = { input: bytesOf(input), maxBuffer: 1 << 28, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [...nodeFlags, CLI, ...args], options);
}

export function printed(...args: Parameters<typeof loopfold>): string {
  const { status, stdout, stderr } = loopfold(...args);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

export const jsonOf = (...args: string[]) => JSON.parse(printed(['--json', ...args]));

export const zipOf = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));

export function tarOf(files: Files, links: Record<string, string> = {}): Promise<Buffer> {
  const packer = pack();
  for (const [name, linkname] of Object.entries(links)) packer.entry({ name, linkname, type: 'symlink' });
  for (const [name, content] of Object.entries(files)) packer.entry({ name }, bytesOf(content));
  packer.finalize();
  return buffer(packer as AsyncIterable<Uint8Array>);
}

/** Writers of made-up API objects. Times are seconds, as for log lines. */
export const pod = (name: string, status: object = {}, metadata: object = {}) => ({
  kind: 'Pod',
  metadata: { name, namespace: 'demo', uid: `uid-${name}`, creationTimestamp: iso(-3600), ...metadata },
  spec: { containers: [{ name: 'app' }] },
  status: {
    phase: 'Running',
    conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: iso(-3500) }],
    containerStatuses: [{ name: 'app', ready: true, restartCount: 0, state: { running: {} } }],
    ...status,
  },
});

export const unready = (container: object, since = -3500) => ({
  conditions: [{ type: 'Ready', status: 'False', lastTransitionTime: iso(since) }],
  containerStatuses: [{ name: 'app', ready: false, restartCount: 0, ...container }],
});

export const warning = (kind: string, name: string, reason: string, message: string, more: object = {}) => ({
  metadata: { name: `${name}.1`, namespace: 'demo', uid: `uid-${name}-${reason}` },
  involvedObject: { kind, namespace: 'demo', name },
  ...{ type: 'Warning', reason, message, count: 1, firstTimestamp: iso(0), lastTimestamp: iso(0), ...more },
});

export const listOf = (items: object[], kind = 'List') =>
  `${JSON.stringify({ kind, apiVersion: 'v1', items }, null, 4)}\n`;

/** A must-gather's stamp. */
export const stampAt = (seconds: number) => `${iso(seconds).replace('T', ' ').replace('Z', '.1')} +0000 UTC m=+0.1\n`;

export const logPath = (name: string, file = 'current.log') => `namespaces/demo/pods/${name}/app/app/logs/${file}`;

const REFUSED = 'dial tcp 10.96.0.1:443: connect: connection refused';
const outage = (name: string) => [
  ...steady(0, 4, 1, name),
  ...times(3, (n) => reconcile(130 + n * 5, name, failure(REFUSED))),
  ...steady(180, 14, 1, name),
];

/** A crash loop, a pod with no log, a ready pod whose log ends in an error, and an incident in three others. */
export const RESTAURANT: Files = {
  timestamp: stampAt(600),
  [logPath('cook-0', 'previous.log')]: [
    ...steady(0, 3, 1),
    zap(499, 'cannot start', { error: 'the oven is cold, password=hunter2secret' }, 'error'),
  ],
  [logPath('porter-0')]: [...steady(0, 19, 1), zap(598, 'lookup failed', { error: 'no such guest' }, 'error')],
  ...Object.fromEntries(['baker', 'host', 'waiter'].map((name) => [logPath(`${name}-0`), outage(name)])),
  'namespaces/demo/core/pods.json': listOf([
    ...['baker-0', 'host-0', 'porter-0', 'waiter-0'].map((name) => pod(name)),
    pod(
      'cook-0',
      unready({
        restartCount: 7,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated: { exitCode: 1, reason: 'Error', finishedAt: iso(500) } },
      }),
    ),
    pod('sommelier-0', unready({ state: { waiting: { reason: 'ErrImagePull', message: 'no such image' } } })),
  ]),
};
