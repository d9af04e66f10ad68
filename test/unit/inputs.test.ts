import assert from 'node:assert/strict';
import {
  appendFileSync,
  copyFileSync,
  fstatSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import type { LogViews } from '../../src/core/present/log-views';
import type { FileSource } from '../../src/engine/inputs/file-source';
import type { Input } from '../../src/engine/inputs/input';
import { type Following, openPaths } from '../../src/engine/inputs/paths';
import { StreamInput } from '../../src/engine/inputs/stream-input';
import { loadRulebook } from '../../src/engine/rules';
import { Session } from '../../src/engine/session';
import { analyse, analyseFiles, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { iso, klog, steady, text, times, zap } from '../support/lines';
import { describeWithRealLogs, realLines } from '../support/real-logs';
import { multiLineLog } from '../support/savings';
import { scratchFolder } from '../support/scratch';

const { rulebook } = loadRulebook([]);
const resultOf = (views: LogViews) => ({ records: recordsOf(views), summary: summaryOf(views), rows: rowsOf(views) });
const messagesOf = (views: LogViews) => recordsOf(views).map(({ message }) => message);
const log = text([...multiLineLog(), ...steady(200, 5, 1)]);
const utf16 = Buffer.from(`\ufeff${log.replaceAll('\n', '\r\n')}`, 'utf16le');

describe('inputs', () => {
  const { pathOf, write } = scratchFolder();
  const sessions: Session[] = [];
  afterEach(() => sessions.splice(0).forEach((session) => session.dispose()));

  function start(inputs: Input[], notes: string[] = []): () => Promise<LogViews> {
    const session = new Session(inputs, rulebook, { notes, threads: 1 });
    sessions.push(session);
    let latest: LogViews;
    return async () => (latest = (await session.update()) ?? latest);
  }

  function open(paths: string[], following: Following = 'no'): () => Promise<LogViews> {
    const { inputs, notes } = openPaths(paths, following);
    return start(inputs, notes);
  }

  const encodings = {
    'UTF-16': utf16,
    'big-endian UTF-16': Buffer.from(utf16).swap16(),
    gzip: gzipSync(log),
    'gzipped UTF-16': gzipSync(utf16),
    'gzip in two members': Buffer.concat([gzipSync(log.slice(0, 10)), gzipSync(log.slice(10))]),
  };
  for (const [name, bytes] of Object.entries(encodings)) {
    it(`reads a file in ${name}`, async () => {
      assert.deepEqual(resultOf(await open([write('operator.log', bytes)])()), resultOf(analyse(log)));
    });

    it(`finds ${name} in a folder, and follows it`, async () => {
      write('logs/operator.log', bytes);
      assert.deepEqual(resultOf(await open([pathOf('logs')], 'everything')()), resultOf(analyse(log)));
    });

    it(`reads a pipe that brings ${name} a byte at a time`, async () => {
      const input = new StreamInput('operator.log', Readable.from(Array.from(bytes, (byte) => Buffer.of(byte))));
      await input.ended;
      assert.deepEqual(resultOf(await start([input])()), resultOf(analyse(log)));
    });
  }

  it('indexes UTF-8 where it lies, with or without a mark', async () => {
    for (const content of [log, `\ufeff${log}`]) {
      const path = write('operator.log', content);
      const { inputs } = openPaths([path], 'no');
      assert.deepEqual(resultOf(await start(inputs)()), resultOf(analyse(log)));
      assert.equal(fstatSync((inputs[0].source as FileSource).descriptor).ino, statSync(path).ino);
    }
  });

  it('follows UTF-16 that starts with half a mark, and is rotated in mid-line', async () => {
    const encoded = (content: string) => Buffer.from(`\ufeff${content}`, 'utf16le');
    const first = encoded(zap(0, 'één'));
    const path = write('operator.log', first.subarray(0, 1));
    const update = open([path], 'everything');
    await update();
    appendFileSync(path, first.subarray(1));
    await update();
    renameSync(path, `${path}.1`);
    write('operator.log', encoded(text([zap(1, 'twee')])));
    assert.deepEqual(messagesOf(await update()), ['één', 'twee']);
  });

  it('reads what there is of a gzip file that was cut, and says so', async () => {
    const views = await open([write('cut.log.gz', gzipSync(log).subarray(0, -8))])();
    assert.deepEqual(messagesOf(views), messagesOf(analyse(log)));
    assert.match(summaryOf(views).notes.join(), /ends in the middle of its gzip data/);
  });

  it('keeps up with a file that grows, is rewritten and is deleted', async () => {
    const path = write('operator.log', [zap(0, 'one')]);
    const update = open([path]);
    assert.deepEqual(messagesOf(await update()), ['one']);
    appendFileSync(path, text([zap(1, 'two')]));
    assert.deepEqual(messagesOf(await update()), ['one', 'two']);
    write('operator.log', [zap(0, 'six'), zap(1, 'seven'), zap(2, 'eight')]);
    assert.deepEqual(messagesOf(await update()), ['six', 'seven', 'eight']);
    rmSync(path);
    assert.match(summaryOf(await update()).notes.join(), /moved or deleted/);
  });

  const rotations: Record<string, (path: string) => void> = {
    rename(path) {
      renameSync(path, `${path}.1`);
      appendFileSync(path, '');
    },
    copytruncate(path) {
      copyFileSync(path, `${path}.1`);
      truncateSync(path);
    },
  };
  for (const [name, rotate] of Object.entries(rotations)) {
    it(`follows a log that is written in random pieces and rotated by ${name}`, async () => {
      const bytes = Buffer.from(log);
      // A rotation shows only against bytes that were seen before it.
      const seen = bytes.indexOf('\n') + 1;
      const steps = fc.array(fc.tuple(fc.noBias(fc.integer({ min: seen, max: bytes.length })), fc.boolean()), {
        minLength: 3,
      });
      const following = fc.constantFrom<Following>('whole-lines', 'everything');
      const property = fc.asyncProperty(steps, following, async (pieces, mode) => {
        rmSync(pathOf('operator.log.1'), { force: true });
        const path = write('operator.log', bytes.subarray(0, seen));
        const update = open([path], mode);
        await update();
        let written = seen;
        for (const [index, [end, isSeen]] of pieces.sort(([a], [b]) => a - b).entries()) {
          appendFileSync(path, bytes.subarray(written, (written = end)));
          if (index === pieces.length >> 1) rotate(path);
          if (isSeen) await update();
        }
        appendFileSync(path, bytes.subarray(written));
        assert.deepEqual(resultOf(await update()), resultOf(analyse(log)));
      });
      await fc.assert(property, { seed: 20240305, numRuns: 60, includeErrorInReport: true });
    });
  }

  it('keeps what is written to a rotated file after the new one has begun, in whole lines', async () => {
    const path = write('operator.log', [zap(0, 'one')]);
    const update = open([path], 'everything');
    await update();
    renameSync(path, `${path}.1`);
    write('operator.log', [zap(1, 'two')]);
    await update();
    const [late, next] = [text([zap(2, 'late')]), text([zap(3, 'three')])];
    for (const [file, piece] of [
      [`${path}.1`, late.slice(0, 20)],
      [path, next.slice(0, 20)],
      [`${path}.1`, late.slice(20)],
      [path, next.slice(20)],
    ]) {
      appendFileSync(file, piece);
      await update();
    }
    assert.deepEqual(messagesOf(await update()), ['one', 'two', 'three', 'late']);
  });

  for (const following of ['no', 'everything'] as const) {
    it(`never reads another file through a descriptor that it closed (following: ${following})`, async () => {
      const [input] = openPaths([write('a.log', [zap(0, 'one')])], following).inputs;
      await input.refresh();
      input.dispose();
      await open([write('b.log', [zap(0, 'two')])], following)();
      assert.throws(() => input.source.read(new Uint8Array(10), 0), /a\.log changed while it was being read/);
    });
  }

  it('reads each log in a folder once, and says what it left out', async () => {
    write('ops/a/current.log', [zap(1, 'second')]);
    write('ops/b/0.log.20240305-100000.gz', gzipSync(text([zap(0, 'first')])));
    write('ops/notes.txt', 'Nothing to see.');
    write('ops/pod.yaml', 'kind: Pod');
    symlinkSync(pathOf('ops/a/current.log'), pathOf('ops/link.log'));
    const views = await open([pathOf('ops')])();
    assert.deepEqual(messagesOf(views), ['first', 'second']);
    assert.deepEqual(summaryOf(views).notes, ['1 file in no known format left out of ops']);
  });

  describeWithRealLogs('of real logs', () => {
    it('puts together a log cut in three, one part gzipped, in the wrong order', async () => {
      const lines = realLines('first/tf-operator.log');
      const parts = [
        write('a.log', lines.slice(1800).join('\n')),
        write('b.log.gz', gzipSync(text(lines.slice(0, 900)))),
        write('c.log', lines.slice(900, 1800)),
      ];
      const { cycles, runs, records } = summaryOf(await open(parts)());
      assert.deepEqual([cycles, runs, records], [242, summaryOf(analyse(lines)).runs, 2662]);
    });

    for (const name of ['tf-operator.log', 'kueue.log', 'kube-controller-manager.log', 'paddle-issue.txt']) {
      it(`reads ${name} the same as gzipped UTF-16`, async () => {
        const lines = realLines(`first/${name}`);
        const path = write('operator.log', gzipSync(Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le')));
        assert.deepEqual(summaryOf(await open([path])()), summaryOf(analyse(lines)));
      });
    }
  });
});

describe('merging by time', () => {
  const utc = [zap(0, 'a0'), zap(20, 'a20')];

  it('compares instants, whatever their zones', () => {
    const views = analyseFiles({ utc, east: ['time="2024-03-05T15:30:10+05:30" level=info msg=b10'] });
    assert.deepEqual(messagesOf(views), ['a0', 'b10', 'a20']);
    assert.deepEqual(summaryOf(views).notes, []);
  });

  it('places files with no year, zone or time, and says what it assumed', () => {
    const views = analyseFiles({
      timeless: ['level=info msg=last'],
      yearless: [klog(10, 'k10')],
      zoneless: ['2024-03-05 10:00:15.000000 I | op: z15'],
      utc,
    });
    assert.deepEqual(messagesOf(views), ['a0', 'k10', 'z15', 'a20', 'last']);
    assert.equal(recordsOf(views)[1].time, '--03-05T10:00:10');
    assert.match(
      summaryOf(views).notes.join('\n'),
      /zoneless: no time zone.*\nyearless: no year.*\ntimeless: no times/,
    );
  });

  it("keeps a file's own order where its clock steps back", () => {
    const views = analyseFiles({ utc, other: [zap(10, 'b10'), zap(5, 'b5'), zap(30, 'b30')] });
    assert.deepEqual(messagesOf(views), ['a0', 'b10', 'b5', 'a20', 'b30']);
  });

  it('never mixes the cycles of two processes, but knows their object as one', () => {
    const replica = (offset: number, fields: (n: number) => object) =>
      times(3, (n) =>
        ['Reconciling', 'checked', 'Reconcile successful'].map((msg, step) =>
          zap(n * 30 + step * 2 + offset, msg, {
            controllerKind: 'Widget',
            namespace: 'demo',
            name: 'a',
            ...fields(n),
          }),
        ),
      );
    for (const fields of [() => ({}), (n: number) => ({ reconcileID: `${n}` })]) {
      const views = analyseFiles({ one: replica(0, fields), two: replica(1, fields) });
      const { cycles, objects } = summaryOf(views);
      const pairs = new Set(recordsOf(views).map(({ cycle, file }) => `${cycle} ${file}`));
      assert.deepEqual([cycles, pairs.size, objects.length], [6, 6, 1]);
    }
  });

  it('takes empty files, and one that is newest first', () => {
    const exported = [25, 15, 5].map((n) => `${iso(n)} {pod="op-0"} ${zap(n, `b${n}`)}`);
    assert.deepEqual(messagesOf(analyseFiles({ empty: '', exported, utc })), ['a0', 'b5', 'b15', 'a20', 'b25']);
  });
});
