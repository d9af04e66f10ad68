import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { ClusterError, diagnose, diagnoseSilence, isProblem, promptIn } from './cluster-error';
import { startGroup } from './process-group';
import { belongsTo, containerNames, type Deployment, type Named, type Pod } from './resources';

export interface Scope {
  readonly context: string;
  readonly namespace: string;
}

export interface Context extends Named {
  readonly isCurrent: boolean;
  readonly defaultNamespace: string;
}

export interface Namespaces {
  /** The context's default namespace comes first. */
  readonly names: string[];
  readonly defaultNamespace: string;
  /** False when the user may not list namespaces, and so may know of others. */
  readonly isComplete: boolean;
}

export interface Workload extends Named {
  readonly kind: 'deployment' | 'pod';
  /** The default container comes first. */
  readonly containers: string[];
}

export interface LogRequest extends Scope {
  readonly pod: string;
  readonly container: string;
  /** `previous` is the container before the last restart. Only `follow` waits for more. */
  readonly part: 'previous' | 'so far' | 'follow';
  readonly sinceTime?: string;
}

export interface KubectlOptions {
  /** Replaces this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
  readonly answerTimeMs?: number;
  /** Gets what a login plugin asks of the user while kubectl waits for it, and then undefined. */
  readonly onPrompt?: (prompt: string | undefined) => void;
}

interface KubeConfig {
  readonly 'current-context'?: string;
  readonly contexts?: readonly (Named & { readonly context?: { readonly namespace?: string } })[] | null;
}

/** Without it kubectl waits on a silent server for ever. */
const REQUEST_TIMEOUT = '--request-timeout=20s';
/** kubectl's own timeout leaves out the login. This gives time for one in a browser. */
const ANSWER_TIME_MS = 60_000;
/** What kubectl says as it fails is no prompt, and it has ended by then. */
const PROMPT_DELAY_MS = 500;
/** A browser that a login plugin started can hold standard error open for good. */
const LAST_WORDS_MS = 1000;
/** The cause of a failure is at the end of what kubectl says. */
const KEPT_STDERR_CHARACTERS = 16_384;

/**
 * The user's own kubectl, limited to verbs that read. A name is always passed as `--flag=NAME` or `kind/NAME`,
 * so none can be taken for a flag.
 */
export class Kubectl {
  readonly #executable: string;
  readonly #options: KubectlOptions;

  constructor(executable: string, options: KubectlOptions = {}) {
    this.#executable = executable;
    this.#options = options;
  }

  /** The current context comes first. */
  async contexts(signal?: AbortSignal): Promise<Context[]> {
    const config = await this.#json<KubeConfig>(['config', 'view'], signal);
    const contexts = (config.contexts ?? []).map(({ name, context }) => ({
      name,
      isCurrent: name === config['current-context'],
      defaultNamespace: context?.namespace || 'default',
    }));
    return contexts.sort((a, b) => Number(b.isCurrent) - Number(a.isCurrent));
  }

  async namespaces(context: string, signal?: AbortSignal): Promise<Namespaces> {
    const contexts = await this.contexts(signal);
    const defaultNamespace = contexts.find(({ name }) => name === context)?.defaultNamespace ?? 'default';
    const scope = { context, namespace: defaultNamespace };
    const listed = await unlessForbidden(this.#list<{ metadata: Named }>(scope, ['namespaces'], signal));
    const names = new Set([defaultNamespace, ...(listed ?? []).map(({ metadata }) => metadata.name)]);
    return { names: [...names], defaultNamespace, isComplete: listed !== undefined };
  }

  /** Deployments, then pods. A user who may list only pods gets those. */
  async workloads(context: string, namespace: string, signal?: AbortSignal): Promise<Workload[]> {
    // In turn, so that the user is asked for one login, and a failure leaves nothing running.
    const pods = await this.#list<Pod>({ context, namespace }, ['pods'], signal);
    const deployments =
      (await unlessForbidden(this.#list<Deployment>({ context, namespace }, ['deployments.apps'], signal))) ?? [];
    return [
      ...deployments.map(({ metadata, spec }): Workload => {
        return { kind: 'deployment', name: metadata.name, containers: containerNames(spec.template) };
      }),
      ...pods.map((pod): Workload => ({ kind: 'pod', name: pod.metadata.name, containers: containerNames(pod) })),
    ];
  }

  pod(scope: Scope, name: string, signal: AbortSignal): Promise<Pod> {
    return this.#get(scope, [`pod/${name}`], signal);
  }

  async podsOfDeployment(scope: Scope, name: string, signal: AbortSignal): Promise<Pod[]> {
    const { spec } = await this.#get<Deployment>(scope, [`deployments.apps/${name}`], signal);
    const selector = Object.entries(spec.selector.matchLabels ?? {}).map(([key, value]) => `${key}=${value}`);
    const pods = await this.#list<Pod>(scope, ['pods', `--selector=${selector.join(',')}`], signal);
    return pods.filter((pod) => belongsTo(pod, name));
  }

  /** One connection's worth of log, with a timestamp before each line. */
  log(request: LogRequest, signal: AbortSignal): AsyncIterable<Buffer> {
    const { pod, container, part, sinceTime } = request;
    const args = ['logs', `pod/${pod}`, ...scopeFlags(request), `--container=${container}`, '--timestamps'];
    if (part !== 'so far') args.push(`--${part}`);
    if (sinceTime) args.push(`--since-time=${sinceTime}`);
    return this.#run(args, signal, part === 'follow');
  }

  #get<T>(scope: Scope, what: string[], signal?: AbortSignal): Promise<T> {
    return this.#json(['get', ...what, ...scopeFlags(scope), REQUEST_TIMEOUT], signal);
  }

  async #list<T>(scope: Scope, what: string[], signal?: AbortSignal): Promise<T[]> {
    return (await this.#get<{ items: T[] }>(scope, what, signal)).items;
  }

  async #json<T>(args: string[], signal?: AbortSignal): Promise<T> {
    const output = await buffer(this.#run([...args, '--output=json'], signal));
    try {
      return JSON.parse(output.toString()) as T;
    } catch {
      throw new ClusterError('other', `"${this.#executable}" did not answer in JSON. Check that it is kubectl.`);
    }
  }

  /** Yields standard output. However the iteration ends, the process has ended by then. */
  async *#run(args: string[], signal?: AbortSignal, mayStaySilent = false): AsyncGenerator<Buffer> {
    signal?.throwIfAborted();
    const { env, answerTimeMs = ANSWER_TIME_MS, onPrompt } = this.#options;
    const { child, end: stop } = startGroup(this.#executable, args, env);
    const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
    const exited = new Promise<number | null>((resolve) => child.once('exit', resolve));
    let stderr = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
    });

    let silence: ClusterError | undefined;
    let prompt = '';
    const giveUp = (): void => {
      silence = diagnoseSilence(stderr, answerTimeMs);
      stop();
    };
    const deadline = mayStaySilent ? undefined : setTimeout(giveUp, answerTimeMs);
    const prompting = setInterval(() => {
      if (prompt !== promptIn(stderr)) onPrompt?.((prompt = promptIn(stderr)));
    }, PROMPT_DELAY_MS);
    const stopWaiting = (): void => {
      clearTimeout(deadline);
      clearInterval(prompting);
      if (prompt) onPrompt?.(undefined);
      prompt = '';
    };

    signal?.addEventListener('abort', stop);
    try {
      await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
        const reason = error.code === 'ENOENT' ? 'was not found' : `could not be started (${error.code})`;
        throw new ClusterError('no-kubectl', `kubectl ${reason}. Install it, or check the path "${this.#executable}".`);
      });
      for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
        stopWaiting();
        yield chunk;
      }
      if ((await exited) === 0) return;
      await Promise.race([closed, delay(LAST_WORDS_MS, undefined, { ref: false })]);
      throw diagnose(stderr);
    } catch (error) {
      signal?.throwIfAborted();
      throw silence ?? error;
    } finally {
      stopWaiting();
      signal?.removeEventListener('abort', stop);
      stop();
      await closed;
    }
  }
}

function scopeFlags({ context, namespace }: Scope): string[] {
  return [`--context=${context}`, `--namespace=${namespace}`];
}

async function unlessForbidden<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isProblem(error, 'forbidden')) return undefined;
    throw error;
  }
}
