import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOnPath, installFromConda } from '../../scripts/lib/conda.mjs';
import { FakePod, podTemplate } from './fake-pod';

/** The real kubectl, or a skipped suite that says why. Call it in a `before` hook. */
export function requireKubectl(suite: Mocha.Context): string {
  suite.timeout(300_000);
  const kubectl = installFromConda('kubectl', 'kubernetes-client') ?? findOnPath('kubectl');
  if (kubectl) return kubectl;
  const message = 'The cluster tests need kubectl or micromamba on PATH.';
  if (process.env.CI) throw new Error(message);
  console.warn(`\nSKIPPED: ${message}`);
  return suite.skip();
}

const resource = (name: string, kind: string, namespaced = true) => {
  return { name, singularName: kind.toLowerCase(), kind, namespaced, verbs: ['get', 'list'] };
};
const apps = { groupVersion: 'apps/v1', version: 'v1' };
const DISCOVERY: Record<string, object> = {
  '/api': { kind: 'APIVersions', versions: ['v1'] },
  '/apis': { kind: 'APIGroupList', groups: [{ name: 'apps', versions: [apps], preferredVersion: apps }] },
  '/api/v1': {
    kind: 'APIResourceList',
    groupVersion: 'v1',
    resources: [resource('pods', 'Pod'), resource('namespaces', 'Namespace', false)],
  },
  '/apis/apps/v1': { kind: 'APIResourceList', ...apps, resources: [resource('deployments', 'Deployment')] },
};

/** As much of a Kubernetes API server as kubectl needs to list pods and read logs, on loopback. */
export class FakeCluster {
  readonly context = 'fake';
  readonly namespace = 'operators';
  /** Resources that the user may not read, such as `namespaces` or `pods/log`. */
  readonly forbidden = new Set<string>();
  readonly requests: { method?: string; url: URL }[] = [];
  loginExpired = false;
  readonly #pods = new Map<string, FakePod>();
  readonly #deployments = new Set<string>();
  readonly #home = mkdtempSync(join(tmpdir(), 'loopfold-cluster-'));
  readonly #server = createServer((request, response) => this.#serve(request, response));
  #port = 0;

  /** kubectl's whole environment: with it, kubectl knows of no cluster but this one. */
  readonly env = { HOME: this.#home, KUBECONFIG: join(this.#home, 'kubeconfig') };

  static async start(): Promise<FakeCluster> {
    const cluster = new FakeCluster();
    await cluster.comeOnline();
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': cluster.context,
      clusters: [{ name: 'fake', cluster: { server: `http://127.0.0.1:${cluster.#port}` } }],
      contexts: [
        { name: '--bare', context: { cluster: 'fake' } },
        { name: cluster.context, context: { cluster: 'fake', namespace: cluster.namespace } },
      ],
    };
    writeFileSync(cluster.env.KUBECONFIG, JSON.stringify(config));
    return cluster;
  }

  /** Makes kubectl run `script` in Node for its credentials. No request gets past that. */
  useLoginPlugin(script: string, interactiveMode = 'IfAvailable'): void {
    const config = JSON.parse(readFileSync(this.env.KUBECONFIG, 'utf8'));
    const exec = {
      apiVersion: 'client.authentication.k8s.io/v1',
      interactiveMode,
      command: process.execPath,
      args: ['--eval', script],
    };
    config.users = [{ name: 'reader', user: { exec } }];
    config.contexts[1].context.user = 'reader';
    // kubectl asks for credentials only when the address is a secure one.
    config.clusters[0].cluster.server = config.clusters[0].cluster.server.replace('http:', 'https:');
    writeFileSync(this.env.KUBECONFIG, JSON.stringify(config));
  }

  addPod(name: string, deployment?: string): FakePod {
    const pod = new FakePod(name, deployment);
    this.#pods.set(name, pod);
    if (deployment) this.#deployments.add(deployment);
    return pod;
  }

  deletePod(pod: FakePod): void {
    this.#pods.delete(pod.name);
    pod.disconnect('cleanly');
  }

  async comeOnline(): Promise<void> {
    await once(this.#server.listen(this.#port, '127.0.0.1'), 'listening');
    this.#port = (this.#server.address() as AddressInfo).port;
  }

  async goOffline(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  async stop(): Promise<void> {
    await this.goOffline();
    // A kubectl that was just told to end may still be writing its cache.
    await rm(this.#home, { recursive: true, force: true, maxRetries: 10 });
  }

  #serve({ method, url: path }: IncomingMessage, response: ServerResponse): void {
    const url = new URL(path!, 'http://127.0.0.1');
    this.requests.push({ method, url });
    const reply = (body: object, code = 200) => {
      response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    };
    const refuse = (code: number, reason: string, message: string) => {
      reply({ kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message }, code);
    };
    if (this.loginExpired) return refuse(401, 'Unauthorized', 'Unauthorized');
    if (url.pathname in DISCOVERY) return reply(DISCOVERY[url.pathname]);

    const route = /\/v1\/(?:namespaces\/([^/]+)\/)?([^/]+)(?:\/([^/]+))?(\/log)?$/.exec(url.pathname);
    const [, namespace, plural, name, log = ''] = route ?? [];
    if (this.forbidden.has(plural + log)) {
      const denial = `User "reader" cannot ${name ? 'get' : 'list'} resource "${plural}${log}"`;
      return refuse(403, 'Forbidden', `${plural} is forbidden: ${denial} in API group ""`);
    }

    const collection = this.#collection(plural, namespace);
    if (collection && !name) {
      const { apiVersion, kind, items } = collection;
      return reply({ apiVersion, kind: `${kind}List`, items: [...items.values()] });
    }
    const item = collection?.items.get(name);
    if (!item) return refuse(404, 'NotFound', `${plural} "${name}" not found`);
    return log ? void this.#pods.get(name)!.serveLog(url.searchParams, response) : reply(item);
  }

  #collection(plural: string, namespace: string) {
    const collect = (apiVersion: string, kind: string, names: Iterable<string>, body: (name: string) => object) => {
      const present = kind === 'Namespace' || namespace === this.namespace ? [...names] : [];
      const manifest = (name: string) => ({ apiVersion, kind, metadata: { name, namespace }, ...body(name) });
      return { apiVersion, kind, items: new Map(present.map((name) => [name, manifest(name)])) };
    };
    const spec = { selector: { matchLabels: podTemplate.metadata.labels }, template: podTemplate };
    switch (plural) {
      case 'namespaces':
        return collect('v1', 'Namespace', ['default', this.namespace], () => ({}));
      case 'deployments':
        return collect('apps/v1', 'Deployment', this.#deployments, () => ({ spec }));
      case 'pods':
        return collect('v1', 'Pod', this.#pods.keys(), (name) => this.#pods.get(name)!.manifest(namespace));
      default:
        return undefined;
    }
  }
}
