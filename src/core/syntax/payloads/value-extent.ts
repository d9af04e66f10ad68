/** Finds where a value ends in text of any escape depth, without decoding it. Each scan is linear. */

export interface Span {
  readonly start: number;
  readonly end: number;
}

const OPENING_QUOTE = /\\*["'`]/y;
const CONTAINER_START = /[&*]?(?:(?:map)?\[\w{0,9}\](?=[\w[*])|[\w.*]|(?<=interface) ?\{\}){0,80}\{|(?:map|Some)?[[(]/y;
const INDENT = /[ \t]*/y;
const LINE_BREAK = /\r?\n|⏎|(?:\\+r)?\\+n/y;

/** The end of a sticky pattern's match at `at`, or -1. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** The inside of the quoted string that opens at `at`. One that never closes ends with its line. */
export function quotedSpan(text: string, at: number): Span | undefined {
  const start = matchEnd(OPENING_QUOTE, text, at);
  if (start < 0) return undefined;
  const quote = text[start - 1];
  const opening = start - 1 - at;
  let backslashes = 0;
  let end = start;
  for (; end < text.length && text[end] !== '\n'; end++) {
    if (text[end] === quote) {
      // Each level of quoting doubles the backslashes and adds one, so the count tells a quote's depth.
      if (backslashes < opening) return { start, end: end - backslashes };
      if (quote === "'" && text[end + 1] === "'") end++;
      else if ((backslashes - opening) % (2 * opening + 2) === 0) return { start, end: end - opening };
    }
    backslashes = text[end] === '\\' ? backslashes + 1 : 0;
  }
  return { start, end };
}

/** The inside of the JSON or Go container that opens at `at`. One that never closes ends with the text. */
export function containerSpan(text: string, at: number): Span | undefined {
  const start = containerStart(text, at);
  if (start < 0) return undefined;
  let depth = 1;
  for (let end = start; end < text.length; end++) {
    const char = text[end];
    if ('{[('.includes(char)) depth++;
    else if ('}])'.includes(char) && --depth === 0) return { start, end };
    else if (char === '"' || (char === '\\' && text[end - 1] !== '\\')) {
      const quoted = quotedSpan(text, end);
      if (quoted) end = Math.max(quoted.end, matchEnd(OPENING_QUOTE, text, quoted.end) - 1);
    }
  }
  return { start, end: text.length };
}

export function containerStart(text: string, at: number): number {
  return matchEnd(CONTAINER_START, text, at);
}

/** The end of the line at `at`. In a string whose line breaks take `escapes` backslashes, its closing quote ends it too. */
export function lineEnd(text: string, at: number, escapes: number): number {
  let backslashes = 0;
  for (let end = at; end < text.length; end++) {
    const char = text[end];
    if (char === '\n' || char === '⏎') return end;
    if (char === 'n' && escapes > 0 && backslashes === escapes) return end - backslashes;
    if (char === '"' && backslashes < escapes) return end - backslashes;
    backslashes = char === '\\' ? backslashes + 1 : 0;
  }
  return text.length;
}

/** The lines from the break at `at` that are indented by more than `indent`, or are list items level with it. */
export function blockSpan(text: string, at: number, indent: number): Span | undefined {
  let span: Span | undefined;
  for (let end = at, line; (line = matchEnd(LINE_BREAK, text, end)) >= 0;) {
    const content = matchEnd(INDENT, text, line);
    end = lineEnd(text, content, text[line - 1] === 'n' ? backslashesBefore(text, line - 1) : 0);
    if (end === content) continue;
    if (content - line < indent + (text.startsWith('- ', content) ? 0 : 1)) break;
    span = { start: span?.start ?? content, end };
  }
  return span;
}

export function backslashesBefore(text: string, at: number): number {
  let start = at;
  while (text[start - 1] === '\\') start--;
  return at - start;
}
