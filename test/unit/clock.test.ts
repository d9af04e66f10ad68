import assert from 'node:assert/strict';
import type { LogViews } from '../../src/core/present/log-views';
import { ObjectIndex } from '../../src/core/present/object-index';
import { Timeline } from '../../src/core/present/timeline';
import type { Condition } from '../../src/core/query/filter';
import type { Zone } from '../../src/core/present/words/times';
import { analyse, analyseFiles, recordsOf, resultOf, rowsOf, summaryOf } from '../support/analyse';
import { failure, iso, klog, reconcile, steady, text, times, uuid, zap } from '../support/lines';

const HOUR = 3600;
const goLog = (seconds: number, message: string) =>
  `${iso(seconds).slice(0, 19).replaceAll('-', '/').replace('T', ' ')} ${message}`;
/** Written by a clock that is `hours` ahead of UTC. */
const zoned = (seconds: number, hours: number, zone: string, msg: string) =>
  JSON.stringify({ level: 'info', ts: iso(seconds + hours * HOUR).replace('Z', zone), msg });
const timesOf = (views: LogViews) => recordsOf(views).map(({ time }) => time?.match(/\d\d:\d\d:\d\d/)?.[0]);
const beats = (seconds: readonly number[]) => seconds.map((each) => zap(each, 'lease renewed'));
const paceOf = (seconds: readonly number[]) => /×.*/.exec(rowsOf(analyse(beats(seconds)))[0])![0];
const kindsOf = (lines: string[]) => summaryOf(analyse(lines)).findings.map(({ kind }) => kind);

async function linesBetween(views: LogViews, since: string, until: string, zone: Zone = 'utc') {
  const conditions: Condition[] = [
    { type: 'since', value: since },
    { type: 'until', value: until },
  ];
  const view = await views.filtered(conditions, zone, { compilePattern: () => assert.fail(), pause: () => undefined });
  return recordsOf(view).map(({ line }) => line);
}

function timelineOf(views: LogViews, slices: number) {
  const timeline = new Timeline(views.whole(), new ObjectIndex(views.analysis, views.summary.findings));
  return timeline.answer({ slices, firstLane: 0, laneCount: 5 });
}

describe('lines with and without a zone', () => {
  const mixed = [
    klog(-7 * HOUR, 'throttled'),
    zoned(1, -7, '-07:00', 'started'),
    goLog(60 - 7 * HOUR, 'export timed out'),
    zoned(120, -7, '-07:00', 'listed'),
    klog(179 - 7 * HOUR, 'watch broke', 'E'),
  ];

  it('takes the zone that the other lines are written in, and says so', () => {
    const views = analyse(mixed);
    assert.deepEqual(timesOf(views), ['10:00:00', '10:00:01', '10:01:00', '10:02:00', '10:02:59']);
    assert.deepEqual(summaryOf(views).notes, ['3 records name no time zone; taken as UTC-07:00']);
    assert.equal(recordsOf(views)[2].time, '2024-03-05T10:01:00');
  });

  it('gives rows, findings, filters and the timeline the same times', async () => {
    const views = analyse(mixed);
    assert.match(rowsOf(views).at(-1)!, /^10:02:59 .*watch broke/);
    assert.match(summaryOf(views).findings[0].message, /at 10:02:59/);
    assert.deepEqual(await linesBetween(views, '10:01', '10:02:00'), [3, 4]);
    assert.deepEqual(await linesBetween(views, '03:01', '03:02:00', 'written'), [3, 4]);
    assert.match(rowsOf(views.whole('written')).at(-1)!, /^03:02:59 /);
    const slices = timelineOf(views, 2).histogram.map(({ other, error }) => [other, error]);
    assert.deepEqual(slices, [
      [3, 0],
      [1, 1],
    ]);
  });

  it('measures the zone when the other lines are in UTC, for each logger', () => {
    const lines = [zap(0, 'a'), klog(200 + 2 * HOUR, 'b'), goLog(210, 'c'), zap(400, 'd'), klog(900 + 2 * HOUR, 'e')];
    assert.deepEqual(timesOf(analyse(lines)), ['10:00:00', '10:03:20', '10:03:30', '10:06:40', '10:15:00']);
  });

  it('follows a change to summer time', () => {
    const lines = [1, 2].flatMap((hours) => [
      zoned(hours * 60, hours, `+0${hours}:00`, 'a'),
      klog(hours * 60 + 1 + hours * HOUR, 'b'),
      zoned(hours * 60 + 2, hours, `+0${hours}:00`, 'c'),
    ]);
    assert.deepEqual(timesOf(analyse(lines)), ['10:01:00', '10:01:01', '10:01:02', '10:02:00', '10:02:01', '10:02:02']);
  });

  it('does not take a quiet hour for a zone', () => {
    const views = analyse([zap(0, 'a'), klog(HOUR, 'b')]);
    assert.deepEqual(timesOf(views), ['10:00:00', '11:00:00']);
    assert.deepEqual(summaryOf(views).notes, ['1 record names no time zone; taken as UTC']);
  });

  it('needs no note where the next line shows that the zone is UTC', () => {
    assert.deepEqual(summaryOf(analyse([klog(0, 'a'), zap(2, 'b')])).notes, []);
  });

  it('merges files on that clock', () => {
    const views = analyseFiles({ 'a.log': mixed, 'b.log': [zap(90, 'between')] });
    assert.equal(recordsOf(views)[3].message, 'between');
  });

  it('keeps a time since start-up out of the range of dates', () => {
    const views = analyse([zap(0, 'a'), 'INFO[0003] plugin loaded', zap(9, 'b')]);
    assert.equal(views.whole().describer.times.whole(), '2024-03-05 10:00:00 to 10:00:09 UTC');
  });

  it('is the same for any chunks and appends', () => {
    const whole = resultOf(analyse(mixed));
    for (let at = 1; at < text(mixed).length; at += 13)
      assert.deepEqual(resultOf(analyse(mixed, { chunkBytes: 128, appendAt: [at, at + 70] })), whole);
  });
});

describe('time that runs backwards', () => {
  const failing = (from: number) => times(200, (n) => reconcile(from + n * 2, 'alpha', failure('no route')));
  const joined = [...failing(HOUR), ...steady(2 * HOUR, 3, 1, 'beta'), ...failing(0)];

  it('gives the log, its findings and its rows their whole span', () => {
    const views = analyse(joined);
    assert.equal(views.whole().describer.times.whole(), '2024-03-05 10:00:00 to 12:01:00 UTC');
    const [{ time, lastTime, message }] = summaryOf(views).findings;
    assert.deepEqual([time, lastTime], [iso(0), iso(HOUR + 398)]);
    assert.match(message, /10:00:00 to 11:06:38/);
    assert.equal(paceOf([90, 120, 150, 0, 30, 60]), '×6 every 30s from 10:00:00 until 10:02:30');
  });

  it('draws each record at its own time', () => {
    const { histogram, lanes } = timelineOf(analyse(joined), 3);
    const errors = histogram.map(({ error }) => error);
    assert.deepEqual(errors, [200, 200, 0]);
    const ticks = lanes[0].cycles.map(({ time }) => time);
    assert.deepEqual(ticks, [Date.parse(iso(0)), Date.parse(iso(HOUR))]);
  });

  it('sees no hot loop in a step back', () => {
    const polls = (from: number) => times(110, (n) => reconcile(from + n * 2, 'alpha', 'checked'));
    assert.deepEqual(kindsOf([...polls(HOUR), ...polls(0)]), []);
  });

  it('keeps like lines from different hours out of one wave', () => {
    const lines = ['a', 'b', 'c'].map((name, n) => zap(-n * HOUR, 'evicted', { pod: `demo/${name}` }));
    const together = lines.map((line) => line.replace(/T\d\d/, 'T10'));
    assert.deepEqual([rowsOf(analyse(together)).length, rowsOf(analyse(lines)).length], [1, 3]);
  });

  it('gives no length to a cycle in which the clock was set back', () => {
    const context = { controller: 'widget', name: 'alpha', reconcileID: uuid(1) };
    const cycle = (...seconds: number[]) =>
      rowsOf(
        analyse(seconds.map((each, step) => zap(each, ['Reconciling', 'listed', 'Reconcile finished'][step], context))),
      )[0];
    assert.match(cycle(100, 110, 130), /took 30s/);
    assert.doesNotMatch(cycle(100, 10, 130), /took/);
    assert.doesNotMatch(cycle(100, 100, 101), /took/);
  });

  it('reads a day with no year as the nearest such day', async () => {
    const lines = ['2023-12-31T23:59:00Z', '2024-01-01T00:01:00Z'].map((ts) => zap(0, 'tick', { ts }));
    assert.deepEqual(await linesBetween(analyse(lines), '01-01 00:00', '01-01'), [2]);
    const yearless = analyse([klog(0, 'a'), klog(60, 'b')]);
    assert.deepEqual(await linesBetween(yearless, '2024-03-05T10:01:00', '2024-03-05'), [2]);
  });
});

describe('a back-off', () => {
  const toldOf = (seconds: number[]) => {
    const [{ message }] = summaryOf(
      analyse(seconds.flatMap((each) => reconcile(each, 'alpha', failure('no')))),
    ).findings;
    return /backing off from \S+ to \S+/.exec(message)?.[0];
  };

  it('is told from where the waits start to grow', () => {
    assert.equal(toldOf([0, 20, 21, 23, 27, 35, 51]), 'backing off from 1s to 16s');
    assert.equal(toldOf([0, 0, 0, 1, 3, 7, 15]), 'backing off from 1s to 8s');
  });

  it('is not seen in pairs of failures at a steady pace', () => {
    assert.equal(toldOf(times(12, (n) => [n * 30, n * 30])), undefined);
  });
});

describe('the pace of a row', () => {
  const every = (period: number, from: number, count: number) => times(count, (n) => from + n * period);
  const cases: [string, number[], string][] = [
    ['a steady beat', every(30, 0, 5), '×5 every 30s until 10:02:00'],
    [
      'a pause',
      [...every(30, 0, 5), ...every(30, 3 * HOUR + 120, 5)],
      '×10 every 30s until 13:04:00, paused 3h at 10:02:00',
    ],
    [
      'several pauses',
      [...every(30, 0, 9), ...every(30, 360, 9), ...every(30, 900, 9)],
      '×27 mostly every 30s until 10:19:00, 2 pauses of up to 5m',
    ],
    ['an extra beat', [...every(30, 0, 12), 335], '×13 mostly every 30s until 10:05:35'],
    ['bursts', [0, 400, 1500, 1700, 3000].flatMap((from) => every(2, from, 6)), '×30 until 10:50:10'],
    ['a back-off', [0, 1, 3, 7, 15, 31, 63], '×7 until 10:01:03'],
    ['two records', [0, 30], '×2 until 10:00:30'],
    ['one moment', [0, 0.2, 0.4], '×3 within 1s'],
  ];
  for (const [name, seconds, expected] of cases) it(`tells ${name}`, () => assert.equal(paceOf(seconds), expected));
});
