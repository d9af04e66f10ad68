import { Backoff, DEFAULT_PACE, type Pace } from './backoff';
import { ClusterError, isProblem } from './cluster-error';
import { ContainerLog } from './container-log';
import type { Kubectl, Scope, Workload } from './kubectl';
import { containerNames, containerStatus, hasFinished, hasPreviousLog, reasonNotStarted, type Pod } from './resources';

export interface LogTarget extends Scope {
  readonly kind: Workload['kind'];
  readonly name: string;
  readonly container: string;
  /** The log from before the container's last restart. */
  readonly previous: boolean;
}

/** Each pod costs a kubectl process. Operators run two or three. */
const MOST_PODS_FOLLOWED = 16;

/**
 * Writes a log in whole lines, each starting with its timestamp; a deployment's lines start with
 * `[pod/NAME/CONTAINER] ` before that. Resolves when the log ends or on abort, and otherwise rejects with a
 * `ClusterError`. Either way, every kubectl that it started has ended.
 */
export async function streamLog(
  kubectl: Kubectl,
  target: LogTarget,
  write: (bytes: Uint8Array) => void,
  signal: AbortSignal,
  pace: Pace = DEFAULT_PACE,
): Promise<void> {
  try {
    await new LogStream(kubectl, target, write, signal, pace).run();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

class LogStream {
  /** One pod's failure ends the reading of the others. */
  readonly #failure = new AbortController();
  readonly #signal: AbortSignal;
  readonly #kubectl: Kubectl;
  readonly #target: LogTarget;
  readonly #write: (bytes: Uint8Array) => void;
  readonly #pace: Pace;

  constructor(
    kubectl: Kubectl,
    target: LogTarget,
    write: (bytes: Uint8Array) => void,
    signal: AbortSignal,
    pace: Pace,
  ) {
    this.#kubectl = kubectl;
    this.#target = target;
    this.#write = write;
    this.#pace = pace;
    this.#signal = AbortSignal.any([signal, this.#failure.signal]);
  }

  async run(): Promise<void> {
    const { kind, name, container, previous } = this.#target;
    const pods = await this.#pods();
    if (pods.length === 0) throw new ClusterError('not-found', `The ${kind} ${name} runs no container ${container}.`);
    if (previous) return this.#readPrevious(pods);

    const reasons = pods.map((pod) => reasonNotStarted(pod, container));
    if (reasons.every(Boolean)) {
      throw new ClusterError(
        'not-started',
        `Container ${container} of ${kind} ${name} has not started: ${reasons[0]}.`,
      );
    }
    return kind === 'pod' ? this.#followPod(pods[0], new Backoff(this.#pace)) : this.#followDeployment(pods);
  }

  async #pods(): Promise<Pod[]> {
    const { kind, name, container } = this.#target;
    const pods =
      kind === 'pod'
        ? [await this.#kubectl.pod(this.#target, name, this.#signal)]
        : await this.#kubectl.podsOfDeployment(this.#target, name, this.#signal);
    return pods.filter((pod) => containerNames(pod).includes(container));
  }

  async #readPrevious(pods: Pod[]): Promise<void> {
    const { kind, name, container } = this.#target;
    const restarted = pods.filter((pod) => hasPreviousLog(pod, container));
    if (restarted.length === 0) {
      const message = `Container ${container} of ${kind} ${name} has no previous log: it has not restarted.`;
      throw new ClusterError('no-previous', message);
    }
    for (const pod of restarted) {
      const log = this.#logOf(pod);
      await this.#repeat(log, new Backoff(this.#pace), () => log.read('previous', this.#signal).then(() => 'done'));
    }
  }

  /** kubectl also exits with 0 when the container restarts or a proxy hangs up, so the pod says when it is over. */
  #followPod(first: Pod, backoff: Backoff): Promise<void> {
    const { container } = this.#target;
    const log = this.#logOf(first);
    const restartsOf = (pod: Pod): number => containerStatus(pod, container)?.restartCount ?? 0;
    let restartsRead = restartsOf(first);
    let known: Pod | undefined = first;

    return this.#repeat(log, backoff, async () => {
      const pod = known ?? (await this.#kubectl.pod(this.#target, first.metadata.name, this.#signal));
      known = undefined;
      if (restartsOf(pod) > restartsRead) {
        // What it wrote between the end of the last connection and its own end, if the node still has that.
        await log.read('previous', this.#signal).catch((error: unknown) => {
          if (!isProblem(error, 'no-previous', 'log-gone')) throw error;
        });
      }
      restartsRead = restartsOf(pod);
      if (!reasonNotStarted(pod, container)) await log.read(hasFinished(pod) ? 'stopped' : 'running', this.#signal);
      return hasFinished(pod) ? 'done' : 'again';
    });
  }

  /** Which pod leads is unknown and changes, so all are followed, and those of later rollouts too. */
  async #followDeployment(initial: Pod[]): Promise<void> {
    const followers = new Map<string, Promise<void>>();
    const follow = (pod: Pod): Promise<void> =>
      this.#followPod(pod, new Backoff(this.#pace, !initial.includes(pod))).catch((error: unknown) => {
        if (!isProblem(error, 'not-found')) this.#failure.abort(error);
      });
    const backoff = new Backoff(this.#pace, true);

    try {
      for (let pods = initial; ; pods = await this.#podsAgain(backoff)) {
        // An evicted pod stays listed, though its log is gone.
        const live = pods.filter((pod) => !hasFinished(pod));
        if (live.length > MOST_PODS_FOLLOWED) {
          const limit = `more than the ${MOST_PODS_FOLLOWED} that can be followed at once`;
          throw new ClusterError('other', `The deployment ${this.#target.name} has ${live.length} pods, ${limit}.`);
        }
        for (const pod of live) if (!followers.has(pod.metadata.name)) followers.set(pod.metadata.name, follow(pod));
      }
    } catch (error) {
      this.#failure.abort(error);
      await Promise.all(followers.values());
      throw this.#failure.signal.reason;
    }
  }

  async #podsAgain(backoff: Backoff): Promise<Pod[]> {
    for (;;) {
      await backoff.wait(this.#signal);
      try {
        const pods = await this.#pods();
        backoff.worked();
        return pods;
      } catch (error) {
        backoff.failed(error);
      }
    }
  }

  async #repeat(log: ContainerLog, backoff: Backoff, attempt: () => Promise<'done' | 'again'>): Promise<void> {
    for (;;) {
      const before = log.linesWritten;
      try {
        const outcome = await attempt().finally(() => {
          if (log.linesWritten > before) backoff.broughtNews();
        });
        if (outcome === 'done') return;
        backoff.worked();
      } catch (error) {
        backoff.failed(error);
      }
      await backoff.wait(this.#signal);
    }
  }

  #logOf({ metadata: { name: pod } }: Pod): ContainerLog {
    const { kind, context, namespace, container } = this.#target;
    const prefix = kind === 'deployment' ? `[pod/${pod}/${container}] ` : '';
    return new ContainerLog(this.#kubectl, { context, namespace, pod, container }, prefix, this.#write);
  }
}
