import type { Analysis } from '../../analysis/analysis';
import { type Comparison, comparePortraits } from '../../baseline/compare';
import type { Portrait } from '../../baseline/portrait';
import { ensure } from '../../bytes/tables';
import { Refusal } from '../../limits';

/** What a comparison needs of a log's views. */
interface Portrayed {
  readonly analysis: Analysis;
  portrait(masksSecrets: boolean, from?: number, to?: number): Portrait;
}

/** The start of a record's cycle, if anything comes before it. */
export function splitAt({ cycles, log }: Analysis, record: number): number | undefined {
  const split = cycles.first[cycles.ofRecord[record]] ?? record;
  return split > 0 && split < log.count ? split : undefined;
}

/** The good run: another log, or the compared log's own records before `split`. */
export class Baseline {
  /** By whether secrets are masked. A log that grows is compared again and again. */
  readonly #portraits = new Map<boolean, Portrait>();

  constructor(
    readonly name: string,
    readonly views: Portrayed,
    readonly split?: number,
  ) {}

  /** What comes before the cycle of `record`. */
  static before(views: Portrayed, record: number): Baseline {
    const split = splitAt(views.analysis, record);
    if (split === undefined) throw new Refusal('there must be records both before and after the split');
    return new Baseline('what came before', views, split);
  }

  compare(bad: Portrayed, masksSecrets: boolean): Comparison {
    const { name, views, split } = this;
    const good = ensure(this.#portraits, masksSecrets, () => views.portrait(masksSecrets, 0, split));
    return { ...comparePortraits(name, good, bad.portrait(masksSecrets, split)), split };
  }
}
