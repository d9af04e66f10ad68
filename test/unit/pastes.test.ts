import assert from 'node:assert/strict';
import { analyse, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { iso, klog, uuid, zap } from '../support/lines';
import { multiLineLog } from '../support/savings';

function entriesOf(lines: string[]) {
  const { log } = analyse(lines).analysis;
  return Array.from({ length: log.count }, (_, record) => log.entry(record));
}

const contentOf = (lines: string[]) =>
  entriesOf(lines).map(({ format, level, message, fields, body }) => ({ format, level, message, fields, body }));
const spansOf = (lines: string[]) => recordsOf(analyse(lines)).map(({ line, endLine }) => [line, endLine]);
const findingsOf = (lines: string[]) => summaryOf(analyse(lines)).findings;
const times = <T>(count: number, make: (i: number) => T[]) => Array.from({ length: count }, (_, i) => make(i)).flat();

const context = { controller: 'widget', namespace: 'demo', name: 'alpha' };
const jsonLog = times(4, (i) => [
  zap(i, 'Looking at the parts of the widget that are not yet in place', context),
  zap(i, 'Reconciler error', { ...context, error: 'the gear is not where the plan says it is' }, 'error'),
]);
const header = (i: number) => `E0305 10:15:3${i}.123456       1 sync.go:41] `;
const klogLog = times(4, (i) => [
  `${header(i)}"Sync failed for a reason that is long" err="the gear is not where the plan says" widget="demo/alpha"`,
  `${header(i)}will try the widget demo/alpha again once the gear has been put back in its place`,
]);

describe('pastes', () => {
  const wrap = (lines: string[], width: number) =>
    lines.flatMap((line) => line.match(new RegExp(`.{1,${width}}`, 'g'))!);
  const box = (lines: string[]) => lines.map((line) => `│ ${line.padEnd(300)} │`);

  it('read the same in a box', () => {
    const lines = multiLineLog();
    assert.deepEqual(contentOf(box(lines)), contentOf(lines));
  });

  it('read the same when broken at any column, with or without the blanks at the break', () => {
    for (const lines of [jsonLog, [...klogLog, ...jsonLog]]) {
      for (let width = 70; width < 125; width++) {
        const wrapped = wrap(lines, width);
        assert.deepEqual(contentOf(wrapped), contentOf(lines), `at ${width}`);
        assert.deepEqual(contentOf(box(wrapped)), contentOf(lines), `trimmed at ${width}`);
      }
    }
  });

  it('read the same when broken and indented, in either order', () => {
    const lines = [...klogLog, ...jsonLog];
    for (const margin of [' ', '    ', '\t', '> ']) {
      for (let width = 70; width < 125; width++) {
        const indented = wrap(lines, width).map((line) => margin + line);
        assert.deepEqual(contentOf(indented), contentOf(lines), `"${margin}" at ${width}`);
      }
    }
    assert.deepEqual(
      contentOf(
        wrap(
          lines.map((line) => `    ${line}`),
          80,
        ),
      ),
      contentOf(lines),
    );
  });

  it("do not take a loop's longest line for a broken one", () => {
    const lines = times(4, (i) => [klogLog[2 * i], 'some output of a hook']);
    assert.equal(entriesOf(lines).length, 8);
  });

  it('read the same with no-break spaces', () => {
    const lines = [...klogLog, 'panic: out of gears', '', 'goroutine 1 [running]:', 'main.main()'];
    assert.deepEqual(contentOf(lines.map((line) => line.replaceAll(' ', '\u00a0'))), contentOf(lines));
  });

  it('keep the message and fields of a klog line that has lost its start', () => {
    for (const cut of [3, 12, 28, 30]) {
      const [{ level, caller, message, fields }] = entriesOf([klogLog[0].slice(cut)]);
      assert.deepEqual([level, caller, fields.length], [undefined, 'sync.go:41', 2]);
      assert.equal(message, 'Sync failed for a reason that is long');
    }
  });

  it('keep a closing bracket that is indented', () => {
    const { log } = analyse(['[', '  ]', ']']).analysis;
    assert.deepEqual(
      [0, 1, 2].map((record) => log.statementOf(record).isFiller),
      [true, false, true],
    );
  });
});

describe("tools' output", () => {
  const bytesOf = (line: string) => [...Buffer.from(`\x1b[1m${line}\x1b[0m`)];
  const tools: Record<string, [wrap: (line: string) => string, pod: string]> = {
    'a pod': [(line) => `op-0 ${line}`, 'op-0'],
    'a pod and a colon': [(line) => `op-0: ${line}`, 'op-0'],
    'a pod in brackets': [(line) => `[op-0] ${line}`, 'op-0'],
    'a pod and a bar': [(line) => `op-0   | ${line}`, 'op-0'],
    "a job's name": [(line) => `[ü] test\tlogs\t${iso(9)} ${line}`, ''],
    "the journal's full time": [(line) => `Tue 2024-03-05 10:15:30 CET node op[7]: ${line}`, 'node op'],
    "the journal's bytes": [(line) => JSON.stringify({ MESSAGE: bytesOf(line) }), ''],
    "stern's extjson": [
      (line) => `{"pod": "op-0", "container": "manager", "message": ${line[0] === '{' ? line : JSON.stringify(line)}}`,
      'op-0',
    ],
  };
  for (const [name, [wrap, pod]] of Object.entries(tools)) {
    it(`is read with ${name}`, () => {
      const lines = [...jsonLog, ...klogLog];
      assert.deepEqual(contentOf(lines.map(wrap)), contentOf(lines));
      assert.equal(entriesOf(lines.map(wrap))[0].pod, pod);
    });
  }

  it("takes the journal's zone where it is not ambiguous", () => {
    const timeIn = (zone: string) => recordsOf(analyse([`Tue 2024-03-05 10:15:30 ${zone} node op[7]: hello`]))[0].time;
    assert.match(timeIn('UTC')!, /T10:15:30.*Z$/);
    assert.equal(Date.parse(timeIn('+04')!), Date.parse('2024-03-05T06:15:30Z'));
  });

  it('of flux logs names the object and the error', () => {
    const lines = times(3, (i) => [`${iso(i)} error Kustomization/apps.v2.demo - Reconciler error path is missing`]);
    const [{ object, count, message }] = findingsOf(lines);
    assert.deepEqual([object, count], ['demo/apps.v2', 3]);
    assert.match(message, /path is missing/);
  });
});

describe('records of several lines', () => {
  it("take .NET's message from below the header and its scopes", () => {
    const lines = [
      'warn: Op.Widgets[12]',
      '      => Scope:alpha',
      '      Slow answer',
      '2024-03-05 10:15:30 fail: Op.Widgets[0]',
      '      Sync failed',
      '      System.Exception: no luck',
      '       ---> System.IO.IOException: the disk is full',
      '10:15:31 info: Op.Widgets[0] Done',
    ];
    assert.deepEqual(
      entriesOf(lines).map(({ level, logger, message }) => `${level} ${logger} ${message}`),
      ['warning Op.Widgets Slow answer', 'error Op.Widgets Sync failed', 'info Op.Widgets Done'],
    );
    assert.match(findingsOf(lines)[0].message, /the disk is full/);
  });

  it('take in a manifest or its diff, and no more', () => {
    const manifest = ['---', '# Source: a.yaml', 'kind: Service', '', 'spec:', '  ports:', '  - port: 80'];
    for (const mark of ['', '+']) {
      const lines = [zap(0, 'Installed'), ...manifest.map((line) => mark + line), 'error: unexpected EOF'];
      assert.deepEqual(spansOf(lines), [
        [1, 8],
        [9, 9],
      ]);
    }
  });

  it('take in two dumps with a word between them', () => {
    const dump = ['{', '  "size": 1', '}'];
    assert.deepEqual(spansOf([klog(0, 'changed from:'), ...dump, 'to:', ...dump, 'Any idea?']), [
      [1, 8],
      [9, 9],
    ]);
  });
});

describe('a dump before and after', () => {
  it('is told by what is new', () => {
    const dump = (size: number) => ['{', '  "colour": "red",', `  "size": ${size}`, '}'];
    const [row] = rowsOf(analyse([klog(0, 'changed from:'), ...dump(1), 'to:', ...dump(2)]));
    assert.match(row, /changed to: "size": 2$/);
  });
});

describe('quoted output', () => {
  const panic = ['panic: out of gears', '', 'goroutine 1 [running]:', 'main.main()', '\t/src/main.go:9 +0x1d'];
  const fatal = klog(20, 'no gears left', 'F');
  const next = klog(61, 'going on');
  const quotations = {
    'a fatal line in quotes': [klog(60, 'the hook said: "'), fatal, '"'],
    'a panic after other text': [klog(60, 'the hook said "starting'), 'loading', ...panic, 'exit status 2", so I wait'],
    "a panic before zap's fields": [`${iso(60)}\tINFO\thook\tit said`, ...panic, 'bye\t{"hook": "oil"}'],
    'an indented panic': [klog(60, 'the hook ended'), ...panic.map((line) => `    ${line}`)],
    'older lines after a colon': [klog(60, 'the hook said:'), klog(19, 'starting'), fatal],
  };
  for (const [name, lines] of Object.entries(quotations))
    it(`stays in its record: ${name}`, () => {
      const log = [...lines, next];
      assert.deepEqual(spansOf(log), [
        [1, lines.length],
        [log.length, log.length],
      ]);
      assert.deepEqual(findingsOf(log), []);
      const appendAt = log.map((_, count) => log.slice(0, count).join('\n').length + 1);
      assert.deepEqual(recordsOf(analyse(log, { appendAt })), recordsOf(analyse(log)));
    });

  it('does not take in a real crash after a quote that never closes, or after a colon', () => {
    for (const first of [klog(60, 'bad name "gear'), klog(60, 'the hook said:'), `${iso(60)}\tINFO\thook\tdone`]) {
      assert.deepEqual(spansOf([first, ...panic]), [
        [1, 1],
        [2, 6],
      ]);
      assert.equal(spansOf([first, ...panic, next, 'said so"'])[1][0], 2);
      assert.equal(spansOf([first, klog(60.5, 'no gears left', 'F')]).length, 2);
    }
  });
});

describe("an operator's own layout", () => {
  it("is left out of Flink's audit lines", () => {
    const audit = '>>> Event[Job]       | Warning | MISSING         | The gear is gone';
    const [row] = rowsOf(analyse([`2024-03-05 10:15:30,123 o.a.f.k.o.Audit [INFO ][demo/alpha] ${audit}`]));
    assert.match(row, /warning: MISSING: The gear is gone$/);
  });

  it('does not make a habit of a status that was printed before and after', () => {
    const status = (state: string) => ['{', `  "state": "${state}"`, '}'];
    const update = [
      klog(0, 'Update the status of SparkApplication demo/alpha from:'),
      ...status('NEW'),
      'to:',
      ...status('RUNNING'),
    ];
    const lines = times(2, (i) => [
      klog(i * 20, 'Starting processing key: "demo/alpha"'),
      ...(i === 0 ? update : []),
      klog(i * 20, 'Ending processing key: "demo/alpha"'),
    ]);
    assert.doesNotMatch(rowsOf(analyse(lines)).join(), /no longer/);
  });

  it("puts a Helm operator's upgrade in the cycle that then fails", () => {
    const object = { namespace: 'demo', name: 'alpha' };
    const helm = { logger: 'helm.controller', kind: 'Widget', ...object };
    const lines = [
      zap(0, 'Reconciled release', helm),
      zap(30, 'Upgraded release', helm),
      zap(30.2, 'Reconciler error', { logger: 'controller.widget-controller', ...object, error: 'no gear' }, 'error'),
      zap(35, 'Reconciled release', helm),
    ];
    assert.deepEqual(
      recordsOf(analyse(lines)).map(({ cycle }) => cycle),
      [0, 1, 1, 2],
    );
  });
});

describe('an Ansible operator', () => {
  const output = (...lines: string[]) => [
    '',
    `${'-'.repeat(27)} Ansible Task StdOut ${'-'.repeat(31)}`,
    '',
    ...lines,
    '',
    '-'.repeat(79),
  ];
  const run = (i: number) => ({ name: 'alpha', namespace: 'demo', job: `812345678901234567${i}` });
  const failed = 'fatal: [localhost]: FAILED! => {"changed": false, "msg": "the \\"gear\\" is not in stock"}';

  it('has a cycle for each run, with the output in it', () => {
    const lines = times(3, (i) => [
      zap(60 * i, '[playbook task start]', run(i)),
      ...output('TASK [Order] ****', failed, '...ignoring'),
      zap(60 * i + 1, 'Ansible-runner exited successfully', run(i)),
    ]);
    const { cycles, runs, records, findings } = summaryOf(analyse(lines));
    assert.deepEqual([cycles, runs, records, findings.length], [3, 1, 6, 0]);
  });

  it("counts a failed run once, with the task's failure as its finding", () => {
    const reconcile = { ...context, controller: 'widget-controller', error: 'event runner on failed' };
    const lines = times(3, (i) => [
      zap(60 * i, '', { ...run(i), gvk: 'example.com/v1, Kind=Widget', error: '[playbook task failed]' }, 'error'),
      ...output(failed),
      zap(60 * i + 1, 'Reconciler error', { ...reconcile, reconcileID: uuid(i) }, 'error'),
    ]);
    const { cycles, findings } = summaryOf(analyse(lines));
    assert.deepEqual([cycles, findings.length], [3, 1]);
    assert.match(findings[0].message, /not in stock/);
  });

  it('takes a good run as the recovery from a failed reconcile', () => {
    const task = (i: number) => zap(60 * i, '[playbook task start]', { ...run(i), gvk: 'example.com/v1, Kind=Widget' });
    const reconcile = { ...context, controller: 'widget-controller', error: 'event runner on failed' };
    const good = (i: number) => [task(i), zap(60 * i + 1, 'Ansible-runner exited successfully', run(i))];
    const lines = [task(0), zap(1, 'Reconciler error', reconcile, 'error'), ...good(1), ...good(2), ...good(3)];
    assert.equal(findingsOf(lines)[0].recovered, true);
  });

  it("gives a failed task's message as the error, from its output or from the runner's", () => {
    const task = [zap(0, '', { ...run(0), error: '[playbook task failed]' }, 'error'), ...output(failed)];
    const exit = zap(
      0,
      `TASK [Order]\r\n${failed}\r\n`,
      { logger: 'runner', ...run(0), error: 'exit status 2' },
      'error',
    );
    for (const lines of [task, [exit]]) assert.match(findingsOf(lines)[0].message, /the "gear" is not in stock/);
  });
});
