import assert from 'node:assert/strict';
import { compileExpression } from '../../src/core/query/expression';
import { ObjectIndex } from '../../src/core/present/object-index';
import { CondensedRows } from '../../src/core/present/condensed';
import type { Condition } from '../../src/core/query/filter';
import { Timeline } from '../../src/core/present/timeline';
import { listOf, childrenAt } from '../../src/core/present/tree-node';
import { analyse, rowsOf } from '../support/analyse';
import { event, failure, klog, reconcile, steady, times, zap } from '../support/lines';

const tools = { compilePattern: compileExpression, pause: () => undefined };

describe('filters', () => {
  const lines = [
    ...steady(0, 4, 1),
    ...reconcile(200, 'beta', ['detail', { size: 7 }, 'Level(-4)'], failure('the "disk" is full')),
    event(300, 'Job', 'a', 'Normal', 'Completed', 'Job completed'),
    zap(301, 'Workload create event', {
      logger: 'workload-reconciler',
      workload: 'demo/job-a-1f2e3',
      status: 'pending',
    }),
  ];
  const filtered = (...conditions: Condition[]) => analyse(lines).filtered(conditions, 'utc', tools);
  const cases: [Condition, number[]][] = [
    [{ type: 'object', value: 'demo/beta' }, [13, 14, 15]],
    [{ type: 'object', value: 'Job/demo/a' }, [16, 17]],
    [{ type: 'object', value: 'alpha', exclude: true }, [13, 14, 15, 16, 17]],
    [{ type: 'controller', value: 'workload' }, [17]],
    [{ type: 'level', value: 'error' }, [13, 14, 15]],
    [{ type: 'since', value: '10:05' }, [16, 17]],
    [{ type: 'until', value: '10:00:00' }, [1, 2, 3]],
    [{ type: 'field', value: 'size=7' }, [13, 14, 15]],
    [{ type: 'field', value: `reconcileID=${JSON.parse(lines[3]).reconcileID}` }, [4, 5, 6]],
    [{ type: 'text', value: JSON.parse(lines[6]).reconcileID }, [7, 8, 9]],
    [{ type: 'text', value: 'THE "DISK"' }, [13, 14, 15]],
    [{ type: 'pattern', value: 'Job (completed|failed)' }, [16]],
  ];
  for (const [condition, expected] of cases) {
    it(`${condition.exclude ? 'not ' : ''}${condition.type} ${condition.value}`, async () => {
      const view = await filtered(condition);
      assert.deepEqual(
        times(lines.length, (record) => (view.isShown(record) ? [record + 1] : [])),
        expected,
      );
    });
  }

  it('leave verbose lines out even as context, and say how much they hide', async () => {
    const view = await filtered({ type: 'level', value: 'error' }, { type: 'verbosity', value: '2' });
    assert.match(view.preamble()[1], /hides 15 of 17 records/);
  });

  it('count only the repeats that they show', async () => {
    assert.match(rowsOf(await filtered({ type: 'since', value: '10:01' }))[0], /^10:01:00 {2}L7 .*×2 /);
  });

  it('name a value that they cannot read', async () => {
    await assert.rejects(filtered({ type: 'since', value: 'teatime' }), /"teatime" is not a time/);
  });
});

describe('the condensed view', () => {
  it('reaches every record exactly once when it lists them all, over several pages', () => {
    const rows = new CondensedRows(
      analyse([...steady(0, 1200, 1), ...steady(0, 3, 1, 'beta')]).whole().shownRows,
      'all',
    );
    const records = times(rows.pageCount, (page) => rows.page(page, [])).filter(({ role }) => role === 'record');
    assert.deepEqual([rows.pageCount, records.map(({ record }) => record)], [2, times(3609, (n) => n)]);
  });
});

describe('a report', () => {
  const reportOf = (lines: string[], masks = true) => analyse(lines).report(analyse(lines).whole(), 'utc', masks);

  it('masks secrets, even where a summary cuts or compares them', () => {
    const secret = ['s3cr', 'etValue'].join('');
    const lines = [
      ...reconcile(0, 'alpha', ['login', { password: `${secret}1` }]),
      ...reconcile(1, 'alpha', ['login', { password: `${secret}2` }]),
      ...reconcile(2, 'alpha', failure(`${'x'.repeat(200)} token=${secret.repeat(40)}`)),
      event(3, 'Job', 'j', 'Warning', 'DeadlineExceeded', `https://bob:${secret}@db.example timed out`),
    ];
    assert.ok(reportOf(lines, false).includes(secret));
    assert.ok(!reportOf(lines).includes(secret.slice(2)));
  });

  it('masks a private key and a manifest that were pasted line by line', () => {
    const fence = (word: string) => `-----${word} RSA ${'PRIVATE'} KEY-----`;
    const key = [fence('BEGIN'), ...times(30, (n) => `MIIEow${n}`.padEnd(64, 'Qx7')), 'shortTail==', fence('END')];
    const report = reportOf([...reconcile(0, 'alpha'), ...key, 'kind: Secret', 'data:', '  user: c2VjcmV0VmFsdWU=']);
    assert.doesNotMatch(report, /MIIEow|shortTail|c2VjcmV0/);
    assert.match(report, /kind: Secret/);
  });

  it('fits 8 KB, keeps the problem, and counts the rows that it left out, unless it is whole', () => {
    const views = analyse([
      ...reconcile(0, 'first', failure('needle')),
      ...times(600, (n) => reconcile(n * 3600, `widget-${n}`, `${'步骤'.repeat(9)} with some words in it`)),
    ]);
    const all = views.whole().shownRows.rows.length;
    const rowsIn = (text: string) => text.split('#### What happened')[1].match(/ {2}L\d+ /g)!.length;
    const report = views.report(views.whole(), 'utc', true);
    assert.ok(Buffer.byteLength(report) <= 8000);
    assert.match(report, new RegExp(`error: needle.*Left out for length: ${all - rowsIn(report)} rows of ${all}`, 's'));
    const whole = views.report(views.whole(), 'utc', true, { isWhole: true });
    assert.equal(rowsIn(whole), all);
    assert.doesNotMatch(whole, /Left out/);
  });

  it('leads with the verdict, and quotes a record for what is still wrong but not for what is over', () => {
    const report = reportOf([
      ...reconcile(0, 'alpha', failure('the cache is cold')),
      ...steady(30, 5, 1),
      ...times(9, (n) => reconcile(200 + n * 30, 'beta', failure('login to https://bob:hunter2@db.example: refused'))),
    ]);
    const [overview, evidence] = report.split(/^#### .*/m);
    assert.match(overview, /^### FAILING: beta: .*refused.*Still wrong.*Over.*cache is cold/s);
    assert.match(evidence, /^```text\n.* error +Reconciler error .*\[masked\]@db.example: refused/m);
    assert.doesNotMatch(evidence, /cache is cold|hunter2/);
  });

  it('masks a name before the overview cuts it', () => {
    const name = `${'long-'.repeat(5)}${['gh', 'p_'].join('')}${'Qx7z'.repeat(9)}-of-a-thing`;
    const lines = times(9, (n) => reconcile(n * 30, name, failure('refused')));
    assert.match(reportOf(lines, false), /Qx7z/);
    assert.doesNotMatch(reportOf(lines), /Qx7z/);
  });

  it('keeps log text as text', () => {
    const report = reportOf(times(9, (n) => klog(n * 30, '``` ![x](http://127.0.0.1/x) failed', 'E')));
    assert.match(report, /!\\\[x\\\].*\n````text\n/s);
  });
});

describe('the timeline', () => {
  it('counts every record once, and sends no more ticks than slices', () => {
    const views = analyse([...steady(0, 500, 1), ...reconcile(15_000, 'alpha', failure('no'))]);
    const timeline = new Timeline(views.whole(), new ObjectIndex(views.analysis, views.summary.findings));
    const { histogram, lanes } = timeline.answer({ slices: 40, firstLane: 0, laneCount: 5 });
    const total = (key: 'other' | 'error') => histogram.reduce((sum, slice) => sum + slice[key], 0);
    assert.deepEqual(
      [total('other'), total('error'), lanes[0].cycles.length, lanes[0].findings.length],
      [1501, 1, 40, 1],
    );
  });
});

describe('a long list in the tree', () => {
  it('comes as pages of pages', () => {
    const list = listOf(new Int32Array(25_000), (_, index) => ({
      key: `${index}`,
      label: `item ${index}`,
      icon: 'line',
    }));
    const last = (path: readonly string[]) => childrenAt(list, path).at(-1)!;
    assert.deepEqual(
      [last([]).label, last(last([]).path).label, last(last(last([]).path).path).label],
      ['20,001 to 25,000', '24,901 to 25,000', 'item 24999'],
    );
  });
});
