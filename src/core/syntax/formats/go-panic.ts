import { hasText } from '../../bytes/ascii';
import type { Format } from './format';
import { Rank } from './levels';
import { Manner } from './line';

/** The Go runtime's last words, which have no time. */
export const goPanic: Format = {
  name: 'go-panic',
  writtenBy: "The Go runtime's panics",
  sample: 'panic: sync failed',
  starts: 'pf',
  read(line) {
    const { slab, start, firstEnd } = line;
    if (!hasText(slab.bytes, start, firstEnd, 'panic: ') && !hasText(slab.bytes, start, firstEnd, 'fatal error: ')) {
      return false;
    }
    line.level = Rank.Fatal;
    line.message.set(start, firstEnd);
    line.manner = Manner.Invites;
    return true;
  },
};
