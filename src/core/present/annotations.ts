import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { durationOf } from '../analysis/durations';
import { oneLine } from '../syntax/payloads/printable';
import { formatCount, formatDuration } from './words/units';
import type { ObjectIndex } from './object-index';
import type { ShownRows } from './shown-rows';
import type { View } from './view';
import type { Fold, FoldPlan } from './folds';

export interface OutlineEntry {
  readonly name: string;
  readonly detail: string;
  readonly lines: Fold;
}

/** The editor's own work on symbols is on its main thread, and grows with their number. */
const MAX_OUTLINE_ENTRIES = 2000;

/** Words for the lines of a source file: the outline, and the cycle that a hover names. */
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
