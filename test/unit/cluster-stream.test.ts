import assert from 'node:assert/strict';
import { Kubectl } from '../../src/engine/cluster/kubectl';
import { streamLog, type LogTarget } from '../../src/engine/cluster/stream-log';
import { eventually } from '../editor/support/eventually';
import { FakeCluster, requireKubectl } from '../support/fake-cluster';
import type { FakePod } from '../support/fake-pod';

const at = (seconds: number) => `2025-03-04T10:00:${seconds.toFixed(9).padStart(12, '0')}Z`;
const followed = (pod: FakePod) => eventually(() => pod.followers.size === 1);

describe('streaming a log with kubectl', () => {
  let executable: string;
  let cluster: FakeCluster;
  let pod: FakePod;
  let abort: AbortController;
  let writes: Buffer[];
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
      new Kubectl(executable, cluster.env),
      { context, namespace, kind: 'pod', name: pod.name, container: 'manager', previous: false, ...target },
      write,
      abort.signal,
      { firstDelayMs: 10, longestDelayMs: 100, attempts },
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
    lines.push(pod.log(at(2), 'bye', ''), '\n');
    pod.finish();
    await done;
    assert.equal(output(), lines.join(''));
    assert.ok(writes.every((bytes) => bytes.toString().endsWith('\n')));
    assert.equal(logQueries()[0].search, '?container=manager&follow=true&timestamps=true');
  });

  it('ends kubectl on abort', async () => {
    const done = stream();
    await followed(pod);
    abort.abort();
    await done;
    await eventually(() => assert.equal(pod.followers.size, 0));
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
      await outputIs(lines);
      pod.disconnect(how, `${at(5.5)} sy`);
      lines.push(pod.log(at(5.5), 'sync'), pod.log(at(4.9), 'stamped early'), pod.log(at(6), 'sync'));
      await followed(pod);
      pod.finish();
      await done;
      assert.equal(output(), lines.join(''));
      assert.equal(logQueries()[1].searchParams.get('sinceTime'), '2025-03-04T10:00:04Z');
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
    await outputIs(lines);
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
    const log = (from: FakePod, time: number) => `[pod/${from.name}/manager] ${from.log(at(time), 'sync')}`;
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

    it('of a deployment with too many pods', async () => {
      for (let index = 0; index < 16; index++) cluster.addPod(`trainer-${index}`, 'trainer');
      await assert.rejects(stream({ kind: 'deployment', name: 'trainer' }), { message: /has 17 pods/ });
    });
  });
});
