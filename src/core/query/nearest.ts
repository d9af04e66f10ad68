import leven from 'leven';

const MAX_OFFERED = 3;
/** A name that holds what was typed ranks behind one slip and ahead of two. */
const PART_DISTANCE = 1.5;

/** The few names that `wanted` is likeliest to be a slip for, or the start of. None, if all are far from it. */
export function nearest(wanted: string, names: Iterable<string>): string[] {
  const typed = wanted.toLowerCase();
  const tooFar = Math.ceil(typed.length / 2) + 1;
  const distances = new Map<string, number>();
  for (const name of names) {
    const known = name.toLowerCase();
    const distance = Math.min(
      leven(typed, known, { maxDistance: tooFar }),
      known.includes(typed) ? PART_DISTANCE : tooFar,
    );
    if (distance < tooFar) distances.set(name, distance);
  }
  const ranked = [...distances].sort(([a, toA], [b, toB]) => toA - toB || a.length - b.length);
  return ranked
    .filter(([, distance]) => distance === ranked[0][1])
    .slice(0, MAX_OFFERED)
    .map(([name]) => name);
}
