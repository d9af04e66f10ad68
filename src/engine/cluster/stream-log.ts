import { setMaxListeners } from 'node:events';
import { reasonOf } from '../reason';
import { Backoff, DEFAULT_PACE, type Pace } from './backoff';
import { ClusterError, isProblem } from './cluster-error';
import { ContainerLog } from './container-log';
import type { Kubectl, Scope, Workload } from './kubectl';
import {
  containerNames,
  containerStatus,
  hasFinished,
  hasPreviousLog,
  oldestFirst,
  reasonNotStarted,
  reasonWaiting,
  type Pod,
} from './resources';
import { type LineSink, TimeOrder } from './time-order';

export interface LogTarget extends Scope {
  readonly kind: Workload['kind'];
  readonly name: string;
  readonly container: string;
  /** The log from before the container's last restart. */
  readonly previous: boolean;
}

export interface LogReader {
  write(bytes: Uint8Array): void;
  /** Why lines are not coming, or undefined once they all are again. */
  setConnection(text: string | undefined): void;
}

/** Each pod costs a kubectl process. Operators run two or three. */
const MOST_PODS_FOLLOWED = 16;

/**
 * Writes a log in whole lines, each starting with its timestamp; a deployment's lines start with
 * `[pod/NAME/CONTAINER] ` before that, and come in order of time. Resolves when the log ends or on abort, and
 * otherwise rejects with a `ClusterError`. Either way, every kubectl that it started has ended.
 */
export async function streamLog(
  kubectl: Kubectl,
  target: LogTarget,
  reader: LogReader,
  signal: AbortSignal,
  pace: Pace = DEFAULT_PACE,
): Promise<void> {
  try {
    await new LogStream(kubectl, target, reader, signal, pace).run();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

class LogStream {
  /** Ends the reading of every pod. */
  readonly #failure = new AbortController();
  readonly #signal: AbortSignal;
  readonly #kubectl: Kubectl;
  readonly #target: LogTarget;
  readonly #reader: LogReader;
  readonly #pace: Pace;
  /** By pod, or by what else is amiss. */
  readonly #troubles = new Map<string | symbol, string>();

  constructor(kubectl: Kubectl, target: LogTarget, reader: LogReader, signal: AbortSignal, pace: Pace) {
    this.#kubectl = kubectl;
    this.#target = target;
    this.#reader = reader;
    this.#pace = pace;
    this.#signal = AbortSignal.any([signal, this.#failure.signal]);
    setMaxListeners(MOST_PODS_FOLLOWED + 1, this.#signal);
  }

  async run(): Promise<void> {
    const { kind, name, container, previous } = this.#target;
    const pods = await this.#pods();
    if (pods.length === 0) throw new ClusterError('not-found', `The ${kind} ${name} runs no container ${container}.`);
    const reasons = pods.map((pod) => reasonNotStarted(pod, container));
    if (!previous && reasons.every(Boolean)) {
      const message = `Container ${container} of ${kind} ${name} has not started: ${reasons[0]}.`;
      throw new ClusterError('not-started', message);
    }

    const order = new TimeOrder(
      (lines) => this.#reader.write(Buffer.from(`${lines.join('\n')}\n`, 'latin1')),
      // The previous containers are read in turn, and none is left out.
      previous ? { ...this.#pace, stragglerMs: Infinity } : this.#pace,
      (error) => this.#failure.abort(error),
    );
    const sinkOf = ({ metadata }: Pod): LineSink =>
      order.add(kind === 'deployment' ? `[pod/${metadata.name}/${container}] ` : '');
    try {
      if (previous) await this.#readPrevious(pods, sinkOf);
      else if (kind === 'pod') await this.#followPod(pods[0], sinkOf(pods[0]), new Backoff(this.#pace));
      else await this.#followDeployment(pods, sinkOf);
    } catch (error) {
      throw this.#failure.signal.reason ?? error;
    } finally {
      order.end();
    }
  }

  async #pods(): Promise<Pod[]> {
    const { kind, name, container } = this.#target;
    const pods =
      kind === 'pod'
        ? [await this.#kubectl.pod(this.#target, name, this.#signal)]
        : await this.#kubectl.podsOfDeployment(this.#target, name, this.#signal);
    return pods.filter((pod) => containerNames(pod).includes(container));
  }

  async #readPrevious(pods: Pod[], sinkOf: (pod: Pod) => LineSink): Promise<void> {
    const { kind, name, container } = this.#target;
    const restarted = pods.filter((pod) => hasPreviousLog(pod, container));
    if (restarted.length === 0) {
      const message = `Container ${container} of ${kind} ${name} has no previous log: it has not restarted.`;
      throw new ClusterError('no-previous', message);
    }
    for (const log of restarted.map((pod) => this.#logOf(pod, sinkOf(pod))))
      await this.#repeat(log, new Backoff(this.#pace), () => log.read('previous', this.#signal).then(() => 'done'));
  }

  /** kubectl also exits with 0 when the container restarts or a proxy hangs up, so the pod says when it is over. */
  #followPod(first: Pod, sink: LineSink, backoff: Backoff): Promise<void> {
    const { container } = this.#target;
    const { name } = first.metadata;
    const log = this.#logOf(first, sink);
    const restartsOf = (pod: Pod): number => containerStatus(pod, container)?.restartCount ?? 0;
    let restartsRead = restartsOf(first);
    let known: Pod | undefined = first;
    this.#report(name, `Reading the log of pod ${name}…`);

    return this.#repeat(log, backoff, async () => {
      const pod = known ?? (await this.#kubectl.pod(this.#target, name, this.#signal));
      known = undefined;
      if (restartsOf(pod) > restartsRead) {
        // What it wrote between the end of the last connection and its own end, if the node still has that.
        await log.read('previous', this.#signal).catch((error: unknown) => {
          if (!isProblem(error, 'no-previous', 'log-gone')) throw error;
        });
      }
      restartsRead = restartsOf(pod);
      // A connection that follows shows neither where the backlog ends nor, on a quiet log, that it works.
      if (!reasonNotStarted(pod, container)) await log.read('so far', this.#signal, hasFinished(pod));
      if (hasFinished(pod)) return 'done';
      sink.setBehind(false);
      const waiting = reasonWaiting(pod, container);
      this.#report(name, waiting && `Waiting for container ${container} of pod ${name}: ${waiting}.`);
      if (!waiting) await log.read('follow', this.#signal).finally(() => sink.setBehind(true));
      return 'again';
    }).finally(() => sink.close());
  }

  /** Which pod leads is unknown and changes, so all are followed, and those of later rollouts too. */
  async #followDeployment(initial: Pod[], sinkOf: (pod: Pod) => LineSink): Promise<void> {
    const seen = new Set<string>();
    const followers = new Map<string, Promise<unknown>>();
    const follow = (pod: Pod): void => {
      const { name } = pod.metadata;
      const follower = this.#followPod(pod, sinkOf(pod), new Backoff(this.#pace, true)).catch((error: unknown) => {
        if (isProblem(error, 'not-found')) this.#report(name, undefined);
        // One node that is down is no reason to stop reading the pods on the others.
        else if (isProblem(error, 'unreachable', 'log-gone', 'other') && followers.size > 1)
          this.#report(name, `Pod ${name} is no longer followed. ${reasonOf(error)}`);
        else this.#failure.abort(error);
      });
      seen.add(name);
      followers.set(
        name,
        follower.finally(() => followers.delete(name)),
      );
    };
    const backoff = new Backoff(this.#pace, true);
    const census = Symbol();

    try {
      for (let pods = initial; ; pods = await this.#podsAgain(backoff)) {
        // An evicted pod stays listed, though its log is gone.
        const live = pods.filter((pod) => !hasFinished(pod));
        // The leader is most often among the oldest.
        const fresh = oldestFirst(live.filter(({ metadata }) => !seen.has(metadata.name)));
        fresh.splice(0, MOST_PODS_FOLLOWED - followers.size).forEach(follow);
        const tooMany = `Following ${followers.size} of ${live.length} pods, the oldest first. Open any other by itself.`;
        const none = `Waiting: the deployment ${this.#target.name} has no pod.`;
        this.#report(census, fresh.length > 0 ? tooMany : live.length === 0 ? none : undefined);
      }
    } catch (error) {
      this.#failure.abort(error);
      await Promise.all(followers.values());
      throw error;
    }
  }

  async #podsAgain(backoff: Backoff): Promise<Pod[]> {
    const listing = Symbol();
    for (;;) {
      await backoff.wait(this.#signal);
      try {
        const pods = await this.#pods();
        backoff.worked();
        this.#report(listing, undefined);
        return pods;
      } catch (error) {
        backoff.failed(error);
        this.#report(listing, `Reconnecting… ${reasonOf(error)}`);
      }
    }
  }

  async #repeat(log: ContainerLog, backoff: Backoff, attempt: () => Promise<'done' | 'again'>): Promise<void> {
    const { pod } = log.source;
    for (;;) {
      const before = log.linesWritten;
      try {
        const outcome = await attempt().finally(() => {
          if (log.linesWritten > before) backoff.broughtNews();
        });
        if (outcome === 'done') return this.#report(pod, undefined);
        backoff.worked();
      } catch (error) {
        backoff.failed(error);
        this.#report(pod, `Reconnecting to pod ${pod}… ${reasonOf(error)}`);
      }
      await backoff.wait(this.#signal);
    }
  }

  /** The reader is told the latest trouble, and how many others there are. */
  #report(about: string | symbol, trouble: string | undefined): void {
    if (this.#troubles.get(about) === trouble) return;
    this.#troubles.delete(about);
    if (trouble) this.#troubles.set(about, trouble);
    const all = [...this.#troubles.values()];
    this.#reader.setConnection(all.length > 1 ? `${all.at(-1)} (+${all.length - 1} more)` : all[0]);
  }

  #logOf({ metadata: { name: pod } }: Pod, sink: LineSink): ContainerLog {
    const { context, namespace, container } = this.#target;
    return new ContainerLog(this.#kubectl, { context, namespace, pod, container }, (lines) => sink.write(lines));
  }
}
