import type { Entry } from '../syntax/entry';
import { FORMATS } from '../syntax/formats';
import { oneLine } from '../syntax/payloads/printable';
import { readReference } from '../syntax/payloads/reference';
import type { Search } from './search';

/** A compiled regular expression of the user's. */
export interface Expression {
  test(text: string): boolean;
  /** Any match holds, in some case, one string of each list. */
  readonly literals: readonly (readonly string[])[];
}

const HEADER_KEYS = ['logger', 'caller'] as const;
/** The keys that a decoded record can have and its bytes not. */
const UNWRITTEN_KEYS = new Set<string>([...HEADER_KEYS, ...FORMATS.flatMap(({ impliedKeys = [] }) => impliedKeys)]);
/** Runs that no logger escapes, and runs beyond ASCII, which some do. ⏎ is a row's sign for a line break. */
const WORD = /[\w.:-]+|[^\0-\x7f⏎]+/g;
/** More words than this cost more to look for than they save. */
const MAX_CLUES = 4;
// eslint-disable-next-line no-control-regex
const ESCAPE_OR_COLOUR = /[\\\x1b]/;
const ANCHOR = /(?<![\\[])[$^]|\\[Az]/;

/** Finds what `grep -iF` finds, and text as a row shows it. */
export function textSearch(wanted: string): Search {
  const expression = anyCase(literal(wanted));
  const test = (text: string): boolean => expression.test(text);
  return { ...decodedToo(wanted, test), clues: cluesOf([[wanted]]), inLines: test };
}

/** As `textSearch`. `^` and `$` are the edges of the file's lines, so a pattern with them is matched only there. */
export function patternSearch(pattern: string, expression: Expression): Search {
  const test = (text: string): boolean => expression.test(text);
  return {
    ...(ANCHOR.test(pattern) ? { isWorthDecoding: () => false, inEntry: () => false } : decodedToo(pattern, test)),
    clues: cluesOf(expression.literals),
    inLines: (text) => linesOf(text).some(test),
  };
}

/** A value can be given whole, as a reference's `namespace/name`, or cut short with … as a row shows it. */
export function fieldSearch(key: string, wanted: string): Search {
  const start = wanted.endsWith('…') ? wanted.slice(0, -1) : undefined;
  const isWanted = (value: string): boolean =>
    value === wanted || briefOf(value) === wanted || (start !== undefined && oneLine(value).startsWith(start));
  const header = HEADER_KEYS.find((each) => each === key);
  return decodedOnly(
    [start ?? wanted, key],
    (entry) =>
      (header !== undefined && isWanted(entry[header])) ||
      entry.fields.some((field) => field.key === key && isWanted(field.value)),
  );
}

/** Finds a name where it is not part of a longer one: in a message, a value, or the wrapper that names the writer. */
export function nameSearch(name: string): Search {
  const word = anyCase(`(?<![a-z\\d]-?)${literal(name)}(?!-?[a-z\\d])`);
  return decodedOnly([name], ({ message, fields, body, pod }) =>
    [message, body, pod, ...fields.map(({ value }) => value)].some((text) => word.test(text)),
  );
}

function decodedOnly(literals: readonly string[], inEntry: Search['inEntry']): Search {
  const clues = cluesOf(literals.map((each) => [each]));
  return { clues, inLines: () => false, isWorthDecoding: () => true, inEntry };
}

/** A row differs from its record's bytes where it undoes escapes and colours, and where it writes `key=value`. */
function decodedToo(wanted: string, test: (text: string) => boolean): Pick<Search, 'isWorthDecoding' | 'inEntry'> {
  return {
    isWorthDecoding: (text) => wanted.includes('=') || ESCAPE_OR_COLOUR.test(text),
    inEntry: (entry) => [...new Set(readingsOf(entry))].some(test),
  };
}

function readingsOf({ message, fields, body, logger, caller }: Entry): string[] {
  const written = (valueOf: (value: string) => string): string =>
    [message, ...fields.map(({ key, value }) => `${key}=${valueOf(value)}`), logger, caller, body].join(' ');
  return [written((value) => value), oneLine(written(briefOf))];
}

function briefOf(value: string): string {
  const reference = value.startsWith('{') ? readReference(value) : undefined;
  if (!reference) return value;
  return reference.namespace ? `${reference.namespace}/${reference.name}` : reference.name;
}

function linesOf(text: string): string[] {
  const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** What must be in a record's bytes, however they are escaped, for it to hold one string of each list. */
function cluesOf(literals: Expression['literals']): RegExp[] {
  const choices = literals.flatMap((strings) =>
    strings.length === 1 ? wordsOf(strings[0]).map((word) => [word]) : [strings.map((each) => wordsOf(each)[0] ?? '')],
  );
  const shortest = (words: readonly string[]): number => Math.min(...words.map(({ length }) => length));
  return choices
    .sort((a, b) => shortest(b) - shortest(a))
    .slice(0, MAX_CLUES)
    .map((words) =>
      anyCase(words.map((word) => (word > '\x7f' ? `${literal(word)}|\\\\[ux]` : literal(word))).join('|')),
    );
}

/** The longest first. */
function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => !UNWRITTEN_KEYS.has(word)).sort((a, b) => b.length - a.length);
}

/** grep takes the dotless ı for an i, since its capital is I. Unicode's case folding does not. */
function literal(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/[iIı]/g, '[iı]');
}

function anyCase(source: string): RegExp {
  return new RegExp(source, 'iu');
}
