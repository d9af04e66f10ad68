import assert from 'node:assert/strict';
import { analyse, rowsOf, summaryOf } from '../support/analyse';
import { event, klog, reconcile, times, uuid, zap } from '../support/lines';

const objectsOf = (lines: string[]) => summaryOf(analyse(lines)).objects;
const stateOf = (lines: string[]) => objectsOf(lines)[0].state;
const podsOf = (lines: string[]) => objectsOf(lines)[0].pods.map((pod) => `${pod.name} ${pod.state} ${pod.exitCode}`);
const found = (lines: string[], kind: string) =>
  summaryOf(analyse(lines)).findings.filter((each) => each.kind === kind);
const rows = (lines: string[]) => rowsOf(analyse(lines)).join('\n');

describe('whose phase it is', () => {
  const stateAfter = (message: string, fields: object) =>
    stateOf(reconcile(0, 'alpha', [message, { ...fields, phase: 'Failed' }]));

  it("is the object's when the record speaks of nothing else", () => {
    assert.equal(stateAfter('Widget changed', { node: 'ip-10-0-0-1', image: 'app-v2' }), 'failed');
  });

  it("is not the object's beside a pod, a step or another named thing", () => {
    assert.equal(stateAfter('Cleaning up', { podName: 'alpha-b2c4d' }), 'unknown');
    assert.equal(stateAfter('Step ended', {}), 'unknown');
    assert.equal(stateAfter('Saw snapshot', { snapshot: 'monday-1' }), 'unknown');
  });

  it('is changed from what the record says came before', () => {
    const lines = [
      ...reconcile(0, 'alpha', ['Checked', { phase: 'Pending' }]),
      ...reconcile(60, 'alpha', ['Moved', { oldPhase: 'Running', newPhase: 'Failed' }]),
    ];
    assert.match(rows(lines), /running→failed/);
  });
});

describe('UIDs under one name', () => {
  const line = (seconds: number, kind: string, id: number) =>
    zap(seconds, 'Checked', { kind, namespace: 'demo', name: 'alpha', uid: uuid(id) });

  it('are lives when one follows the other, even with a stale line', () => {
    assert.match(
      rows([line(0, 'Disk', 1), line(60, 'Disk', 2), line(61, 'Disk', 1), line(99, 'Disk', 2)]),
      /created again/,
    );
  });

  it('are no lives side by side, or when one has no kind', () => {
    assert.doesNotMatch(rows(times(6, (n) => line(n * 60, 'Disk', n % 2))), /created again/);
    assert.doesNotMatch(rows([line(0, 'Disk', 1), line(60, '', 2)]), /created again/);
    assert.doesNotMatch(rows([line(0, '', 2), line(60, 'Disk', 1)]), /created again/);
  });
});

describe('states in the words of', () => {
  const argo = (seconds: number, message: string, fields = {}) =>
    zap(seconds, message, { namespace: 'demo', workflow: 'etl', ...fields });

  it("Argo: a pod's failure has its own cause, and is not the workflow's", () => {
    const lines = [
      argo(0, 'Processing workflow', { phase: 'Running' }),
      argo(0, 'Pod failed', { pod: 'etl-load-1', message: 'main: Error (exit code 3): no table' }),
      argo(0, 'Pod failed: The node was low on memory', { pod: 'etl-load-2' }),
      argo(0, 'Retries used up', { phase: 'Failed' }),
    ];
    assert.equal(stateOf(lines), 'running');
    assert.deepEqual(podsOf(lines), ['etl-load-1 failed 3', 'etl-load-2 failed null']);
    assert.match(
      found(lines, 'pod-failed')
        .map(({ message }) => message)
        .join(),
      /no table.*low on memory/,
    );
  });

  it('Argo: a new workflow of the same name is no recovery, and has its own reason', () => {
    const run = (seconds: number, end: string, why: string) => [
      argo(seconds, 'Updated phase  -> Running'),
      argo(seconds, 'Created pod: etl (etl)'),
      argo(seconds + 5, `Updated phase Running -> ${end}`),
      argo(seconds + 5, `Updated message  -> ${why}`),
    ];
    const lines = [...run(0, 'Failed', 'no disk'), ...run(60, 'Failed', 'no table'), ...run(120, 'Succeeded', 'fine')];
    assert.deepEqual(
      found(lines, 'job-failed').map(({ message, recovered }) => [/no \w+/.exec(message)?.[0], recovered]),
      [
        ['no disk', null],
        ['no table', null],
      ],
    );
    assert.doesNotMatch(rows(lines), /failed→|again/);
  });

  it('another program that speaks of workflows or sparks: none', () => {
    assert.deepEqual(objectsOf([zap(0, 'Dispatched', { workflow: 'ci' })]), []);
    assert.equal(
      stateOf([...reconcile(0, 'spark', 'Checked'), event(1, 'Widget', 'spark', 'Warning', 'JobFailed', 'no')]),
      'unknown',
    );
  });

  it('Flink: audit lines, old and new', () => {
    const line = (text: string) => `2024-03-05 10:00:00,000 o.a.f.k.o.l.AuditUtils [INFO ][demo/clicks] >>> ${text}`;
    const running = line('Event  | Info    | JOBSTATUSCHANGED | Job status changed from CREATED to RUNNING');
    assert.equal(stateOf([running]), 'running');
    assert.equal(found([running, line('Event[Job] | Warning | MISSING | No JobManager')], 'warning-event').length, 1);
    const failed = [running, line('Status[Job] | Error   | FAILED  | {"type":"a.B","message":"no \\"slots\\""} ')];
    assert.match(found(failed, 'job-failed')[0].message, /failed: no "slots"/);
  });

  const mpi = (seconds: number, type: string, reason: string, text: string) =>
    event(seconds, 'MPIJob', 'sim', type, reason, text);

  it('mpi-operator: which warnings end a job', () => {
    assert.equal(stateOf([mpi(0, 'Warning', 'MPIJobFailed', 'launcher pod created failed: denied')]), 'unknown');
    for (const reason of ['MPIJobFailed', 'BackoffLimitExceeded/', 'DeadlineExceeded', 'MPIJobEvicted'])
      assert.equal(stateOf([mpi(0, 'Warning', reason, 'it is over')]), 'failed', reason);
  });

  it('mpi-operator: an event that opens a cycle gets a row', () => {
    const cycles = (from: number) => times(4, (n) => klog(from + n * 30, 'Finished syncing job "demo/sim" (2ms)'));
    const lines = [
      ...cycles(0),
      mpi(120, 'Normal', 'MPIJobRunning', 'runs'),
      ...cycles(120),
      mpi(240, 'Warning', 'Slow', 'ssh is slow'),
      ...cycles(240),
    ];
    assert.match(rows(lines), /10:02:00.*running.*\n.*10:04:00.*ssh is slow/);
  });

  it('training-operator: a pod is created only once that is confirmed, and a job that is not found is deleted', () => {
    const asked = [
      zap(0, 'Reconciling for job bert'),
      zap(0, 'Need to create new pod: worker-0', { job: 'demo.bert' }),
    ];
    assert.match(rows(asked), /worker-0 requested/);
    assert.match(rows([...asked, zap(0, 'Controller bert created pod bert-worker-0')]), /created worker-0/);
    assert.equal(stateOf([...asked, zap(9, 'TFJob.kubeflow.org "bert" not found', { tfjob: 'demo/bert' })]), 'deleted');
  });

  it("KubeRay: a name after the cycle's id is a child's, and a deleted pod keeps its exit code", () => {
    const context = { RayCluster: { name: 'ray', namespace: 'demo' }, reconcileID: uuid(1) };
    const lines = [
      zap(0, 'Created role for Ray Autoscaler', { ...context, name: 'ray-role' }),
      zap(0, 'Created head Pod for RayCluster', { ...context, name: 'ray-head' }),
      event(
        60,
        'RayCluster',
        'ray',
        'Normal',
        'DeletedHeadPod',
        'Deleted head Pod demo/ray-head; status: &S{ExitCode:1,Signal:0,Reason:Error,}',
      ),
    ];
    assert.equal(objectsOf(lines).length, 1);
    assert.deepEqual(podsOf(lines), ['ray-head deleted 1']);
  });

  it('spark-operator: two words for one failure count once, and a deletion ends the story', () => {
    const app = { name: 'pi', namespace: 'demo' };
    const lines = ['SUBMISSION_FAILED', 'FAILED'].map((state, n) =>
      zap(n, 'Reconciling SparkApplication', { ...app, state }),
    );
    assert.deepEqual(
      found(lines, 'job-failed').map(({ count }) => count),
      [1],
    );
    assert.equal(stateOf([...lines, zap(9, 'SparkApplication deleted', { ...app, state: 'FAILED' })]), 'deleted');
  });

  it('spark-operator: a pass that began before a change does not undo it', () => {
    const app = { name: 'pi', namespace: 'demo' };
    const updated = zap(0, 'SparkApplication updated', { ...app, oldState: 'RUNNING', newState: 'FAILED' });
    const pass = (seconds: number) => zap(seconds, 'Reconciling SparkApplication', { ...app, state: 'RUNNING' });
    assert.deepEqual([stateOf([updated, pass(0.1)]), stateOf([updated, pass(60)])], ['failed', 'running']);
  });

  it('Volcano: ExitCode:0 is no success', () => {
    const request = (pod: string, what: string, code: number) =>
      klog(
        0,
        `Try to handle request <Queue: , Job: demo/j, Task:ps, Pod:${pod}, Event:${what}, ExitCode:${code}, Action:>`,
      );
    assert.deepEqual(
      podsOf([
        request('j-ps-0', 'PodRunning', 0),
        request('j-ps-1', 'PodFailed', 0),
        request('j-ps-2', 'PodFailed', 2),
      ]),
      ['j-ps-0 running null', 'j-ps-1 failed null', 'j-ps-2 failed 2'],
    );
  });

  it('LeaderWorkerSet: a set is short, and its pod failed, until all groups are ready', () => {
    const set = (seconds: number, reason: string, text: string) =>
      event(seconds, 'LeaderWorkerSet', 'llm', 'Normal', reason, text);
    const short = [
      set(0, 'RecreateGroup', 'Worker pod llm-0-1 failed, deleted leader pod llm-0 to recreate group 0'),
      set(0, 'GroupsProgressing', 'Replicas are progressing, with 3 groups ready of total 4 groups'),
      zap(300, 'Leader Reconcile completed.', { leaderworkerset: { name: 'llm', namespace: 'demo' } }),
    ];
    const ready = [
      ...short,
      set(400, 'AllGroupsReady', 'All replicas are ready, with 4 groups ready of total 4 groups'),
    ];
    for (const kind of ['replica-shortfall', 'pod-failed'])
      assert.deepEqual([found(short, kind)[0].recovered, found(ready, kind)[0].recovered], [false, true], kind);
  });

  it('Tekton: a message loses the quoting of its dump', () => {
    const dump = '&apis.Condition{Status:"False", Message:"\\"step-a\\" exited with code 2"}';
    assert.match(
      found([zap(0, `Successfully reconciled taskrun t/demo with status: ${dump}`)], 'job-failed')[0].message,
      /failed: "step-a" exited with code 2/,
    );
  });

  it('Katib: a trial has a state', () => {
    assert.equal(stateOf([zap(0, 'Trial status changed to Failed', { Trial: 'demo/tune-b2c4d' })]), 'failed');
  });

  it("controller-runtime: the related object of an event is not the event's own", () => {
    for (const object of ['nil', { kind: 'Secret', namespace: 'demo', name: 'key' }]) {
      const line = zap(0, 'Too many requests', {
        logger: 'events',
        type: 'Warning',
        object,
        action: 'Sync',
        reason: 'Slow',
      });
      assert.deepEqual(
        found([line], 'warning-event').map((finding) => finding.object),
        [null],
      );
    }
  });
});
