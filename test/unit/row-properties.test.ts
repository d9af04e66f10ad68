import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Log } from '../../src/core/analysis/log';
import { isOfCycles } from '../../src/core/analysis/own-rows';
import { LogViews } from '../../src/core/present/log-views';
import { analyse, bytesOf, growingFile, resultOf, rowsOf, summaryOf } from '../support/analyse';
import { busyLog } from '../support/busy-log';
import { iso, klog, reconcile, times, uuid, zap } from '../support/lines';
import { hex, latency, NAMES } from '../support/repeats';

const settings = { seed: 20240305, numRuns: 60, includeErrorInReport: true };
const place = fc.noBias(fc.nat(1e6));

describe('the rows of any log', () => {
  it('do not depend on the order of fields', () => {
    fc.assert(
      fc.property(busyLog, fc.infiniteStream(place), (write, places) => {
        const shuffle = <T>(fields: T[]) =>
          fields.reduce<T[]>(
            (done, field) => done.toSpliced((places.next().value as number) % (done.length + 1), 0, field),
            [],
          );
        assert.deepEqual(rowsOf(analyse(write(shuffle))), rowsOf(analyse(write())));
      }),
      settings,
    );
  });

  it('hold every record once, and count its cycles', () => {
    fc.assert(
      fc.property(busyLog, (write) => {
        const views = analyse(write());
        const { shownRows } = views.whole();
        const { rows, cycles } = views.analysis;
        const members = Array.from(shownRows.rows, (row) => [...rows.recordsOf(row)]);
        assert.deepEqual(
          [members.flat().length, new Set(members.flat()).size],
          times(2, () => summaryOf(views).records),
        );
        let cyclesTold = 0;
        for (const [index, row] of shownRows.rows.entries()) {
          const records = members[index];
          const count = Number(
            /^×(\d+)|^(\d+) (?:records|lines)/.exec(shownRows.text(row).count)?.slice(1).join('') ?? 1,
          );
          const isRun = isOfCycles(rows.kind[row]);
          assert.equal(count, isRun ? new Set(records.map((record) => cycles.ofRecord[record])).size : records.length);
          cyclesTold += isRun
            ? count
            : records.filter((record) => cycles.first[cycles.ofRecord[record]] === record).length;
        }
        assert.equal(cyclesTold, summaryOf(views).cycles);
      }),
      settings,
    );
  });

  it('stay as they were when more is appended to the file', () => {
    fc.assert(
      fc.property(busyLog, place, (write, at) => {
        const bytes = bytesOf(write());
        const start = bytes.subarray(0, at % bytes.length);
        const { file, statements, growTo } = growingFile();
        growTo(start);
        const earlier = new LogViews(new Log([file], statements));
        growTo(bytes);
        assert.deepEqual(resultOf(new LogViews(new Log([file], statements))), resultOf(analyse(bytes)));
        assert.deepEqual(resultOf(earlier), resultOf(analyse(start)));
      }),
      settings,
    );
  });

  it('show one planted change of a steady value or word', () => {
    const changes = fc.constantFrom(
      ['30s', '600s'],
      ['leader', 'standby'],
      ['17', '4711'],
      ['1048576', '20480'],
      ['0.25', '0.75'],
      ['v1.4.2', 'v1.5.0'],
      ['node-a1', 'node-b7'],
      [hex(100), hex(200)],
      [uuid(0xaaa), uuid(0xbbb)],
      [iso(-86_400), iso(86_400)],
    );
    const padding = 'and so on '.repeat(12);
    const spots = fc.constantFrom<((value: string) => [string, object])[]>(
      (value) => ['probe', { setting: value }],
      (value) => [`the setting is ${value} for now`, {}],
      (value) => [`${padding}with ${value} ${padding}`, {}],
      (value) => ['probe', { spec: { about: padding, inner: { setting: value }, rest: padding } }],
    );
    const writers = fc.constantFrom<((seconds: number, name: string, step: [string, object]) => string[])[]>(
      (seconds, name, step) => reconcile(seconds, name, 'read the spec', step, 'wrote the status', 'cleaned up'),
      (seconds, name, [message, fields]) => [zap(seconds, message, { namespace: 'demo', name, ...fields })],
      (seconds, name, step) => [klog(seconds, `"Dump" pod="demo/${name}" text=<`), `\t${JSON.stringify(step)}`, ' >'],
    );
    const shape = fc.record({
      objects: fc.constantFrom(1, 2, 8),
      which: place,
      before: fc.integer({ min: 5, max: 12 }),
      lasts: fc.constantFrom(1, 2, 6),
      after: fc.constantFrom(0, 4),
    });
    fc.assert(
      fc.property(
        changes,
        spots,
        writers,
        shape,
        ([old, now], spot, write, { objects, which, before, lasts, after }) => {
          const log = times(before + lasts + after, (n) =>
            NAMES.slice(0, objects).flatMap((name, k) => {
              const [message, fields] = spot(k === which % objects && n >= before && n < before + lasts ? now : old);
              return write(n * 30 + k, name, [message, { ...fields, wait: latency(n + k) }]);
            }),
          );
          const rows = rowsOf(analyse(log));
          assert.ok(
            rows.some((row) => row.includes(now) && row.includes(NAMES[which % objects])),
            rows.join('\n'),
          );
        },
      ),
      { ...settings, numRuns: 300 },
    );
  });
});
