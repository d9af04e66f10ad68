import { Byte, byteSet, DIGITS, find, hasText, LOWER, skipWhile } from '../../bytes/ascii';
import { dropPrefix, type Wrapper } from './wrapping';

const KUBECTL_PREFIX = '[pod/';
const NAME = byteSet(`${LOWER}${DIGITS}.-`);

/** `kubectl logs --prefix`: `[pod/name/container] line`. */
export const kubectlPrefix: Wrapper = {
  starts: '[',
  peel(line, wrapping) {
    const { slab, start, firstEnd } = line;
    if (!hasText(slab.bytes, start, firstEnd, KUBECTL_PREFIX)) return false;
    const bracket = find(slab.bytes, start, firstEnd, Byte.CloseBracket);
    if (bracket === firstEnd) return false;
    wrapping.setPod(slab, start + KUBECTL_PREFIX.length, bracket);
    return dropPrefix(line, bracket + 1);
  },
};

/** stern: `[namespace ]pod container line`. Nothing marks these words, so the layout must vouch for them. */
export const stern: Wrapper = {
  starts: LOWER + DIGITS,
  peel(line, wrapping) {
    const { prefixWords } = wrapping.layout;
    if (prefixWords === 0 || wrapping.podHash !== 0) return false;
    const { slab, start, firstEnd } = line;
    let end = start - 1;
    for (let word = 0; word < prefixWords; word++) {
      const wordStart = end + 1;
      end = skipWhile(slab.bytes, wordStart, firstEnd, NAME);
      if (end <= wordStart || (end < firstEnd && slab.bytes[end] !== Byte.Space)) return false;
    }
    wrapping.setPod(slab, start, end);
    return dropPrefix(line, end);
  },
};
