import type { Comparison } from '../baseline/compare';
import { byUrgency, type FindingGroup } from '../findings';
import { describeGroup, severityAccent } from './words/findings';
import { firstOf } from '../findings/finding';
import { type Verdict, verdictOf } from '../findings/verdict';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import { counted, formatCount } from './words/units';
import { Alarms } from './alarms';
import { differenceLines, namesIn } from './baseline/differences';
import { type CondensedLine, plainLine } from './condensed';
import { ShownRows } from './shown-rows';
import type { Condition } from '../query/filter';
import { describeFilter } from './filter-line';
import { headerOf, type Totals } from './totals';

/** What is known of the whole log, whatever the filter. */
export interface LogSummary {
  readonly totals: Totals;
  readonly findings: readonly FindingGroup[];
  /** What was assumed or left out in reading it. */
  readonly notes: readonly string[];
  readonly comparison?: Comparison;
}

/** A log under one filter. */
export class View {
  readonly findings: readonly FindingGroup[];
  readonly #shown: Uint8Array | undefined;
  #shownRows: ShownRows | undefined;
  #alarms: Alarms | undefined;

  constructor(
    readonly describer: Describer,
    readonly summary: LogSummary,
    readonly conditions: readonly Condition[],
    shown: Uint8Array | undefined,
  ) {
    this.#shown = shown;
    this.findings = shown
      ? summary.findings
          .map((group) => group.filter(({ records }) => records.some((record) => shown[record] === 1)))
          .filter((group) => group.length > 0)
          .sort(([a], [b]) => byUrgency(a, b))
      : summary.findings;
  }

  get verdict(): Verdict {
    return verdictOf(this.findings);
  }

  get shownRows(): ShownRows {
    return (this.#shownRows ??= new ShownRows(this.describer, this.#shown));
  }

  get alarms(): Alarms {
    return (this.#alarms ??= new Alarms(this.describer.analysis, this.findings));
  }

  isShown(record: number): boolean {
    return !this.#shown || this.#shown[record] === 1;
  }

  /** The same view in other words, such as with secrets masked. */
  toldBy(describer: Describer, summary = this.summary): View {
    return new View(describer, summary, this.conditions, this.#shown);
  }

  /** The header, what was assumed, and which filters are on and how much they hide. */
  preamble(): string[] {
    const { totals, notes } = this.summary;
    const lines = [headerOf(this.describer, totals), ...notes.map((note) => `Note: ${oneLine(note)}`)];
    if (this.conditions.length === 0) return lines;
    const all = totals.records - totals.blanks;
    const filters = this.describer.quote(oneLine(describeFilter(this.conditions)));
    return [
      ...lines,
      `Filter: ${filters}   hides ${formatCount(all - this.shownRows.shownRecords)} of ${counted(all, 'record')}`,
    ];
  }

  /** The first `most` ways in which the log differs from its baseline, under a heading. */
  differences(width: number, most?: number): CondensedLine[] {
    const { comparison } = this.summary;
    if (!comparison) return [];
    const { name, ...places } = namesIn(comparison, this.describer);
    return differenceLines({ ...comparison, name }, places.bad, width, most, places.good);
  }

  /** The header, and every finding on a line of its own. */
  allFindings(): CondensedLine[] {
    const places = this.findings.map(([finding]) => oneLine(this.describer.placeOf(firstOf(finding))));
    const width = places.reduce((most, { length }) => Math.max(most, length), 0);
    const findings = this.findings.map((group, index): CondensedLine => {
      const { severity, kind } = group[0];
      const text = `${severity.padEnd(8)}  ${places[index].padEnd(width)}  ${kind === 'error' ? '' : `${kind}: `}${describeGroup(this.describer, group)}`;
      return { text, record: firstOf(group[0]), role: 'finding', accents: [severityAccent(group[0])] };
    });
    return [
      ...this.preamble().map(plainLine),
      ...this.differences(Infinity, Infinity),
      ...(findings.length > 0 ? [plainLine('')] : []),
      ...findings,
    ];
  }
}
