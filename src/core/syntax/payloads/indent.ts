import { matchEnd, quotedSpan } from './value-extent';

/** Real objects nest about 20 deep. Past either limit the rest stays as written. */
const MAX_NESTING = 40;
const MAX_LINES = 50_000;
/** A container this short, with nothing nested or escaped, reads better on one line. */
const INLINE_LENGTH = 60;

const FLAT = /^(?:"[^"\\\n]*"|[^"{}[\]\n])*[}\]]/;
const NUMBERS = /[\dxa-f, .-]*[}\]]/y;
const SPACE = /\s*/y;
const GO_KEY = /\w{1,80}:(?=\S)/y;
/** A generated `String` method leaves values bare, commas and all. */
const PROSE_AFTER_COMMA = / [a-z]{1,30}[ ,]/y;
const PLAIN = { json: /[^"{}[\],:]+/y, go: /[^"{}(),]+/y };

export interface Indenting {
  readonly syntax: 'json' | 'go';
  /** Gives the text to show for a string literal that holds escapes, quotes included. */
  readonly expand: (literal: string) => string;
  readonly onLimit: (note: string) => void;
}

/** Indents JSON or a Go dump token by token, so repeated keys, big numbers and a missing end survive. */
export function indent(text: string, { syntax, expand, onLimit }: Indenting): string {
  const isGo = syntax === 'go';
  const lines: string[] = [];
  let line = '';
  let depth = 0;
  let parentheses = 0;
  let at = 0;

  const take = (end: number): void => {
    line += text.slice(at, end);
    at = end;
  };
  const breakLine = (): void => {
    if (/\S/.test(line)) lines.push(line.trimEnd());
    line = '  '.repeat(depth);
    at = matchEnd(SPACE, text, at);
    const keyEnd = isGo ? matchEnd(GO_KEY, text, at) : -1;
    if (keyEnd < 0) return;
    take(keyEnd);
    line += ' ';
  };

  while (at < text.length) {
    if (depth > MAX_NESTING || lines.length > MAX_LINES) {
      onLimit(`Not indented past ${depth > MAX_NESTING ? `${MAX_NESTING} levels` : `${MAX_LINES} lines`}.`);
      take(text.length);
      break;
    }
    const char = text[at];
    if (char === '"') {
      const { end } = quotedSpan(text, at)!;
      const literal = text.slice(at, text[end] === '"' ? end + 1 : end);
      line += literal.includes('\\') ? expand(literal).replaceAll('\n', `\n${'  '.repeat(depth)}`) : literal;
      at += literal.length;
    } else if (char === '{' || (char === '[' && !isGo)) {
      const end = depth === 0 ? -1 : inlineEnd(text, at + 1);
      take(Math.max(end, at + 1));
      if (end >= 0) continue;
      depth++;
      parentheses = 0;
      breakLine();
    } else if (char === '}' || (char === ']' && !isGo)) {
      depth = Math.max(0, depth - 1);
      breakLine();
      take(at + 1);
    } else if (char === ',') {
      take(at + 1);
      if (parentheses === 0 && !(isGo && matchEnd(PROSE_AFTER_COMMA, text, at) >= 0)) breakLine();
    } else if (char === ':' && !isGo) {
      line += ': ';
      at = matchEnd(SPACE, text, at + 1);
    } else {
      if (isGo) parentheses = Math.max(0, parentheses + Number(char === '(') - Number(char === ')'));
      take(Math.max(at + 1, matchEnd(PLAIN[syntax], text, at)));
    }
  }
  lines.push(line);
  return lines.join('\n').trimEnd();
}

function inlineEnd(text: string, start: number): number {
  const flat = FLAT.exec(text.slice(start, start + INLINE_LENGTH));
  return flat ? start + flat[0].length : matchEnd(NUMBERS, text, start);
}
