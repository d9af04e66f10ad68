import assert from 'node:assert/strict';
import { compareWithPrevious } from '../../src/core/present/comparison';
import { analyse } from '../support/analyse';
import { times, zap } from '../support/lines';
import { cycles, latency, probes } from '../support/repeats';

const compareAt = (log: string[], record: number) => compareWithPrevious(analyse(log).whole().describer, record);

/** The last cycle beside the one before. */
function compare(log: string[]) {
  const comparison = compareAt(log, log.length - 1);
  assert.ok(typeof comparison !== 'string');
  return { ...comparison, outcome: /\(([^(]*)\)$/.exec(comparison.title)![1] };
}

describe('comparing a cycle with the one before', () => {
  it('says "the same" of cycles that differ only in the order of steps and fields', () => {
    const { outcome, before, after } = compare(
      cycles(2, (n) => (n === 0 ? [['probe', { a: 1, b: 2 }], 'stored'] : ['stored', ['probe', { b: 2, a: 1 }]])),
    );
    assert.deepEqual([outcome, after], ['the same', before]);
  });

  it('shows every difference', () => {
    const { outcome, before, after } = compare(
      cycles(10, (n) => [
        ['probe', { timeout: n < 9 ? '30s' : '600s', rule: n < 9 ? 'x>5' : 'x<5' }],
        ['stored', { note: `${'long '.repeat(200)}${n < 9 ? 'left' : 'right'}` }],
        ['checked', {}, n < 9 ? 'info' : 'debug'],
      ]),
    );
    assert.equal(outcome, '3 lines differ');
    for (const word of ['timeout=30s', 'x>5', 'left']) assert.ok(before.includes(word) && !after.includes(word), word);
    for (const word of ['timeout=600s', 'x<5', 'right', 'debug'])
      assert.ok(after.includes(word) && !before.includes(word), word);
  });

  it('shows how often a step ran', () => {
    const { outcome, before, after } = compare(cycles(2, (n) => times(n + 2, () => 'listed pods')));
    assert.equal(outcome, '1 line differs');
    assert.match(before, /listed pods.*×2$/m);
    assert.match(after, /listed pods.*×3$/m);
  });

  it('sets noise apart, and does not call it the same', () => {
    const { outcome, before, after } = compare(probes(20, (n) => ({ wait: latency(n) })));
    const [[said, oldNoise], [saidNow, noise]] = [before, after].map((side) => side.split('\n\n'));
    assert.deepEqual([outcome, saidNow], ['only noise differs', said]);
    assert.match(said, /wait=<\*>/);
    assert.ok(oldNoise.includes(latency(18)) && noise.includes(latency(19)));
  });

  it('does not say "the same" when only the punctuation between noisy words differs', () => {
    const word = (n: number) => `${'bcdfghjklmnpqrstvwxz'[n]}oo`;
    const log = probes(20, (n) => ({ route: n < 19 ? `${word(n)}>end` : `${word(18)}<end` }));
    assert.notEqual(compare(log).outcome, 'the same');
  });

  it('says why there is nothing to compare', () => {
    const log = [zap(0, 'hello'), ...cycles(2, () => [])];
    assert.deepEqual(
      [compareAt(log, 0), compareAt(log, 1)],
      ['This line is in no reconcile cycle.', 'This is the first cycle of its object in the log.'],
    );
  });
});
