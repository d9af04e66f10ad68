export type ClusterProblem =
  | 'no-kubectl'
  | 'login'
  | 'forbidden'
  | 'not-found'
  | 'no-previous'
  | 'not-started'
  | 'log-gone'
  | 'unreachable'
  | 'dropped'
  | 'other';

/** A failure whose message is fit to show as it is. */
export class ClusterError extends Error {
  constructor(
    readonly problem: ClusterProblem,
    message: string,
  ) {
    super(message);
  }
}

export function isProblem(error: unknown, ...problems: ClusterProblem[]): boolean {
  return error instanceof ClusterError && problems.includes(error.problem);
}

interface Diagnosis {
  readonly problem: ClusterProblem;
  readonly pattern: RegExp;
  readonly explain: (match: RegExpExecArray, said: string) => string;
}

/** The first match wins: a failed login plugin is also reported as "Unable to connect". */
const DIAGNOSES: readonly Diagnosis[] = [
  {
    problem: 'login',
    pattern: /must be logged in|\(Unauthorized\)|getting credentials|provide credentials|tls: expired certificate/,
    explain: (_, said) => `Your login to the cluster has expired or was refused. Log in again. kubectl said: ${said}`,
  },
  {
    problem: 'forbidden',
    pattern: /\(Forbidden\)(?:.* cannot (\w+) resource "([^"]+)")?/,
    explain: ([, verb, resource], said) =>
      `You have no permission to ${verb ? `${verb} ${resource}` : 'read this'}. kubectl said: ${said}`,
  },
  {
    problem: 'no-previous',
    pattern: /previous terminated container "([^"]*)" in pod "([^"]*)" not found/,
    explain: ([, container, pod]) => `Container ${container} of pod ${pod} has no previous log: it has not restarted.`,
  },
  {
    problem: 'not-found',
    pattern: /\(NotFound\): (pod|deployment|namespace)s\S* "([^"]*)" not found/,
    explain: ([, kind, name]) => `The ${kind} ${name} no longer exists.`,
  },
  {
    problem: 'not-started',
    pattern: /container "([^"]*)" in pod "([^"]*)" is waiting to start: (.*)/,
    explain: ([, container, pod, reason]) => `Container ${container} of pod ${pod} has not started: ${reason}.`,
  },
  {
    problem: 'unreachable',
    pattern: /Unable to connect to the server|connection to the server .* was refused|dial tcp|\(ServiceUnavailable\)/,
    explain: (_, said) => `The cluster cannot be reached. kubectl said: ${said}`,
  },
  {
    problem: 'dropped',
    pattern: /^error: (?:unexpected EOF|http2: |stream error|read tcp)/,
    explain: (_, said) => `The connection to the cluster was lost. kubectl said: ${said}`,
  },
];

/** kubectl exits with 1 whatever went wrong, so the cause has to be read from its words. */
export function diagnose(stderr: string): ClusterError {
  // Its verdict comes after any warnings and klog lines about retries.
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() && !/^(?:[IWE]\d{4} |Warning: )/.test(line));
  for (const { problem, pattern, explain } of DIAGNOSES) {
    for (const line of lines) {
      const match = pattern.exec(line);
      if (match) return new ClusterError(problem, explain(match, line));
    }
  }
  return new ClusterError('other', `kubectl failed: ${lines.at(-1) ?? 'it gave no reason.'}`);
}
