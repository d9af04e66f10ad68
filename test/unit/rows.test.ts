import fc from 'fast-check';
import assert from 'node:assert/strict';
import { FoldPlan } from '../../src/core/present/folds';
import { analyse, rowsOf, summaryOf } from '../support/analyse';
import { event, failure, klog, reconcile, steady, times, uuid, zap } from '../support/lines';

const rows = (lines: string[]) => rowsOf(analyse(lines));
const counts = (lines: string[]) => rows(lines).map((row) => Number(/×(\d+)/.exec(row)?.[1] ?? 1));
const rowCount = (...messages: string[]) => rows(messages.map((message, n) => klog(n, message))).length;

describe('repeats', () => {
  const same = {
    durations: ['done in 1.5ms', 'done in 2m3.1s'],
    times: ['at 2024-03-05 10:00:01.5 +0000 UTC m=+1.25', 'at 2024-03-06 11:00:00 +0000 UTC m=+9.5'],
    pointers: ['source 0xc000123456', 'source 0xc000abcdef'],
    'ephemeral ports': ['read tcp 10.0.0.1:40001->10.0.0.2:443', 'read tcp 10.0.0.1:59999->10.0.0.2:443'],
    'resource versions': ['GET /pods?resourceVersion=17', 'GET /pods?resourceVersion=1899'],
    'request ids': [`request ${uuid(1)} sent`, `request ${uuid(2)} sent`],
    'generated names in a retry': ['pods "x-1-b2c4d" is forbidden: quota', 'pods "x-1-zzqwl" is forbidden: quota'],
  };
  for (const [name, messages] of Object.entries(same))
    it(`differ in ${name}`, () => assert.equal(rowCount(...messages), 1));

  const different = [
    ['running=1', 'running=2'],
    ['started worker-0', 'started worker-1'],
    ['exited with code 0', 'exited with code 137'],
    ['cpu 500m', 'cpu 250m'],
    ['dial 10.0.0.1:8080', 'dial 10.0.0.1:9090'],
    ['phase Pending', 'phase Running'],
  ];
  for (const [a, b] of different) it(`never merge "${a}" with "${b}"`, () => assert.equal(rowCount(a, b, b), 2));

  it('never hide counts as variants, however many there are', () => {
    assert.equal(rowCount(...times(30, (n) => `status running=${n + 100}`)), 30);
  });

  it('collapse A, B, A, B and longer blocks', () => {
    assert.deepEqual(counts(times(11, (n) => klog(0, n % 2 ? 'pong' : 'ping'))), [6, 5]);
    assert.deepEqual(counts(times(12, (n) => klog(0, `step ${n % 3}`))), [4, 4, 4]);
  });

  it('show a return to an earlier state', () => {
    assert.deepEqual(counts(times(15, (n) => klog(n, `running=${Math.floor(n / 5) % 2}`))), [5, 5, 5]);
    assert.deepEqual(counts([...steady(0, 4, 1), ...steady(120, 4, 2), ...steady(240, 4, 1)]), [4, 4, 4]);
  });

  it('gather a start-up into one row, but not its warnings', () => {
    const startUp = times(4, (n) =>
      ['EventSource', 'Controller', 'workers'].map((what) =>
        zap(0, `Starting ${what}`, { controller: `c${'abcd'[n]}` }),
      ),
    );
    const found = rows([...startUp, zap(0, 'no metrics', {}, 'warn'), ...steady(1, 2, 1)]);
    assert.match(found.join('\n'), /^.*×12 start-up lines.*\n.*warning: no metrics\n.*×2 .*$/);
  });
});

describe('runs', () => {
  it('ignore the order within a cycle, and other objects between', () => {
    const lines = times(4, (n) => [
      ...reconcile(n * 30, 'alpha', ...(n % 2 ? ['a', 'b'] : ['b', 'a'])),
      ...reconcile(n * 30, 'beta'),
    ]);
    assert.equal(summaryOf(analyse(lines)).runs, 2);
  });

  it('say what changed since the previous cycle', () => {
    const lines = [
      ...steady(0, 3, 1),
      ...steady(90, 1, 2),
      ...reconcile(120, 'alpha', failure('disk full')),
      ...steady(150, 1, 2),
    ];
    assert.deepEqual(
      rows(lines).map((row) => row.replace(/^.*alpha\s+/, '').replace(/ +/g, ' ')),
      [
        'checked ready=1 ×3 every 30s until 10:01:00',
        'ready 1→2',
        'error: disk full',
        'no error this time; checked ready=2',
      ],
    );
  });

  it('keep a first Warning event in sight when it lands in a repeated cycle', () => {
    const cycle = (seconds: number) =>
      ['Reconciling Widget', 'Finished reconciling'].map((msg) => zap(seconds, msg, { widget: 'demo/alpha' }));
    const found = rows([
      ...cycle(0),
      ...cycle(30),
      event(30, 'Widget', 'alpha', 'Warning', 'Hot', 'too hot'),
      ...cycle(60),
    ]);
    assert.match(found.join('\n'), /×3 .*\n.*warning: Hot: too hot/);
  });

  it('show terminal escapes as text', () => {
    assert.match(rows([zap(0, 'a\x1b[2Jb\nc')])[0], /a\\x1b\[2Jb⏎c$/);
  });
});

describe('any mix of cycles, loose lines and prose', () => {
  const piece = fc.tuple(fc.nat(7), fc.constantFrom('alpha', 'beta'), fc.nat(2));
  const logs = fc
    .tuple(fc.array(piece, { maxLength: 40 }), fc.array(fc.nat(), { maxLength: 10 }))
    .map(([pieces, swaps]) => {
      const lines = pieces.flatMap(([kind, name, value], n) =>
        [
          () => steady(n, 1, value, name),
          () => reconcile(n, name, failure(`cause ${'xyz'[value]} happened`)),
          () => [
            zap(n, 'Reconciling Gear', { gear: `demo/g${name}` }),
            zap(n, 'spun', { gear: `demo/g${name}`, value }),
          ],
          () => [zap(n, `careful ${'xyz'[value]}`, { gear: `demo/g${name}` }, 'warn')],
          () => [klog(n, `broke ${'xyz'[value]}`, 'E'), '\tmore', '\tand more'],
          () => [event(n, 'Gear', `g${name}`, 'Warning', 'Worn', `tooth ${'xyz'[value]}`)],
          () => [`Some prose ${n}`],
          () => [''],
        ][kind](),
      );
      for (const swap of swaps)
        if (lines.length > 1) lines.splice(swap % lines.length, 0, ...lines.splice((swap % lines.length) + 1, 1));
      return lines;
    });
  const check = (property: (lines: string[]) => void) =>
    fc.assert(fc.property(logs, property), { seed: 11, numRuns: 150 });

  it('has rows whose counts add up', () =>
    check((lines) => {
      const views = analyse(lines);
      const { shownRows } = views.whole();
      const { records, blanks } = views.summary.totals;
      assert.equal(
        shownRows.rows.reduce((sum, row) => sum + shownRows.records[row], 0),
        records - blanks,
      );
    }));

  it('hides no error and no warning', () =>
    check((lines) => {
      const shown = rows(lines).join('\n');
      for (const [problem] of lines.join('\n').matchAll(/(?:cause|careful|broke|tooth) [xyz]/g))
        assert.ok(shown.includes(problem), problem);
    }));

  it('has folds that nest, start on lines of their own, and hide no prose', () =>
    check((lines) => {
      const { stretches, inner } = new FoldPlan(analyse(lines).analysis).folds(5000);
      const folds = [...stretches, ...inner];
      assert.equal(new Set(folds.map(([start]) => start)).size, folds.length);
      for (const [start, end] of folds) {
        assert.ok(start < end && end < lines.length);
        assert.ok(!folds.some(([otherStart, otherEnd]) => start < otherStart && otherStart <= end && end < otherEnd));
        assert.ok(!lines.slice(start, end + 1).some((line) => line.startsWith('Some prose')));
      }
    }));
});
