export enum Byte {
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Escape = 27,
  Space = 32,
  Quote = 34,
  Hash = 35,
  OpenParen = 40,
  CloseParen = 41,
  Plus = 43,
  Comma = 44,
  Dash = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Colon = 58,
  Less = 60,
  Equals = 61,
  Greater = 62,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  OpenBrace = 123,
  Bar = 124,
  CloseBrace = 125,
}

export const DIGITS = '0123456789';
export const LOWER = 'abcdefghijklmnopqrstuvwxyz';
export const UPPER = LOWER.toUpperCase();

/** A table with 1 at each of these characters' codes. */
export function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}

export const BLANK = byteSet(' \t');
export const DIGIT = byteSet(DIGITS);
export const LETTER = byteSet(LOWER + UPPER);
export const WORD = byteSet(`${LOWER}${UPPER}${DIGITS}_.-`);

export function skipWhile(bytes: Uint8Array, at: number, end: number, set: Uint8Array): number {
  while (at < end && set[bytes[at]] === 1) at++;
  return at;
}

export function skipUntil(bytes: Uint8Array, at: number, end: number, set: Uint8Array): number {
  while (at < end && set[bytes[at]] === 0) at++;
  return at;
}

/** Where the run of bytes from `set` that ends at `end` begins. */
export function skipBack(bytes: Uint8Array, start: number, end: number, set: Uint8Array): number {
  while (end > start && set[bytes[end - 1]] === 1) end--;
  return end;
}

/** The position of `byte`, or `end`. */
export function find(bytes: Uint8Array, at: number, end: number, byte: number): number {
  while (at < end && bytes[at] !== byte) at++;
  return at;
}

export function hasText(bytes: Uint8Array, at: number, end: number, text: string): boolean {
  if (at + text.length > end) return false;
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}

/** The position of `text`, or `end`. */
export function findText(bytes: Uint8Array, at: number, end: number, text: string): number {
  const first = text.charCodeAt(0);
  for (; at < end; at++) if (bytes[at] === first && hasText(bytes, at, end, text)) return at;
  return end;
}
