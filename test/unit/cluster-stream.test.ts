import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { Kubectl } from '../../src/engine/cluster/kubectl';
import { streamLog, type LogTarget } from '../../src/engine/cluster/stream-log';
import { eventually } from '../editor/support/eventually';
import { FakeCluster, requireKubectl } from '../support/fake-cluster';
import type { FakePod } from '../support/fake-pod';

const at = (seconds: number) => `2025-03-04T10:00:${seconds.toFixed(9).padStart(12, '0')}Z`;
const followed = (pod: FakePod) => eventually(() => pod.followers.size === 1);
const log = (from: FakePod, time: number) => `[pod/${from.name}/manager] ${from.log(at(time), 'sync')}`;
const DEPLOYMENT = { kind: 'deployment', name: 'trainer' } as const;

describe('streaming a log with kubectl', () => {
  let executable: string;
  let cluster: FakeCluster;
  let pod: FakePod;
  let abort: AbortController;
  let writes: Buffer[];
  let connection: string | undefined;
  const output = () => Buffer.concat(writes).toString();
  const outputIs = (lines: string[]) => eventually(() => assert.equal(output(), lines.join('')));
  const logQueries = () => cluster.requests.filter(({ url }) => url.pathname.endsWith('/log')).map(({ url }) => url);

  function stream(
    target: Partial<LogTarget> = {},
    attempts = 200,
    write = (bytes: Uint8Array) => void writes.push(Buffer.from(bytes)),
  ) {
    const { context, namespace } = cluster;
    return streamLog(
      new Kubectl(executable, { env: cluster.env }),
      { context, namespace, kind: 'pod', name: pod.name, container: 'manager', previous: false, ...target },
      { write, setConnection: (text) => (connection = text) },
      abort.signal,
      { firstDelayMs: 10, longestDelayMs: 100, attempts, holdMs: 10, stragglerMs: 60_000 },
    );
  }

  before(function () {
    executable = requireKubectl(this);
  });
  beforeEach(async () => {
    cluster = await FakeCluster.start();
    pod = cluster.addPod('trainer-a', 'trainer');
    abort = new AbortController();
    writes = [];
  });
  afterEach(async () => {
    abort.abort();
    await cluster.stop();
  });

  it('follows a pod until it finishes, and keeps a last line that has no newline', async () => {
    const lines = [pod.log(at(1), `größe ${'→'.repeat(100_000)}`)];
    const done = stream();
    await outputIs(lines);
    await followed(pod);
    lines.push(pod.log(at(2), 'bye', ''), '\n');
    pod.finish();
    await done;
    assert.equal(output(), lines.join(''));
    assert.ok(writes.every((bytes) => bytes.toString().endsWith('\n')));
  });

  it('ends kubectl on abort', async () => {
    const done = stream();
    await followed(pod);
    abort.abort();
    await done;
    await eventually(() => assert.equal(pod.followers.size, 0));
  });

  it('ends kubectl when the process that started it is killed', async () => {
    const script = `
      const { Kubectl } = require('./src/engine/cluster/kubectl');
      const [executable, env, request] = JSON.parse(process.argv[1]);
      new Kubectl(executable, { env }).log(request).next();`;
    const request = { context: 'fake', namespace: 'operators', pod: pod.name, container: 'manager', part: 'follow' };
    const args = ['-r', 'tsx/cjs', '--eval', script, JSON.stringify([executable, cluster.env, request])];
    const host = spawn(process.execPath, args, { stdio: 'ignore' });
    await followed(pod).finally(() => host.kill('SIGKILL'));
    await eventually(() => assert.equal(pod.followers.size, 0));
  });

  it('says that it reconnects until a quiet log is back, and what a container waits for', async () => {
    const done = stream();
    await followed(pod);
    assert.equal(connection, undefined);
    await cluster.goOffline();
    await eventually(() => assert.match(connection!, /^Reconnecting to pod trainer-a… The cluster cannot be reached/));
    await cluster.comeOnline();
    await eventually(() => assert.equal(connection, undefined));
    await followed(pod);
    pod.waitingReason = 'CrashLoopBackOff';
    pod.restart();
    await eventually(() => assert.match(connection!, /^Waiting for container manager .*: CrashLoopBackOff/));
    abort.abort();
    await done;
  });

  it('ends kubectl when writing fails', async () => {
    pod.log(at(1), 'sync');
    await assert.rejects(
      stream({}, 200, () => assert.fail('disk full')),
      /disk full/,
    );
    await eventually(() => assert.equal(pod.followers.size, 0));
  });

  for (const how of ['abruptly', 'cleanly'] as const) {
    it(`resumes with no gap and no double when the connection ends ${how} within a line`, async () => {
      const lines = [1, 5.25, 5.5, 5.5].map((time) => pod.log(at(time), 'sync'));
      const done = stream();
      await followed(pod);
      pod.disconnect(how, `${at(5.5)} sy`);
      lines.push(pod.log(at(5.5), 'sync'), pod.log(at(4.9), 'stamped early'), pod.log(at(6), 'sync'));
      await followed(pod);
      pod.finish();
      await done;
      assert.equal(output(), lines.join(''));
      assert.equal(logQueries()[2].searchParams.get('sinceTime'), '2025-03-04T10:00:04Z');
    });
  }

  it('resumes after the cluster was out of reach, and gives up when it stays so', async () => {
    const lines = [pod.log(at(1), 'before')];
    const failed = assert.rejects(stream({}, 5), { message: /^The cluster cannot be reached/ });
    await outputIs(lines);
    await cluster.goOffline();
    lines.push(pod.log(at(2), 'meanwhile'));
    await cluster.comeOnline();
    await outputIs(lines);
    await cluster.goOffline();
    await failed;
  });

  it('fetches what a container wrote just before it restarted, then follows the new one', async () => {
    const lines = [pod.log(at(1), 'sync')];
    const done = stream();
    await followed(pod);
    pod.disconnect('abruptly');
    lines.push(pod.log(at(2), 'panic'));
    pod.restart();
    lines.push(pod.log(at(9), 'starting'));
    await outputIs(lines);
    abort.abort();
    await done;
  });

  it("reads the previous container's log to its end", async () => {
    const line = pod.log(at(1), 'panic');
    pod.restart();
    pod.log(at(2), 'starting');
    await stream({ previous: true });
    assert.equal(output(), line);
  });

  it("follows every pod of a deployment through a rollout, and no other deployment's", async () => {
    const standby = cluster.addPod('trainer-b', 'trainer');
    cluster.addPod('trainer-webhook-a', 'trainer-webhook').log(at(1), 'same labels');
    const lines = [log(pod, 1)];
    const done = stream({ kind: 'deployment', name: 'trainer' });
    await outputIs(lines);
    lines.push(log(standby, 1));
    await outputIs(lines);

    cluster.deletePod(pod);
    const successor = cluster.addPod('trainer-c', 'trainer');
    lines.push(log(successor, 3));
    await outputIs(lines);
    abort.abort();
    await done;
    await eventually(() => assert.equal(standby.followers.size + successor.followers.size, 0));
  });

  it("joins a deployment's pods in order of time, when one answers late at first and after an outage", async () => {
    const leader = cluster.addPod('trainer-b', 'trainer');
    const lines = [log(pod, 1), log(leader, 2), log(pod, 2.000001), log(leader, 4)];
    let answer = pod.stall();
    const done = stream(DEPLOYMENT);
    await followed(leader);
    answer();
    await outputIs(lines);

    await followed(pod);
    answer = pod.stall();
    await cluster.goOffline();
    await eventually(() => leader.followers.size === 0);
    lines.push(log(pod, 5), log(leader, 6), log(pod, 7));
    await cluster.comeOnline();
    await followed(leader);
    answer();
    await outputIs(lines);
    abort.abort();
    await done;
  });

  it('joins previous containers in order of time', async () => {
    const other = cluster.addPod('trainer-b', 'trainer');
    const lines = [log(other, 1), log(pod, 2), log(other, 3)];
    for (const each of [pod, other]) each.restart();
    await stream({ ...DEPLOYMENT, previous: true });
    assert.equal(output(), lines.join(''));
  });

  it('goes on without a pod whose node cannot give its log', async () => {
    cluster.addPod('trainer-b', 'trainer').nodeFailure = 'unable to retrieve container logs';
    const lines = [log(pod, 1)];
    const done = stream(DEPLOYMENT, 2);
    await outputIs(lines);
    await eventually(() => assert.match(connection!, /^Pod trainer-b is no longer followed\. The node could not/));
    abort.abort();
    await done;
  });

  it('follows as many pods as it can of a large deployment, and says so', async () => {
    const pods = [pod, ...Array.from({ length: 16 }, (_, index) => cluster.addPod(`trainer-${index}`, 'trainer'))];
    const done = stream(DEPLOYMENT);
    await eventually(() => pods.filter(({ followers }) => followers.size > 0).length === 16);
    assert.match(connection!, /^Following 16 of 17 pods/);
    abort.abort();
    await done;
  });

  describe('names the cause', () => {
    it('of a pod that vanishes', async () => {
      const failed = assert.rejects(stream(), { message: 'The pod trainer-a no longer exists.' });
      await followed(pod);
      cluster.deletePod(pod);
      await failed;
    });

    it('of a login that expires', async () => {
      const failed = assert.rejects(stream(), { problem: 'login' });
      await followed(pod);
      cluster.loginExpired = true;
      pod.disconnect('abruptly');
      await failed;
    });

    it('of a refused log', async () => {
      cluster.forbidden.add('pods/log');
      const message = /^You have no permission to get pods\/log\./;
      await assert.rejects(stream(), { message });
      await assert.rejects(stream({ kind: 'deployment', name: 'trainer' }), { message });
    });

    it('of a missing previous log', async () => {
      await assert.rejects(stream({ previous: true }), { message: /no previous log: it has not restarted/ });
      pod.restart();
      pod.nodeFailure = 'unable to retrieve container logs for containerd://4f1c';
      await assert.rejects(stream({ previous: true }), { message: /^The node could not read the log/ });
      assert.equal(output(), '');
    });

    it('of a container that never started', async () => {
      pod.waitingReason = 'ImagePullBackOff';
      await assert.rejects(stream(), { message: /has not started: ImagePullBackOff/ });
    });
  });
});
