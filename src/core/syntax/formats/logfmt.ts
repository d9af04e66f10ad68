import { Byte, LOWER, skipWhile, UPPER, WORD } from '../../bytes/ascii';
import type { Format } from './format';
import { Found, liftHeader } from './header';
import { readPairs } from './pairs';

/** `key=value` throughout: logrus text, log15, go-kit and slog. Two of time, level and message make a record. */
export const logfmt: Format = {
  name: 'logfmt',
  writtenBy: 'logrus text, log15, go-kit and slog',
  sample: 'time="2024-03-05T10:15:30.120Z" level=error msg="sync failed"',
  starts: LOWER + UPPER,
  read(line) {
    const { bytes } = line.slab;
    if (bytes[skipWhile(bytes, line.start, line.firstEnd, WORD)] !== Byte.Equals) return false;
    line.bodyStart = readPairs(line, line.start, line.firstEnd);
    const found = liftHeader(line) & (Found.Time | Found.Level | Found.Message);
    return (found & (found - 1)) !== 0;
  },
};
