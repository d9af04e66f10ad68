import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kubectl } from '../../src/engine/cluster/kubectl';
import { eventually } from '../editor/support/eventually';
import { isRunning } from '../support/processes';
import { FakeCluster, requireKubectl } from '../support/fake-cluster';

describe('browsing a cluster with kubectl', () => {
  let executable: string;
  let cluster: FakeCluster;
  let kubectl: Kubectl;

  before(function () {
    executable = requireKubectl(this);
  });
  beforeEach(async () => {
    cluster = await FakeCluster.start();
    kubectl = new Kubectl(executable, { env: cluster.env });
  });
  afterEach(() => cluster.stop());

  it('lists contexts, the current one first', async () => {
    assert.deepEqual(await kubectl.contexts(), [
      { name: 'fake', isCurrent: true, defaultNamespace: 'operators' },
      { name: '--bare', isCurrent: false, defaultNamespace: 'default' },
    ]);
  });

  it('lists no contexts for an empty kubeconfig', async () => {
    writeFileSync(cluster.env.KUBECONFIG, '');
    assert.deepEqual(await kubectl.contexts(), []);
  });

  it('lists namespaces, and falls back on the default one without permission', async () => {
    const defaultNamespace = 'operators';
    const all = { names: ['operators', 'default'], defaultNamespace, isComplete: true };
    assert.deepEqual(await kubectl.namespaces('fake'), all);
    cluster.forbidden.add('namespaces');
    assert.deepEqual(await kubectl.namespaces('fake'), { names: ['operators'], defaultNamespace, isComplete: false });
  });

  it('lists deployments and pods, the default container first', async () => {
    cluster.addPod('trainer-a', 'trainer');
    const containers = ['manager', 'proxy'];
    const pod = { kind: 'pod', name: 'trainer-a', containers };
    const deployment = { kind: 'deployment', name: 'trainer', containers };
    assert.deepEqual(await kubectl.workloads('fake', 'operators'), [deployment, pod]);
    cluster.forbidden.add('deployments');
    assert.deepEqual(await kubectl.workloads('fake', 'operators'), [pod]);
    assert.deepEqual(new Set(cluster.requests.map(({ method }) => method)), new Set(['GET']));
  });

  it('takes a name that looks like a flag as a name', async () => {
    assert.deepEqual((await kubectl.namespaces('--bare')).names, ['default', 'operators']);
    assert.deepEqual(await kubectl.workloads('fake', '--help'), []);
    await assert.rejects(kubectl.pod(cluster, '--help', new AbortController().signal), {
      message: 'The pod --help no longer exists.',
    });
  });

  it('says when there is no kubectl', async () => {
    const missing = new Kubectl(join(cluster.env.HOME, 'kubectl'));
    await assert.rejects(missing.contexts(), { problem: 'no-kubectl', message: /^kubectl was not found/ });
  });

  it('says which permission is missing', async () => {
    cluster.forbidden.add('pods');
    await assert.rejects(kubectl.workloads('fake', 'operators'), { message: /^You have no permission to list pods\./ });
  });

  it('says when the login has expired', async () => {
    cluster.loginExpired = true;
    await assert.rejects(kubectl.namespaces('fake'), { problem: 'login', message: /Log in again/ });
  });

  describe('with a login plugin', () => {
    const WAITS = `console.error('Enter the code ' + process.pid); setInterval(() => {}, 1000)`;

    it('quotes one that fails, once', async () => {
      cluster.useLoginPlugin(`console.error('The SSO session has expired.'); process.exit(7)`);
      const message = /^The login plugin failed: "The SSO session has expired\." \(executable .* exit code 7\)/;
      await assert.rejects(kubectl.namespaces('fake'), { problem: 'login', message });
    });

    it('says that one needs a terminal', async () => {
      cluster.useLoginPlugin('', 'Always');
      await assert.rejects(kubectl.namespaces('fake'), { problem: 'login', message: /needs a terminal/ });
    });

    it('passes on what one asks, and ends it on abort', async () => {
      cluster.useLoginPlugin(WAITS);
      const [abort, prompts] = [new AbortController(), [] as (string | undefined)[]];
      const asking = new Kubectl(executable, { env: cluster.env, onPrompt: (prompt) => prompts.push(prompt) });
      const failed = assert.rejects(asking.namespaces('fake', abort.signal), { name: 'AbortError' });
      const plugin = await eventually(() => Number(/^Enter the code (\d+)$/.exec(prompts[0]!)![1]));
      assert.ok(isRunning(plugin));
      abort.abort();
      await failed;
      assert.deepEqual(prompts.slice(1), [undefined]);
      await eventually(() => !isRunning(plugin));
    });

    it('gives up on one that waits for ever', async () => {
      cluster.useLoginPlugin(WAITS);
      const impatient = new Kubectl(executable, { env: cluster.env, answerTimeMs: 3000 });
      await assert.rejects(impatient.workloads('fake', 'operators'), {
        message: / in 3 s\. .*login|^The login.* in 3 s/,
      });
    });
  });

  it('says when the cluster cannot be reached', async () => {
    await cluster.goOffline();
    await assert.rejects(kubectl.namespaces('fake'), { message: /^The cluster cannot be reached\..*refused/ });
  });
});
