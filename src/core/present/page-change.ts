import type { CondensedLine } from './condensed';

/** VS Code updates a virtual document in place, keeping folds and selection, only up to 100,000 characters. */
export const MAX_LENGTH_UPDATED_IN_PLACE = 100_000;
/** Its comparison takes the square of what differs. After a second it replaces the text anyway, and stays busy. */
const MAX_CHANGE_IN_PLACE = 10_000;

export function canUpdateInPlace(before: readonly CondensedLine[], after: readonly CondensedLine[]): boolean {
  const growths = new Map<string, number>();
  const lengthOf = (lines: readonly CondensedLine[], sign: number): number =>
    lines.reduce((length, { role, record, text }) => {
      const key = `${role} ${record}`;
      growths.set(key, (growths.get(key) ?? 0) + sign * (text.length + 1));
      return length + text.length + 1;
    }, 0);
  if (Math.max(lengthOf(before, -1), lengthOf(after, 1)) > MAX_LENGTH_UPDATED_IN_PLACE) return false;
  return [...growths.values()].reduce((sum, growth) => sum + Math.abs(growth), 0) <= MAX_CHANGE_IN_PLACE;
}
