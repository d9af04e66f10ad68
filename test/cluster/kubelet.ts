import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { FakePod } from '../support/fake-pod';
import type { ControlPlane } from './control-plane';

export const NODE_NAME = 'node-a';

/** The one stand-in: a node that runs nothing, reports its pods as running, and serves the logs that a test writes. */
export class Kubelet {
  readonly #plane: ControlPlane;
  readonly #pods = new Map<string, FakePod>();
  readonly #server: Server;

  constructor(plane: ControlPlane) {
    this.#plane = plane;
    const tls = { cert: readFileSync(plane.tls.cert), key: readFileSync(plane.tls.key) };
    this.#server = createServer(tls, (request, response) => {
      const { pathname, searchParams } = new URL(request.url!, 'https://127.0.0.1');
      const pod = this.#pods.get(/^\/containerLogs\/operators\/([^/]+)\/manager$/.exec(pathname)?.[1] ?? '');
      if (pod) void pod.serveLog(searchParams, response);
      else response.writeHead(404).end();
    });
  }

  async register(): Promise<void> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const status = {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: (this.#server.address() as AddressInfo).port } },
    };
    await this.#plane.create({ apiVersion: 'v1', kind: 'Node', metadata: { name: NODE_NAME }, status });
  }

  /** Starts the pods that the controllers have made since the last call, and gives all that were ever started. */
  async sync(): Promise<FakePod[]> {
    const names = await this.#plane.admin('get', 'pods', '--output=jsonpath={.items[*].metadata.name}');
    for (const name of names.split(' ').filter((each) => each && !this.#pods.has(each))) {
      this.#pods.set(name, new FakePod(name));
      await this.report(this.#pods.get(name)!);
    }
    return [...this.#pods.values()];
  }

  async report(pod: FakePod): Promise<void> {
    const patch = JSON.stringify({ status: pod.status() });
    await this.#plane.admin('patch', 'pod', pod.name, '--subresource=status', '--type=merge', `--patch=${patch}`);
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
