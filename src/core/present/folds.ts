import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { isProse } from '../analysis/own-rows';
import { isGrave } from '../meaning/failures';
import { PIECE } from '../index/record-table';

/** Lines from 0, both included. The first stays in sight when it is folded. */
export type Fold = readonly [start: number, end: number];

export interface Folds {
  /** Folding these leaves only what is new in sight. */
  readonly stretches: readonly Fold[];
  /** Cycles and multi-line records, which nest inside the stretches. */
  readonly inner: readonly Fold[];
  /** How many stretches did not fit in the editor's limit. */
  readonly dropped: number;
}

/** The lines of a single file that stay in sight, and the folds between them. */
export class FoldPlan {
  /** By segment: 1 if its first line stays in sight. */
  readonly isHead: Uint8Array;
  /** By the first line of each stretch: its last. */
  readonly stretchEnds = new Map<number, number>();
  readonly cyclePieces: Fold[] = [];
  readonly #records: Fold[] = [];

  constructor(analysis: Analysis) {
    this.isHead = findHeads(analysis);
    const { log, cycles } = analysis;
    const [file] = log.files;
    const { line, statement } = file.table;
    const cycleAt = (segment: number): number => cycles.ofRecord[log.recordAt(0, segment)];
    const isFiller = (segment: number): boolean =>
      statement[segment] !== PIECE && log.statements[statement[segment]].isFiller;
    let [head, piece, lastSaying] = [0, 0, 0];
    for (let segment = 0; segment <= log.count; segment++) {
      const isHead = segment === log.count || this.isHead[segment] === 1;
      if (segment > 0 && (isHead || (!isFiller(segment) && cycleAt(segment) !== cycleAt(piece)))) {
        const end = file.endLine(lastSaying);
        if (cycleAt(piece) !== NONE) this.cyclePieces.push([line[piece], end]);
        if (isHead && end > line[head]) this.stretchEnds.set(line[head], end);
        piece = segment;
        if (isHead) head = segment;
      }
      if (segment === log.count) break;
      if (isHead || !isFiller(segment)) lastSaying = segment;
      if (file.endLine(segment) > line[segment]) this.#records.push([line[segment], file.endLine(segment)]);
    }
  }

  /** The first line of the cycle that a line is in, if that is an earlier one. Sticky scroll shows it. */
  cycleStartsAbove(line: number): number[] {
    const piece: Fold | undefined =
      this.cyclePieces[lastAtMost(this.cyclePieces.length, (index) => this.cyclePieces[index][0], line - 1)];
    return piece && line <= piece[1] ? [piece[0]] : [];
  }

  /** Past its limit the editor would drop the end of the file, so we choose: the longest stretches, then inner folds from the end. */
  folds(limit: number): Folds {
    let stretches: Fold[] = [...this.stretchEnds];
    const dropped = Math.max(stretches.length - limit, 0);
    if (dropped > 0) {
      const last = stretches.splice(-Math.ceil(limit / 10));
      stretches = [
        ...stretches.sort((a, b) => b[1] - b[0] - (a[1] - a[0]) || b[0] - a[0]).slice(0, limit - last.length),
        ...last,
      ].sort((a, b) => a[0] - b[0]);
    }
    // Of two folds that start on one line the editor keeps only one, and the wider is of more use.
    const taken = new Set(this.stretchEnds.keys());
    const isFree = ([start, end]: Fold): boolean => end > start && taken.size < taken.add(start).size;
    const inner = [...this.cyclePieces.filter(isFree), ...this.#records.filter(isFree)].sort((a, b) => a[0] - b[0]);
    return { stretches, inner: inner.slice(Math.max(inner.length - (limit - stretches.length), 0)), dropped };
  }
}

/** The start of each row, each error's first occurrence, all prose, and whatever would otherwise fold under prose. */
function findHeads(analysis: Analysis): Uint8Array {
  const { log, rows, sayings } = analysis;
  const { statement } = log.files[0].table;
  const isHead = new Uint8Array(log.count);
  let followsProse = true;
  for (let segment = 0; segment < log.count; segment++) {
    const record = log.recordAt(0, segment);
    const { problem, isFiller } = log.statementOf(record);
    const isFirst =
      sayings.series.first[sayings.series.ofRecord[record]] === record ||
      sayings.firstRecord[sayings.ofRecord[record]] === record;
    const isNew =
      statement[segment] !== PIECE &&
      !isFiller &&
      (rows.first[rows.ofRecord[record]] === record || (isFirst && (isGrave(problem) || problem?.kind === 'conflict')));
    const repeatsProse = segment > 0 && statement[segment] === statement[segment - 1] && !isFiller;
    if (isNew || (followsProse && !repeatsProse)) isHead[segment] = 1;
    if (!isFiller) followsProse = isHead[segment] === 1 && isProse(analysis, record);
  }
  return isHead;
}
