import { BLANK, Byte, byteSet, DIGIT, DIGITS, LOWER, skipUntil, skipWhile, UPPER, WORD } from '../../bytes/ascii';
import { Stamp } from '../formats/stamp';
import { dropPrefix, type Wrapper } from './wrapping';

const UNIT = byteSet(`${LOWER}${UPPER}${DIGITS}_.-/@()`);
const stamp = new Stamp();

/** journalctl and syslog: `time host unit[pid]: line`, with a short or an ISO time. */
export const syslog: Wrapper = {
  starts: `JFMASOND<${DIGITS}`,
  peel(line, wrapping) {
    const { slab, firstEnd: end } = line;
    const { bytes } = slab;
    const hasPriority = bytes[line.start] === Byte.Less;
    const start = hasPriority ? skipWhile(bytes, line.start + 1, end, DIGIT) + 1 : line.start;
    const date = hasPriority ? undefined : line.leadingDate();
    if (date) stamp.copy(date);
    else if (!stamp.readSyslog(bytes, start, end)) return false;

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
