import type { Names } from '../bytes/tables';
import type { Entry } from '../syntax/entry';
import { failedTaskReason } from '../syntax/payloads/ansible';
import type { KubeEvent } from '../syntax/payloads/event';
import { withoutMeasures } from '../syntax/tokens';
import type { Notice } from './profiles/vocabulary';
import type { Problem } from './statement';

const ERROR_KEYS = ['error', 'err', 'error.message', 'exception', 'Error', 'panic'];
const NO_ERROR = ['', '<nil>', 'nil', 'null', 'false', '{}', '[]'];
const CONFLICT = 'the object has been modified';
const FAILURE_WORDS = /\b(?:fail(?:ed|ure)?|error|unable|cannot|can't|could(?: not|n't))\b/i;
const SETBACK_WORDS =
  /\b(?:not (?:ready|found|available|healthy)|un(?:reachable|available|healthy|schedulable|supported)|insufficient|denied|refused|forbidden|invalid|timed out)\b/i;
const DELAY_WORDS = /\b(?:waiting|skipping)\b/i;
const MAX_SETBACK_VALUE = 30;
const MAX_ERROR_LENGTH = 2000;
const MAX_CAUSE_LENGTH = 200;
/** Fewer words than this, such as "not found", are too vague to be a cause by themselves. */
const MIN_CAUSE_WORDS = 3;

/** Failures of the network and of the API server, which each caller wraps in words of its own on both sides. */
const KNOWN_ROOTS: readonly (readonly [RegExp, string])[] = [
  [/leader ?election lost|failed to renew lease/i, 'lease lost'],
  [/connection refused/, 'refused by '],
  [/no route to host/, 'no route to '],
  [/context deadline exceeded|i\/o timeout|response in the time allotted|Client\.Timeout exceeded/, 'timeout '],
];

/** The error that a record carries beside its message. */
export function errorOf(entry: Entry): string | undefined {
  const reason = failedTaskReason(entry);
  if (reason) return reason;
  for (const { key, value } of entry.fields)
    if (ERROR_KEYS.includes(key)) return NO_ERROR.includes(value) ? undefined : value;
  return undefined;
}

/** The text that says what went wrong. */
function troubleOf(entry: Entry, event: KubeEvent | undefined): string {
  return event?.text ?? errorOf(entry) ?? exceptionIn(entry) ?? entry.message;
}

/** The root of a Java or Python trace: its last line that names an exception. */
export function exceptionIn({ body }: Entry): string | undefined {
  return body
    .slice(-20_000)
    .match(/(?<=^(?:Caused by: | ---> )?)[\w.$]*(?:Error|Exception)\b.*/gm)
    ?.at(-1);
}

export function isErrorKey(key: string): boolean {
  return ERROR_KEYS.includes(key);
}

/** Whether a record's words, or a short value, say that something is not going well, whatever its level. */
export function soundsLikeSetback({ message, fields }: Entry): boolean {
  const values = fields.map(({ value }) => (value.length <= MAX_SETBACK_VALUE ? value : ''));
  // Not in a name or a key, as in `failed-jobs` or `failed=0`.
  const words = `${message.slice(0, MAX_CAUSE_LENGTH)} ${values.join(' ')}`.replace(/\S*\w[-=]\w\S*/g, '');
  return saysFailure(words) || DELAY_WORDS.test(words);
}

export function saysFailure(words: string): boolean {
  return FAILURE_WORDS.test(words) || SETBACK_WORDS.test(words);
}

interface Setting {
  readonly notice: Notice | undefined;
  readonly endsCycle: boolean;
  /** The name of the record's object. */
  readonly name: string | undefined;
}

/** The one place that says whether a record is a failure, and how grave. */
export function problemOf(
  entry: Entry,
  event: KubeEvent | undefined,
  { notice, endsCycle, name }: Setting,
  words: Names,
): Problem | undefined {
  const kind =
    kindOf(entry, event) ??
    (notice === 'eviction' || notice === 'warning' ? 'warning-event' : notice === 'crash' ? 'error' : undefined);
  if (!kind) return undefined;
  const gravity = gravityOf(kind, entry);
  return {
    kind,
    cause: kind === 'conflict' ? kind : words.keep(causeOf(troubleOf(entry, event), name)),
    gravity,
    failsCycle: kind === 'conflict' || (kind === 'error' && (gravity !== 'note' || endsCycle)),
    isCrash: gravity === 'fatal' || notice === 'crash',
  };
}

/** Whether a problem was logged as an error or worse. */
export function isGrave(problem: Problem | undefined): boolean {
  return problem?.gravity === 'error' || problem?.gravity === 'fatal';
}

function gravityOf(kind: Problem['kind'], { level }: Entry): Problem['gravity'] {
  if (level === 'error' || level === 'fatal') return level;
  if (kind === 'conflict') return kind;
  return level === 'warning' || kind === 'warning-event' ? 'warning' : 'note';
}

/** The level does not tell the outcome: conflicts and Warning events are often logged at info or debug. */
function kindOf(entry: Entry, event: KubeEvent | undefined): Problem['kind'] | undefined {
  const { level, message } = entry;
  const error = errorOf(entry);
  if (event && event.type !== 'Warning') return undefined;
  if ((event?.text ?? error ?? message).includes(CONFLICT)) return 'conflict';
  if (event) return 'warning-event';
  if (level === 'error' || level === 'fatal' || error !== undefined) return 'error';
  if (level !== 'warning') return undefined;
  return FAILURE_WORDS.test(message.slice(0, MAX_CAUSE_LENGTH)) ? 'error' : 'warning';
}

/** The end of an error chain, which is where Go puts the root, as it was written. */
function rootOf(trouble: string): string {
  // A dumped object or an HTTP body explains nothing, and would end the chain.
  const text = trouble
    .slice(0, MAX_ERROR_LENGTH)
    .replace(/(?::? &?[\w.]+\{|: \{|\n\s*goroutine )[^]*/, '')
    .replace(/[\s\].:]+$/, '');
  const refusal = / is (?:forbidden|invalid): /.exec(text);
  if (refusal) return text.slice(refusal.index + refusal[0].length);
  const links = text.split(': ');
  let first = links.length - 1;
  const words = (): number =>
    links
      .slice(first)
      .join(' ')
      .match(/(?<![\w="-])[A-Za-z/]{2,}(?![\w=-])/g)?.length ?? 0;
  while (first > 0 && (words() < MIN_CAUSE_WORDS || /^(?:dial|read|write) (?:tcp|udp)|^lookup /.test(links[first - 1])))
    first--;
  return links.slice(first).join(': ');
}

/** The root without the names and numbers that differ between objects and between retries. */
function causeOf(trouble: string, objectName: string | undefined): string {
  const known = KNOWN_ROOTS.find(([pattern]) => pattern.test(trouble.slice(0, MAX_ERROR_LENGTH)));
  if (known)
    return known[1] + (/(?:dial tcp|lookup \S+ on) (\S+): /.exec(trouble.slice(0, MAX_ERROR_LENGTH))?.[1] ?? '');
  const root = withoutMeasures(rootOf(trouble).slice(0, 2 * MAX_CAUSE_LENGTH)).replace(
    / \((?:get|put|post|patch|delete) .*\)$/,
    '',
  );
  return (objectName ? root.replaceAll(`"${objectName}"`, '"…"') : root)
    .replace(/(?<=namespaces? )"?[a-z\d-]+"?|https?:\/\/[^\s"]+|\d+(?:\.\d+){3}/g, '…')
    .replace(/[\w./-]+/g, (word) =>
      /\d.*[-/]|[-/].*\d|-.*-|^(?=.*\d.*\d)\w{8,}$/.test(word) || (objectName && word.startsWith(`${objectName}-`))
        ? '…'
        : word,
    )
    .replace(/(?<!(?:code|status|Code|…)[ :=]{0,3}\d*)\d+/g, '#')
    .slice(0, MAX_CAUSE_LENGTH)
    .toLowerCase();
}
