import assert from 'node:assert/strict';
import { analyse, type LogInput, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { iso, klog, zap } from '../support/lines';
import { describeWithRealLogs, realLines } from '../support/real-logs';
import { cri, docker, multiLineLog, prefixed, RESAVINGS, WRAPPINGS } from '../support/savings';

function gistOf(input: LogInput) {
  const { cycles, runs, levels, objects } = summaryOf(analyse(input));
  return {
    cycles,
    runs,
    levels,
    objects: objects.map((it) => [it.kind, it.namespace, it.name, it.state, it.cycles, it.runs].join(' ')),
  };
}

function entriesOf(input: LogInput) {
  const { log } = analyse(input).analysis;
  return Array.from({ length: log.count }, (_, record) => log.entry(record))
    .filter(({ format }) => format !== 'text')
    .map(({ format, level, logger, message, fields, body }) => ({ format, level, logger, message, fields, body }));
}

describe('wrapped and saved logs', () => {
  const lines = multiLineLog();

  it('start from a log whose records have several lines', () => {
    assert.equal(entriesOf(lines).length, 16);
    assert.deepEqual(gistOf(lines).levels, { debug: 4, info: 4, warning: 4, error: 4, fatal: 0 });
    assert.deepEqual(gistOf(lines).objects, ['Widget demo alpha unknown 4 2']);
  });

  for (const [name, save] of Object.entries({ ...WRAPPINGS, ...RESAVINGS })) {
    it(`read the same with ${name}`, () => {
      assert.deepEqual(gistOf(save(lines)), gistOf(lines));
      if (name in WRAPPINGS) assert.deepEqual(entriesOf(save(lines)), entriesOf(lines));
    });
  }

  for (const [name, split] of Object.entries({ CRI: cri, Docker: docker })) {
    it(`join ${name} pieces of any size`, () => {
      for (const size of [1, 2, 3, 5, 7, 11, 20, 33, 64]) {
        assert.deepEqual(entriesOf(split(lines, size)), entriesOf(lines), `pieces of ${size}`);
        assert.deepEqual(gistOf(split(lines, size)), gistOf(lines), `pieces of ${size}`);
      }
    });
  }

  it('join pieces across a line of the other stream', () => {
    const [first, second] = [zap(0, 'on stderr'), zap(0, 'on stdout')];
    const wrapped = [`stderr P ${first.slice(0, 20)}`, `stdout F ${second}`, `stderr F ${first.slice(20)}`];
    const records = recordsOf(analyse(wrapped.map((line) => `${iso(0)} ${line}`)));
    assert.deepEqual(
      records.map(({ line, endLine, message }) => `${line}-${endLine} ${message}`),
      ['1-3 on stderr', '2-2 on stdout'],
    );
  });

  it("keep interleaved pods' records and cycles apart", () => {
    const other = prefixed('op-1')(multiLineLog('beta'));
    const mixed = prefixed('op-0')(lines).flatMap((line, index) => [line, other[index]]);
    const records = recordsOf(analyse(mixed));
    assert.deepEqual(
      records.filter(({ pod }) => pod === 'op-0/manager').map(({ message }) => message),
      recordsOf(analyse(lines)).map(({ message }) => message),
    );
    assert.deepEqual(gistOf(mixed).objects, ['Widget demo alpha unknown 4 2', 'Widget demo beta unknown 4 2']);
  });

  it("are seen to be newest first when the collector's clock stands still", () => {
    const exported = [4, 3, 2, 1].map((n) => `${iso(0)} {pod="op-0"} ${klog(n / 10, `step ${n}`)}`);
    assert.match(rowsOf(analyse(exported)).join(), /step \{1, 2, 3, 4\}/);
  });

  it('read a klog line that Cloud Logging has taken apart', () => {
    const entry = { jsonPayload: { message: '"Slow" n=1', pid: '1' }, severity: 'WARNING', timestamp: iso(0) };
    const [{ level, time, message }] = recordsOf(analyse([JSON.stringify(entry)]));
    assert.deepEqual([level, time, message], ['warning', iso(0), 'Slow']);
  });

  it('keep a last record that is cut anywhere', () => {
    for (const last of [zap(1, 'second', { n: 1 }), klog(1, '"second" n=1'), ...docker([zap(1, 'second')])]) {
      for (let length = 1; length < last.length; length++) {
        const records = recordsOf(analyse(`${zap(0, 'first')}\n${last.slice(0, length)}`));
        assert.deepEqual([records[0].message, records.at(-1)!.line], ['first', 2], last.slice(0, length));
      }
    }
  });
});

describeWithRealLogs('real logs, wrapped and saved', () => {
  for (const log of ['tf-operator.log', 'kueue.log', 'kube-controller-manager.log', 'paddle-issue.txt']) {
    describe(log, () => {
      let lines: string[];
      let expected: object;
      before(() => (expected = gistOf((lines = realLines(`first/${log}`)))));
      for (const [name, save] of Object.entries({ ...WRAPPINGS, ...RESAVINGS })) {
        it(`reads the same with ${name}`, () => assert.deepEqual(gistOf(save(lines)), expected));
      }
    });
  }
});
