import { Byte, DIGIT, DIGITS, find, hasText, LOWER, skipWhile, UPPER } from '../bytes/ascii';
import { Hash } from '../bytes/hash';
import { Slab } from '../bytes/slab';
import { Stamp } from './formats/stamp';

/** What a token looks like. Whether it matters is for the log to show. */
export enum TokenKind {
  Word,
  /** Letters with digits or dashes, as in `worker-0`. */
  Name,
  /** A whole number of a few digits. */
  Count,
  /** This kind and those after it are measures: too varied to intern, so the index keeps them for each record. */
  Number,
  Duration,
  Time,
  /** A UUID, a hash or a pointer. */
  Id,
}

export function isMeasure(kind: TokenKind): boolean {
  return kind >= TokenKind.Number;
}

enum Has {
  Digit = 1,
  HexLetter = 2,
  OtherLetter = 4,
  Dash = 8,
  Dot = 16,
}

const CLASSES = new Uint8Array(256).fill(Has.OtherLetter, 0x80);
for (const [characters, has] of [
  [`${LOWER}${UPPER}_`, Has.OtherLetter],
  ['abcdef', Has.HexLetter],
  [DIGITS, Has.Digit],
  ['-', Has.Dash],
  ['.', Has.Dot],
] as const)
  for (const character of characters) CLASSES[character.charCodeAt(0)] = has;

const LETTERS = Has.HexLetter | Has.OtherLetter;
const MAX_COUNT_DIGITS = 4;
/** A double holds no more. */
const MAX_EXACT_DIGITS = 15;
const MIN_HASH_LENGTH = 12;
/** Kubernetes names an event after its object, a dot and this many hexadecimal digits. */
const EVENT_SUFFIX_LENGTH = 16;
const MAX_GO_DATE_LENGTH = 80;
const ESCAPED_MICRO = '\\u00b5';
/** In milliseconds. A unit goes before any that it begins with. */
const GO_UNITS: readonly (readonly [string, number])[] = [
  ['ms', 1],
  ['s', 1000],
  ['\xc2\xb5s', 1e-3],
  [`${ESCAPED_MICRO}s`, 1e-3],
  ['us', 1e-3],
  ['ns', 1e-6],
  ['m', 60_000],
  ['h', 3_600_000],
];
const SPOKEN_UNITS: readonly (readonly [string, number])[] = [
  [' ms', 1],
  [' milliseconds', 1],
  [' seconds', 1000],
  [' secs', 1000],
];
const [LETTER_N, LETTER_R, LETTER_S, LETTER_T, LETTER_U, LETTER_X] = Array.from('nrstux', (letter) =>
  letter.charCodeAt(0),
);

/** Steps through the words and values of a text, at any depth of escaping. It allocates nothing. */
export class Tokenizer {
  kind = TokenKind.Word;
  start = 0;
  end = 0;
  /** A count's or a measure's value: the number, the milliseconds, or else a hash of the text. */
  value = 0.5;
  #slab = Slab.ofSize(0);
  #first = 0;
  #limit = 0;
  /** Where the number that was last read ends. */
  #numberEnd = 0;
  readonly #stamp = new Stamp();
  readonly #hash = new Hash();

  open(slab: Slab, start: number, limit: number): void {
    this.#slab = slab;
    this.#first = this.end = start;
    this.#limit = limit;
  }

  step(): boolean {
    const { bytes } = this.#slab;
    const limit = this.#limit;
    let at = this.end;
    while (at < limit && (CLASSES[bytes[at]] & (LETTERS | Has.Digit)) === 0) {
      if (bytes[at] === Byte.Dash && this.#isMinus(at)) break;
      at = bytes[at] === Byte.Backslash ? this.#afterEscape(at) : at + 1;
    }
    if (at >= limit) return false;
    const start = (this.start = at);
    let has = 0;
    // Dashes and dots belong to a token only between its letters and digits.
    for (let pending = 0, next; at < limit && (next = CLASSES[bytes[at]]) !== 0;) {
      at++;
      pending |= next;
      if (next >= Has.Dash) continue;
      has = pending;
      this.end = at;
    }
    if (has & Has.Digit) this.kind = this.#classify(has);
    else if (bytes[this.end] === Byte.OpenParen && hasText(bytes, start, limit, 'time.Date('))
      this.kind = this.#hashUpTo(find(bytes, at, Math.min(limit, at + MAX_GO_DATE_LENGTH), Byte.CloseParen));
    else this.kind = has & Has.Dash ? TokenKind.Name : TokenKind.Word;
    return true;
  }

  /** Takes the whole text as one measure. */
  stepOverAll(): void {
    const start = this.end;
    const isOneValue = this.step() && this.start === start && this.end === this.#limit && this.kind >= TokenKind.Count;
    this.start = start;
    if (!isOneValue) this.kind = this.#hashUpTo(this.#limit, TokenKind.Id);
    else if (this.kind === TokenKind.Count) this.kind = TokenKind.Number;
  }

  #isMinus(at: number): boolean {
    return at + 1 < this.#limit && DIGIT[this.#slab.bytes[at + 1]] === 1;
  }

  #afterEscape(at: number): number {
    const { bytes } = this.#slab;
    while (at < this.#limit && bytes[at] === Byte.Backslash) at++;
    const letter = bytes[at];
    if (letter === LETTER_U && DIGIT[bytes[at + 1]] === 1) return at + 'u0000'.length;
    if (letter === LETTER_X && DIGIT[bytes[at + 1]] === 1) return at + 'x00'.length;
    return letter === LETTER_N || letter === LETTER_T || letter === LETTER_R ? at + 1 : at;
  }

  #classify(has: number): TokenKind {
    const { bytes } = this.#slab;
    const { start, end } = this;
    if (DIGIT[bytes[start]] === 1 || bytes[start] === Byte.Dash) {
      if (this.#readsTime()) return TokenKind.Time;
      const number = this.#readNumber(start);
      if (this.#numberEnd === end && !hasText(bytes, end, this.#limit, ESCAPED_MICRO))
        return this.#numberKind(number, has);
      if (this.#readsDuration(number)) return TokenKind.Duration;
      if (hasText(bytes, start, end, '0x') && end - start >= '0xc00000'.length)
        return this.#hashUpTo(end, TokenKind.Id);
    }
    const isHash = end - start >= MIN_HASH_LENGTH && (has & (Has.OtherLetter | Has.Dot)) === 0;
    return isHash || this.#isEventName() ? this.#hashUpTo(end, TokenKind.Id) : TokenKind.Name;
  }

  #isEventName(): boolean {
    const { bytes } = this.#slab;
    let at = this.end - EVENT_SUFFIX_LENGTH;
    if (at <= this.start || bytes[at - 1] !== Byte.Dot) return false;
    while (at < this.end && CLASSES[bytes[at]] <= Has.HexLetter) at++;
    return at === this.end;
  }

  #numberKind(number: number, has: number): TokenKind {
    const { bytes } = this.#slab;
    const { start, end } = this;
    if (bytes[end] === Byte.Space) {
      for (const [unit, milliseconds] of SPOKEN_UNITS) {
        const after = end + unit.length;
        if (!hasText(bytes, end, this.#limit, unit) || (after < this.#limit && CLASSES[bytes[after]] & LETTERS))
          continue;
        this.end = after;
        this.value = number * milliseconds;
        return TokenKind.Duration;
      }
    }
    if (end - start > MAX_EXACT_DIGITS && !(has & Has.Dot)) return this.#hashUpTo(end, TokenKind.Id);
    // As versions, 1.10 and 1.1 differ.
    this.value = has & Has.Dot && bytes[end - 1] === Byte.Zero ? number * (1 + (end - start) * 2 ** -50) : number;
    const isSerial = start > this.#first && bytes[start - 1] === Byte.Hash;
    return has & Has.Dot || end - start > MAX_COUNT_DIGITS || isSerial ? TokenKind.Number : TokenKind.Count;
  }

  #readNumber(at: number): number {
    const { bytes } = this.#slab;
    const { end } = this;
    const sign = bytes[at] === Byte.Dash ? -1 : 1;
    let number = 0;
    let scale = 1;
    for (at += sign < 0 ? 1 : 0; at < end && DIGIT[bytes[at]] === 1; at++) number = number * 10 + bytes[at] - Byte.Zero;
    if (bytes[at] === Byte.Dot && at + 1 < end && DIGIT[bytes[at + 1]] === 1)
      for (at++; at < end && DIGIT[bytes[at]] === 1; at++)
        if (scale < 1e20) {
          number = number * 10 + bytes[at] - Byte.Zero;
          scale *= 10;
        }
    this.#numberEnd = at;
    return (sign * number) / scale;
  }

  /** A Go duration always ends in seconds or less, unlike a quantity such as 500m. */
  #readsDuration(number: number): boolean {
    const { bytes } = this.#slab;
    const sign = bytes[this.start] === Byte.Dash ? -1 : 1;
    for (let total = 0; ; number = sign * this.#readNumber(this.#numberEnd)) {
      let unit = 0;
      while (unit < GO_UNITS.length && !hasText(bytes, this.#numberEnd, this.#limit, GO_UNITS[unit][0])) unit++;
      if (unit === GO_UNITS.length) return false;
      total += number * GO_UNITS[unit][1];
      const after = (this.#numberEnd += GO_UNITS[unit][0].length);
      if (after < this.end && DIGIT[bytes[after]] === 1) continue;
      if (after < this.end || bytes[after - 1] !== LETTER_S) return false;
      this.end = after;
      this.value = total;
      return true;
    }
  }

  #readsTime(): boolean {
    const { bytes } = this.#slab;
    const { start, end } = this;
    const limit = this.#limit;
    if (this.#stamp.readDate(bytes, start, limit)) {
      this.value = this.#stamp.time;
      this.end = afterGoClock(bytes, this.#stamp.end, limit);
      return true;
    }
    const seconds = start + '10:15:'.length;
    if (end - start !== 2 || bytes[end] !== Byte.Colon || bytes[seconds - 1] !== Byte.Colon) return false;
    if (
      skipWhile(bytes, end + 1, limit, DIGIT) !== seconds - 1 ||
      skipWhile(bytes, seconds, limit, DIGIT) !== seconds + 2
    )
      return false;
    this.#hashUpTo(afterFraction(bytes, seconds + 2, limit));
    return true;
  }

  #hashUpTo(end: number, kind = TokenKind.Time): TokenKind {
    this.#hash.setBytes(this.#slab, this.start, end);
    this.value = this.#hash.toNumber();
    this.end = end;
    return kind;
  }
}

function afterFraction(bytes: Uint8Array, at: number, end: number): number {
  return at + 1 < end && bytes[at] === Byte.Dot && DIGIT[bytes[at + 1]] === 1
    ? skipWhile(bytes, at + 1, end, DIGIT)
    : at;
}

/** Go prints the zone's name and its monotonic clock after a time: ` UTC m=+1.25`. */
function afterGoClock(bytes: Uint8Array, at: number, end: number): number {
  if (hasText(bytes, at, end, ' UTC')) at += ' UTC'.length;
  if (!hasText(bytes, at, end, ' m=+')) return at;
  return afterFraction(bytes, skipWhile(bytes, at + ' m=+'.length, end, DIGIT), end);
}

const tokenizer = new Tokenizer();

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  /** The punctuation and blanks between it and the token before. */
  readonly before: string;
  /** In bytes. */
  readonly start: number;
}

/** A string's tokens. The last is empty, and holds whatever follows them. */
export function tokensOf(text: string, limit = Infinity): Token[] {
  const slab = Slab.ofText(text);
  const slice = slab.slicerOf(text);
  const tokens: Token[] = [];
  let done = 0;
  for (tokenizer.open(slab, 0, slab.bytes.length); tokens.length < limit && tokenizer.step(); done = tokenizer.end)
    tokens.push({
      kind: tokenizer.kind,
      text: slice(tokenizer.start, tokenizer.end),
      before: slice(done, tokenizer.start),
      start: tokenizer.start,
    });
  tokens.push({ kind: TokenKind.Word, text: '', before: slice(done, slab.bytes.length), start: slab.bytes.length });
  return tokens;
}

/** The text with `…` for each measure. */
export function withoutMeasures(text: string): string {
  if (!/\d/.test(text)) return text;
  return tokensOf(text)
    .map(({ kind, before, text }) => before + (isMeasure(kind) ? '…' : text))
    .join('');
}
