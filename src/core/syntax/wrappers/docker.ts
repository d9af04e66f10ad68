import { findText, hasText } from '../../bytes/ascii';
import { enterJsonString } from './json-string';
import type { Wrapper } from './wrapping';

const START = '{"log":"';
const TIME_KEY = '"time":"';

/** Docker's json-file driver. A `log` with no final line break is a piece of a longer line. */
export const docker: Wrapper = {
  starts: '{',
  peel(line, wrapping) {
    const { slab, end } = line;
    const { bytes } = slab;
    if (!hasText(bytes, line.start, end, START)) return false;
    const start = line.start + START.length;
    const quote = slab.findClosingQuote(start, end);
    if (!hasText(bytes, quote, end, '","stream":"')) return false;
    wrapping.isStandardError = hasText(bytes, quote, end, '","stream":"stderr');
    wrapping.stamp.readDate(bytes, findText(bytes, quote, end, TIME_KEY) + TIME_KEY.length, end);
    wrapping.canSplit = true;
    wrapping.isPiece = !enterJsonString(line, wrapping, start, quote);
    return true;
  },
};
