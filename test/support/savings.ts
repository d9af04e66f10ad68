import { iso, uuid } from './lines';

/** The ways that a log's lines get wrapped and saved. */

type Lines = readonly string[];
export type Saving = (lines: Lines) => Lines | string | Uint8Array;

/** A collector's time for the nth line, with nine decimals. */
const stamp = (n: number) => `${iso(Math.floor(n / 1000)).slice(0, -1)}.${String(n % 1000).padStart(3, '0')}000001Z`;
const each = (write: (line: string, n: number) => string) => (lines: Lines) => lines.map(write);
const reversed = <T>(items: readonly T[]) => [...items].reverse();

const timestamps = each((line, n) => `${stamp(n)} ${line}`);
export const prefixed = (pod: string) => each((line) => `[pod/${pod}/manager] ${line}`);

/** Splits by bytes, as containerd does, even inside a character. */
export function cri(lines: Lines, size = 16_384): Buffer {
  const parts = lines.flatMap((line, n) => {
    const bytes = Buffer.from(line);
    const count = Math.max(Math.ceil(bytes.length / size), 1);
    return Array.from({ length: count }, (_, piece) => [
      Buffer.from(`${stamp(n)} stderr ${piece === count - 1 ? 'F' : 'P'} `),
      bytes.subarray(piece * size, (piece + 1) * size),
      Buffer.from('\n'),
    ]).flat();
  });
  return Buffer.concat(parts);
}

export function docker(lines: Lines, size = 16_384): string[] {
  return lines.flatMap((line, n) =>
    `${line}\n`
      .match(new RegExp(`[^]{1,${size}}`, 'gu'))!
      .map((log) =>
        JSON.stringify({ log, stream: 'stderr', time: stamp(n) }).replace(
          /[<>&]/g,
          (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
        ),
      ),
  );
}

function cloudEntries(lines: Lines, isStructured: boolean): object[] {
  return lines.map((line, n) => ({
    insertId: `i${n}`,
    ...(isStructured && line.startsWith('{"') ? { jsonPayload: JSON.parse(line) as object } : { textPayload: line }),
    resource: { type: 'k8s_container', labels: { namespace_name: 'ops', pod_name: 'op-0', container_name: 'manager' } },
    timestamp: stamp(n),
    severity: 'ERROR',
    logName: 'projects/demo/logs/stderr',
  }));
}

const jsonLines = (entries: readonly object[]) => entries.map((entry) => JSON.stringify(entry));
const logcli = each((line, n) => `${stamp(n)} {pod="op-0", stream="stderr"} ${line}`);
const logcliJson = each((line, n) => JSON.stringify({ labels: { pod: 'op-0' }, line, timestamp: stamp(n) }));

/** Every line keeps its text. */
export const WRAPPINGS: Record<string, Saving> = {
  'kubectl --timestamps': timestamps,
  'kubectl --prefix': prefixed('op-0'),
  'kubectl --prefix --timestamps': (lines) => prefixed('op-0')(timestamps(lines)),
  stern: each((line) => `op-0 manager ${line}`),
  'stern with namespace and time': each((line, n) => `ops op-0 manager ${stamp(n)} ${line}`),
  'stern with short times': each((line, n) => `op-0 manager ${stamp(n).slice(5, 19).replace('T', ' ')} ${line}`),
  'stern in colour': each((line) => `\x1b[96mop-0\x1b[0m \x1b[36mmanager\x1b[0m ${line}`),
  'stern -o json': each((message) =>
    JSON.stringify({ message, nodeName: 'n1', namespace: 'ops', podName: 'op-0', containerName: 'manager' }),
  ),
  CRI: (lines) => cri(lines),
  'CRI in pieces': (lines) => cri(lines, 97),
  Docker: (lines) => docker(lines),
  'Docker in pieces': (lines) => docker(lines, 97),
  journalctl: each((line, n) => `Mar 05 ${stamp(n).slice(11, 26)} node-1 operator[812]: ${line}`),
  'journalctl -o short-iso': each((line, n) => `${stamp(n).slice(0, 19)}+0000 node-1 operator[812]: ${line}`),
  'journalctl -o json': each((line, n) =>
    JSON.stringify({ __REALTIME_TIMESTAMP: `${1709632800e6 + n}`, MESSAGE: line }),
  ),
  syslog: each((line, n) => `<30>Mar  5 ${stamp(n).slice(11, 19)} node-1 operator: ${line}`),
  'GitHub Actions': each((line, n) => `${n === 0 ? '\ufeff' : ''}${stamp(n).slice(0, 27)}Z ${line}`),
  'gh run view --log': each((line, n) => `e2e (1.30)\tDump logs\t${stamp(n).slice(0, 27)}Z ${line}`),
  'logcli --forward': logcli,
  'logcli, newest first': (lines) => reversed(logcli(lines)),
  'logcli -o jsonl, newest first': (lines) => reversed(logcliJson(lines)),
  'Cloud Logging lines': (lines) => jsonLines(cloudEntries(lines, false)),
  'Cloud Logging array, newest first': (lines) => JSON.stringify(reversed(cloudEntries(lines, false)), null, 2),
  'ANSI colour': each((line) => `\x1b[2;36m${line}\x1b[0m`),
  'Markdown indentation': each((line) => `    ${line}`),
  'Markdown quote': each((line) => `> ${line}`),
  'Markdown fence': (lines) => ['The operator says:', '```text', ...lines, '```', 'Any ideas?'],
  'a quoted, coloured, prefixed paste': (lines) =>
    prefixed('op-0')(timestamps(lines)).map((line) => `> \x1b[32m${line}\x1b[0m`),
  'CRI inside GitHub Actions': (lines) => timestamps(cri(lines).toString().split('\n').slice(0, -1)),
  CRLF: (lines) => lines.join('\r\n'),
  'lone CR': (lines) => lines.join('\r'),
  'byte-order mark': (lines) => `\ufeff${lines.join('\n')}`,
  'invalid UTF-8 on top': (lines) => Buffer.concat([Buffer.of(0xff, 0xc3, 0x28, 10), Buffer.from(lines.join('\n'))]),
  'a shell prompt on top': (lines) => [
    '$ kubectl logs -n ops op-0',
    'Defaulted container "manager" out of: a',
    ...lines,
  ],
  'a first record cut short': (lines) => ['ce":"demo","tries":3}', ...lines],
};

/** These change white space or the order of keys, but not what the log says. */
export const RESAVINGS: Record<string, Saving> = {
  'tabs turned to spaces': each((line) => line.replaceAll('\t', '    ')),
  'blanks after each line': each((line) => `${line}  `),
  'blank lines between': (lines) => lines.flatMap((line) => [line, '']),
  'Cloud Logging jsonPayload lines': (lines) => jsonLines(cloudEntries(lines, true)),
  'Cloud Logging jsonPayload array, newest first': (lines) =>
    JSON.stringify(reversed(cloudEntries(lines, true)), null, 2),
};

/** An operator's log in which most records have several lines. */
export function multiLineLog(name = 'alpha', firstId = 1): string[] {
  return [0, 1, 2, 3].flatMap((n) => {
    const time = iso(n * 30);
    const context = `"controller": "widget", "controllerKind": "Widget", "namespace": "demo", "name": "${name}", "reconcileID": "${uuid(firstId + n)}"`;
    return [
      `${time}\tINFO\twidget\tReconciling größe ✓ 🙂\t{${context}}`,
      `${time}\tDEBUG\twidget\tspec differs`,
      '- replicas: 1',
      `+ replicas: ${n < 3 ? 2 : 3}\t{${context}}`,
      `${time}\tERROR\twidget\tReconciler error\t{${context}, "error": "<nil> & timed out"}`,
      'example.com/op/ctl.(*Syncer).Run',
      '\t/src/ctl/sync.go:88',
      `W0305 ${time.slice(11, 19)}.000000       1 sync.go:90] "Sync failed" err=<`,
      '\tfirst line',
      '\tsecond line',
      ` > widget="demo/${name}" tries=3`,
    ];
  });
}
