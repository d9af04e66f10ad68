import { Byte, find } from '../../bytes/ascii';
import { Stamp } from '../formats/stamp';
import type { Wrapper } from './wrapping';

const MAX_NAMES_LENGTH = 300;
const BYTE_ORDER_MARK_LENGTH = 3;
const stamp = new Stamp();

/** `gh run view --log`: the job and the step, each ended by a tab, before the usual timestamp. */
export const actionsStep: Wrapper = {
  // A job's name is free text.
  starts: String.fromCharCode(...Array(256).keys()),
  peel(line, wrapping) {
    if (wrapping.depth > 0) return false;
    const { bytes } = line.slab;
    const limit = Math.min(line.firstEnd, line.start + MAX_NAMES_LENGTH);
    const start = find(bytes, find(bytes, line.start, limit, Byte.Tab) + 1, limit, Byte.Tab) + 1;
    if (start > limit) return false;
    // Each step's first line keeps the mark of the file that it came from.
    const dateStart = bytes[start] === 0xef ? start + BYTE_ORDER_MARK_LENGTH : start;
    if (!stamp.readDate(bytes, dateStart, line.firstEnd)) return false;
    line.start = dateStart;
    return true;
  },
};
