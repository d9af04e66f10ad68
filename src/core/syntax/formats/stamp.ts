import { Byte, DIGIT, hasText, skipWhile } from '../../bytes/ascii';
import type { Slab } from '../../bytes/slab';

/** How much of a time the log really gave. */
export enum Clock {
  None,
  Exact,
  NoZone,
  /** No zone either. */
  NoYear,
  /** Time since the process started. */
  Elapsed,
}

export const DAY = 86_400_000;
/** Times with no year are held in this one until their neighbours show a better. */
const PLACEHOLDER_YEAR = 2001;
const PLACEHOLDER_LEAP_YEAR = 2000;
const ZONE_STEP = 15 * 60_000;
const MAX_ZONE_OFFSET = 14 * 3_600_000;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MAX_DATE_LENGTH = 40;
const LETTER_T = 84;
const LETTER_Z = 90;
const LETTER_E = 101;

/** Reads a timestamp from bytes. Each method says whether it found one, and leaves it in the fields. */
export class Stamp {
  /** Milliseconds since the epoch. A time with no zone is held as if it were UTC. */
  time = NaN;
  clock = Clock.None;
  /** The milliseconds that the time was written ahead of UTC. */
  offset = 0;
  end = 0;
  #lastDate = 0;
  #lastMidnight = 0.5;

  clear(): void {
    this.time = NaN;
    this.clock = Clock.None;
    this.offset = 0;
  }

  copy(other: Stamp): void {
    this.time = other.time;
    this.clock = other.clock;
    this.offset = other.offset;
    this.end = other.end;
  }

  /** `2024-03-05T10:15:30.123Z`, also with slashes, a space, a comma, any offset or none. */
  readDate(bytes: Uint8Array, at: number, end: number): boolean {
    if (at + 19 > end) return false;
    const separator = bytes[at + 4];
    if ((separator !== Byte.Dash && separator !== Byte.Slash) || bytes[at + 7] !== separator) return false;
    if (bytes[at + 10] !== LETTER_T && bytes[at + 10] !== Byte.Space) return false;
    const year = twoDigits(bytes, at) * 100 + twoDigits(bytes, at + 2);
    if (year < 0 || !this.#readTime(bytes, at + 11, end, year, twoDigits(bytes, at + 5), twoDigits(bytes, at + 8))) {
      return false;
    }
    this.clock = this.#readZone(bytes, end) ? Clock.Exact : Clock.NoZone;
    return true;
  }

  /** `0305 10:15:30`, or with `gap` 1, `03-05 10:15:30`. */
  readMonthAndDay(bytes: Uint8Array, at: number, end: number, gap: number): boolean {
    return this.#readYearless(bytes, at + 5 + gap, end, twoDigits(bytes, at), twoDigits(bytes, at + 2 + gap));
  }

  /** `Mar  5 10:15:30`. */
  readSyslog(bytes: Uint8Array, at: number, end: number): boolean {
    if (bytes[at + 3] !== Byte.Space || bytes[at + 6] !== Byte.Space) return false;
    const month = MONTHS.findIndex((name) => hasText(bytes, at, end, name)) + 1;
    const day = bytes[at + 4] === Byte.Space ? bytes[at + 5] - Byte.Zero : twoDigits(bytes, at + 4);
    return this.#readYearless(bytes, at + 7, end, month, day);
  }

  /** Seconds, milliseconds, microseconds or nanoseconds, told apart by size. Takes an exponent. */
  readEpoch(bytes: Uint8Array, at: number, end: number): boolean {
    let value = 0;
    for (; at < end && DIGIT[bytes[at]] === 1; at++) value = value * 10 + (bytes[at] - Byte.Zero);
    value += this.#readFraction(bytes, at, end);
    if (this.end + 4 <= end && bytes[this.end] === LETTER_E && bytes[this.end + 1] === Byte.Plus) {
      value *= 10 ** twoDigits(bytes, this.end + 2);
      this.end += 4;
    }
    const time = epochToMilliseconds(value);
    if (time === undefined) return false;
    this.time = time;
    this.clock = Clock.Exact;
    return true;
  }

  /** A value that is known to be a time, in any layout that has a year. */
  readValue(slab: Slab, at: number, end: number): boolean {
    if (this.readDate(slab.bytes, at, end)) return true;
    if (this.readEpoch(slab.bytes, at, end)) return true;
    if (this.readSyslog(slab.bytes, at, end)) return true;
    if (end - at > MAX_DATE_LENGTH) return false;
    const text = slab.text(at, end);
    if (!/\d{4}/.test(text) || !/\d:\d\d/.test(text)) return false;
    const zoned = /(?:GMT|UTC|[+-]\d\d:?\d\d)$/.test(text);
    const time = Date.parse(zoned ? text : `${text.replace(/ [A-Z]{3,4}$/, '')} UTC`);
    if (Number.isNaN(time)) return false;
    this.time = time;
    this.clock = zoned ? Clock.Exact : Clock.NoZone;
    return true;
  }

  #readYearless(bytes: Uint8Array, at: number, end: number, month: number, day: number): boolean {
    const year = month === 2 && day === 29 ? PLACEHOLDER_LEAP_YEAR : PLACEHOLDER_YEAR;
    if (!this.#readTime(bytes, at, end, year, month, day)) return false;
    this.clock = Clock.NoYear;
    return true;
  }

  #readTime(bytes: Uint8Array, at: number, end: number, year: number, month: number, day: number): boolean {
    if (at + 8 > end || bytes[at + 2] !== Byte.Colon || bytes[at + 5] !== Byte.Colon) return false;
    const seconds = twoDigits(bytes, at) * 3600 + twoDigits(bytes, at + 3) * 60 + twoDigits(bytes, at + 6);
    if (seconds < 0 || month < 1 || month > 12 || day < 1 || day > 31) return false;
    const date = (year * 16 + month) * 32 + day;
    if (date !== this.#lastDate) {
      this.#lastDate = date;
      this.#lastMidnight = Date.UTC(year, month - 1, day);
    }
    this.time = this.#lastMidnight + (seconds + this.#readFraction(bytes, at + 8, end)) * 1000;
    return true;
  }

  #readFraction(bytes: Uint8Array, at: number, end: number): number {
    this.end = at;
    if (at + 1 >= end || (bytes[at] !== Byte.Dot && bytes[at] !== Byte.Comma)) return 0;
    if (DIGIT[bytes[at + 1]] === 0) return 0;
    let digits = 0;
    let scale = 1;
    for (at++; at < end && DIGIT[bytes[at]] === 1 && scale < 1e15; at++) {
      digits = digits * 10 + (bytes[at] - Byte.Zero);
      scale *= 10;
    }
    this.end = skipWhile(bytes, at, end, DIGIT);
    return digits / scale;
  }

  #readZone(bytes: Uint8Array, end: number): boolean {
    let at = this.end;
    this.offset = 0;
    if (at < end && bytes[at] === LETTER_Z) {
      this.end++;
      return true;
    }
    if (bytes[at] === Byte.Space) at++;
    if (at + 5 > end || (bytes[at] !== Byte.Plus && bytes[at] !== Byte.Dash)) return false;
    const minutesAt = bytes[at + 3] === Byte.Colon ? at + 4 : at + 3;
    const minutes = twoDigits(bytes, at + 1) * 60 + twoDigits(bytes, minutesAt);
    if (minutes < 0 || minutesAt + 2 > end) return false;
    this.offset = bytes[at] === Byte.Plus ? minutes * 60_000 : 0 - minutes * 60_000;
    this.time -= this.offset;
    this.end = minutesAt + 2;
    return true;
  }
}

/** So far below zero for anything but two digits that any sum with it is negative too. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - Byte.Zero;
  const ones = bytes[at + 1] - Byte.Zero;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -400_000;
}

function epochToMilliseconds(value: number): number | undefined {
  for (let unit = 1; unit <= 1e9; unit *= 1000) {
    if (value >= 1e9 * unit && value < 1e10 * unit) return (value * 1000) / unit;
  }
  return undefined;
}

/** A time with no year, moved to the year that brings it nearest to `anchor`. */
export function inNearestYear(time: number, anchor: number): number {
  if (!(Math.abs(time - anchor) > 183 * DAY)) return time;
  const date = new Date(Math.floor(time));
  const years = Math.round((anchor - time) / (365.25 * DAY));
  return date.setUTCFullYear(date.getUTCFullYear() + years) + (time - Math.floor(time));
}

/** The zone of a clock that is `lead` milliseconds ahead of UTC, if there is one within `tolerance`. */
export function nearestZone(lead: number, tolerance: number): number | undefined {
  const zone = Math.round(lead / ZONE_STEP) * ZONE_STEP;
  return Math.abs(zone) <= MAX_ZONE_OFFSET && Math.abs(lead - zone) <= tolerance ? zone | 0 : undefined;
}

/** `UTC` or `UTC+05:30`. */
export function formatZone(offset: number): string {
  return offset === 0 ? 'UTC' : `UTC${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}
