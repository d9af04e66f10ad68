import assert from 'node:assert/strict';
import { analyse } from '../support/analyse';
import { failure, reconcile, steady, times } from '../support/lines';
import { collapsedSummaries, queriesOf } from '../support/queries';

const summariesOf = (lines: string[]) => collapsedSummaries(queriesOf(analyse(lines)));
const besideAlpha = (from: number, count: number, ready: number, step: Parameters<typeof reconcile>[2]) =>
  times(count, (n) => [...steady(from + n * 30, 1, ready), ...reconcile(from + n * 30 + 1, 'beta', step)]);
const hiding = (step: Parameters<typeof reconcile>[2]) => [
  ...besideAlpha(0, 10, 1, step),
  ...besideAlpha(300, 40, 2, step),
];

describe("a fold's summary", () => {
  const full = failure('the disk is full');
  const ofChange = (lines: string[]) => summariesOf(lines).find(({ text }) => text.includes('ready 1→2'))!;

  it("counts another object's errors, and takes their colour", () => {
    const { text, tone, hover } = ofChange(hiding(full));
    assert.match(text, /alpha +ready 1→2 +\[\+199 lines: 40 errors of beta\]/);
    assert.equal(tone, 'error');
    assert.match(hover, /In this fold.*beta.*the disk is full/);
  });

  it('counts errors that are over, in no colour', () => {
    const { text, tone } = ofChange([...hiding(full), ...steady(1500, 5, 1, 'beta')]);
    assert.match(text, /lines: 40 errors\]/);
    assert.equal(tone, 'plain');
  });

  it('names trouble that has no error line', () =>
    assert.match(ofChange(hiding('Waiting for the volume')).text, /lines: beta stuck\]/));

  it('has the root of an error early, and all of it in its hover', () => {
    const chain = `${times(9, (n) => `could not take step ${n} of the long plan: `).join('')}the disk is full`;
    const [{ text, hover }] = summariesOf(times(12, (n) => reconcile(n * 30, 'alpha', failure(chain))));
    assert.match(text, /^[^…]{0,30}error: … [^…]*the disk is full/);
    assert.ok(text.indexOf('the disk is full') < 80, text);
    assert.ok(hover.replaceAll('\\', '').includes(chain));
  });

  it('keeps the point of a refusal, which comes first in it', () => {
    const amounts = ['requested', 'used', 'limited'].map((word) => `${word}: requests.example.com/looms=12`).join(', ');
    const refusal = `cannot make the loom: looms "alpha-loom-0" is forbidden: exceeded quota: mill, ${amounts}`;
    const summaries = summariesOf(times(12, (n) => reconcile(n * 30, 'alpha', failure(refusal))));
    for (const { text } of summaries) assert.match(text, /error: … exceeded quota/);
    assert.equal(summaries.length, 2);
  });

  it('is not on an open fold, and counts the lines that the editor really hides', () => {
    const queries = queriesOf(analyse([...steady(0, 10, 1), ...steady(300, 10, 2)]));
    const told = (...visible: [number, number][]) =>
      queries.summaries('utc', visible, true).map(({ line, text }) => `${line} ${/\[.*/.exec(text)}`);
    assert.deepEqual(told([0, 30], [60, 60]), ['30 [+29 lines]']);
    assert.deepEqual(told([0, 3], [6, 40]), ['3 [+2 lines]']);
    assert.deepEqual(told([0, 40]), []);
  });
});
