import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { pointsOfCycle } from '../analysis/cycle-points';
import { durationOf } from '../analysis/durations';
import { oneLine } from '../syntax/payloads/printable';
import { describePoints } from './words/point-text';
import { flagged, type Phrase } from './words/record-text';
import { counted, formatCount, formatDuration } from './words/units';
import type { ObjectIndex } from './object-index';
import { alignRows, joinPhrases, type RowText, type Tone, toneOf } from './row-layout';
import type { ShownRows } from './shown-rows';
import type { View } from './view';
import type { Fold, FoldPlan } from './folds';

export interface LineSummary {
  readonly line: number;
  readonly text: string;
  readonly tone: Tone;
}

export interface OutlineEntry {
  readonly name: string;
  readonly detail: string;
  readonly lines: Fold;
}

/** The editor's own work on symbols is on its main thread, and grows with their number. */
const MAX_OUTLINE_ENTRIES = 2000;
const RECORD_LENGTH = 200;

/** Words for the lines of a source file: fold summaries, the outline and the cycle that a hover names. */
export class Annotations {
  readonly shownRows: ShownRows;

  constructor(
    readonly view: View,
    readonly objectIndex: ObjectIndex,
  ) {
    this.shownRows = view.shownRows;
  }

  /** Such as `cycle 12 of 146`. */
  cycleName(cycle: number): string {
    const { cycles } = this.shownRows.describer.analysis;
    const word = cycles.has(cycle, CycleFlag.Inferred) ? 'inferred cycle' : 'cycle';
    if (cycles.object[cycle] === NONE) return cycles.has(cycle, CycleFlag.Pass) ? '' : word;
    const own = this.objectIndex.cycles.of(cycles.object[cycle]);
    return `${word} ${formatCount(lastAtMost(own.length, (index) => own[index], cycle) + 1)} of ${formatCount(own.length)}`;
  }

  /** Where a record stands, for its hover. */
  placeOf(record: number): string {
    const { shownRows } = this;
    const { analysis } = shownRows.describer;
    const cycle = analysis.cycles.ofRecord[record];
    const repeats = shownRows.repeats[analysis.rows.ofRecord[record]] ?? 0;
    const duration = cycle === NONE ? 0 : durationOf(analysis, cycle);
    const words = [
      shownRows.subjectOf(record),
      cycle === NONE ? 'in no cycle' : this.cycleName(cycle),
      duration > 0 && `took ${formatDuration(duration)}`,
    ];
    return [...words, repeats > 1 && `one of ${formatCount(repeats)} alike`].filter(Boolean).join(' · ');
  }

  /** The first lines of the rows near these lines. */
  headsAround(plan: FoldPlan, firstLine: number, lastLine: number, margin: number): number[] {
    const { table } = this.shownRows.describer.analysis.log.files[0];
    let segment = Math.max(table.segmentAtLine(firstLine), 0);
    for (let found = 0; segment > 0 && found < margin;) found += plan.isHead[--segment];
    const lines: number[] = [];
    for (let beyond = 0; segment < plan.isHead.length && beyond < margin && lines.length < 6 * margin; segment++) {
      if (plan.isHead[segment] === 0) continue;
      lines.push(table.line[segment]);
      if (table.line[segment] > lastLine) beyond++;
    }
    return lines;
  }

  summariesOf(plan: FoldPlan, lines: readonly number[]): LineSummary[] {
    const found = lines.flatMap((line) => {
      const row = this.#summaryOf(plan, line);
      return row ? [{ line, row }] : [];
    });
    return alignRows(found.map(({ row }) => row)).map(({ text }, index) => ({
      line: found[index].line,
      text,
      tone: toneOf(found[index].row.parts),
    }));
  }

  #summaryOf(plan: FoldPlan, line: number): RowText | undefined {
    const { shownRows } = this;
    const { log, rows } = shownRows.describer.analysis;
    const { table } = log.files[0];
    const segment = table.segmentAtLine(line);
    if (segment < 0 || segment >= log.count || table.line[segment] !== line) return undefined;
    const record = log.recordAt(0, segment);
    const row = rows.ofRecord[record];
    const end = plan.isHead[segment] === 1 ? plan.stretchEnds.get(line) : undefined;
    const isProse = log.statementOf(record).format === 'text' && end === undefined && shownRows.repeats[row] < 2;
    if (row === NONE || isProse) return undefined;
    const text =
      rows.first[row] === record ? shownRows.text(row) : this.#innerSummaryOf(record, plan.isHead[segment] === 1);
    const hidden = end === undefined ? '' : `  [+${counted(end - line, 'line')}]`;
    const { alarms } = this.view;
    const tone = alarms.toneOf(rows.first[row] === record ? alarms.ofRow[row] : alarms.ofRecord[record]);
    return {
      ...text,
      place: '',
      parts: [{ text: oneLine(joinPhrases(text.parts)) + hidden, flag: tone === 'plain' ? undefined : tone }],
    };
  }

  /** For a line that starts no row: an error that stays in sight, or a cycle that the reader folded. */
  #innerSummaryOf(record: number, isHead: boolean): RowText {
    const { describer } = this.shownRows;
    const { rows, cycles } = describer.analysis;
    const cycle = cycles.ofRecord[record];
    const text = {
      record,
      time: describer.times.of(record),
      place: '',
      subject: oneLine(this.shownRows.subjectOf(record)),
    };
    if (isHead || cycle === NONE)
      return { ...text, count: '', parts: [flagged(describer, record, { length: RECORD_LENGTH })] };
    const first = rows.first[rows.ofRecord[record]];
    const parts: Phrase[] =
      cycles.ofRecord[first] === cycle
        ? describePoints(
            describer,
            pointsOfCycle(describer.analysis, cycle, () => true),
            { record, hasSeveralObjects: false, peersOf: () => undefined },
          )
        : [{ text: `as at ${describer.placeOf(first)}` }];
    return { ...text, count: this.cycleName(cycle), parts };
  }

  /** Every piece of every cycle; in a long file, the stretches that hide most. */
  outline(plan: FoldPlan): OutlineEntry[] {
    const { analysis, times } = this.shownRows.describer;
    const { log, cycles } = analysis;
    const fits = plan.cyclePieces.length <= MAX_OUTLINE_ENTRIES;
    const folds = fits ? plan.cyclePieces : plan.folds(MAX_OUTLINE_ENTRIES).stretches;
    return folds.map((lines) => {
      const record = log.recordAt(0, log.files[0].table.segmentAtLine(lines[0]));
      const cycle = cycles.ofRecord[record];
      const name =
        [this.shownRows.subjectOf(record), cycle !== NONE && this.cycleName(cycle)].filter(Boolean).join(', ') ||
        `line ${lines[0] + 1}`;
      return { name: oneLine(fits ? name : `from ${name}`), detail: times.of(record), lines };
    });
  }
}
