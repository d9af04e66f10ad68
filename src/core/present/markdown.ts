import { oneLine, printable } from '../syntax/payloads/printable';

const INLINE_SYNTAX = /[\\`*_[\]<>|~&$#]|:(?=\/\/)|(?<=www)\./gi;
const BLOCK_MARKER = /^(?:[-+=]|\d{1,9}[.)](?= |$))/;
/** Icons, mentions, mail addresses and issue numbers are found after backslashes are undone, so they are split instead. */
const FOUND_IN_RENDERED_TEXT = /\$(?=\()|@(?=\S)|#(?=\d)/g;
const WORD_JOINER = '&#8288;';
const MIN_FENCE = 3;

/** Log text as one line of Markdown that renders as that text, anywhere in a paragraph, list or table. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(INLINE_SYNTAX, '\\$&')
    .replace(FOUND_IN_RENDERED_TEXT, `$&${WORD_JOINER}`)
    .replace(BLOCK_MARKER, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`)
    .replace(/^ /, '&#32;');
}

/** A fenced block that its text cannot close. It must start a line, and has no final line break. */
export function codeBlock(text: string, language: string): string {
  let length = MIN_FENCE;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  const fence = '`'.repeat(length);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}
