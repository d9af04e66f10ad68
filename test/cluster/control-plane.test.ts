import assert from 'node:assert/strict';
import { Kubectl } from '../../src/engine/cluster/kubectl';
import { type LogTarget, streamLog } from '../../src/engine/cluster/stream-log';
import { eventually as soon } from '../editor/support/eventually';
import { analyse } from '../support/analyse';
import { type FakePod, podTemplate } from '../support/fake-pod';
import { iso, steady, times } from '../support/lines';
import { ControlPlane } from './control-plane';
import { Kubelet, NODE_NAME } from './kubelet';

const eventually = <T>(check: () => T | PromiseLike<T>) => soon(check, 90_000);
const DEPLOYMENT = { context: 'test', namespace: 'operators', kind: 'deployment', name: 'trainer' } as const;

/** Each test goes on from where the one before left the cluster. */
describe('reading logs from a real control plane', function () {
  this.bail(true);
  let plane: ControlPlane;
  let kubelet: Kubelet;
  let kubectl: Kubectl;
  let [oldLeader, newLeader]: FakePod[] = [];
  let following: ReturnType<typeof read>;
  const abort = new AbortController();
  const expected: string[] = [];

  function read(target: Partial<LogTarget> = {}) {
    const seen = { text: '', connection: undefined as string | undefined };
    const reader = {
      write: (bytes: Uint8Array) => void (seen.text += Buffer.from(bytes).toString()),
      setConnection: (text: string | undefined) => void (seen.connection = text),
    };
    const whole = { ...DEPLOYMENT, container: 'manager', previous: false, ...target };
    return { seen, done: streamLog(kubectl, whole, reader, abort.signal) };
  }
  const log = (pod: FakePod, seconds: number, line: string) =>
    expected.push(`[pod/${pod.name}/manager] ${pod.log(iso(seconds), line)}`);
  async function allHasCome() {
    await Promise.race([following.done, eventually(() => following.seen.text.length >= expected.join('').length)]);
    assert.equal(following.seen.text, expected.join(''));
  }

  before(async function () {
    this.timeout(600_000);
    plane = new ControlPlane();
    await plane.start();
    kubelet = new Kubelet(plane);
    await kubelet.register();
    await plane.admin('create', 'namespace', 'operators');
    await plane.admin('create', 'role', 'reader', '--verb=get,list', '--resource=pods,pods/log,deployments.apps');
    await plane.admin('create', 'rolebinding', 'reader', '--role=reader', '--user=reader');
    await eventually(() => plane.admin('get', 'serviceaccount', 'default'));
    const { metadata, spec } = podTemplate;
    const containers = spec.containers.map(({ name }) => ({ name, image: 'none' }));
    await plane.create({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'trainer' },
      spec: {
        replicas: 2,
        selector: { matchLabels: metadata.labels },
        template: { metadata, spec: { nodeName: NODE_NAME, containers } },
      },
    });
    await eventually(async () => ([oldLeader, newLeader] = await kubelet.sync()).length === 2);
    kubectl = new Kubectl(plane.kubectl, { env: plane.env });
  });
  after(async () => {
    abort.abort();
    kubelet?.stop();
    await plane?.stop();
  });

  it('lists what a user with rights in one namespace may see', async () => {
    assert.deepEqual(await kubectl.namespaces('test'), {
      names: ['operators'],
      defaultNamespace: 'operators',
      isComplete: false,
    });
    const [deployment, ...pods] = await kubectl.workloads('test', 'operators');
    assert.deepEqual(deployment, { kind: 'deployment', name: 'trainer', containers: ['manager', 'proxy'] });
    assert.deepEqual(
      pods.map(({ name }) => name),
      [oldLeader.name, newLeader.name],
    );
    await assert.rejects(kubectl.workloads('test', 'default'), { message: /^You have no permission to list pods/ });
  });

  it('joins two backlogs in order of time, though the old leader answers last', async () => {
    for (const cycle of times(3000, (n) => n + 1)) {
      for (const line of steady(cycle, 1, 1)) log(cycle <= 2000 ? oldLeader : newLeader, cycle, line);
      if (cycle % 100 === 0 && cycle <= 2000) log(newLeader, cycle + 0.5, 'the lease is held by another');
    }
    const answer = oldLeader.stall();
    following = read();
    await eventually(() => newLeader.followers.size === 1);
    assert.match(following.seen.connection!, new RegExp(`^Reading the log of pod ${oldLeader.name}`));
    answer();
    await allHasCome();
    assert.equal(analyse(following.seen.text.trimEnd().split('\n')).analysis.cycles.count, 3000);
  });

  it('brings new lines as they are logged', async () => {
    log(newLeader, 3001, 'größe → 2');
    await allHasCome();
    await eventually(() => following.seen.connection === undefined);
  });

  it('says that it reconnects while the API server is down, then fills the gap in order', async () => {
    await eventually(() => oldLeader.followers.size === 1);
    await plane.kill('kube-apiserver');
    await eventually(() => assert.match(following.seen.connection!, /^Reconnecting.*cannot be reached/));
    for (const seconds of [3002, 3003, 3004, 3005]) log(seconds % 2 ? oldLeader : newLeader, seconds, 'meanwhile');
    await plane.startApiServer();
    await allHasCome();
    await eventually(() => following.seen.connection === undefined);
  });

  it("keeps a container's last words across its restart, and reads them again as the previous log", async () => {
    await eventually(() => newLeader.followers.size === 1);
    log(newLeader, 3006, 'panic: out of range');
    await allHasCome();
    newLeader.restart();
    await kubelet.report(newLeader);
    log(newLeader, 3010, 'starting');
    await allHasCome();
    const previous = read({ kind: 'pod', name: newLeader.name, previous: true });
    await previous.done;
    assert.match(previous.seen.text, /out of range\n$/);
  });

  it('takes up the pod that replaces a deleted one', async () => {
    await plane.admin('delete', 'pod', oldLeader.name, '--force');
    oldLeader.disconnect('cleanly');
    const successor = await eventually(async () => (await kubelet.sync())[2] ?? assert.fail('no new pod yet'));
    log(successor, 3020, 'starting');
    await allHasCome();
  });

  it('stops with the words of a login plugin that fails, and leaves no connection open', async () => {
    plane.setSession('');
    await assert.rejects(following.done, { message: /^The login plugin failed: "Your session has expired\."/ });
    await eventually(async () => (await kubelet.sync()).every(({ followers }) => followers.size === 0));
  });

  it('says so when the server refuses the token', async () => {
    plane.setSession('revoked');
    await assert.rejects(read().done, { message: /^Your login to the cluster has expired or was refused/ });
  });
});
