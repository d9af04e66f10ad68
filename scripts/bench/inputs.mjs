import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, projectRoot } from '../lib/paths.mjs';

const shared = join(projectRoot, '..', 'shared');
const growLog = join(shared, 'tools', 'grow-log');
export const logs = join(shared, 'logs');

export const benchFolder = join(cacheFolder, 'bench');
export const lnavFormats = join(shared, 'peers', 'lnav');
export const missingMaterial = [growLog, logs, lnavFormats].find((path) => !existsSync(path));

/** `name` matters: lnav picks its formats by it. Each of `words` gets a suffix in each copy, to make more objects. */
export const MAIN_LOGS = [
  { label: 'tf-operator, logrus JSON', name: 'tf', source: 'first/tf-operator.log', words: ['pets', 'lice'] },
  { label: 'Kueue, zap JSON', name: 'kueue', source: 'first/kueue.log', words: ['test-ns', 'e2e'] },
  {
    label: 'kube-controller-manager, klog',
    name: 'kcm',
    source: 'first/kube-controller-manager.log',
    words: ['vision', 'speech', 'capped'],
  },
];

export const FIELD_LOGS = [
  { label: 'Kueue, zap console under CRI', name: 'cri', source: 'field/kueue-zapconsole-1.log' },
  { label: 'Karpenter, zap JSON', name: 'karpenter', source: 'field/karpenter-zapjson-1.log' },
  {
    label: 'Longhorn, logrus text with timestamps',
    name: 'longhorn',
    source: 'field/longhorn-logrus-timestamps-1.log',
  },
  { label: 'Rook, capnslog', name: 'rook', source: 'field/rook-capnslog-1.log' },
  { label: 'Ramen, zap console', name: 'ramen', source: 'field/ramen-zapconsole-1.log' },
  {
    label: 'OpenShift authentication, klog in a must-gather',
    name: 'authentication',
    source: 'field/openshift-authentication-klog-mustgather-1.log',
  },
  { label: 'kube-rs, tracing', name: 'kubers', source: 'field/kubers-tracing-1.log' },
  { ...MAIN_LOGS[0], label: 'tf-operator under Docker json-file', name: 'docker', wrap: inDockerJson },
];

function inDockerJson(text) {
  let time = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.exec(text)[0];
  return text.replace(/.*\n/g, (log) => {
    time = /"time":"([^"Z]+)/.exec(log)?.[1] ?? time;
    return `${JSON.stringify({ log, stream: 'stderr', time: `${time}.000000001Z` })}\n`;
  });
}

/** A run that is interrupted leaves no short file under the final name. */
function cached(name, megabytes, make) {
  const path = join(benchFolder, `${name}-${megabytes}mb.log`);
  if (existsSync(path)) return path;
  mkdirSync(benchFolder, { recursive: true });
  console.error(`  making ${name}, ${megabytes} MB`);
  make(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** The path of a real log, repeated with fresh ids and later times up to a size. */
export function grown({ name, source, words = [], wrap }, megabytes) {
  return cached(name, megabytes, (path) => {
    const seed = wrap ? join(benchFolder, `${name}.seed`) : join(logs, source);
    if (wrap) writeFileSync(seed, wrap(readFileSync(join(logs, source), 'utf8')));
    execFileSync(process.execPath, [growLog, seed, String(megabytes), path, ...words], { stdio: 'inherit' });
  });
}

/** The path of a log that defeats every cache: no message and no object comes twice. */
export function allDifferent(megabytes) {
  return cached('zap-different', megabytes, (path) => {
    const file = openSync(path, 'w');
    for (let number = 0, bytes = 0; bytes < megabytes * 1e6;) {
      const batch = Array.from({ length: 1000 }, () => differentLine(number++)).join('');
      writeFileSync(file, batch);
      bytes += batch.length;
    }
    closeSync(file);
  });
}

function differentLine(number) {
  const hex = createHash('sha256').update(String(number)).digest('hex');
  // Words of letters, since a number or a hash could be masked as a volatile value.
  const word = (from) => hex.slice(from, from + 8).replace(/./g, (digit) => 'aeioubdfgklmnrst'[parseInt(digit, 16)]);
  const record = {
    level: 'info',
    ts: new Date(Date.UTC(2024, 0, 1) + number * 10).toISOString(),
    msg: `Checked ${word(32)} against ${word(40)} and ${word(48)}`,
    controller: 'widget',
    controllerKind: 'Widget',
    namespace: `team-${number % 500}`,
    name: `${word(56)}-${number}`,
    reconcileID: hex.slice(0, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  };
  return `${JSON.stringify(record)}\n`;
}
