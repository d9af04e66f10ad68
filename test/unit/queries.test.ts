import assert from 'node:assert/strict';
import { WIDTH } from '../../src/core/present/overview';
import type { Bookmark } from '../../src/engine/bookmarks';
import { analyse, analyseFiles } from '../support/analyse';
import { failure, reconcile, steady, text, times, zap } from '../support/lines';
import { collapsedSummaries, PLAIN_VIEW, queriesOf } from '../support/queries';

/** From 0: alpha's cycles are lines 0 to 17 and 20 to 37, and beta fails on line 19. */
const lines = [...steady(0, 6, 1), ...reconcile(170, 'beta', failure('the disk is full')), ...steady(180, 6, 2)];
const waits = times(60, (n) => reconcile(n * 30, 'alpha', 'Waiting for the volume'));

describe("the editor's queries", () => {
  const queries = queriesOf(analyse(lines));
  const at = (line: number) => queries.recordAt(line)!;
  const lineOf = (bookmark: Bookmark | undefined) => bookmark && queries.locate(bookmark).line;
  const only = (value: string) => ({ ...PLAIN_VIEW, conditions: [{ type: 'object', value } as const] });

  it('lead from each line to its record, and from no line past the end', () => {
    assert.deepEqual(
      lines.map((_, line) => lineOf(at(line))),
      [...lines.keys()],
    );
    assert.equal(queries.recordAt(lines.length + 1), undefined);
    assert.equal(queriesOf(analyse('')).recordAt(0), undefined);
    const panic = queriesOf(analyse([zap(0, 'one'), 'panic: boom', '', 'goroutine 1 [running]:', 'main.main()']));
    assert.equal(panic.locate(panic.recordAt(3)!).line, 1);
  });

  it('name the file of a record in a merged log', async () => {
    const merged = queriesOf(analyseFiles({ 'a.log': [zap(5, 'later')], 'b.log': [zap(0, 'first'), zap(9, 'final')] }));
    const rows = (await merged.page(PLAIN_VIEW, 0, false)).lines.filter(({ role }) => role === 'row');
    assert.deepEqual(
      rows.map(({ bookmark }) => merged.locate(bookmark!)).map(({ name, line }) => `${name}:${line}`),
      ['b.log:0', 'a.log:0', 'b.log:1'],
    );
  });

  it('fold repeats but not what is new, within the limit', () => {
    const isHidden = (line: number) =>
      queries.folds(5000).stretches.some(([start, end]) => start < line && line <= end);
    assert.deepEqual([10, 19, 20, 30].map(isHidden), [true, false, false, true]);
    const { stretches, inner, dropped } = queries.folds(1);
    assert.deepEqual([stretches.length + inner.length, dropped], [1, 1]);
  });

  it('sum up each folded line, and outline the cycles', () => {
    const starts = queries.folds(5000).stretches.map(([start]) => start);
    const summaries = collapsedSummaries(queries);
    for (const start of starts) assert.match(summaries.find(({ line }) => line === start)!.text, /alpha/);
    const around = queries.outline('utc').filter(({ lines: [start, end] }) => start <= 19 && 19 <= end);
    assert.match(around.map(({ name }) => name).join(), /beta/);
  });

  it('decode a record, and offer a comparison only where a cycle came before', () => {
    assert.match(queries.decoded(at(19)), /the disk is full/);
    assert.deepEqual(
      [1, 4].map((line) => queries.hover('utc', at(line), lines[line], 0)!.canCompare),
      [false, true],
    );
    const comparison = queries.compare('utc', at(21));
    assert.ok(typeof comparison !== 'string');
    assert.match(comparison.before, /ready\W+1/);
    assert.match(comparison.after, /ready\W+2/);
    assert.equal(typeof queries.compare('utc', at(1)), 'string');
  });

  it('list a failure as a problem at its line', () => {
    const [{ location, alarm, message }, ...others] = queries.problems('utc');
    assert.deepEqual([location.line, alarm, others], [19, 'error', []]);
    assert.match(message, /the disk is full/);
  });

  it('raise an alarm for what is still wrong, and on no surface for what is over', async () => {
    const failures = times(12, (n) => reconcile(n * 30, 'alpha', failure('the disk is full')));
    const alarmsOf = async (log: string[]) => {
      const asked = queriesOf(analyse(log));
      const [section] = asked.tree('utc', []);
      return [
        asked.verdict('utc').split(':')[0],
        section.label,
        asked.tree('utc', section.path)[0].icon,
        asked.problems('utc')[0].alarm,
        (await asked.timeline(PLAIN_VIEW, { slices: 10, firstLane: 0, laneCount: 1 })).lanes[0].findings[0].alarm,
        collapsedSummaries(asked)[0].tone,
      ];
    };
    assert.deepEqual(await alarmsOf(failures), ['FAILING', 'Still wrong', 'error', 'error', 'error', 'error']);
    assert.deepEqual(await alarmsOf([...failures, ...steady(360, 5, 1)]), [
      'QUIET',
      'Over',
      'over',
      'over',
      'over',
      'plain',
    ]);
  });

  it('colour the row of a failure or of a stuck object while it lasts', async () => {
    const coloured = async (log: string[]) =>
      (await queriesOf(analyse(log)).page(PLAIN_VIEW, 0, false)).lines
        .filter(({ role }) => role === 'row')
        .flatMap(({ text, accents = [] }) =>
          accents
            .filter(({ style }) => style !== 'place' && style !== 'count')
            .map(({ start, end, style }) => `${style} ${text.slice(start, end)}`),
        );
    const failures = times(12, (n) => reconcile(n * 30, 'alpha', failure('the disk is full')));
    assert.deepEqual(await coloured(failures), ['error error']);
    assert.deepEqual(await coloured([...failures, ...steady(360, 5, 1)]), []);
    assert.match((await coloured(waits)).join(), /^error +alpha +Waiting for the volume/);
  });

  it('say in the tree which object is stuck', () => {
    const asked = queriesOf(analyse(waits));
    const kind = asked.tree('utc', []).find(({ label }) => label === 'Widget')!;
    const [{ description, icon }] = asked.tree('utc', kind.path);
    assert.deepEqual(
      [kind.description, description.split(' · ')[0], icon],
      ['1 object, 1 in trouble', 'stuck', 'error'],
    );
  });

  it('begin the brief verdict with the root cause', () => {
    const chain = `${'could not do the next thing: '.repeat(3)}the disk is full`;
    const asked = queriesOf(analyse(times(12, (n) => reconcile(n * 30, 'alpha', failure(chain)))));
    assert.match(asked.verdict('utc', true), /^FAILING: .{0,44}the disk is full · alpha$/);
  });

  it('wrap a long verdict in the condensed view, with both lines leading to its record', async () => {
    const cause = `the disk is full ${'and then some more '.repeat(5)}of it`;
    const long = queriesOf(analyse(times(12, (n) => reconcile(n * 30, 'alpha', failure(cause)))));
    const [first, second] = (await long.page(PLAIN_VIEW, 0, false)).lines;
    assert.ok(first.text.length <= WIDTH);
    assert.equal(`${first.text} ${second.text.trim()}`, `FAILING  alpha: ${cause}`);
    assert.deepEqual(
      [first, second].map(({ bookmark }) => long.locate(bookmark!).line),
      [1, 1],
    );
  });

  it('step to findings and cycles, within the filter', async () => {
    assert.equal(lineOf((await queries.stepToFinding(PLAIN_VIEW, undefined, 1))?.bookmark), 19);
    assert.equal(await queries.stepToFinding(PLAIN_VIEW, at(19), 1), undefined);
    assert.equal(await queries.stepToFinding(only('alpha'), undefined, 1), undefined);
    assert.equal(lineOf(await queries.step(PLAIN_VIEW, at(16), 'cycle', 1)), 20);
    assert.equal(lineOf(await queries.step(PLAIN_VIEW, at(21), 'cycle', -1)), 15);
  });

  it('filter by the object that a line, the tree and the pick list all name', async () => {
    const beta = queries.objectAt(at(19))!;
    assert.ok(queries.choices('object').includes(beta));
    const node = queries
      .tree('utc', [])
      .flatMap((item) => [item, ...queries.tree('utc', item.path)])
      .find(({ object }) => object === beta)!;
    assert.equal(queries.objectAt(node.bookmark!), beta);
    const page = (await queries.page(only(beta), 0, false)).lines.map(({ text }) => text);
    for (const shown of [text(page), await queries.report(only(beta), true)]) {
      assert.match(shown, /the disk is full/);
      assert.doesNotMatch(shown, /ready/);
    }
    assert.deepEqual(queries.choices('controller'), ['widget']);
    assert.ok(queries.choices('field').includes('ready'));
  });

  it('refuse a bad filter, and go on answering', async () => {
    await assert.rejects(
      queries.check({ ...PLAIN_VIEW, conditions: [{ type: 'since', value: 'teatime' }] }),
      /teatime/,
    );
    assert.equal((await queries.page(PLAIN_VIEW, 0, false)).pageCount, 1);
  });

  it('turn to the page and the line of a record, or to the last page', async () => {
    const word = (n: number) =>
      [...n.toString(26).padStart(3, '0')].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('');
    const long = queriesOf(
      analyse(times(700, (n) => zap(n * 60, `${word(n)} met ${word(n + 1)}`, { [word(n)]: true }))),
    );
    const { page, lines: shown, line, pageCount } = await long.page(PLAIN_VIEW, long.recordAt(400)!, false);
    assert.deepEqual([page, long.locate(shown[line].bookmark!).line], [1, 400]);
    assert.deepEqual(
      [...new Set(shown.filter(({ role }) => role === 'page').map(({ bookmark }) => bookmark))],
      [undefined],
    );
    assert.equal((await long.page(PLAIN_VIEW, Infinity, false)).page, pageCount - 1);
  });

  it('show a record in its window of raw lines', () => {
    const { file, window } = queries.locate(at(19));
    const shown = queries.rawLines(file, window.window)[window.line];
    assert.ok(shown.text.endsWith(lines[19]));
    assert.equal(shown.bookmark, at(19));
  });

  it("lead from the timeline's marks to lines, and from its ranges to filters", async () => {
    const { lanes, histogram, bookmarks } = await queries.timeline(PLAIN_VIEW, {
      slices: 10,
      firstLane: 0,
      laneCount: 5,
    });
    assert.equal(
      histogram.reduce((sum, { other, warning, error }) => sum + other + warning + error, 0),
      lines.length,
    );
    const [mark] = lanes.flatMap(({ findings }) => findings);
    assert.equal(lineOf(bookmarks[mark.record]), 19);
    const conditions = queries.rangeFilter('utc', { from: mark.time - 1000, to: mark.time + 1000 });
    const rows = (await queries.page({ ...PLAIN_VIEW, conditions }, 0, false)).lines.filter(
      ({ role }) => role === 'row',
    );
    assert.deepEqual(
      rows.map(({ bookmark }) => queries.objectAt(bookmark!)),
      [queries.objectAt(at(19))],
    );
  });
});
