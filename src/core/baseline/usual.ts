import { byUrgency } from '../findings';
import type { Finding } from '../findings/finding';

type Markable = Pick<Finding, 'cause' | 'severity' | 'standing' | 'isSymptom' | 'isUsual'>;

/** Marks the findings whose cause the good run has too. They sink below those that are as urgent. */
export function withUsualSunk<T extends Markable>(
  groups: readonly (readonly T[])[],
  usualCauses: ReadonlySet<string>,
): T[][] {
  return groups
    .map((group) => group.map((finding) => ({ ...finding, isUsual: usualCauses.has(finding.cause) })))
    .sort(([a], [b]) => byUrgency(a, b));
}
