import type { ServerResponse } from 'node:http';

const TEMPLATE_HASH = '5d9c7b';

/** What a pod of a fake deployment is made from. */
export const podTemplate = {
  metadata: {
    labels: { 'control-plane': 'controller-manager' },
    annotations: { 'kubectl.kubernetes.io/default-container': 'manager' },
  },
  spec: { containers: [{ name: 'proxy' }, { name: 'manager' }] },
};

/** A pod whose `manager` container logs what the test says, served by the kubelet's rules. */
export class FakePod {
  phase = 'Running';
  waitingReason: string | undefined;
  /** The kubelet's complaint, sent in place of the log. */
  nodeFailure: string | undefined;
  #answers: Promise<void> = Promise.resolve();
  readonly followers = new Set<ServerResponse>();
  /** One log for each start of the container. */
  readonly #logs: string[][] = [[]];

  constructor(
    readonly name: string,
    readonly deployment?: string,
  ) {}

  /** Logs a line, and returns it as `kubectl logs --timestamps` prints it. */
  log(time: string, message: string, ending = '\n'): string {
    const line = `${time} ${message}${ending}`;
    this.#logs.at(-1)!.push(line);
    for (const follower of this.followers) follower.write(line);
    return line;
  }

  /** Keeps requests for the log waiting until the function that it returns is called. */
  stall(): () => void {
    let answer!: () => void;
    this.#answers = new Promise((resolve) => (answer = resolve));
    return answer;
  }

  /** Ends the connections: `abruptly` like a lost network, `cleanly` like a proxy's timeout. */
  disconnect(how: 'abruptly' | 'cleanly', lastBytes = ''): void {
    for (const follower of this.followers) {
      if (how === 'cleanly') follower.end(lastBytes);
      else follower.write(lastBytes, () => follower.destroy());
    }
    this.followers.clear();
  }

  restart(): void {
    this.#logs.push([]);
    this.disconnect('cleanly');
  }

  finish(): void {
    this.phase = 'Succeeded';
    this.disconnect('cleanly');
  }

  async serveLog(query: URLSearchParams, response: ServerResponse): Promise<void> {
    await this.#answers;
    const previous = query.get('previous') === 'true';
    const since = Date.parse(query.get('sinceTime') ?? '1970-01-01T00:00:00Z');
    const lines = this.#logs.at(previous ? -2 : -1)!.filter((line) => Date.parse(line.split(' ')[0]) >= since);

    response.writeHead(200, { 'content-type': 'text/plain' }).flushHeaders();
    response.write(this.nodeFailure ?? lines.join(''));
    if (query.get('follow') !== 'true' || this.phase !== 'Running' || this.nodeFailure) return void response.end();
    this.followers.add(response);
    response.on('close', () => this.followers.delete(response));
  }

  status(): object {
    const restartCount = this.#logs.length - 1;
    const manager = {
      name: 'manager',
      restartCount,
      state: this.waitingReason ? { waiting: { reason: this.waitingReason } } : { running: {} },
      lastState: restartCount > 0 ? { terminated: { exitCode: 2 } } : {},
    };
    return { phase: this.phase, containerStatuses: [manager] };
  }

  manifest(namespace: string): object {
    const owner = { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: `${this.deployment}-${TEMPLATE_HASH}`, uid: '1' };
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        name: this.name,
        namespace,
        annotations: podTemplate.metadata.annotations,
        labels: { ...podTemplate.metadata.labels, 'pod-template-hash': TEMPLATE_HASH },
        ownerReferences: this.deployment ? [owner] : undefined,
      },
      spec: podTemplate.spec,
      status: this.status(),
    };
  }
}
