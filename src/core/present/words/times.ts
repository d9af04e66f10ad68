import type { Log } from '../../analysis/log';
import { timeSpanOf } from '../../analysis/time-span';
import { Clock, DAY, formatZone, inNearestYear } from '../../syntax/formats/stamp';

export const ZONES = ['utc', 'local', 'written'] as const;
export type Zone = (typeof ZONES)[number];

let lastDay = { number: NaN, text: '' };

/** `2024-03-05T10:15:30`. A `Date` is slow to write, so it is asked once a day. */
function isoSecond(seconds: number): string {
  const day = Math.floor(seconds / 86_400);
  if (day !== lastDay.number) lastDay = { number: day, text: new Date(day * DAY).toISOString().slice(0, 11) };
  const rest = seconds - day * 86_400;
  const two = (number: number): string => (number < 10 ? `0${number}` : `${number}`);
  return `${lastDay.text}${two(Math.floor(rest / 3600))}:${two(Math.floor(rest / 60) % 60)}:${two(rest % 60)}`;
}

/** A record's time in ISO 8601, leaving out a year or a zone that the log did not give. Null if it gave no time. */
export function isoTime(log: Log, record: number): string | null {
  const clock: Clock = log.clock[record] ?? Clock.None;
  if (clock === Clock.None || clock === Clock.Elapsed) return null;
  const microseconds = Math.round(log.time[record] * 1000);
  const seconds = Math.floor(microseconds / 1e6);
  const fraction = String(microseconds - seconds * 1e6)
    .padStart(6, '0')
    .replace(/0+$/, '');
  const text = isoSecond(seconds) + (fraction && `.${fraction}`);
  return clock === Clock.Exact ? `${text}Z` : clock === Clock.NoZone ? text : `-${text.slice(4)}`;
}

/** A moment in UTC. Null for NaN. */
export function isoOf(time: number): string | null {
  return Number.isNaN(time) ? null : new Date(time).toISOString().replace('.000Z', 'Z');
}

/** Writes the times of one log's records, as short as the log's span allows. */
export class Times {
  /** The records with the earliest and the latest time, or -1. */
  readonly first: number;
  readonly last: number;
  readonly #log: Log;
  readonly #zone: Zone;
  readonly #showsDate: boolean;
  /** The first record with the fullest kind of time in the log, which says what is known of year and zone. */
  readonly #best: number;

  constructor(log: Log, zone: Zone) {
    this.#log = log;
    this.#zone = zone;
    ({ earliest: this.first, latest: this.last } = log.span);
    this.#best =
      [Clock.Exact, Clock.NoZone].map((clock) => log.clock.indexOf(clock)).find((record) => record >= 0) ?? this.first;
    this.#showsDate = log.latestTime - log.earliestTime >= DAY / 2;
  }

  get width(): number {
    return this.first < 0 ? 0 : this.#showsDate ? 14 : 8;
  }

  /** `18:25:19`, with the day in a long log. Empty for a record with no time. */
  of(record: number, withMilliseconds = false): string {
    const clock: Clock = this.#log.clock[record];
    if (clock === Clock.None) return '';
    if (clock === Clock.Elapsed) return `+${this.#log.time[record] / 1000}s`;
    return this.#full(record).slice(this.#showsDate ? 5 : 11, withMilliseconds ? 23 : 19);
  }

  /** `at 18:25:19` or `18:25:19 to 18:30:07`. */
  span(records: readonly number[]): string {
    const { earliest, latest } = timeSpanOf(this.#log.time, records);
    if (earliest < 0) return '';
    const [from, to] = [this.of(earliest), this.of(latest)];
    return from !== to ? `${from} to ${to}` : `at ${from}`;
  }

  /** The whole log's span, with what it does and does not say of year and zone. */
  whole(): string {
    if (this.first < 0) return 'no times';
    const clock: Clock = this.#log.clock[this.#best];
    if (clock === Clock.Elapsed) return `${this.of(this.first)} to ${this.of(this.last)} after start-up`;
    const [from, to] = [this.first, this.last].map((record) =>
      this.#full(record, this.#zone === 'written' ? this.#best : record).slice(clock === Clock.NoYear ? 5 : 0, 19),
    );
    return `${from} to ${from.slice(0, -8) === to.slice(0, -8) ? to.slice(-8) : to} ${this.clockNote()}`;
  }

  clockNote(): string {
    const zone = this.#zone;
    const clock: Clock = this.#log.clock[this.#best];
    if (clock === Clock.Elapsed) return '(time since start-up)';
    if (clock !== Clock.Exact) return clock === Clock.NoYear ? '(year and zone not logged)' : '(zone not logged)';
    if (zone === 'local') return 'local time';
    return formatZone(zone === 'written' ? this.#offsetOf(this.#best) : 0);
  }

  /** Reads `18:25`, `09-25 18:25:19` or an ISO time as the reader sees times in this log. NaN if it is none of them. */
  parse(text: string): number {
    const match =
      /^(?:(?:(\d{4})-)?(\d\d-\d\d)(?:[T ]|$))?(?:(\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?))?(Z|[+-]\d\d:\d\d)?$/.exec(
        text.trim(),
      );
    if (!match?.[0]) return NaN;
    const start = this.first < 0 ? '1970-01-01' : this.#full(this.first);
    const [, year, day, hour = '0', rest = '00', zone] = match;
    const written = Date.parse(
      `${year ?? start.slice(0, 4)}-${day ?? start.slice(5, 10)}T${hour.padStart(2, '0')}:${rest}${zone ?? 'Z'}`,
    );
    const time = zone || this.first < 0 ? written : written - this.#offsetOf(this.#best);
    const knowsYear = year !== undefined && this.#log.clock[this.#best] !== Clock.NoYear;
    if (day) return knowsYear ? time : inNearestYear(time, (this.#log.earliestTime + this.#log.latestTime) / 2);
    // A bare time of day in a log that runs past midnight.
    return time < this.#log.earliestTime - 3_600_000 && time + DAY <= this.#log.latestTime + 3_600_000
      ? time + DAY
      : time;
  }

  /** A moment as `parse` reads it, without a year or a zone that the log does not have. */
  write(time: number): string {
    const offset = this.offsetAt(time);
    const text = new Date(Math.floor(time) + offset).toISOString().slice(0, -1);
    const clock: Clock = this.#log.clock[this.#best];
    if (clock === Clock.Exact) return text + (formatZone(offset).slice('UTC'.length) || 'Z');
    return text.slice(clock === Clock.NoZone ? 0 : clock === Clock.NoYear ? 5 : 11);
  }

  /** What is added to a moment that is no record's to show it. */
  offsetAt(time: number): number {
    return this.#offsetOf(this.#best, time);
  }

  #full(record: number, inZoneOf = record): string {
    // Half a microsecond makes up for fractions that a double cannot hold.
    const time = Math.floor(this.#log.time[record] + 0.0005) + this.#offsetOf(inZoneOf);
    const seconds = Math.floor(time / 1000);
    return `${isoSecond(seconds).replace('T', ' ')}.${String(time - seconds * 1000).padStart(3, '0')}`;
  }

  #offsetOf(record: number, time = this.#log.time[record]): number {
    const log = this.#log;
    if (this.#zone === 'utc' || log.clock[this.#best] !== Clock.Exact) return 0;
    if (this.#zone === 'local') return -new Date(time).getTimezoneOffset() * 60_000;
    if (log.clock[record] === Clock.Exact) return log.entry(record).zoneOffset;
    // The index has the time as it was written, though perhaps in another year.
    return Math.round(log.fileOf(record).table.time[log.segmentOf(record)] - log.time[record]) % DAY;
  }
}
