import { BLANK, Byte, find, skipBack, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { readLevelWord } from './header';
import { readRawMessage } from './pairs';

const MAX_LOGGER_LENGTH = 60;

/** `[date] logger [LEVEL] message`, as Python's kopf writes it. */
export const kopf: Format = {
  name: 'kopf',
  writtenBy: "Python's kopf",
  sample: '[2024-03-05 10:15:30,123] kopf.objects [ERROR   ] sync failed',
  starts: '[',
  loggerIsClass: true,
  prefixIsObject: true,
  read(line) {
    const { slab, firstEnd: end, stamp } = line;
    const { bytes } = slab;
    if (!stamp.readDate(bytes, line.start + 1, end) || bytes[stamp.end] !== Byte.CloseBracket) return false;
    const loggerStart = skipWhile(bytes, stamp.end + 1, end, BLANK);
    const bracket = find(bytes, loggerStart, Math.min(end, loggerStart + MAX_LOGGER_LENGTH), Byte.OpenBracket);
    const levelEnd = bracket < end ? readLevelWord(line, bracket + 1) : -1;
    if (levelEnd < 0) return false;
    line.logger.set(loggerStart, skipBack(bytes, loggerStart, bracket, BLANK));
    readRawMessage(line, find(bytes, levelEnd, end, Byte.CloseBracket) + 2);
    return true;
  },
};
