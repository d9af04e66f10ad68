import assert from 'node:assert/strict';
import { shortened } from '../../src/core/present/words/units';
import { failure, klog, reconcile, times, zap } from '../support/lines';
import { NAMES, news, probes, rounds, told } from '../support/repeats';

describe('a wave', () => {
  const placings = (node: (n: number, k: number) => number) =>
    times(10, (n) =>
      NAMES.map((name, k) => klog(n * 30 + k / 10, `"Placed" pod="demo/${name}" node="node-${node(n, k)}"`)),
    );

  it('tells like objects once', () => {
    assert.deepEqual(told(rounds(5, () => ({ limit: 10 }))), [
      '8 Widgets  probe limit=10; in apple, birch and 6 more  ×40 until 10:02:07',
    ]);
  });

  it('leaves out an object that always differs', () => {
    assert.match(told(rounds(5, (_, name) => ({ limit: name === 'cedar' ? 99 : 10 })))[1], /^cedar .*limit=99 {2}×/);
  });

  it('leaves out an object that changes alone', () => {
    const log = rounds(10, (n, name) => ({ timeout: name === 'fern' && n >= 2 ? '600s' : '30s' }));
    assert.match(told(log)[1], /^fern .*timeout 30s→600s {2}×/);
    assert.match(told(placings((n, k) => (k === 5 && n >= 2 ? 99 : k)))[1], /^fern .*node=node-99/);
  });

  it('holds only the very same change', () => {
    const rows = told(rounds(10, (n, name) => ({ limit: n < 6 ? 10 : name === 'grape' ? 0 : 20 })));
    assert.match(rows.slice(1).join('\n'), /^7 Widgets .*limit 10→20; .*\ngrape .*limit 10→0 {2}×4 .*$/);
  });

  it('does not give one old value for objects that had several', () => {
    const log = times(10, (n) =>
      NAMES.map((name, k) => klog(n * 30 + k / 10, `"Quota" pod="demo/${name}" limit=${n < 6 ? 10 + k : 20 + k}`)),
    );
    for (const row of told(log)) assert.doesNotMatch(row, /Pods.*\(was/);
  });

  it('is not put down to one of the pods that wrote it', () => {
    const log = times(4, (n) => [1, 2, 3].map((pod) => `[pod/op-${pod}/manager] ${klog(n * 30, 'role is follower')}`));
    assert.deepEqual(told(log), ['3 pods ›  role is follower  ×12 until 10:01:30']);
  });
});

describe('an episode', () => {
  const work = (gap: number) =>
    ['small', 'medium', 'large'].flatMap((size, n) => reconcile(n * gap, 'alpha', ['probe', { size }]));

  it("tells one object's work of one moment in a row", () => {
    assert.match(told(work(0.1)).join('\n'), /^alpha {2}size small→medium; size medium→large.* {2}6 records$/);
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
    assert.match(rows.join('\n'), /^.*×5 start-up lines\n.*×5 shutdown lines$/);
  });

  const others: [string, string][] = [
    ['Starting without a certificate', 'warn'],
    ['Loading the plug-in failed', 'info'],
    ['Deleting stale volumes before starting', 'info'],
    ['Created a new Secret for the running cluster', 'info'],
    ['Stopping the exporter', 'error'],
  ];
  for (const [message, level] of others)
    it(`do not swallow "${message}"`, () => {
      for (const routine of [START, STOP]) {
        const rows = told(burst(0, routine, zap(0, message, {}, level)));
        assert.match(rows[0], /×5 (?:start-up|shutdown) lines$/);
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

describe('a passage', () => {
  const around = (text: string[]) => [...times(20, (n) => klog(n * 30, 'tick')), ...text, klog(600, 'tick')];
  const dump = ['settings follow', 'colour: red', 'shape = round', 'weight -> heavy', 'origin / north', 'that is all'];

  it('tells successive lines of text in one row', () => {
    assert.match(told(around(dump)).slice(1).join('\n'), /^settings follow; .*\+2 more {2}6 lines of text$/);
  });

  it('begins another row at a failure', () => {
    const rows = told(around([...dump, '--- FAIL: TestShapes (0.02s)', 'round is not square']));
    assert.match(rows[2], /^--- FAIL: TestShapes.* {2}2 lines of text$/);
  });

  it('is not made of a log that is all text', () => {
    assert.equal(told(dump).length, dump.length);
  });
});

describe('an outage', () => {
  const call = (second: number, what: string, cause = 'dial tcp 10.0.0.1:443: connect: connection refused') =>
    zap(second, `Cannot ${what}`, { error: cause }, 'error');
  const callers = ['renew the lock', 'list gadgets', 'send a heartbeat'];

  it('tells one cause of several callers once, and how many they are', () => {
    assert.match(
      told(callers.map((what, n) => call(n * 5, what))).join('\n'),
      /^error: Cannot renew the lock: .*refused; 2 of its records in 2 other wordings, such as Cannot list gadgets {2}3 records until 10:00:10$/,
    );
  });

  it('leaves out another cause, and the same one much later', () => {
    assert.equal(told([call(0, callers[0]), call(1, callers[1], 'disk is full'), call(900, callers[2])]).length, 3);
  });
});

describe('a retelling', () => {
  const steps = ['checking the roof', 'painting walls', 'sweeping', 'counting all the chairs', 'opening windows now'];
  const attempts = (cause: (n: number) => string) =>
    steps.flatMap((step, n) => reconcile(n * 30, 'alpha', step, failure(cause(n))));

  it('tells cycles that fail alike after other steps once', () => {
    assert.match(
      told(attempts(() => 'no paint')).join('\n'),
      /^alpha {2}.*no paint; other lines vary {2}×5 every 30s.*$/,
    );
  });

  it('ends at another cause', () => {
    const rows = told(attempts((n) => (n === 2 ? 'ladder is broken' : 'no paint')));
    assert.deepEqual(
      rows.map((row) => /no paint|ladder/.exec(row)?.[0]),
      ['no paint', 'ladder', 'no paint'],
    );
  });
});

describe('variations', () => {
  const sized = (key: string) =>
    NAMES.slice(0, 4).map((name, k) => klog(k * 9, `"Sized" pod="demo/${name}" ${key}=${k + 1}`));

  it('tell one line about several objects once, with its values', () => {
    assert.match(told(sized('shelves')).join('\n'), /^4 Pods {2}.*shelves=(?:1…4|\{1, 2, 3, 4\}).* {2}×4 .*$/);
  });

  it('keep other counts of replicas apart', () => {
    assert.equal(told(sized('replicas')).length, 4);
  });
});

describe('companions', () => {
  const chatter = ['Picked a colour', 'Measured the room', 'Chose some chairs', 'Hung a picture'];

  it('tell the lines of one moment in a row, but not real work', () => {
    const rows = told([...chatter, 'Deleting the old carpet'].map((message, n) => zap(n / 10, message)));
    assert.match(rows.join('\n'), /^.*\+2 more {2}4 records within 1s\nDeleting the old carpet$/);
  });

  it('tell lines that recur together as one block, with its pace, but not a line with another count', () => {
    const round = (n) => [...chatter, ...(n % 2 ? [] : ['Oiled the hinges'])].map((text) => zap(n * 60, text));
    const rows = told(times(11, round).flat());
    assert.equal(rows.length, 2);
    assert.match(rows[0], /\+2 more {2}×11 every 1m until /);
    assert.match(rows[1], /Oiled the hinges {2}×6 every 2m /);
  });

  it('leave apart what is seconds apart', () => {
    assert.equal(told(chatter.map((message, n) => zap(n * 5, message))).length, 4);
  });
});

describe('a long value', () => {
  it('changes only in the part that differs, if it is a URL', () => {
    const log = probes(10, (n) => ({ url: `https://shop.test/apis/${n < 6 ? 'stable' : 'canary'}/orders` }));
    assert.equal(news(log)[1], 'url …stable/…→…canary/…');
  });

  it('is cut between the parts of a name', () => {
    const name = times(12, () => 'marmalade').join('-');
    for (let length = 40; length < 60; length++)
      assert.match(shortened(name, length), /^(?:marmalade-)*marmalade … (?:marmalade-)*marmalade$/);
  });
});
