import { Byte, byteSet, findText, hasText, skipWhile, WORD } from '../../bytes/ascii';
import { skipNested } from '../formats/json-members';
import { Clock } from '../formats/stamp';
import type { Wrapper } from './wrapping';

const PADDING = byteSet(' ');

/** logcli's default output, after its time: `{pod="a", stream="stderr"}   line`. */
export const lokiLabels: Wrapper = {
  starts: '{',
  peel(line, wrapping) {
    if (wrapping.stamp.clock === Clock.None) return false;
    const { slab, start, firstEnd } = line;
    const { bytes } = slab;
    const hasLabel = hasText(bytes, skipWhile(bytes, start + 1, firstEnd, WORD), firstEnd, '="');
    if (!hasLabel && !hasText(bytes, start, firstEnd, '{}')) return false;
    const end = skipNested(slab, start, firstEnd);
    if (end < firstEnd && bytes[end] !== Byte.Space) return false;
    const pod = findText(bytes, start, end, 'pod="') + 'pod="'.length;
    if (pod < end) wrapping.setPod(slab, pod, slab.findClosingQuote(pod, end));
    line.start = skipWhile(bytes, end, firstEnd, PADDING);
    return true;
  },
};
