import { Analysis } from '../analysis/analysis';
import type { Log } from '../analysis/log';
import { comparePortraits } from '../baseline/compare';
import type { Portrait, Spot } from '../baseline/portrait';
import { Stretch } from '../baseline/stretch';
import { withUsualSunk } from '../baseline/usual';
import { findAll } from '../findings';
import { Refusal } from '../limits';
import { portraitOf } from './baseline/portraying';
import { Describer } from './words/describer';
import type { Zone } from './words/times';
import type { Condition } from '../query/filter';
import type { Expression } from '../query/searches';
import { select } from '../query/select';
import { describeUnknownName } from './filter-line';
import { totalsOf } from './totals';
import { reportOf, type ReportOptions } from './report';
import { type LogSummary, View } from './view';
import { FINDING_KINDS } from './words/finding-kinds';

const FINDERS = FINDING_KINDS.flatMap(({ find }) => find ?? []);

/** What the core needs from its host to apply a filter. */
export interface FilterTools {
  readonly compilePattern: (pattern: string) => Expression;
  /** Lets other work in. It may throw, to cancel. */
  readonly pause: () => Promise<void> | undefined;
}

/** One analysed state of a log: where every view starts. */
export class LogViews {
  readonly analysis: Analysis;
  summary: LogSummary;
  readonly #plainViews = new Map<Zone, View>();

  constructor(log: Log, notes: readonly string[] = []) {
    this.analysis = new Analysis(log);
    const totals = totalsOf(this.analysis);
    const isUnknown = totals.records > totals.blanks && totals.formats.text === totals.records;
    const formatNote = isUnknown ? ['no line is in a format that Loopfold knows, so all are shown as text'] : [];
    this.summary = {
      totals,
      findings: findAll(this.analysis, FINDERS),
      notes: [...notes, ...log.assumptions, ...formatNote],
    };
  }

  /** What the records from `from` up to `to` are like, for a comparison. */
  portrait(masksSecrets = false, from?: number, to?: number, placed?: (spot: Spot) => Spot): Portrait {
    return portraitOf(
      new Stretch(this.analysis, from, to, placed),
      new Describer(this.analysis, 'utc', masksSecrets),
      this.summary.findings,
    );
  }

  /** From now on, every view leads with how the log differs from a good run. */
  compareWith(name: string, good: Portrait, masksSecrets = false, from?: number): void {
    const comparison = comparePortraits(name, good, this.portrait(masksSecrets, from));
    this.summary = {
      ...this.summary,
      comparison,
      findings: withUsualSunk(this.summary.findings, comparison.usualCauses),
    };
    this.#plainViews.clear();
  }

  /** The same with the log's own start as the good run, up to the cycle of `record`. */
  compareWithStart(record: number, masksSecrets = false): void {
    const { cycles, log } = this.analysis;
    const split = cycles.first[cycles.ofRecord[record]] ?? record;
    if (!(split > 0 && split < log.count)) throw new Refusal('there must be records both before and after the split');
    const { describer } = this.whole();
    const name = `what came before ${describer.times.of(split) || describer.placeOf(split)}`;
    this.compareWith(name, this.portrait(masksSecrets, 0, split), masksSecrets, split);
  }

  /** The whole log, unfiltered. */
  whole(zone: Zone = 'utc'): View {
    let view = this.#plainViews.get(zone);
    if (!view)
      this.#plainViews.set(zone, (view = new View(new Describer(this.analysis, zone), this.summary, [], undefined)));
    return view;
  }

  async filtered(conditions: readonly Condition[], zone: Zone, { compilePattern, pause }: FilterTools): Promise<View> {
    const { describer } = this.whole(zone);
    if (conditions.length === 0) return this.whole(zone);
    const parseTime = (text: string): number => describer.times.parse(text);
    for (
      const selection = select({ analysis: this.analysis, parseTime, compilePattern }, conditions);
      ;
      await pause()
    ) {
      const step = selection.next();
      if (!step.done) continue;
      const notes = [...this.summary.notes, ...step.value.unknownNames.map(describeUnknownName)];
      return new View(describer, { ...this.summary, notes }, conditions, step.value.shown);
    }
  }

  report(view: View, zone: Zone, masksSecrets: boolean, options: ReportOptions = {}): string {
    return reportOf(view.toldBy(new Describer(this.analysis, zone, masksSecrets)), options);
  }
}
