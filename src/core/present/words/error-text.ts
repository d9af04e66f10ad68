import { errorsRunTogether, isNetworkRoot, NO_FIT, REFUSAL, rootOf } from '../../meaning/causes';
import { headOf } from './units';

const GAP = '…: ';
/** What follows a root at this length is a dump or another error. Anything shorter may be its detail. */
const LONG_REST = 120;
/** The root of a second error is told if it leaves this much room for the first. */
const ROOM_FOR_FIRST = 70;
/** A URL, a path or a qualified name that is longer than this can do without most of its parts. */
const LONG_NAME = /(?<=^|[\s"'(=[])[\w@][\w.:/@%?&=+-]{36,}/g;
const CALLEE = /\b(?:failed )?(?:calling|connecting to|reaching) [a-z ]*"[\w.-]+"/;
/** A link that has at least two words after it. */
const LEADING_LINK = /^.*?: (?=.*[a-z]{2} [a-z]{2})/i;

/**
 * Shortens an error to about `length` by dropping the outer links of its chain. The first link stays if there is
 * room. The root may take up to `most`, and past that loses the front of its long names, then what says least.
 */
export function shortenedError(text: string, length: number, most = length): string {
  if (text.length <= length) return text;
  const [first, second] = errorsRunTogether(text);
  if (second === undefined) return shortenedChain(text, length, most);
  const whole = `; second error: ${rootOf(second)}`;
  const note = most - whole.length >= ROOM_FOR_FIRST ? whole : ' (+1 error)';
  return shortenedChain(first, length - note.length, most - note.length) + note;
}

function shortenedChain(text: string, length: number, most: number): string {
  if (text.length <= length) return text;
  const root = rootOf(text);
  const start = Math.max(text.indexOf(root), 0);
  const links: string[] = text.slice(0, start).match(/[^]*?: |[^]+/g) ?? [];
  const room = most - GAP.length;
  const hasLongRest = text.length - start - root.length > LONG_REST && text.length - start > room;
  let tail = hasLongRest ? `${root} …` : text.slice(start);
  // A list of bad fields means little without the object that has them.
  if (links.at(-1)?.endsWith(' is invalid: ')) tail = links.pop()! + tail;
  if (tail.length > room) tail = tail.replace(LONG_NAME, abridged);
  // The API server's and the scheduler's refusals begin with their point. Any other chain ends with it.
  const isRefusal = REFUSAL.test(text.slice(0, start + 1)) || NO_FIT.test(root);
  for (
    let link;
    !isRefusal && tail.length > room && (link = LEADING_LINK.exec(tail)?.[0]);
    tail = tail.slice(link.length)
  )
    links.push(link);
  if (tail.length > room) tail = `${headOf(tail, room - ' …'.length)} …`;

  // An address alone does not say what was being called.
  const callee = isNetworkRoot(root) ? links.findLast((link) => CALLEE.test(link))?.match(CALLEE)?.[0] : undefined;
  if (callee && `… ${callee}: ${GAP}${tail}`.length <= most) return `… ${callee}: ${GAP}${tail}`;

  const fits = (...parts: string[]): boolean => parts.join('').length + tail.length <= length;
  const first = links.length > 1 && fits(links[0], GAP) ? links.shift()! : '';
  while (links.length > 0 && fits(first, links.length > 1 ? GAP : '', links[links.length - 1]))
    tail = links.pop()! + tail;
  return first + (links.length === 0 ? '' : first ? GAP : '… ') + tail;
}

/** A URL's host, or the last part of any other name. */
function abridged(name: string): string {
  const host = /^\w+:\/\/[^/]+\/(?=.)/.exec(name);
  return host ? `${host[0]}…` : name.replace(/^.{8,}(?=[/:][^/:]{4})/, '…');
}
