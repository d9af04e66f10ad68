import assert from 'node:assert/strict';
import { analyse, rowsOf, summaryOf } from '../support/analyse';
import { failure, klog, reconcile, steady, times, uuid, zap } from '../support/lines';

const findings = (lines: string[]) => summaryOf(analyse(lines)).findings;
const first = (lines: string[]) => {
  const [{ severity, ongoing, recovered }] = findings(lines);
  return { severity, ongoing, recovered };
};
const LOCKED = 'opening the store: the ledger is locked by its owner';
const failing = (count: number) => times(count, (n) => reconcile(n * 30, 'alpha', 'Opening', failure(LOCKED)));
const ticks = (from: number, count: number) => times(count, (n) => klog(from + n * 30, 'tick'));
const STILL_FAILING = { severity: 'error', ongoing: true, recovered: false };

describe('recovery', () => {
  it('is proved by a complete cycle without a failure', () => {
    const lines = [...failing(4), ...steady(120, 1, 1)];
    assert.deepEqual(first(lines), { severity: 'warning', ongoing: false, recovered: true });
    assert.match(rowsOf(analyse(lines)).join('\n'), /no error this time/);
  });

  it('is proved by a cycle with no end once the log goes on', () => {
    assert.equal(first([...failing(4), ...reconcile(120, 'alpha', 'Opening'), ...ticks(130, 2)]).recovered, true);
  });

  const other = (fields: object) =>
    times(2, (n) =>
      ['Reconciling', 'Reconcile successful'].map((message) =>
        zap(100 + n, message, {
          controller: 'widget',
          controllerKind: 'Widget',
          namespace: 'demo',
          name: 'alpha',
          reconcileID: uuid(9000 + n),
          ...fields,
        }),
      ),
    );
  const NO_PROOF = {
    'is cut off by the end of the log': reconcile(120, 'alpha', 'Opening'),
    "is another controller's": other({ controller: 'widget-metrics' }),
    'gives the failure as its reason': reconcile(120, 'alpha', ['Later', { why: LOCKED }], 'Reconcile successful'),
    'logs the failure at info': reconcile(120, 'alpha', ['Not yet', { err: LOCKED }], 'Reconcile successful'),
  };
  for (const [what, later] of Object.entries(NO_PROOF))
    it(`is not proved by a cycle that ${what}`, () => {
      assert.deepEqual(first([...failing(4), ...later]), STILL_FAILING);
      assert.doesNotMatch(rowsOf(analyse([...failing(4), ...later])).join('\n'), /no error this time/);
    });

  it('leaves a cycle that is cut off without a length or missing steps', () => {
    const slow = (seconds: number, id: number, steps: number) =>
      times(steps, (n) =>
        zap(seconds + n * 2, n === 0 ? 'Reconciling' : 'Writing', {
          namespace: 'demo',
          name: 'a',
          reconcileID: uuid(id),
        }),
      );
    const rows = rowsOf(analyse([...times(9, (n) => slow(n * 60, 7000 + n, 5)), ...slow(540, 7010, 3)]));
    assert.doesNotMatch(rows.at(-1)!, /took|instead of|no longer/);
  });

  it('is not proved by a cycle that panics, even if it logs its end', () => {
    const panic = ['panic: assignment to entry in nil map', '', 'goroutine 7 [running]:', 'main.work()'];
    for (const steps of [['Unlocking'], ['Unlocking', 'Reconcile finished']]) {
      const all = findings([...failing(4), ...reconcile(120, 'alpha', ...steps), ...panic]);
      assert.notEqual(all.find(({ message }) => message.includes('locked'))!.recovered, true);
    }
  });

  it('is not claimed of a failure that gave way to another', () => {
    const all = findings([
      ...failing(4),
      ...times(3, (n) => reconcile(120 + n * 30, 'alpha', failure('disk is full'))),
    ]);
    assert.deepEqual(
      all.map(({ message, ongoing, recovered }) => [/disk is full/.test(message), ongoing, recovered]),
      [
        [true, true, false],
        [false, false, null],
      ],
    );
  });

  it('is not proved by good cycles between which a failure keeps coming back', () => {
    const lines = times(29, (n) => (n % 5 === 0 ? reconcile(n * 60, 'alpha', failure(LOCKED)) : steady(n * 60, 1, 1)));
    assert.deepEqual(first(lines), { severity: 'error', ongoing: true, recovered: null });
  });
});

describe('a failure without cycles', () => {
  const denied = (seconds: number) => klog(seconds, 'cannot list gadgets: access is denied', 'E', 'watch.go:7');

  it('is ongoing if it keeps its rhythm, or its back-off, up to the end', () => {
    for (const seconds of [times(8, (n) => n * 60), times(8, (n) => 4 * 2 ** n)])
      assert.equal(first([...seconds.map(denied), ...ticks(seconds.at(-1)! + 1, 3)]).ongoing, true);
  });

  it('is over if it stopped while the log went on', () => {
    assert.deepEqual(first([...times(8, denied), ...ticks(10, 10)]), {
      severity: 'warning',
      ongoing: false,
      recovered: null,
    });
  });

  it('is unsettled if it is only the last line of a long log', () => {
    assert.equal(first([...ticks(0, 50), denied(5000)]).ongoing, null);
  });

  it('is unsettled if it is only a blip at the end of a long log', () => {
    const refused = (seconds: number) => klog(seconds, 'dial tcp 10.0.0.1:443: connect: connection refused', 'E');
    assert.equal(first([...ticks(0, 100), ...times(6, (n) => refused(3000 + n * 10))]).ongoing, null);
    assert.equal(first([...ticks(0, 100), ...times(30, (n) => refused(3000 + n * 10))]).ongoing, true);
  });

  it('is found by its words if it repeats, and not if it is worked around', () => {
    const said = (message: string, count: number) => findings(times(count, (n) => klog(n * 30, message)));
    assert.deepEqual(
      said('Failed to reach the ledger: no such host', 12).map(({ severity, count }) => [severity, count]),
      [['error', 12]],
    );
    assert.deepEqual(said('Failed to reach the ledger: no such host', 1), []);
    assert.deepEqual(said('Could not find a theme, using the default', 6), []);
  });

  it('stays ongoing through silence if it is terminal', () => {
    const lines = [...reconcile(0, 'alpha', failure('terminal error: size must be even')), ...ticks(10, 100)];
    assert.deepEqual(first(lines), STILL_FAILING);
  });
});

describe('causes', () => {
  const counts = (...errors: string[]) =>
    findings(errors.flatMap((error, n) => reconcile(n * 30, 'alpha', failure(error)))).map(({ count }) => count);

  it('differ by a code, or by a root that stands before its wrapping', () => {
    assert.deepEqual(counts('403 Forbidden: call was turned down', '429 Too Many: call was turned down'), [1, 1]);
    assert.deepEqual(
      counts('disk is full: unable to write the index', 'access denied: unable to write the index'),
      [1, 1],
    );
  });

  it('are the same under any wrapping', () => {
    assert.deepEqual(counts(LOCKED, `syncing alpha: ${LOCKED}`), [2]);
  });

  it('say which things like errors name', () => {
    const lines = times(6, (n) =>
      klog(n * 30, `cannot copy: access is denied in the namespace "${n < 4 ? 'shop' : 'blog'}"`, 'E'),
    );
    assert.match(findings(lines)[0].message, /6 times, for 2 namespaces: shop, blog/);
  });

  it("include the API server's answer under a Python exception", () => {
    const lines = [
      '[2024-03-05 10:00:00,000] kopf.objects         [ERROR   ] Handler failed with an exception.',
      'Traceback (most recent call last):',
      '  File "/app/handlers.py", line 9, in create',
      'kubernetes.client.exceptions.ApiException: (403)',
      'Reason: Forbidden',
      'HTTP response body: {"kind":"Status","status":"Failure","message":"pods \\"a\\" is forbidden: no seats left"}',
    ];
    assert.match(findings(lines)[0].message, /no seats left/);
  });
});

describe('a crash', () => {
  const kinds = (lines: string[]) => findings(lines).map(({ kind, severity }) => `${severity} ${kind}`);
  const stopping = ['Stopping and waiting for caches', 'Wait completed, proceeding to shutdown the manager'].map(
    (message) => zap(60, message),
  );

  it('is an error that main exits with, but not one that it goes on after', () => {
    const error = zap(60, 'no way', { error: 'port is taken', stacktrace: 'main.main\n\t/src/main.go:9' }, 'error');
    assert.deepEqual(kinds([...stopping, error]), ['error crash']);
    assert.deepEqual(kinds([error, ...steady(90, 9, 1)]), ['warning error']);
  });

  it('is a lease that was lost, but not one that was given up on request', () => {
    const lost = (why: string) => klog(60, `failed to renew lease demo/lock: ${why}`);
    assert.deepEqual(kinds([lost('timed out waiting for the condition'), ...stopping]), ['error crash']);
    assert.deepEqual(kinds([...stopping, lost('context canceled')]), ['info error']);
  });

  it('is not a fatal line that the log quotes', () => {
    const quoted = [klog(60, 'the container said: "'), klog(12, 'no such table', 'F', 'db.go:3'), '"'];
    assert.ok(!kinds([...ticks(0, 2), ...quoted, ...ticks(90, 8)]).some((kind) => kind.includes('crash')));
  });

  it('is one finding with the error that its cycle then reports', () => {
    const lines = reconcile(
      0,
      'alpha',
      ['Observed a panic', { panic: 'assignment to entry in nil map' }, 'error'],
      failure('panic: assignment to entry in nil map [recovered]'),
    );
    assert.deepEqual(kinds(lines), ['error crash']);
  });

  it('is over once the process has run for a while again', () => {
    assert.equal(first([klog(0, 'no such table', 'F'), ...ticks(30, 20)]).ongoing, false);
  });
});

describe('scheduler passes', () => {
  it('name the objects that they are about, and turn none into another', () => {
    const lines = ['red', 'green', 'blue'].flatMap((name, n) =>
      ['Assumed', 'Admitted'].map((message) =>
        zap(n * 40, message, { schedulingCycle: n + 1, workload: { name, namespace: 'demo' } }),
      ),
    );
    const rows = rowsOf(analyse(lines)).join('\n');
    assert.match(rows, /about red, green, blue/);
    assert.doesNotMatch(rows, /→/);
  });
});
