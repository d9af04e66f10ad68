import assert from 'node:assert/strict';
import { failure, klog, reconcile, times, zap } from '../support/lines';
import { NAMES, news, rounds, told } from '../support/repeats';

describe('a wave', () => {
  const placings = (node: (n: number, k: number) => number) =>
    times(10, (n) =>
      NAMES.map((name, k) => klog(n * 30 + k / 10, `"Placed" pod="demo/${name}" node="node-${node(n, k)}"`)),
    );

  it('tells like objects once', () => {
    assert.deepEqual(told(rounds(5, () => ({ limit: 10 }))), [
      '8 Widgets  ×40 until 10:02:07  probe limit=10; in apple, birch and 6 more',
    ]);
  });

  it('leaves out an object that always differs', () => {
    assert.match(told(rounds(5, (_, name) => ({ limit: name === 'cedar' ? 99 : 10 })))[1], /^cedar .*limit=99$/);
  });

  it('leaves out an object that changes alone', () => {
    const log = rounds(10, (n, name) => ({ timeout: name === 'fern' && n >= 2 ? '600s' : '30s' }));
    assert.match(told(log)[1], /^fern .*timeout 30s→600s$/);
    assert.match(told(placings((n, k) => (k === 5 && n >= 2 ? 99 : k)))[1], /^fern .*node=node-99/);
  });

  it('holds only the very same change', () => {
    const rows = told(rounds(10, (n, name) => ({ limit: n < 6 ? 10 : name === 'grape' ? 0 : 20 })));
    assert.match(rows.slice(1).join('\n'), /^7 Widgets .*limit 10→20; .*\ngrape .*limit 10→0$/);
  });

  it('does not give one old value for objects that had several', () => {
    const log = times(10, (n) =>
      NAMES.map((name, k) => klog(n * 30 + k / 10, `"Quota" pod="demo/${name}" limit=${n < 6 ? 10 + k : 20 + k}`)),
    );
    for (const row of told(log)) assert.doesNotMatch(row, /Pods.*\(was/);
  });

  it('is not put down to one of the pods that wrote it', () => {
    const log = times(4, (n) => [1, 2, 3].map((pod) => `[pod/op-${pod}/manager] ${klog(n * 30, 'role is follower')}`));
    assert.deepEqual(told(log), ['3 pods ›  ×12 until 10:01:30  role is follower']);
  });
});

describe('an episode', () => {
  const work = (gap: number) =>
    ['small', 'medium', 'large'].flatMap((size, n) => reconcile(n * gap, 'alpha', ['probe', { size }]));

  it("tells one object's work of one moment in a row", () => {
    assert.match(told(work(0.1)).join('\n'), /^alpha {2}6 records {2}size small→medium; size medium→large[^\n]*$/);
    assert.equal(told(work(60)).length, 3);
  });

  it('takes in no failure', () => {
    const rows = news([...work(0.1), ...reconcile(0.3, 'alpha', failure('the disk is full'))]);
    assert.deepEqual(rows.slice(1), ['error: the disk is full']);
  });
});

describe('starting and stopping', () => {
  const START = ['Loading config', 'Registering webhook', 'Starting informers', 'Caches populated', 'Serving metrics'];
  const STOP = ['Shutting down workers', 'Stopping caches', 'Stopping webhooks', 'Stopping servers', 'Exiting now'];
  const burst = (seconds: number, messages: string[], ...between: string[]) =>
    messages.map((message) => zap(seconds, message)).toSpliced(3, 0, ...between);

  it('are a row each', () => {
    const rows = told([...burst(0, START), ...burst(600, STOP)]);
    assert.match(rows.join('\n'), /^×5 start-up lines.*\n×5 shutdown lines.*$/);
  });

  const others: [string, string][] = [
    ['Starting without a certificate', 'warn'],
    ['Loading the plug-in failed', 'info'],
    ['Deleting stale volumes before starting', 'info'],
    ['Stopping the exporter', 'error'],
  ];
  for (const [message, level] of others)
    it(`do not swallow "${message}"`, () => {
      for (const routine of [START, STOP]) {
        const rows = told(burst(0, routine, zap(0, message, {}, level)));
        assert.match(rows[0], /^×5 (?:start-up|shutdown) lines/);
        assert.ok(rows[1].endsWith(message), rows.join('\n'));
      }
    });

  it('show a flag that differs at a second start, and no other', () => {
    const start = (seconds: number, qps: number) => [
      ...['--burst="30"', `--qps="${qps}"`, '--zone="east"'].map((flag) =>
        klog(seconds, `FLAG: ${flag}`, 'I', 'flags.go:64'),
      ),
      ...burst(seconds, [...START, 'Starting workers']),
    ];
    const second = (qps: number) =>
      told([...start(0, 20), ...burst(600, STOP), ...start(700, qps)])
        .slice(2)
        .join('\n');
    assert.doesNotMatch(second(20), /qps/);
    assert.match(second(5), /--qps="5"/);
    assert.doesNotMatch(second(5), /zone/);
  });
});
