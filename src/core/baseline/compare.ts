import { byLikelihood, type Difference, Weight } from './difference';
import { findLastingFailures, findMissingLines, findNewLines } from './line-differences';
import { matchLines } from './matching';
import { findOutcomes } from './outcome-differences';
import type { Portrait } from './portrait';
import { findRates } from './rate-differences';
import { findValues } from './value-differences';
import { findVerbosityGap } from './verbosity';

/** A bad run beside a good one. */
export interface Comparison {
  /** What the good run is called. */
  readonly name: string;
  /** Where the good run is the log's own start: the first record after it. */
  readonly split?: number;
  /** The likeliest cause first. */
  readonly differences: readonly Difference[];
  /** The causes of the failures that the good run has too. */
  readonly usualCauses: ReadonlySet<string>;
}

export function comparePortraits(name: string, good: Portrait, bad: Portrait): Comparison {
  const all = matchLines(good.lines, bad.lines);
  const gap = findVerbosityGap(all, good, bad);
  const matches = all.filter((match) => !gap?.unheard.has(match));
  const outcomes = findOutcomes(good, bad, gap?.louder === 'good');
  const told = new Set(outcomes.flatMap(({ details }) => ('objects' in details ? details.objects : [])));
  const fresh = findNewLines(matches, good, bad, told);
  const hasNewFailure = fresh.some(({ weight }) => weight === Weight.Grave);
  return {
    name,
    differences: [
      ...outcomes,
      ...fresh,
      ...findMissingLines(matches, good, bad),
      ...findLastingFailures(matches, told),
      ...findValues(matches, good, bad, told).filter(
        ({ details }) => !(gap && 'label' in details && details.label === '--v'),
      ),
      ...(gap ? [gap.difference] : []),
      ...findRates(good, bad, hasNewFailure),
    ].sort(byLikelihood),
    usualCauses: new Set(good.lines.flatMap(({ cause }) => cause ?? [])),
  };
}
