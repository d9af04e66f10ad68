import { BLANK, Byte, DIGIT, find, skipUntil, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { isSourceLocation } from './header';
import { Rank, readLevel } from './levels';
import { readMessageThenPairs } from './pairs';
import { Clock } from './stamp';

const LEVEL_LENGTH = 4;

/** What logrus and log15 print on a terminal: `INFO[time] message   key=value`. */
export const terminal: Format = {
  name: 'terminal',
  writtenBy: 'logrus and log15 on a terminal: `INFO[time] message`',
  sample: 'ERRO[0012] sync failed',
  starts: 'TDIWEFPC',
  colours: {
    match: String.raw`(?:\b|(?<=\dm))(TRAC|DEBU|DBUG|INFO|WARN|ERRO|EROR|FATA|PANI|CRIT)((?:\x1b\[[\d;]*+m)?\[[^\]]{1,40}\])((?:(?!(?:(?:\t|\\t|\\u0009)| {2})\{\\?"| (?:\x1b\[[\d;]*+m)?[\w.-]++(?:\x1b\[[\d;]*+m)?=).)*+)`,
    groups: ['level', 'quiet', 'message'],
  },
  read(line) {
    const { slab, firstEnd: end, stamp } = line;
    const { bytes } = slab;
    const timeStart = line.start + LEVEL_LENGTH + 1;
    if (timeStart >= end || bytes[timeStart - 1] !== Byte.OpenBracket) return false;
    line.level = readLevel(slab, line.start, timeStart - 1);
    const bracket = find(bytes, timeStart, end, Byte.CloseBracket);
    if (line.level === Rank.None || bracket === end) return false;

    const isLog15 = bytes[timeStart + 5] === Byte.Bar;
    if (isLog15) stamp.readMonthAndDay(bytes, timeStart, bracket, 1);
    else if (skipWhile(bytes, timeStart, bracket, DIGIT) === bracket) {
      stamp.time = Number(slab.text(timeStart, bracket)) * 1000;
      stamp.clock = Clock.Elapsed;
    } else if (!stamp.readValue(slab, timeStart, bracket)) stamp.clear();

    let start = bracket + 1;
    const wordEnd = skipUntil(bytes, start, end, BLANK);
    if (isSourceLocation(bytes, start, wordEnd)) {
      line.caller.set(start, wordEnd);
      start = skipUntil(bytes, wordEnd + 1, end, BLANK);
    }
    readMessageThenPairs(line, skipWhile(bytes, start, end, BLANK), isLog15 ? 1 : 2);
    return true;
  },
};
