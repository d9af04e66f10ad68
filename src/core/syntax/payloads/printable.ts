/* eslint-disable no-control-regex */
const HIDDEN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/;
const HIDDEN_OR_SPACING = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/;
const EVERY_HIDDEN = new RegExp(`\\r\\n|${HIDDEN.source}`, 'g');

/** Spells out control characters, terminal escapes and bidi overrides. Line breaks and tabs stay. */
export function printable(text: string): string {
  return HIDDEN.test(text) ? text.replace(EVERY_HIDDEN, spellOut) : text;
}

/** As `printable`, with line breaks shown as ⏎ and tabs as a space. */
export function oneLine(text: string): string {
  return HIDDEN_OR_SPACING.test(text) ? printable(text).replaceAll('\n', '⏎').replaceAll('\t', ' ') : text;
}

function spellOut(hidden: string): string {
  if (hidden === '\r\n') return '\n';
  if (hidden === '\r') return '\\r';
  const hex = hidden.charCodeAt(0).toString(16);
  return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex.padStart(4, '0')}`;
}
