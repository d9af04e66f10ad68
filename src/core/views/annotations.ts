import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { durationOf } from '../findings/slow-cycles';
import { oneLine } from '../payloads/printable';
import { flagged, summariseCycle } from '../text/row-summary';
import { counted, formatCount, formatDuration } from '../text/units';
import type { Catalogue } from './catalogue';
import { alignRows, type Digest, type RowText } from './digest';
import type { Fold, FoldPlan } from './folds';

export interface LineSummary {
  readonly line: number;
  readonly text: string;
  readonly tone: 'error' | 'warning' | 'plain';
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
  constructor(
    readonly digest: Digest,
    readonly catalogue: Catalogue,
  ) {}

  /** Such as `cycle 12 of 146`. */
  cycleName(cycle: number): string {
    const { cycles } = this.digest.narrator.analysis;
    const word = cycles.has(cycle, CycleFlag.Inferred) ? 'inferred cycle' : 'cycle';
    if (cycles.object[cycle] === NONE) return cycles.has(cycle, CycleFlag.Pass) ? '' : word;
    const own = this.catalogue.cycles.of(cycles.object[cycle]);
    return `${word} ${formatCount(lastAtMost(own.length, (index) => own[index], cycle) + 1)} of ${formatCount(own.length)}`;
  }

  /** Where a record stands, for its hover. */
  placeOf(record: number): string {
    const { digest } = this;
    const { analysis } = digest.narrator;
    const cycle = analysis.cycles.ofRecord[record];
    const repeats = digest.repeats[analysis.rows.ofRecord[record]] ?? 0;
    const duration = cycle === NONE ? 0 : durationOf(analysis, cycle);
    const words = [
      digest.subjectOf(record),
      cycle === NONE ? 'in no cycle' : this.cycleName(cycle),
      duration > 0 && `took ${formatDuration(duration)}`,
    ];
    return [...words, repeats > 1 && `one of ${formatCount(repeats)} alike`].filter(Boolean).join(' · ');
  }

  /** The first lines of the rows near these lines. */
  headsAround(plan: FoldPlan, firstLine: number, lastLine: number, margin: number): number[] {
    const { table } = this.digest.narrator.analysis.log.files[0];
    let slot = Math.max(table.slotAtLine(firstLine), 0);
    for (let found = 0; slot > 0 && found < margin;) found += plan.isHead[--slot];
    const lines: number[] = [];
    for (let beyond = 0; slot < plan.isHead.length && beyond < margin && lines.length < 6 * margin; slot++) {
      if (plan.isHead[slot] === 0) continue;
      lines.push(table.line[slot]);
      if (table.line[slot] > lastLine) beyond++;
    }
    return lines;
  }

  summariesOf(plan: FoldPlan, lines: readonly number[]): LineSummary[] {
    const found = lines.flatMap((line) => {
      const row = this.#summaryOf(plan, line);
      return row ? [{ line, row }] : [];
    });
    return alignRows(found.map(({ row }) => row)).map((text, index) => ({
      line: found[index].line,
      text,
      tone: toneOf(text),
    }));
  }

  #summaryOf(plan: FoldPlan, line: number): RowText | undefined {
    const { digest } = this;
    const { log, rows } = digest.narrator.analysis;
    const { table } = log.files[0];
    const slot = table.slotAtLine(line);
    if (slot < 0 || slot >= log.count || table.line[slot] !== line) return undefined;
    const record = log.recordAt(0, slot);
    const row = rows.ofRecord[record];
    const end = plan.isHead[slot] === 1 ? plan.stretchEnds.get(line) : undefined;
    const isProse = log.statementOf(record).format === 'text' && end === undefined && digest.repeats[row] < 2;
    if (row === NONE || isProse) return undefined;
    const text = rows.first[row] === record ? digest.text(row) : this.#innerSummaryOf(record, plan.isHead[slot] === 1);
    const hidden = end === undefined ? '' : `  [+${counted(end - line, 'line')}]`;
    return { ...text, place: '', parts: [text.parts.join('; ') + hidden] };
  }

  /** For a line that starts no row: an error that stays in sight, or a cycle that the reader folded. */
  #innerSummaryOf(record: number, isHead: boolean): RowText {
    const { narrator } = this.digest;
    const { rows, cycles } = narrator.analysis;
    const cycle = cycles.ofRecord[record];
    const text = {
      record,
      time: narrator.times.of(record),
      place: '',
      subject: oneLine(this.digest.subjectOf(record)),
    };
    if (isHead || cycle === NONE)
      return { ...text, count: '', parts: [oneLine(flagged(narrator, record, RECORD_LENGTH))] };
    const first = rows.first[rows.ofRecord[record]];
    const parts =
      cycles.ofRecord[first] === cycle
        ? summariseCycle(narrator, cycle, () => true)
        : [`as at ${narrator.placeOf(first)}`];
    return { ...text, count: this.cycleName(cycle), parts: parts.map(oneLine) };
  }

  /** Every piece of every cycle; in a long file, the stretches that hide most. */
  outline(plan: FoldPlan): OutlineEntry[] {
    const { analysis, times } = this.digest.narrator;
    const { log, cycles } = analysis;
    const fits = plan.cyclePieces.length <= MAX_OUTLINE_ENTRIES;
    const folds = fits ? plan.cyclePieces : plan.folds(MAX_OUTLINE_ENTRIES).stretches;
    return folds.map((lines) => {
      const record = log.recordAt(0, log.files[0].table.slotAtLine(lines[0]));
      const cycle = cycles.ofRecord[record];
      const name =
        [this.digest.subjectOf(record), cycle !== NONE && this.cycleName(cycle)].filter(Boolean).join(', ') ||
        `line ${lines[0] + 1}`;
      return { name: oneLine(fits ? name : `from ${name}`), detail: times.of(record), lines };
    });
  }
}

function toneOf(text: string): LineSummary['tone'] {
  if (/(?:^| {2}|; )(?:error|fatal): | exited [1-9]/.test(text)) return 'error';
  return /(?:^| {2})(?:warning|conflict): /.test(text) ? 'warning' : 'plain';
}
