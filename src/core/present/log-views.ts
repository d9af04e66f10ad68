import { Analysis } from '../analysis/analysis';
import { Log } from '../analysis/log';
import type { Portrait, Spot } from '../baseline/portrait';
import { Stretch } from '../baseline/stretch';
import { withUsualSunk } from '../baseline/usual';
import { findAll } from '../findings';
import type { Baseline } from './baseline/baseline';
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
  readonly summary: LogSummary;
  readonly baseline: Baseline | undefined;
  readonly #plainViews = new Map<Zone, View>();

  /** Analyses a log, or takes over what is known of one. */
  constructor(source: Log | Pick<LogViews, 'analysis' | 'summary' | 'baseline'>, notes: readonly string[] = []) {
    const isNew = source instanceof Log;
    this.analysis = isNew ? new Analysis(source) : source.analysis;
    this.summary = isNew ? summaryOf(this.analysis, notes) : source.summary;
    this.baseline = isNew ? undefined : source.baseline;
  }

  /** What the records from `from` up to `to` are like, for a comparison. */
  portrait(masksSecrets = false, from?: number, to?: number, placed?: (spot: Spot) => Spot): Portrait {
    return portraitOf(
      new Stretch(this.analysis, from, to, placed),
      new Describer(this.analysis, 'utc', masksSecrets),
      this.summary.findings,
    );
  }

  /** The same log, with every view led by how it differs from a good run. */
  comparedWith(baseline: Baseline, masksSecrets = false): LogViews {
    const comparison = baseline.compare(this, masksSecrets);
    const findings = withUsualSunk(this.summary.findings, comparison.usualCauses);
    return this.with({ comparison, findings }, baseline);
  }

  /** Other views of the same analysis. */
  with(changes: Partial<LogSummary>, baseline = this.baseline): LogViews {
    return new LogViews({ analysis: this.analysis, summary: { ...this.summary, ...changes }, baseline });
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
    // Differences hold text, which is masked before it is cut.
    const summary = { ...view.summary, comparison: this.baseline?.compare(this, masksSecrets) };
    return reportOf(view.toldBy(new Describer(this.analysis, zone, masksSecrets), summary), options);
  }
}

function summaryOf(analysis: Analysis, notes: readonly string[]): LogSummary {
  const totals = totalsOf(analysis);
  const isUnknown = totals.records > totals.blanks && totals.formats.text === totals.records;
  const formatNote = isUnknown ? ['no line is in a format that Loopfold knows, so all are shown as text'] : [];
  return {
    totals,
    findings: findAll(analysis, FINDERS),
    notes: [...notes, ...analysis.log.assumptions, ...formatNote],
  };
}
