import { Byte, DIGITS, hasText } from '../../bytes/ascii';
import { Clock } from '../formats/stamp';
import { dropPrefix, type Wrapper } from './wrapping';

/** The time that `kubectl --timestamps`, must-gather, stern, logcli and GitHub Actions put first. */
export const timestamp: Wrapper = {
  starts: DIGITS,
  peel(line, wrapping) {
    const { slab, start, firstEnd } = line;
    const { bytes } = slab;
    const date = line.leadingDate();
    if (date) {
      if (date.clock !== Clock.Exact || (date.end < firstEnd && bytes[date.end] !== Byte.Space)) return false;
      wrapping.stamp.copy(date);
      return dropPrefix(line, date.end);
    }
    const isSternShort = wrapping.podHash !== 0 && hasText(bytes, start + 2, firstEnd, '-');
    return (
      isSternShort && wrapping.stamp.readMonthAndDay(bytes, start, firstEnd, 1) && dropPrefix(line, wrapping.stamp.end)
    );
  },
};
