import { Byte, hasText } from '../../bytes/ascii';
import { Clock } from '../formats/stamp';
import type { Wrapper } from './wrapping';

/** A Markdown quote. It can only be outermost: inside another wrapper, `>` closes a klog block. */
export const quoteMark: Wrapper = {
  starts: '>',
  peel(line, wrapping) {
    if (wrapping.indent > 0 || wrapping.podHash !== 0 || wrapping.stamp.clock !== Clock.None) return false;
    line.start += line.start + 1 < line.firstEnd && line.slab.bytes[line.start + 1] === Byte.Space ? 2 : 1;
    return true;
  },
};

/** The UTF-8 of a byte-order mark, and of the bullet that Ginkgo prints with no line break after it. */
const STRAY_MARKS = ['\xef\xbb\xbf', '\xe2\x80\xa2'];

export const strayMark: Wrapper = {
  starts: '\xef\xe2',
  peel(line) {
    const mark = STRAY_MARKS.find((text) => hasText(line.slab.bytes, line.start, line.firstEnd, text));
    line.start += mark?.length ?? 0;
    return mark !== undefined;
  },
};
