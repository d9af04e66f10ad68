import { diffArrays } from 'diff';

/** Texts that differ in more items than this share only their ends. */
const MAX_EDITS = 60;
/** Fewer items than this between two differences are shared by chance. */
const MIN_SHARED = 3;

/** Of the first of some sequences: an item that all have, or else what each has in place of a stretch of it. */
export type Segment<Item> = { readonly shared: Item } | { readonly stretches: readonly (readonly Item[])[] };

/** Lines up sequences on the items that all of them have. */
export function aligned<Item>(
  sequences: readonly (readonly Item[])[],
  isSame: (a: Item, b: Item) => boolean,
): Segment<Item>[] {
  const [own] = sequences;
  const matches = sequences.map((other) => matchesOf(own, other, isSame));
  const isShared = own.map((_, index) => matches.every((match) => match[index] >= 0));
  for (let start = 0, end; start < own.length; start = end + 1) {
    end = isShared.indexOf(false, start);
    if (end < 0) break;
    if (start > 0 && end - start < MIN_SHARED) isShared.fill(false, start, end);
  }
  const segments: Segment<Item>[] = [];
  let done = sequences.map(() => 0);
  for (let index = 0; index <= own.length; index++) {
    if (index < own.length && !isShared[index]) continue;
    const places = index < own.length ? matches.map((match) => match[index]) : sequences.map(({ length }) => length);
    const stretches = sequences.map((sequence, at) => sequence.slice(done[at], places[at]));
    if (stretches.some(({ length }) => length > 0)) segments.push({ stretches });
    if (index < own.length) segments.push({ shared: own[index] });
    done = places.map((place) => place + 1);
  }
  return segments;
}

/** By item of `own`: its place in `other`, or -1. */
function matchesOf<Item>(
  own: readonly Item[],
  other: readonly Item[],
  isSame: (a: Item, b: Item) => boolean,
): Int32Array {
  const matches = new Int32Array(own.length).fill(-1);
  const changes = diffArrays([...own], [...other], { comparator: isSame, maxEditLength: MAX_EDITS });
  if (changes) {
    let [at, there] = [0, 0];
    for (const { added, removed, count } of changes) {
      if (!added && !removed) for (let step = 0; step < count; step++) matches[at + step] = there + step;
      if (!added) at += count;
      if (!removed) there += count;
    }
    return matches;
  }
  const shortest = Math.min(own.length, other.length);
  let head = 0;
  for (; head < shortest && isSame(own[head], other[head]); head++) matches[head] = head;
  for (let back = 1; head + back <= shortest && isSame(own.at(-back)!, other.at(-back)!); back++)
    matches[own.length - back] = other.length - back;
  return matches;
}
