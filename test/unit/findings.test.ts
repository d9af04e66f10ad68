import assert from 'node:assert/strict';
import { analyse, summaryOf } from '../support/analyse';
import { event, failure, klog, reconcile, steady, times, uuid, zap } from '../support/lines';

const findings = (lines: string[]) => summaryOf(analyse(lines)).findings;
const kinds = (lines: string[]) => findings(lines).map(({ kind, severity }) => `${severity} ${kind}`);
const CONFLICT =
  'Operation cannot be fulfilled on widgets "alpha": the object has been modified; please apply your changes';
const counts = (seconds: number, running: number) =>
  zap(seconds, `TFJob=x, ReplicaType=Worker expected=2, running=${running}, failed=0`, { job: 'demo.x' });
const exit = (seconds: number, code: number) =>
  zap(seconds, `Pod: demo.x-worker-0 exited with code ${code}`, { job: 'demo.x' });
const create = (seconds: number) =>
  event(seconds, 'TFJob', 'x', 'Normal', 'SuccessfulCreatePod', 'Created pod: x-worker-0');

describe('findings', () => {
  it('are none for a healthy resync or a short burst', () => {
    assert.deepEqual(kinds([...steady(0, 200, 1), ...times(25, (n) => reconcile(6000 + n / 100, 'beta'))]), []);
  });

  it('count an error logged twice in a cycle as one failure, and tell its back-off', () => {
    const lines = [0, 1, 3, 7, 15].flatMap((seconds) =>
      reconcile(
        seconds,
        'alpha',
        ['cannot write', { error: 'the disk is full' }, 'error'],
        failure('saving: the disk is full'),
      ),
    );
    const [finding, ...rest] = findings(lines);
    assert.deepEqual([finding.severity, finding.count, finding.line, rest], ['error', 10, 2, []]);
    assert.match(finding.message, /5 cycles failed, backing off from 1s to 8s \(10:00:00 to 10:00:15, not recovered\)/);
  });

  it('group one cause over many objects, and keep different causes apart', () => {
    const missing = (name: string, secret: string) => reconcile(0, name, failure(`secret "${secret}" not found`));
    assert.deepEqual(
      findings([...missing('a', 'db'), ...missing('b', 'db'), ...missing('c', 'tls')]).map(({ group }) => group),
      [0, 0, 1],
    );
  });

  it('lower an error once a later cycle goes through', () => {
    assert.deepEqual(kinds([...reconcile(0, 'alpha', failure('not yet')), ...steady(1, 2, 1)]), ['warning error']);
  });

  it('claim nothing of an operator that logs only its failures', () => {
    const only = zap(
      0,
      'Reconciler error',
      { namespace: 'demo', name: 'alpha', reconcileID: uuid(1), error: 'no' },
      'error',
    );
    assert.equal(findings([only, zap(5000, 'tick')])[0].recovered, null);
  });

  it('make a conflict info unless it keeps coming, at whatever level it was logged', () => {
    for (const level of ['error', 'Level(-3)']) {
      const conflict = times(6, (n) => reconcile(n * 5, 'alpha', ['Reconciler error', { error: CONFLICT }, level]));
      assert.deepEqual(kinds([...conflict, ...steady(26, 1, 1)]), ['info conflict']);
      assert.deepEqual(kinds(conflict), ['warning conflict']);
    }
  });

  it('find a hot loop', () => {
    const [finding] = findings(times(100, (n) => reconcile(n / 5, 'alpha')));
    assert.deepEqual([finding.kind, finding.object, finding.count], ['hot-loop', 'demo/alpha', 100]);
  });

  it('find a shortfall of minutes, but not one of seconds', () => {
    assert.deepEqual(kinds([counts(0, 0), counts(40, 2)]), []);
    assert.match(
      findings([counts(0, 1), counts(300, 1)])[0].message,
      /Worker short for 5m, down to 1 of 2.*not recovered/,
    );
  });

  it('find a failed pod, and one created again after success or over and over', () => {
    assert.match(findings([create(0), exit(10, 137)])[0].message, /worker-0 exited with code 137 \(SIGKILL\)/);
    assert.deepEqual(kinds([create(0), exit(10, 0)]), []);
    assert.deepEqual(kinds([create(0), exit(10, 0), create(20)]), ['warning pod-recreated']);
    assert.deepEqual(kinds([create(0), create(10), create(20)]), ['warning pod-recreated']);
  });

  it("give a failed job's reason once, not again as a Warning event", () => {
    const found = findings([event(0, 'Job', 'x', 'Warning', 'DeadlineExceeded', 'Job was active too long')]);
    assert.deepEqual(
      found.map(({ kind, message }) => [kind, message]),
      [['job-failed', 'x: failed: Job was active too long (at 10:00:00)']],
    );
  });

  it('find a Warning event that was logged at info', () => {
    assert.deepEqual(kinds([event(0, 'Widget', 'alpha', 'Warning', 'Hot', 'too hot')]), ['warning warning-event']);
  });

  it('find a panic, a lost lease and a restart, worst first', () => {
    const start = (seconds: number) => klog(seconds, 'attempting to acquire leader lease demo/lock...');
    const lost = [klog(70, 'failed to renew lease demo/lock: timed out'), klog(70, 'leader election lost', 'F')];
    assert.deepEqual(kinds([start(0), ...steady(1, 2, 1)]), []);
    assert.deepEqual(kinds([start(0), ...lost, start(80), 'panic: nil map']), [
      'error crash',
      'error crash',
      'warning restart',
    ]);
  });

  it('find a slow cycle only among fast ones', () => {
    const taking = (seconds: number, length: number) =>
      reconcile(seconds, 'alpha', 'done').map((line, n) =>
        n ? line.replace(/"ts":"[^"]*"/, JSON.parse(zap(seconds + length, '')).ts.replace(/.+/, '"ts":"$&"')) : line,
      );
    assert.deepEqual(kinds(times(12, (n) => taking(n * 100, n === 5 ? 40 : 0.01))), ['warning slow-cycle']);
    assert.deepEqual(kinds(times(12, (n) => taking(n * 100, 40))), []);
  });
});
