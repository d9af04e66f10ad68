import { isFailing, isWrong, type Judged } from './finding';

export type Verdict = 'failing' | 'suspect' | 'quiet';

/** The groups are ranked, so the first decides. */
export function verdictOf(groups: readonly (readonly Judged[])[]): Verdict {
  const first = groups.at(0)?.[0];
  return !first || !isWrong(first) ? 'quiet' : isFailing(first) ? 'failing' : 'suspect';
}
