import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { analyse, type RecordJson, recordsOf } from '../support/analyse';
import { describeWithRealLogs, realLines, realLogPath } from '../support/real-logs';

/** A second reading of each header, by plain patterns that share nothing with the product's. */
interface Header {
  level?: string;
  time?: string;
  /** Text that the message must be part of, or equal to if `isExact`. */
  text: string;
  isExact?: boolean;
}

const WRAPPER = /^ *(?:\d{4}-\S+Z (?:std\w+ F )?(?![ A-Z]{5} )|\w{3} \d\d [\d:.]+ \S+ \S+: )?/;
const LEVELS = { d: 'debug', t: 'debug', l: 'debug', i: 'info', w: 'warning', e: 'error', f: 'fatal' };
const DATED =
  /^(\d{4}-\d\d-\d\d[T ][\d:.,]+(?:Z|[+-]\d\d:?\d\d)?)\s+(LEVEL\(-\d+\)|DEBUG|INFO|WARN|ERROR|[DIWE] \|)\s(.*)/;
const ID = /\b(?:reconcileID|rid)"?[:=] ?"[\da-f-]{8,}"/;

function unquoted(text: string): Pick<Header, 'text' | 'isExact'> | undefined {
  try {
    return { text: JSON.parse(text) as string, isExact: true };
  } catch {
    return undefined;
  }
}

function headerOf(wrapped: string, zone: string): Header | undefined {
  const line = wrapped.replace(WRAPPER, '');
  if (/^\{.*"level":.*\}$/.test(line)) {
    const { level, ts, time, timestamp, msg, message } = JSON.parse(line) as Record<string, string>;
    return { level, time: ts ?? time ?? timestamp, text: msg ?? message, isExact: true };
  }
  const klog = /^([IWEF])(\d\d)(\d\d) ([\d:.]+) +\d+ \S+\] (.*)/.exec(line);
  if (klog) {
    const quoted = /^("(?:[^"\\]|\\.)*")(?: \S+=|$)|"msg"=("(?:[^"\\]|\\.)*")/.exec(klog[5]);
    const message = quoted && unquoted(quoted[1] ?? quoted[2]);
    return { level: klog[1], time: `2000-${klog[2]}-${klog[3]}T${klog[4]}${zone}`, ...(message ?? { text: klog[5] }) };
  }
  const logfmt = /^(?:time|ts)="?([^" ]+)"? level=(\w+) .*?\bmsg=("(?:[^"\\]|\\.)*"|\S+)/.exec(line);
  if (logfmt) return { level: logfmt[2], time: logfmt[1], ...(unquoted(logfmt[3]) ?? { text: logfmt[3] }) };
  const dated = DATED.exec(line);
  if (!dated) return undefined;
  const [, time, level, rest] = dated;
  const columns = rest.replace(/\t\{".*/, '').split('\t');
  return { level, time, text: columns.at(-1)!.trim(), isExact: line.includes(`\t${level}\t`) };
}

/** Without the year, which klog leaves out. */
function instant(time: string): string {
  const full = time.replace(/^-/, '2000').replace(' ', 'T').replace(',', '.');
  return new Date(/Z$|[+-]\d\d:?\d\d$/.test(full) ? full : `${full}Z`).toISOString().slice(5, 22);
}

function agrees(record: RecordJson | undefined, { level, time, text, isExact }: Header): boolean {
  if (!record?.time || record.level !== LEVELS[level![0].toLowerCase() as keyof typeof LEVELS]) return false;
  if (instant(record.time) !== instant(time!)) return false;
  return isExact ? record.message === text : (record.message !== '' || text === '') && text.includes(record.message);
}

describeWithRealLogs('logs from the field', () => {
  const folder = realLogPath('field');
  for (const name of existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.log')) : []) {
    it(`reads the headers and cycle ids of ${name}`, () => {
      const lines = realLines(`field/${name}`);
      const byLine = new Map(recordsOf(analyse(lines)).map((record) => [record.line, record]));
      // klog names no zone, and writes in that of the other lines.
      const zone = /^\S+([+-]\d\d:\d\d)\t/.exec(lines[0])?.[1] ?? 'Z';
      const headers = lines.flatMap((line, index) => {
        const header = headerOf(line, zone);
        return header ? [{ header, id: ID.exec(line)?.[0], record: byLine.get(index + 1) }] : [];
      });
      const misread = headers.filter(({ record, header }) => !agrees(record, header));
      assert.ok(headers.length >= lines.length / 10, `only ${headers.length} headers`);
      assert.ok(misread.length <= headers.length / 100, `${misread.length} misread: ${JSON.stringify(misread[0])}`);

      // An operator's own id and the framework's can name one cycle.
      for (const key of ['reconcileID', 'rid']) {
        const marked = headers.filter(({ id }) => id?.startsWith(key));
        const distinct = (key: (each: (typeof marked)[number]) => unknown) => new Set(marked.map(key)).size;
        const pairs = distinct(({ id, record }) => `${id} ${record?.cycle}`);
        assert.deepEqual(marked.filter(({ record }) => record?.cycle === null).slice(0, 1), []);
        assert.deepEqual([distinct(({ id }) => id), distinct(({ record }) => record?.cycle)], [pairs, pairs]);
      }
    });
  }
});
