import assert from 'node:assert/strict';
import fc from 'fast-check';
import { analyse, bytesOf, resultOf } from '../support/analyse';
import { busyLog } from '../support/busy-log';
import { iso, klog, steady, text, zap } from '../support/lines';
import { multiLineLog, RESAVINGS, WRAPPINGS } from '../support/savings';

const settings = { seed: 20240305, numRuns: 150, includeErrorInReport: true };

const LINES = [
  ...multiLineLog().slice(0, 11),
  ...steady(0, 2, 1),
  klog(5, 'config: {'),
  'I1231 23:59:59.000000       1 sync.go:41] late',
  'I0229 10:00:00.000000       1 sync.go:41] leap',
  `time="${iso(3)}" level=warning msg="sync done" widget=demo/alpha`,
  'INFO[0012] sync done      widget=demo/alpha',
  '2024/03/05 10:15:30 INFO sync done tries=3',
  '2024-03-05 10:15:30.123000 W | op-mon: quorum lost',
  '[2024-03-05 10:15:30,123] kopf.objects [ERROR   ] [demo/alpha] failed',
  '2024-03-05 10:15:30 WARN  Op:88 - Reconciliation #7(timer) Widget(demo/a): Failed',
  '2024-03-05T10:15:30.123000Z  INFO span{a=b c}: op::ctl: synced n=1',
  `[pod/op-1/manager] ${klog(2, '"Failed" err=<')}`,
  '[pod/op-1/manager]  > n=1',
  `${iso(4)} stdout P ${zap(4, 'split').slice(0, 30)}`,
  `${iso(4)} stdout F ${zap(4, 'split').slice(30)}`,
  ...['panic: boom', 'goroutine 1 [running]:', '', '', '  ', 'Some prose.', '```', '{', '  "msg": "m"', '}'],
];
const SCRAPS = [...'"\\{}[]<>=:, \t\r\n\x1b\0é9', '\\u00', '\x1b[3', '=<\n', '1e+99', '\r\n'];

const someLines = fc.array(fc.constantFrom(...LINES), { maxLength: 40, size: 'max' });
const savings = Object.entries({ plain: (lines: readonly string[]) => lines, ...WRAPPINGS, ...RESAVINGS })
  .filter(([name]) => !name.includes('jsonPayload'))
  .map(([, save]) => save);
const savedLog = fc
  .tuple(someLines, fc.oneof(fc.constant(savings[0]), fc.constantFrom(...savings)))
  .map(([lines, save]) => Buffer.from(bytesOf(save(lines))).toString('latin1'));
const place = fc.noBias(fc.nat(1e6));
const damagedLog = fc
  .tuple(
    savedLog,
    fc.array(fc.tuple(place, fc.nat(12), fc.constantFrom('', ...SCRAPS)), { maxLength: 40, size: 'max' }),
  )
  .map(([text, edits]) =>
    edits.reduce((log, [position, length, scrap]) => {
      const at = position % (log.length + 1);
      return log.slice(0, at) + scrap + log.slice(at + length);
    }, text),
  );
const anyLog = fc.oneof(
  savedLog,
  damagedLog,
  busyLog.map((write) => text(write())),
);

const bytes = (log: string) => Buffer.from(log, 'latin1');

function assertNothingIsLost(log: string): void {
  const views = analyse(bytes(log));
  const { records, summary } = resultOf(views);
  const lines = log.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
  assert.equal(summary.lines, lines.length);
  assert.equal(summary.records, records.length);
  for (const [level, count] of Object.entries(summary.levels))
    assert.equal(records.filter((record) => record.level === level).length, count, level);
  assert.equal(new Set(records.flatMap(({ cycle }) => cycle ?? [])).size, summary.cycles);

  const [file] = views.analysis.log.files;
  let next = 0;
  for (let segment = 0; segment < file.table.count; segment++) {
    const [first, last] = [file.table.line[segment], file.endLine(segment)];
    assert.equal(first, next);
    assert.equal(file.rawText(segment), bytes(lines.slice(first, last + 1).join('')).toString());
    const [from, to] = views.analysis.log.linesOf(views.analysis.log.recordAt(0, segment));
    assert.ok(from <= first && first <= last && last <= to);
    next = last + 1;
  }
  assert.equal(next, lines.length);
}

describe('reading any log', () => {
  it('puts every line in exactly one record, and its counts add up', () => {
    fc.assert(fc.property(savedLog, assertNothingIsLost), settings);
  });

  it('does so when the log is damaged', () => {
    fc.assert(fc.property(damagedLog, assertNothingIsLost), { ...settings, numRuns: settings.numRuns * 3 });
  });

  it('does so for random bytes', () => {
    const noise = fc.uint8Array({ maxLength: 2000, size: 'max' }).map((it) => Buffer.from(it).toString('latin1'));
    fc.assert(fc.property(noise, assertNothingIsLost), settings);
  });

  it('gives the same result in chunks of any size', () => {
    fc.assert(
      fc.property(anyLog, fc.integer({ min: 1, max: 900 }), (log, chunkBytes) => {
        assert.deepEqual(resultOf(analyse(bytes(log), { chunkBytes })), resultOf(analyse(bytes(log))));
      }),
      settings,
    );
  });

  it('gives the same result when it is appended in pieces', () => {
    fc.assert(
      fc.property(anyLog, fc.array(place, { minLength: 1 }), (log, places) => {
        const appendAt = places.map((at) => at % (log.length + 1));
        assert.deepEqual(resultOf(analyse(bytes(log), { appendAt })), resultOf(analyse(bytes(log))));
      }),
      settings,
    );
  });

  it('gives the same result when it is appended byte by byte', () => {
    const log = bytesOf(`${LINES.slice(0, 11).join('\r\n')}\r\n`);
    assert.deepEqual(resultOf(analyse(log, { appendAt: [...log.keys()] })), resultOf(analyse(log)));
  });
});
