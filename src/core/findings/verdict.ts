import { isFailing, isWrong } from './finding';
import type { FindingGroup } from './index';

export type Verdict = 'failing' | 'suspect' | 'quiet';

/** The groups are ranked, so the first decides. */
export function verdictOf(groups: readonly FindingGroup[]): Verdict {
  const first = groups.at(0)?.[0];
  return !first || !isWrong(first) ? 'quiet' : isFailing(first) ? 'failing' : 'suspect';
}
