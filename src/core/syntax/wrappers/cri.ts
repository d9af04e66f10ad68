import { BLANK, DIGITS, hasText, skipUntil } from '../../bytes/ascii';
import { dropPrefix, type Wrapper } from './wrapping';

/** The kubelet's files: `time stream tag line`, where the tag `P` marks a piece of a longer line. */
export const cri: Wrapper = {
  starts: DIGITS,
  peel(line, wrapping) {
    const date = line.leadingDate();
    if (!date) return false;
    const { slab, firstEnd: end } = line;
    const { bytes } = slab;
    const isStandardError = hasText(bytes, date.end, end, ' stderr ');
    if (!isStandardError && !hasText(bytes, date.end, end, ' stdout ')) return false;
    const tag = date.end + ' stderr '.length;
    wrapping.stamp.copy(date);
    wrapping.isStandardError = isStandardError;
    wrapping.canSplit = true;
    wrapping.isPiece = hasText(bytes, tag, end, 'P');
    return dropPrefix(line, skipUntil(bytes, tag, end, BLANK));
  },
};
