import { Byte, byteSet, DIGITS, find, hasText, LOWER, skipBack, skipUntil, skipWhile } from '../../bytes/ascii';
import { dropPrefix, type Wrapper } from './wrapping';

const KUBECTL_PREFIX = '[pod/';
const NAME = byteSet(`${LOWER}${DIGITS}.-_/[]:|`);
const LOWER_CASE = byteSet(LOWER);
const SPACE = byteSet(' ');
const AFTER_NAME = byteSet(' :|');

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

/**
 * stern's `[namespace ]pod container line`, and the `pod line`, `[pod] line` and `pod | line` of other tools.
 * Nothing marks these words, so the layout must vouch for them.
 */
export const stern: Wrapper = {
  starts: `${LOWER}${DIGITS}[`,
  peel(line, wrapping) {
    const { prefixWords } = wrapping.layout;
    if (prefixWords === 0 || wrapping.podHash !== 0) return false;
    const { slab, start, firstEnd } = line;
    let end = start - 1;
    for (let word = 0; word < prefixWords; word++) {
      const wordStart = skipWhile(slab.bytes, end + 1, firstEnd, SPACE);
      end = skipWhile(slab.bytes, wordStart, firstEnd, NAME);
      if (end <= wordStart || (end < firstEnd && slab.bytes[end] !== Byte.Space)) return false;
    }
    // A time or a line's number is no name, and nor is the first word of a sentence.
    if (skipUntil(slab.bytes, start, end, LOWER_CASE) === end) return false;
    if (prefixWords === 1 && find(slab.bytes, start, end, Byte.Dash) === end) return false;
    const brackets = slab.bytes[start] === Byte.OpenBracket ? 1 : 0;
    wrapping.setPod(slab, start + brackets, skipBack(slab.bytes, start, end, AFTER_NAME) - brackets);
    return dropPrefix(line, end);
  },
};
