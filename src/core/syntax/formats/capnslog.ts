import { BLANK, Byte, DIGITS, hasText, skipUntil } from '../../bytes/ascii';
import type { Format } from './format';
import { levelOfLetter, Rank } from './levels';
import { readRawMessage } from './pairs';

/** `date L | package: message`. */
export const capnslog: Format = {
  name: 'capnslog',
  writtenBy: 'capnslog, as in Rook',
  sample: '2024-03-05 10:15:30.123456 E | ctl: sync failed',
  starts: DIGITS,
  colours: {
    match: String.raw`(?<=\d )([TDINWEC])( \| (?:[\w-]++: )?)(.*)`,
    groups: ['level', 'quiet', 'message'],
  },
  read(line) {
    const date = line.leadingDate();
    const { bytes } = line.slab;
    if (!date || !hasText(bytes, date.end + 2, line.firstEnd, ' |')) return false;
    line.level = levelOfLetter(bytes[date.end + 1]);
    if (line.level === Rank.None) return false;
    line.stamp.copy(date);
    const start = date.end + ' L | '.length;
    const wordEnd = skipUntil(bytes, start, line.firstEnd, BLANK);
    const hasPackage = wordEnd > start && bytes[wordEnd - 1] === Byte.Colon;
    if (hasPackage) line.logger.set(start, wordEnd - 1);
    readRawMessage(line, hasPackage ? wordEnd + 1 : start);
    return true;
  },
};
