import assert from 'node:assert/strict';
import { event, failure, klog, reconcile, times, zap } from '../support/lines';
import { cycles, loose, NAMES, news, probes, told } from '../support/repeats';

describe('a changed value', () => {
  for (const at of [2, 10, 19])
    it(`is told in cycle ${at + 1} of 20`, () => {
      assert.deepEqual(news(probes(20, (n) => ({ timeout: n < at ? '30s' : '600s' }))), [
        'probe timeout=30s',
        'timeout 30s→600s',
      ]);
    });

  it('is told when it goes and when it comes back', () => {
    assert.deepEqual(news(probes(20, (n) => ({ mode: n === 9 ? 'slow' : 'fast' }))).slice(1), [
      'mode fast→slow',
      'mode slow→fast',
    ]);
  });

  it('ends on the value that lasts, however often it went back and forth', () => {
    for (const phases of [11, 12]) {
      const rows = news(probes(phases * 12, (n) => ({ mode: Math.floor(n / 12) % 2 === 0 ? 'fast' : 'slow' })));
      assert.equal(rows.at(-1), phases === 11 ? 'mode slow→fast' : 'mode fast→slow');
    }
  });

  it('is named where the line does not end in it', () => {
    const log = times(12, (n) => klog(n * 30, `found ${n < 9 ? 2 : 5} entries and 0 strays`));
    assert.equal(news(log)[1], 'found 5 entries and 0 strays (5 was 2)');
  });

  it('is not claimed of the items of a list', () => {
    const log = times(18, (n) =>
      reconcile(n * 30, 'alpha', `dropping option ${['tint', 'glow', 'blur'][Math.floor(n / 6)]}`),
    );
    assert.deepEqual(news(log), ['dropping option tint', 'dropping option glow', 'dropping option blur']);
  });

  it('is not claimed of a thing that a message names in quotes', () => {
    const log = times(12, (n) => reconcile(n * 30, 'alpha', `dropping the "${n < 6 ? 'tint' : 'glow'}" option`));
    assert.deepEqual(news(log), ['dropping the "tint" option', 'dropping the "glow" option']);
  });

  const manifest = (n: number, memory: string) => ({
    metadata: { resourceVersion: `${91_000 + n * 7}`, labels: { app: 'shop', tier: 'backend' } },
    spec: { containers: [{ image: 'shop:1.4', limits: { memory } }], strategy: 'RollingUpdate', paused: false },
  });
  for (const at of [1, 2, 19])
    it(`is told deep in a field with noise in it, after ${at} records`, () => {
      const fields = (n: number) => ({ desired: manifest(n, n < at ? '2Gi' : '512Mi') });
      for (const log of [probes(20, fields), times(20, (n) => zap(n * 30, 'probe', fields(n)))])
        assert.match(told(log)[1], /memory.*512Mi/);
    });

  it('is told in a body of several lines', () => {
    const log = times(12, (n) => [klog(n * 30, 'settings'), '  cache: on', `  timeout: ${n < 8 ? 30 : 600}s`]);
    assert.equal(news(log)[1], 'settings …timeout: 600s (was 30s)');
  });

  it('is told in an event', () => {
    const log = times(12, (n) => event(n * 30, 'Widget', 'alpha', 'Normal', 'Synced', `limit ${n < 11 ? 30 : 600}s`));
    assert.deepEqual(news(log), ['Synced: limit 30s', 'Synced: limit 600s (was 30s)']);
  });

  it('is told if only its punctuation changes', () => {
    assert.equal(news(probes(20, (n) => ({ rule: n < 10 ? 'x>5' : 'x<5' })))[1], 'rule x>5→x<5');
  });

  it('is told beside a change of state', () => {
    const log = times(12, (n) => [
      ...reconcile(
        n * 30,
        'alpha',
        ['observed', { phase: n < 8 ? 'Pending' : 'Running' }],
        ['probe', { limit: n < 8 ? 5 : 9 }],
      ),
    ]);
    assert.match(news(log)[1], /running.*limit 5→9/i);
  });

  it('is counted where too many change at once', () => {
    const log = probes(20, (n) =>
      Object.fromEntries(
        NAMES.map((name, k) => [`${name}SettingOfTheThing`, n < 10 ? 'enabled-v1' : `disabled-v${k}`]),
      ),
    );
    const [, row] = news(log);
    assert.equal(row.match(/disabled/g)!.length + Number(/\+(\d+) more changes$/.exec(row)?.[1]), NAMES.length);
  });
});

describe('a long list', () => {
  const members = (isWhole: boolean) => times(30, (k) => (isWhole || k !== 17 ? `broker-${k}` : []));
  const logsOf = (isWhole: (n: number) => boolean) => [
    probes(20, (n) => ({ peers: members(isWhole(n)) })),
    loose(20, (n) => `members: [${members(isWhole(n)).join(' ')}]`),
  ];

  it('names the member that it lost', () => {
    for (const log of logsOf((n) => n < 10)) assert.match(news(log)[1], /(?<!without.*) without broker-17$/);
  });

  it('names the member that it gained', () => {
    for (const log of logsOf((n) => n >= 10)) assert.match(news(log)[1], /broker-17/);
  });
});

describe('a step', () => {
  it('is news when it runs 50 times instead of once', () => {
    assert.deepEqual(news(cycles(12, (n) => times(n < 11 ? 1 : 50, () => 'listed pods'))), [
      'listed pods',
      '50× instead of 1×: listed pods',
    ]);
  });

  it('is missed when it goes, also beside a changed value', () => {
    const log = (size: number) =>
      cycles(20, (n) => (n < 10 ? [['probe', { size: 1 }], 'wrote backup'] : [['probe', { size }]]));
    assert.equal(news(log(1))[1], 'no longer: wrote backup');
    assert.equal(news(log(2))[1], 'size 1→2; no longer: wrote backup');
  });

  it('is missed when it was a warning', () => {
    const log = cycles(20, (n) => (n < 10 ? ['checked', ['disk nearly full', {}, 'warn']] : ['checked']));
    assert.equal(news(log)[1], 'no longer: disk nearly full');
  });
});

describe('an error', () => {
  it('keeps its own fields', () => {
    const [message, fields, level] = failure('upload refused');
    const log = times(10, (n) =>
      reconcile(n * 30, 'alpha', [message, { ...fields, bucket: n < 5 ? 'east' : 'west' }, level]),
    );
    const rows = news(log);
    assert.equal(rows.length, 2);
    assert.match(rows[0], /^error: upload refused bucket=east/);
    assert.match(rows[1], /^error: upload refused bucket=west/);
  });
});

describe('two rows', () => {
  const padding = 'and so on '.repeat(20);
  const pairs: Record<string, string[]> = {
    'a word in the middle': ['left', 'right'].map((word, n) => zap(n * 60, `${padding}${word} ${padding}`)),
    'a sign in the middle': ['a=b', 'a!=b'].map((word, n) => zap(n * 60, `${padding}${word} ${padding}`)),
    'a field with no room': ['left', 'right'].map((side, n) => zap(n * 60, padding, { side })),
    'a field that one lacks': [zap(0, padding, { side: 'left' }), zap(60, padding)],
    'their logger': ['one', 'two'].map((logger, n) => zap(n * 60, 'synced', { logger })),
    'their level': ['info', 'debug'].map((level, n) => zap(n * 60, 'synced', {}, level)),
  };
  for (const [name, log] of Object.entries(pairs))
    it(`differ when their records differ in ${name}`, () => assert.equal(new Set(told(log)).size, 2));
});

describe("a row's period", () => {
  it('comes with the long pause that breaks it', () => {
    const beats = (pause: number) => told(times(20, (n) => klog(n * 30 + (n > 12 ? pause : 0), 'beat')));
    assert.deepEqual(beats(0), ['beat  ×20 every 30s until 10:09:30']);
    assert.deepEqual(beats(7200), ['beat  ×20 every 30s until 12:09:30, paused 2h at 10:06:00']);
  });
});
