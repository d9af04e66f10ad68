import assert from 'node:assert/strict';
import { overviewOf } from '../../src/core/present/overview';
import { analyse, rowsOf, summaryOf } from '../support/analyse';
import { failure, klog, reconcile, times, zap } from '../support/lines';

const text = (lines: string[]) => rowsOf(analyse(lines)).join('\n').replace(/ {2,}/g, '  ');
const overview = (lines: string[]) =>
  overviewOf(analyse(lines).whole())
    .map((line) => line.text)
    .join('\n');
const ofPool = (seconds: number, message: string, fields = '', caller = 'pool.go:10', name = 'oak') =>
  klog(seconds, `"${message}" deployment="demo/${name}" ${fields}`.trim(), 'I', caller);
const grow = (seconds: number, want: number) => [
  ofPool(seconds, 'Pool is small', `want=${want}`),
  ofPool(seconds + 0.01, 'Asked for more', '', 'pool.go:20'),
];
const lost = (seconds: number, name = 'oak', target = `deployments.apps \\"${name}\\"`) =>
  ofPool(
    seconds,
    'Error syncing pool',
    `err="Operation cannot be fulfilled on ${target}: the object has been modified; please apply your changes to the latest version and try again"`,
    'pool.go:90',
    name,
  );

describe('a change of value', () => {
  const settled = times(4, (n) => grow(n * 30, 4));

  it('has no arrow from a value that another line has replaced since', () => {
    assert.match(text([...settled, ...grow(120, 5)]), /want 4→5/);
    const rows = text([...settled, ofPool(100, 'Pool is large', 'want=2', 'pool.go:30'), ...grow(120, 5)]);
    assert.match(rows, /Pool is small want=5/);
    assert.doesNotMatch(rows, /4→5|was 4/);
  });

  it('is no removal where a list only has another order', () => {
    const wrote = (seconds: number, ...hosts: string[]) =>
      reconcile(seconds, 'alpha', ['wrote', { peers: hosts.map((host) => `${host}.demo.example`).join(',') }]);
    const before = times(4, (n) => wrote(n * 30, 'oak', 'elm', 'ash'));
    assert.match(text([...before, ...wrote(120, 'elm', 'ash', 'oak')]), /peers in another order/);
    assert.doesNotMatch(text([...before, ...wrote(120, 'elm', 'ash')]), /another order/);
  });
});

describe('the length of a cycle', () => {
  it('is not told of an inferred one, nor how often it took a step', () => {
    const extra = ofPool(110, 'Asked for more', '', 'pool.go:20');
    const rows = text([...times(4, (n) => grow(n * 30, 4)), extra, ...times(3, (n) => grow(120 + n * 30, 4))]);
    assert.match(rows, /inferred/);
    assert.doesNotMatch(rows, /took|instead of/);
  });

  it('does not take in the wait after a failure', () => {
    const attempt = (retry: string[]) => [
      klog(0, '"Reconciling" widget="demo/oak"'),
      klog(5, '"Could not mount" err="the disk is locked" widget="demo/oak"', 'E', 'sync.go:50'),
      ...retry,
      ...times(3, (n) => klog(60 + n * 30, '"Reconciling" widget="demo/oak"')),
    ];
    assert.match(text(attempt([])), /took 5s/);
    assert.doesNotMatch(text(attempt([klog(40, '"Looking for disks" widget="demo/oak"', 'I', 'sync.go:30')])), /took/);
  });
});

describe("a row's count", () => {
  it('of start-up lines ends where rounds of work begin', () => {
    const start = ['Starting proxy', 'Loading plugins', 'Listening on the socket', 'Serving metrics', 'Using defaults'];
    const trees = ['oak', 'elm', 'ash', 'fir', 'yew', 'box'];
    const rows = text([
      ...start.map((message, n) => klog(0, message, 'I', `main.go:${n + 1}`)),
      ...trees.map((tree, n) => klog(n * 20, `Loading route "${tree}"`, 'I', 'routes.go:7')),
    ]);
    assert.match(rows, /×6 start-up lines/);
    assert.match(rows, /yew/);
  });

  it('is not of one pod where later cycles created others', () => {
    const pods = ['bcdfg', 'hjklm', 'npqrs', 'tvwxz', 'cdfgh', 'jklmn', 'pqrst', 'vwxzb', 'dfghj'];
    const rows = text(
      pods.flatMap((pod, n) => [
        klog(n * 10, '"Started syncing daemon set" daemonset="demo/oak"', 'I', 'daemon.go:1'),
        klog(n * 10, `"Controller created pod" controller="oak" pod="demo/oak-${pod}"`, 'I', 'controller_utils.go:2'),
        klog(n * 10, '"Finished syncing daemon set" daemonset="demo/oak"', 'I', 'daemon.go:3'),
      ]),
    );
    const repeated = rows.split('\n').filter((row) => row.includes('×'));
    assert.equal(repeated.length, 1);
    assert.match(repeated[0], /the first: created oak-/);
  });

  it("of variants has each object's own name as one", () => {
    const lines = ['oak', 'elm', 'ash'].flatMap((name, n) => [
      lost(n, name),
      lost(n + 0.5, name, `replicasets.apps \\"${name}-7c9d5b6f8\\"`),
      lost(n + 0.7, name, `replicasets.apps \\"${name}-5f6b8d7c4\\"`),
    ]);
    assert.match(text(lines), /\(9 variants\)/);
  });

  it('has a rhythm from two gaps only if they agree closely', () => {
    const at = (...seconds: number[]) => text(seconds.map((each) => klog(each, 'swept the yard')));
    assert.match(at(0, 60, 121), /every 1m/);
    assert.doesNotMatch(at(0, 60, 128), /every/);
  });

  it('names no slowest among settings', () => {
    const names = ['oak', 'elm', 'ash', 'fir', 'yew', 'box', 'bay', 'fig', 'gum', 'may'];
    const flags = names.map((name, n) => klog(0, `FLAG: --${name}-period="${n === 5 ? '900h0m0s' : `${n + 1}s`}"`));
    assert.doesNotMatch(text(flags), /slowest/);
  });
});

describe('a finding', () => {
  const idle = times(8, (n) => zap(100 + n * 60, 'idle'));

  it('tells of a second error that follows the first without a break', () => {
    const error = `could not read the shelves of the long hall behind the stairs, which happens while they are being built: Get "http://shelves.demo.svc:80/all": dial tcp: lookup shelves.demo.svc: no such host Put "https://10.0.0.1:443/apis/demo/v1/widgets/alpha/status": dial tcp 10.0.0.1:443: connect: connection refused`;
    const lines = reconcile(0, 'alpha', failure(error));
    const both = /no such host; second error: dial tcp 10.0.0.1:443: connect: connection refused/;
    assert.match(text(lines), both);
    assert.match(summaryOf(analyse(lines)).findings[0].message, both);
  });

  it('says that the wordings of its count differ', () => {
    const lines = [
      ...reconcile(
        0,
        'alpha',
        failure('Timeout: request did not complete within the limit - context deadline exceeded'),
      ),
      ...reconcile(1, 'beta', failure('the server was unable to return a response in the time allotted')),
    ];
    assert.match(overview(lines), /in 2 wordings/);
  });

  it('is one for a cause that some lines give without its object', () => {
    const error = 'the account "alpha-runner" was not found';
    const lines = times(3, (n) => [
      zap(n * 9, 'Unhandled Error', { error }, 'error'),
      ...reconcile(n * 9 + 1, 'alpha', failure(error)),
    ]);
    const { findings } = summaryOf(analyse(lines));
    assert.deepEqual([...new Set(findings.map(({ group }) => group))].length, 1);
    assert.match(findings[0].object!, /alpha/);
  });

  it('with no object names its controller, and a hot loop keeps its point', () => {
    const error = `cannot sweep: ${'the yard behind the hall is closed: '.repeat(4)}the gate has no key for this season`;
    const lines = times(60, (n) => zap(n * 0.2, 'Sweep failed', { controller: 'sweeper', error }, 'error'));
    const page = overview([...lines, ...idle]);
    assert.match(page, /no key for this season \(\[sweeper\], /);
    assert.match(page, /a line repeated 60 times/);
  });

  it('of write conflicts raises no suspicion while the work goes on between them', () => {
    const verdictOf = (want: (n: number) => number) =>
      overview(times(10, (n) => [...grow(n * 10, want(n)), lost(n * 10 + 1)])).split(' ')[0];
    assert.equal(
      verdictOf(() => 3),
      'SUSPECT',
    );
    assert.equal(
      verdictOf((n) => Math.floor(n / 3)),
      'QUIET',
    );
  });
});
