import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Baseline } from '../../src/core/present/baseline/baseline';
import { overviewOf } from '../../src/core/present/overview';
import { analyse, summaryOf } from '../support/analyse';
import { jsonOf, listOf, logPath, loopfold, pod, printed, tarOf, unready } from '../support/bundles';
import { event, failure, iso, klog, steady, reconcile, times, uuid, zap } from '../support/lines';
import { describeWithRealLogs, realLogPath } from '../support/real-logs';
import { scratchFolder } from '../support/scratch';

interface Difference {
  kind: string;
  message: string;
  line: number;
  file: string;
}

function compared(good: string[], bad: string[]) {
  return analyse(bad).comparedWith(new Baseline('good.log', analyse(good)));
}

const differences = (good: string[], bad: string[]) =>
  (summaryOf(compared(good, bad)) as unknown as { differences: Difference[] }).differences;

interface Run {
  names: string[];
  namespace: string;
  start: number;
  rounds: number;
  /** Moves each cycle within its round. */
  delays: number[];
  codeLine: number;
}

const PLANTS = ['new', 'missing', 'value', 'rate', 'outcome'] as const;

/** An operator that bakes loaves, with one change planted if `plant` is given. */
function bakery({ names, namespace, start, rounds, delays, codeLine }: Run, plant?: (typeof PLANTS)[number]): string[] {
  let ids = 0;
  const line = (seconds: number, msg: string, fields: object) =>
    JSON.stringify({
      level: 'info',
      ts: iso(start + seconds),
      caller: `loaf.go:${codeLine + msg.length}`,
      msg,
      ...fields,
    });
  const cycles = times(rounds, (round) =>
    names.map((name, index) => {
      const at = 1 + round * 30 + delays[(round * names.length + index) % delays.length];
      const context = { controller: 'loaf', controllerKind: 'Loaf', namespace, name, reconcileID: uuid(++ids) };
      const isLast = round === 2 && !(plant === 'outcome' && index === 0);
      const steps: [string, object?][] = [
        ['Reconciling'],
        [`Kneading the dough for ${name}`, { attempt: ids }],
        ...(plant === 'missing' ? [] : [['Weighing the flour'] as [string]]),
        ['Heating the oven', { limit: plant === 'value' && round > 0 ? 90 : 220 }],
        ...(plant === 'new' && round === 1 && index === 0 ? [['Opening a window'] as [string]] : []),
        ...(isLast ? [['Loaf baked successfully'] as [string]] : []),
        ['Reconcile finished', { duration: `${(plant === 'rate' ? 900 : 20) + (ids % 7)}ms` }],
      ];
      return { at, lines: steps.map(([msg, fields]) => line(at, msg, { ...context, ...fields })) };
    }),
  );
  return [
    line(0, 'Starting manager', { version: 'v1.2.0' }),
    ...cycles.sort((a, b) => a.at - b.at).flatMap(({ lines }) => lines),
  ];
}

const name = fc.stringMatching(/^[a-z]{4,8}(-[a-z]{3})?(-[0-9]{1,2})?$/);
const runs = fc.record({
  names: fc.uniqueArray(name, { minLength: 2, maxLength: 6 }),
  namespace: name,
  start: fc.integer({ min: 0, max: 3e6 }),
  rounds: fc.integer({ min: 6, max: 12 }),
  delays: fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 1, maxLength: 9 }),
  codeLine: fc.integer({ min: 1, max: 900 }),
});

describe('a comparison with a good run', () => {
  it('finds no difference in other names, times, lengths, orders and line numbers', () => {
    fc.assert(
      fc.property(runs, runs, (good, other) => assert.deepEqual(differences(bakery(good), bakery(other)), [])),
      { seed: 15, numRuns: 40 },
    );
  });

  for (const plant of PLANTS)
    it(`finds one planted change of the kind "${plant}", and nothing else`, () => {
      fc.assert(
        fc.property(runs, runs, (good, bad) =>
          assert.deepEqual(
            differences(bakery(good), bakery(bad, plant)).map(({ kind }) => kind),
            [plant],
          ),
        ),
        { seed: 15, numRuns: 12 },
      );
    });

  it('points into the good run for what is missing', () => {
    const run = { names: ['rye', 'spelt'], namespace: 'demo', start: 0, rounds: 6, delays: [0], codeLine: 1 };
    const [{ line, message }] = differences(bakery(run), bakery(run, 'missing'));
    assert.match(bakery(run)[line - 1], /Weighing the flour/);
    assert.equal(message, 'Weighing the flour (every Loaf there has it)');
  });

  it('tells a version and a flag that differ, but not a path', () => {
    const start = (version: string, burst: number) => [
      klog(0, `"Starting" version="${version}"`),
      klog(0, `FLAG: --burst="${burst}"`, 'I', 'flags.go:1'),
      klog(0, `FLAG: --config="/run/${burst}.conf"`, 'I', 'flags.go:1'),
    ];
    assert.deepEqual(
      differences(start('v1.2.0', 30), start('v1.3.0', 1))
        .map(({ message }) => message)
        .sort(),
      ['--burst is 1, and was 30', 'version is v1.3.0, and was v1.2.0, in "Starting"'],
    );
  });

  const messages = (good: string[], bad: string[]) => differences(good, bad).map(({ message }) => message);

  it('does not take lines for missing or new that the quieter run could not log', () => {
    const flags = (level: number) => [klog(0, `FLAG: --v="${level}"`, 'I', 'flags.go:1')];
    const work = (...steps: string[]) => [
      klog(0, 'Starting manager', 'I', 'main.go:1'),
      ...times(9, (n) => steps.map((step, at) => klog(n * 30, step, 'I', `sync.go:${at}`))),
    ];
    const loud = [...flags(4), ...work('polling the oven', 'reading the dial')];
    assert.deepEqual(messages(loud, [...flags(4), ...work('polling the oven')]), ['reading the dial (9 times there)']);
    assert.deepEqual(messages(loud, [...flags(2), ...work('polling the oven')]), [
      'verbosity is 2, and was 4; not compared: 1 pattern that only the more verbose run has',
    ]);
    const failing = [...loud, ...times(5, (n) => klog(240 + n, 'failed to light the oven: no gas', 'E', 'gas.go:1'))];
    assert.match(messages(work('polling the oven'), failing).join('\n'), /^.*no gas.*\nverbosity is 4, and was 0;.*$/);
  });

  it('still compares the lines that state a level which both runs log', () => {
    const debug = ['weighing', 'sifting', 'stirring'].map((step): [string, object, string] => [step, {}, 'debug']);
    const good = times(9, (n) => reconcile(n * 30, 'alpha', ...debug, 'checking the seal'));
    const bad = times(9, (n) => reconcile(n * 30, 'alpha'));
    assert.deepEqual(messages(good, bad), [
      'checking the seal (the one Widget there has it)',
      'verbosity is 0, and was 1; not compared: 3 patterns that only the more verbose run has',
    ]);
  });

  it('tells a failure that lasts, where the good run got over it', () => {
    const failing = times(8, (n) => reconcile(n * 30, 'alpha', failure('the ledger is locked')));
    const others = steady(0, 8, 1, 'beta');
    const repaired = [...failing, ...steady(240, 8, 1)];
    assert.match(messages(repaired, failing).join('\n'), /ledger is locked \(still wrong; the good run got over it\)/);
    assert.deepEqual(messages([...others, ...failing], [...others, ...failing]), []);
  });

  it('does not take two bursts for a step that recurs', () => {
    const burst = (at: number) => times(4, () => zap(at, 'renewing the watch'));
    assert.deepEqual(messages([...burst(0), ...steady(0, 9, 1), ...burst(241)], steady(0, 9, 1)), []);
  });

  it('does not take a tick of a clock in whole seconds for a slower cycle', () => {
    const taking = (seconds: number) =>
      times(9, (n) => {
        const [first, last] = reconcile(n * 30, 'alpha', 'Reconcile successful');
        return [first, last.replace(iso(n * 30), iso(n * 30 + seconds))];
      });
    assert.deepEqual(messages(taking(0), taking(1)), []);
    assert.deepEqual(messages(taking(0), taking(8)), ['widget: a cycle takes 8s, and took under 1s']);
  });

  it('tells that a job failed, and not the pods that it tried first', () => {
    const job = (name: string, pods: number, ...end: [string, string, string]) => [
      ...times(pods, (n) => event(n, 'Job', name, 'Normal', 'SuccessfulCreate', `Created pod: ${name}-x${n}z2q`, name)),
      event(9, 'Job', name, ...end, name),
      klog(90, 'idle'),
    ];
    const good = job('rye', 1, 'Normal', 'Completed', 'Job completed');
    const bad = job('oat', 3, 'Warning', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit');
    assert.equal(messages(good, bad)[0], 'Job demo/oat: "failed", unlike the one in the good run');
  });

  it('marks a failure that the good run has too as usual, and ranks it after a new one', () => {
    const usual = (n: number) => reconcile(n * 10, 'beta', failure('the metrics sink is not set up'));
    const bad = times(12, (n) => [
      ...usual(n),
      ...(n > 6 ? reconcile(n * 10, 'alpha', failure('the ledger is locked')) : []),
    ]);
    const views = compared(times(12, usual), bad);
    assert.deepEqual(
      summaryOf(views).findings.map(({ object }) => object),
      ['demo/alpha', 'demo/beta'],
    );
    assert.match(
      overviewOf(views.whole())
        .map(({ text }) => text)
        .join('\n'),
      /Compared with good.log: 1 difference\nnew .*ledger[^]*metrics sink.*\n.*usual/,
    );
  });
});

describe('--baseline', () => {
  const { pathOf, write } = scratchFolder();
  const broken = (from: number, error = 'the ledger is locked') =>
    times(6, (n) => reconcile(from + n * 30, 'alpha', failure(error)));

  it('says so when nothing differs', () => {
    const path = write('a.log', steady(0, 9, 1));
    assert.match(printed(['--baseline', path, path]), /\nCompared with a\.log: no difference that matters\n/);
  });

  it('splits one log at a time', () => {
    const path = write('a.log', [klog(0, 'Starting manager'), ...steady(0, 8, 1), ...broken(240)]);
    const { differences } = jsonOf('--baseline-until', '10:04', path);
    assert.deepEqual(
      differences.map(({ kind, line }: Difference) => [kind, line]),
      [
        ['new', 27],
        ['missing', 3],
      ],
    );
    assert.match(loopfold(['--baseline-until', '11:00', path]).stderr, /records both before and after/);
  });

  it('matches the components of bundles by what they are', async () => {
    const running = (image: string) => ({ containerStatuses: [{ name: 'app', ready: true, image }] });
    const good = await tarOf({
      [logPath('cook-7d9f8b6c5-x2x4z')]: steady(0, 9, 1),
      [logPath('waiter-0')]: broken(0, 'the tray is bent'),
      'pods.json': listOf([pod('cook-7d9f8b6c5-x2x4z', running('cook:1')), pod('waiter-0')]),
    });
    write(`bad/${logPath('cook-66c8d7f4b-q8w7r')}`, [...steady(0, 3, 1), ...broken(90)]);
    write(`bad/${logPath('waiter-0')}`, broken(90, 'the tray is bent'));
    const pulling = unready({ state: { waiting: { reason: 'ErrImagePull', message: 'no such image' } } });
    write(
      'bad/pods.json',
      listOf([pod('cook-66c8d7f4b-q8w7r', running('cook:2')), pod('waiter-0'), pod('porter-0', pulling)]),
    );
    const { differences } = jsonOf('--baseline', write('good.tar', good), pathOf('bad'));
    assert.deepEqual(
      differences.map(({ message }: Difference) => message),
      ['ErrImagePull: no such image', 'image is cook:2, and was cook:1', 'the ledger is locked (6 times)'],
    );
  });

  it('masks the differences in a report', () => {
    const [good, bad] = ['first', 'second'].map((word, n) =>
      write(`${word}.log`, [
        klog(0, `FLAG: --db-password="${word}-s3cret"`),
        ...steady(0, 3, 1),
        ...(n ? broken(90, 'login with token=abcd1234efgh5678 failed') : []),
      ]),
    );
    const report = printed(['--markdown', '--baseline', good, bad]);
    assert.match(report, /\nnew .*login with/);
    assert.doesNotMatch(report, /s3cret|abcd1234/);
  });
});

describeWithRealLogs('real runs', () => {
  const between = (good: string, bad: string): Difference[] =>
    jsonOf('--baseline', realLogPath(good), realLogPath(bad)).differences;
  const firstThree = (all: Difference[]) =>
    all
      .slice(0, 3)
      .map(({ message }) => message)
      .join('\n');

  it('differ first in the stuck job and the retried one', () => {
    for (const good of ['sweep-good', 'sweep-good-2']) {
      const text = firstThree(between(`sweeps/${good}.log`, 'sweeps/sweep-bad.log'));
      assert.match(text, /sweep-7m2f5/);
      assert.match(text, /sweep-t7f5m/);
    }
  });

  it('hardly differ if both are good, and never from themselves', () => {
    const [one, other] = ['sweeps/sweep-good.log', 'sweeps/sweep-good-2.log'];
    assert.ok(between(one, other).length <= 2 && between(other, one).length <= 2);
    for (const log of ['sweeps/sweep-bad.log', 'field/rook-capnslog-1.log', 'field/kueue-zapconsole-1.log'])
      assert.deepEqual(between(log, log), []);
  });

  it('differ first in a known cause', () => {
    assert.match(
      firstThree(between('pairs/ec2operator-good.log', 'field/ec2operator-zapconsole-1.log')),
      /InvalidInstanceID\.Malformed/,
    );
  });
});
