import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kubectl } from '../../src/engine/cluster/kubectl';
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
    kubectl = new Kubectl(executable, cluster.env);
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
    const missing = new Kubectl(join(cluster.env.HOME, 'kubectl'), cluster.env);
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

  it('says when the login plugin fails', async () => {
    const config = JSON.parse(readFileSync(cluster.env.KUBECONFIG, 'utf8'));
    const exec = {
      apiVersion: 'client.authentication.k8s.io/v1',
      interactiveMode: 'Never',
      command: process.execPath,
      args: ['--eval', 'process.exit(1)'],
    };
    config.users = [{ name: 'reader', user: { exec } }];
    config.contexts[1].context.user = 'reader';
    // kubectl asks for credentials only when the address is a secure one.
    config.clusters[0].cluster.server = config.clusters[0].cluster.server.replace('http:', 'https:');
    writeFileSync(cluster.env.KUBECONFIG, JSON.stringify(config));
    await assert.rejects(kubectl.namespaces('fake'), { problem: 'login' });
  });

  it('says when the cluster cannot be reached', async () => {
    await cluster.goOffline();
    await assert.rejects(kubectl.namespaces('fake'), { message: /^The cluster cannot be reached\..*refused/ });
  });
});
