import assert from 'node:assert/strict';
import { iso, klog, times, uuid } from '../support/lines';
import { cycles, hex, latency, loose, news, probes, told } from '../support/repeats';

describe('a slot', () => {
  const slots: Record<string, (n: number) => string | number> = {
    wait: latency,
    renewed: (n) => iso(n * 30),
    checksum: hex,
    peer: (n) => `10.0.0.7:${40_000 + n * 131}`,
    handled: (n) => n + 1,
    ticket: uuid,
  };
  for (const [key, valueAt] of Object.entries(slots)) {
    const logsOf = (value: (n: number) => string | number) => [
      probes(30, (n) => ({ [key]: value(n) })),
      loose(30, (n) => `probe ${key} is ${value(n)} now`),
    ];
    it(`is noise if it changes every time: ${valueAt(1)}`, () => {
      for (const log of logsOf(valueAt)) assert.match(told(log).join('\n'), /^[^\n]*×30 every 30s[^\n]*$/);
    });

    it(`is news if it held and then changed: ${valueAt(1)}`, () => {
      for (const log of logsOf((n) => valueAt(n < 20 ? 1 : 76))) {
        const rows = told(log);
        assert.equal(rows.length, 2, rows.join('\n'));
        assert.ok(rows[1].includes('×10') && rows[1].includes(String(valueAt(76))), rows[1]);
      }
    });
  }

  it('goes by its looks when it is seen too seldom to judge', () => {
    assert.equal(told(probes(2, (n) => ({ wait: latency(n) }))).length, 1);
    assert.deepEqual(news(probes(2, (n) => ({ size: n + 1 }))), ['probe size=1', 'size 1→2']);
  });

  for (const nothing of [null, '', '<nil>'])
    it(`is news when it goes from ${JSON.stringify(nothing)} to something, however noisy it is afterwards`, () => {
      const rows = told(probes(30, (n) => ({ renewed: n < 2 ? nothing : iso(n * 30) })));
      assert.equal(rows.length, 2);
      assert.match(rows[1], /renewed.*2024-03-05T10:01:00Z.*×28/);
    });

  for (const key of ['replicas', 'readyReplicas', 'exitCode'])
    it(`is never noise under the key ${key}`, () => {
      const rows = told(probes(20, (n) => ({ [key]: n + 1 })));
      assert.equal(rows.length, 20);
      assert.match(rows[19], /20$/);
    });
});

describe("a noisy slot's summary", () => {
  it('gives the range of a counter, and both ranges of one that started again', () => {
    assert.deepEqual(news(probes(30, (n) => ({ sent: 100 + n }))), ['probe sent=100…129']);
    assert.deepEqual(news(probes(30, (n) => ({ sent: n < 20 ? 100 + n : n - 20 }))), [
      'probe sent={100…119, then 0…9}',
    ]);
  });

  it('gives the first and the last of a countdown', () => {
    assert.deepEqual(news(probes(20, (n) => ({ left: `${900 - n * 30}s` }))), ['probe left=900s…330s']);
  });

  it('leaves out a latency that is always short', () => {
    assert.deepEqual(news(probes(30, (n) => ({ latency: latency(n) }))), ['probe']);
  });

  for (const worst of ['48s', '948ms'])
    it(`keeps one latency of ${worst}`, () => {
      assert.deepEqual(news(probes(30, (n) => ({ latency: n === 17 ? worst : latency(n) }))), [
        `probe latency={median 21ms, worst ${worst}}`,
      ]);
    });

  it('keeps it in a step that the row would only count', () => {
    const log = cycles(30, (n) => [
      'read the spec',
      ['sent', { latency: n === 17 ? '48s' : latency(n) }],
      'wrote the status',
      'cleaned the cache',
    ]);
    assert.match(news(log).join('\n'), /^[^\n]*slowest: sent latency=48s[^\n]*$/);
  });

  it('keeps it among more records than are sampled', () => {
    const log = times(12_000, (n) => klog(n, `served in ${n === 1700 ? '48s' : latency(n)}`));
    assert.match(news(log).join('\n'), /^served in \{median about 2\dms, worst 48s\}$/);
  });
});
