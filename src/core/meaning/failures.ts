import type { Names } from '../bytes/tables';
import { failedTaskReason } from '../syntax/payloads/ansible';
import { type Entry, fieldOf } from '../syntax/entry';
import { type KubeEvent, readEvent } from '../syntax/payloads/event';
import { unescape } from '../syntax/payloads/escapes';
import { causeOf, NO_FIT, rootOf } from './causes';
import type { Notice } from './profiles/vocabulary';
import type { Problem } from './statement';

const ERROR_KEYS = ['error', 'err', 'error.message', 'exception', 'Error', 'panic'];
const PANIC_KEYS = ['r', 'recover', 'recovered'];
const NO_ERROR = ['', '<nil>', 'nil', 'null', 'false', '{}', '[]'];
const CONFLICT = 'the object has been modified';
const FAILURE_WORDS = /\b(?:fail(?:ed|ure)?|error|unable|cannot|can't|could(?: not|n't))\b/i;
const SETBACK_WORDS =
  /\b(?:not (?:ready|found|available|healthy)|un(?:reachable|available|healthy|schedulable|supported)|insufficient|denied|refused|forbidden|invalid|timed out)\b/i;
const DELAY_WORDS = /\b(?:waiting|skipping)\b/i;
/** The scheduler tries an unschedulable pod again after five minutes, and looks for such pods twice a minute. */
const UNSCHEDULABLE_TIME = 340_000;
const MAX_SETBACK_VALUE = 30;
/** What is said of a failure is said at the start of a message. */
const MAX_WORDED_LENGTH = 200;
/** A message that reports a failure in so many words, whatever its level. */
const WORDED_FAILURE =
  /^(?:\W*\S+:? ){0,3}?\W*(?:fail(?:ed)? to|unable to|could ?not|couldn't|can ?not|can't|error (?:while |when |on |in )?\w+ing|error:)\s|\b(?:failed|error)(?: with(?: error)?)?: \S/i;
/** What a program says of a failure that it expected, or has a way around. */
const TOLERATED =
  /\b(?:skip(?:ping|ped)?|ignor(?:e|ed|ing)|fall(?:ing)? back|using (?:the )?default|assuming|not required|creating (?:a )?(?:new|it|one))\b/i;
/** Failures that only follow from another: something that is waited for does not come. */
const SYMPTOM =
  /\bnot (?:yet )?(?:ready|available|running|healthy)\b|\bwait(?:ing)? (?:for|on)\b|\btemporarily\b|\b(?:retrying|re-?(?:en)?queu(?:e|e?ing))\b|\bunavailable\b|\bdegraded\b/i;
const SUCCESS_WORDS =
  /\b(?:succe(?:eded|ss(?:ful(?:ly)?)?)|completed|deleted|provisioned|acquired|connected|(?:is|now|became) (?:ready|healthy|available))\b/i;
const STATUS_MESSAGE = /"kind": ?"Status".{0,200}?"message": ?"((?:[^"\\]|\\.){1,2000})/;
/** A stack whose top frame is the program's `main`. */
const FROM_MAIN = /^\s*main\.main\b/;

/** The error that a record carries beside its message. */
export function errorOf(entry: Entry): string | undefined {
  const reason = failedTaskReason(entry);
  if (reason) return reason;
  for (const { key, value } of entry.fields)
    if (ERROR_KEYS.includes(key)) return NO_ERROR.includes(value) ? undefined : value;
  return entry.level === 'error' ? errorUnderOtherKey(entry) : undefined;
}

/** These keys hold an error only in a record that is one: a `reason` of several words, or a panic's value. */
function errorUnderOtherKey({ message, fields }: Entry): string | undefined {
  return fields.find(({ key, value }) =>
    key === 'reason' ? value.includes(' ') : PANIC_KEYS.includes(key) && message.includes('panic'),
  )?.value;
}

/** The text that says what went wrong. */
function troubleOf(entry: Entry, event: KubeEvent | undefined): string {
  return event?.text ?? errorOf(entry) ?? exceptionIn(entry) ?? entry.message;
}

/** The root of a record's failure, as it was written. */
export function rootOfEntry(entry: Entry): string {
  return rootOf(troubleOf(entry, readEvent(entry)));
}

/** The root of a Java or Python trace: its last line that names an exception, with the API server's answer if any. */
export function exceptionIn({ body }: Entry): string | undefined {
  const trace = body.slice(-20_000);
  const exception = [...trace.matchAll(/(?<=^(?:Caused by: | ---> )?)[\w.$]*(?:Error|Exception)\b.*/gm)].at(-1);
  const [, answer] = STATUS_MESSAGE.exec(exception ? trace.slice(exception.index + exception[0].length) : trace) ?? [];
  return [exception?.[0], answer && unescape(answer)].filter(Boolean).join(': ') || undefined;
}

export function isErrorKey(key: string): boolean {
  return ERROR_KEYS.includes(key);
}

/** Whether a record's words, or a short value, say that something is not going well, whatever its level. */
export function soundsLikeSetback({ message, fields }: Entry): boolean {
  const values = fields.map(({ value }) => (value.length <= MAX_SETBACK_VALUE ? value : ''));
  // Not in a name or a key, as in `failed-jobs` or `failed=0`.
  const words = `${message.slice(0, MAX_WORDED_LENGTH)} ${values.join(' ')}`.replace(/(?<!\S)\S*\w[-=]\w\S*/g, '');
  return saysFailure(words) || DELAY_WORDS.test(words);
}

/** Whether a message says that something has been done. */
export function soundsLikeSuccess(entry: Entry): boolean {
  return SUCCESS_WORDS.test(entry.message.slice(0, MAX_WORDED_LENGTH)) && !soundsLikeSetback(entry);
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
  const stated =
    kindOf(entry, event) ??
    (notice === 'eviction' || notice === 'warning'
      ? 'warning-event'
      : notice === 'crash' || notice === 'exit'
        ? 'error'
        : undefined);
  const kind = stated ?? (!event && isWordedFailure(entry) ? 'error' : undefined);
  if (!kind) return undefined;
  const gravity = gravityOf(kind, entry);
  const trouble = troubleOf(entry, event);
  return {
    kind,
    cause: kind === 'conflict' ? kind : words.keep(causeOf(trouble, name)),
    gravity,
    failsCycle: kind === 'conflict' || (kind === 'error' && (gravity !== 'note' || endsCycle)),
    isCrash: gravity === 'fatal' || notice === 'crash' || notice === 'exit',
    isExit: notice === 'exit' || (gravity === 'error' && isFromMain(entry)),
    parkedFor: trouble.startsWith('terminal error: ') ? Infinity : NO_FIT.test(trouble) ? UNSCHEDULABLE_TIME : 0,
    isOnlyWorded: !stated,
    isTolerated: gravity !== 'error' && TOLERATED.test(entry.message.slice(0, MAX_WORDED_LENGTH)),
    isSymptom: SYMPTOM.test(rootOf(trouble)),
  };
}

function isWordedFailure({ format, message }: Entry): boolean {
  const start = message.slice(0, MAX_WORDED_LENGTH);
  return (
    format !== 'text' &&
    WORDED_FAILURE.test(start) &&
    !TOLERATED.test(start) &&
    !/(?:: |=)(?:<nil>|nil|null)\W*$/.test(start)
  );
}

function isFromMain(entry: Entry): boolean {
  return entry.logger === 'setup' || FROM_MAIN.test(fieldOf(entry, 'stacktrace') ?? entry.body);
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
  return FAILURE_WORDS.test(message.slice(0, MAX_WORDED_LENGTH)) ? 'error' : 'warning';
}
