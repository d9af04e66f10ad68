import assert from 'node:assert/strict';
import { readFailedTests } from '../../src/core/bundle/tests';
import { analyse, summaryOf } from '../support/analyse';
import { jsonOf, printed } from '../support/bundles';
import { iso, klog, text, times } from '../support/lines';
import { scratchFolder } from '../support/scratch';

const read = (content: string | string[]) =>
  readFailedTests('out', typeof content === 'string' ? content : text(content)).map(({ name, message, from, to }) => [
    name,
    message,
    ...[from, to].filter(Number.isFinite).map((time) => new Date(time).toISOString().slice(11, 19)),
  ]);

const GINKGO = [
  '-'.repeat(30),
  '\x1b[38;5;9m• [FAILED] [30.000 seconds]\x1b[0m',
  'Kitchen when hot \x1b[1m[It] bakes bread\x1b[0m [slow]',
  '/src/kitchen_test.go:12',
  '',
  '  [FAILED] Expected success, but got an error:',
  '      <*errors.errorString | 0xc0>: ',
  '      the oven is cold',
  '      {',
  '          s: "the oven is cold",',
  '      }',
  '  In [It] at: /src/kitchen_test.go:20 @ 03/05/24 10:02:00.5',
  '-'.repeat(30),
  'Summarizing 1 Failure:',
  '  [FAIL] Kitchen when hot [It] bakes bread [slow]',
  '--- FAIL: TestKitchen (31.00s)',
];
const BREAD = [
  'Kitchen when hot bakes bread',
  'Expected success, but got an error: the oven is cold',
  '10:01:30',
  '10:02:00',
];
const JUNIT = `<?xml version="1.0"?><testsuites><testsuite name="k">
  <testcase name="[It] Kitchen stirs" time="1"/>
  <testcase name="[It] Kitchen when hot bakes bread [slow]" status="failed" time="30">
    <failure message="Expected success, but got an error:&#xA;the oven is cold">In [It] at: k.go:20 @ 03/05/24 10:02:00.5</failure>
    <system-err>&gt; Enter [It] bakes - k.go:12 @ 03/05/24 10:01:30.5</system-err>
  </testcase></testsuite></testsuites>`;

describe('failed tests', () => {
  const { pathOf, write } = scratchFolder();

  it("are read from Ginkgo's text, once each", () => assert.deepEqual(read(GINKGO), [BREAD]));

  it("are read from Ginkgo 1's text", () => {
    const title = ['• Failure [12.3 seconds]', 'Kitchen', '/src/k.go:10', '  bakes bread [It]', '  /src/k.go:12'];
    assert.deepEqual(read([...title, '', '  the oven is cold', '', '  /src/k.go:20', '-'.repeat(30)]), [
      ['Kitchen bakes bread', 'the oven is cold'],
    ]);
  });

  it('include a package that does not build', () => {
    assert.deepEqual(read(['# kitchen', 'oven.go:3:1: undefined: gas', 'FAIL\tkitchen [build failed]']), [
      ['kitchen [build failed]', 'oven.go:3:1: undefined: gas'],
    ]);
  });

  it('are read from JUnit', () => assert.deepEqual(read(JUNIT), [BREAD]));

  it("are read from Ginkgo's JSON", () => {
    const spec = { ContainerHierarchyTexts: ['Kitchen'], LeafNodeText: 'bakes', StartTime: iso(1), EndTime: iso(9) };
    const SpecReports = [
      { ...spec, State: 'passed' },
      { ...spec, State: 'timedout', Failure: { Message: 'too slow' } },
    ];
    assert.deepEqual(read(JSON.stringify([{ SuitePath: '/k', SpecReports }])), [
      ['Kitchen bakes', 'too slow', '10:00:01', '10:00:09'],
    ]);
  });

  it('are read from go test, without the parents of a subtest', () => {
    const lines = [
      '--- FAIL: TestOven (0.2s)',
      '    --- FAIL: TestOven/cold (0.1s)',
      '        oven_test.go:9: want 200, got 20',
      'FAIL',
    ];
    assert.deepEqual(read(lines), [['TestOven/cold', 'want 200, got 20']]);
  });

  it('give the message that failed them, and not what their clean-up logged', () => {
    const failed = (...said: string[]) =>
      read(['=== RUN   TestA', ...said, '    a_test.go:9: deleting the cluster', '--- FAIL: TestA (1s)'])[0][1];
    assert.equal(failed('    a_test.go:1: want 2, got 3'), 'want 2, got 3');
    const testify = ['Error Trace:\ta_test.go:1', 'Error:      \tShould be true', 'Test:       \tTestA'];
    assert.equal(failed('    a_test.go:1: ', ...testify.map((line) => `        \t${line}`)), 'Should be true');
  });

  it('are read from JUnit that was made of go test output', () => {
    const testCase = (name: string, said: string) =>
      `<testcase name="${name}"><failure message="Failed">=== RUN   ${name}\n${said}--- FAIL: ${name} (1s)</failure></testcase>`;
    const xml = `<testsuite>${testCase('TestA', '')}${testCase('TestA/cold', '    a_test.go:1: burnt\n')}</testsuite>`;
    assert.deepEqual(read(xml), [['TestA/cold', 'burnt']]);
  });

  it('get their own messages where they run side by side', () => {
    const lines = [
      '=== RUN   TestA',
      '    a_test.go:1: burnt',
      '=== NAME  TestB',
      '    b_test.go:2: fine',
      '--- PASS: TestB (1s)',
      '--- FAIL: TestA (1s)',
    ];
    assert.deepEqual(read(lines), [['TestA', 'burnt']]);
  });

  it('include those that were running at a timeout', () => {
    assert.deepEqual(read(['panic: test timed out after 10m0s', '\trunning tests:', '\t\tTestSlow (10m0s)']), [
      ['TestSlow', 'test timed out after 10m0s'],
    ]);
  });

  it('are read from go test -json, whose long lines come in pieces', () => {
    const steps = [
      { Action: 'run' },
      { Action: 'output', Output: '    a_test.go:1: bur' },
      { Action: 'output', Output: 'nt\n' },
      { Action: 'fail' },
    ];
    const lines = steps.map((step, n) => JSON.stringify({ Time: iso(n), ...step, Package: 'k', Test: 'TestA' }));
    assert.deepEqual(read(['go: downloading k v1', ...lines]), [['TestA', 'burnt', '10:00:00', '10:00:03']]);
  });

  it('lead a bundle, with what was logged only while they ran', () => {
    write('build-log.txt', GINKGO);
    write('junit.xml', JUNIT);
    const stamped = (seconds: number, ...rest: [string, string?, string?]) =>
      `${iso(seconds)} ${klog(seconds, ...rest)}`;
    const ticks = times(30, (n) => stamped(n * 10, 'tick'));
    write('oven.log', [
      ...ticks.slice(0, 11),
      stamped(105, 'the gas is turned off', 'E', 'gas.go:3'),
      ...ticks.slice(11),
    ]);
    const { verdict, failedTests } = jsonOf(pathOf());
    assert.equal(verdict, 'failing');
    assert.equal(failedTests.length, 1);
    assert.deepEqual(
      failedTests[0].loggedOnlyThen.map(({ message }: { message: string }) => message),
      ['the gas is turned off'],
    );
    assert.match(
      printed([pathOf()]),
      /^FAILING {2}test failed: Kitchen when hot bakes bread\n[^]*oven is cold[^]*oven\.log:12 {2}the gas/,
    );
  });

  it('lead a single log too', () => {
    const [{ kind, line, message }] = summaryOf(
      analyse([klog(0, 'the gas is turned off', 'E'), klog(1, 'tick'), 'Running', ...GINKGO]),
    ).findings;
    assert.deepEqual([kind, line], ['test-failed', 5]);
    assert.match(message, /bakes bread.*the oven is cold/);
  });
});
