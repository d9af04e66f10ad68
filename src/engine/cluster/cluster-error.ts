import { stripVTControlCharacters } from 'node:util';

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

const LOG_IN = 'Log in with kubectl in a terminal, then try again.';
/** Enough for a plugin's error with its advice, and few enough for a notification. */
const MOST_QUOTED_CHARACTERS = 600;

/** `explain` gets the line that matched, and the other lines as one. */
interface Diagnosis {
  readonly problem: ClusterProblem;
  readonly pattern: RegExp;
  readonly explain: (match: RegExpExecArray, said: string, rest: string) => string;
}

/** The first match wins: a failed login plugin is also reported as "Unable to connect". */
const DIAGNOSES: readonly Diagnosis[] = [
  {
    problem: 'login',
    pattern: /cannot support interactive mode|^Please enter Username/,
    explain: () => `The login to the cluster needs a terminal. ${LOG_IN}`,
  },
  {
    problem: 'login',
    pattern: /getting credentials: (?:exec: )?(.*)/,
    explain: ([, how], _, rest) => `The login plugin failed: ${rest ? `"${rest}" (${how})` : how}. ${LOG_IN}`,
  },
  {
    problem: 'login',
    pattern: /must be logged in|\(Unauthorized\)|provide credentials|tls: expired certificate/,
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

/** Without kubectl's warnings and klog lines. It runs a failing login plugin several times, so each line counts once. */
function linesOf(stderr: string): string[] {
  const lines = stripVTControlCharacters(stderr)
    .split(/\r?\n/)
    .map((line) => line.trim());
  return [...new Set(lines.filter((line) => line && !/^(?:[IWE]\d{4} |Warning: )/.test(line)))];
}

function joined(lines: readonly string[]): string {
  const text = lines.join(' ');
  return text.length > MOST_QUOTED_CHARACTERS ? `…${text.slice(-MOST_QUOTED_CHARACTERS)}` : text;
}

/** What a kubectl that is still running has passed on to the user, such as a login plugin's request. */
export function promptIn(stderr: string): string {
  return joined(linesOf(stderr));
}

/** For a kubectl that neither answered nor ended. */
export function diagnoseSilence(stderr: string, waitedMs: number): ClusterError {
  const [prompt, waited] = [promptIn(stderr), `${waitedMs / 1000} s`];
  return prompt
    ? new ClusterError('login', `The login was not completed in ${waited}. It asked: "${prompt}" ${LOG_IN}`)
    : new ClusterError(
        'unreachable',
        `kubectl gave no answer in ${waited}. The cluster is out of reach, or a login is waiting.`,
      );
}

/** kubectl exits with 1 whatever went wrong, so the cause has to be read from its words. */
export function diagnose(stderr: string): ClusterError {
  const lines = linesOf(stderr);
  for (const { problem, pattern, explain } of DIAGNOSES) {
    for (const line of lines) {
      const match = pattern.exec(line);
      if (match)
        return new ClusterError(problem, explain(match, line, joined(lines.filter((other) => other !== line))));
    }
  }
  return new ClusterError('other', `kubectl failed: ${lines.at(-1) ?? 'it gave no reason.'}`);
}
