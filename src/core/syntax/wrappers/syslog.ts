import {
  BLANK,
  Byte,
  byteSet,
  DIGIT,
  DIGITS,
  hasText,
  LETTER,
  LOWER,
  skipUntil,
  skipWhile,
  UPPER,
  WORD,
} from '../../bytes/ascii';
import { Clock, Stamp } from '../formats/stamp';
import { dropPrefix, type Wrapper } from './wrapping';

const UNIT = byteSet(`${LOWER}${UPPER}${DIGITS}_.-/@()`);
const WEEKDAY_LENGTH = 'Tue '.length;
const HOUR = 3_600_000;
const stamp = new Stamp();

/** journalctl and syslog: `time host unit[pid]: line`, with a short, a full or an ISO time. */
export const syslog: Wrapper = {
  starts: `JFMASONDTW<${DIGITS}`,
  peel(line, wrapping) {
    const { slab, firstEnd: end } = line;
    const { bytes } = slab;
    const hasPriority = bytes[line.start] === Byte.Less;
    const start = hasPriority ? skipWhile(bytes, line.start + 1, end, DIGIT) + 1 : line.start;
    const date = hasPriority ? undefined : line.leadingDate();
    if (date) stamp.copy(date);
    else if (!stamp.readSyslog(bytes, start, end) && !readFullTime(bytes, start, end)) return false;

    const hostEnd = skipWhile(bytes, stamp.end + 1, end, WORD);
    if (hostEnd === stamp.end + 1 || bytes[hostEnd] !== Byte.Space) return false;
    const unitEnd = skipWhile(bytes, hostEnd + 1, end, UNIT);
    const hasProcessId = bytes[unitEnd] === Byte.OpenBracket;
    const colon = hasProcessId ? skipWhile(bytes, unitEnd + 1, end, DIGIT) + 1 : unitEnd;
    // After an ISO time, "word word:" could be any sentence.
    if (colon >= end || bytes[colon] !== Byte.Colon || (date && !hasProcessId)) return false;
    if (skipUntil(bytes, colon, end, BLANK) !== colon + 1) return false;
    wrapping.stamp.copy(stamp);
    wrapping.setPod(slab, stamp.end + 1, unitEnd);
    return dropPrefix(line, colon + 1);
  },
};

/** `Tue 2024-03-05 10:15:30 CET`. A zone's abbreviation is ambiguous, so only `UTC` and numbers count as one. */
function readFullTime(bytes: Uint8Array, start: number, end: number): boolean {
  const date = start + WEEKDAY_LENGTH;
  if (skipWhile(bytes, start, end, LETTER) !== date - 1 || !stamp.readDate(bytes, date, end)) return false;
  if (stamp.clock === Clock.Exact) return true;
  const zone = stamp.end + 1;
  stamp.end = skipUntil(bytes, zone, end, BLANK);
  const hours = hasText(bytes, zone, end, 'UTC ')
    ? 0
    : parseInt(String.fromCharCode(...bytes.subarray(zone, zone + 3)), 10);
  if (Number.isNaN(hours)) return true;
  stamp.offset = hours * HOUR;
  stamp.time -= stamp.offset;
  stamp.clock = Clock.Exact;
  return true;
}
