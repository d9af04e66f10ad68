import { PIECE } from '../index/record-table';
import { Rank } from '../syntax/formats/levels';
import type { TimelineSlice, TimeRange } from './timeline-data';
import type { View } from './view';

const BLOCK = 256;
const BANDS = ['other', 'warning', 'error'] as const;

/** The number of the slice that holds a time. It is below 0 or from `slices` on outside the range. */
export function sliceAt(time: number, { from, to }: TimeRange, slices: number): number {
  return Math.floor(((time - from) * slices) / (to - from));
}

interface Block {
  earliest: number;
  latest: number;
  /** Other records, warnings and errors. */
  readonly totals: [number, number, number];
}

/** Counts a view's records by their time, in any order. A block of records that lies in one slice is counted unread. */
export class Histogram {
  readonly #view: View;
  /** By statement: its place in a block's totals. */
  readonly #classes: Uint8Array;
  readonly #blocks: Block[] = [];

  constructor(view: View) {
    this.#view = view;
    const { log } = view.describer.analysis;
    const { statements, statement, timeOrNearest: time, count } = log;
    this.#classes = Uint8Array.from(statements, ({ rank }) => (rank >= Rank.Error ? 2 : rank === Rank.Warning ? 1 : 0));
    for (let start = 0; start < count; start += BLOCK) {
      const block: Block = { earliest: Infinity, latest: -Infinity, totals: [0, 0, 0] };
      for (let record = start; record < Math.min(start + BLOCK, count); record++) {
        if (statement[record] === PIECE || !view.isShown(record)) continue;
        block.totals[this.#classes[statement[record]]]++;
        if (time[record] < block.earliest) block.earliest = time[record];
        if (time[record] > block.latest) block.latest = time[record];
      }
      this.#blocks.push(block);
    }
  }

  slices(range: TimeRange, slices: number): TimelineSlice[] {
    const { statement, timeOrNearest: time, count } = this.#view.describer.analysis.log;
    const counted = Array.from({ length: slices }, (): Pick<TimelineSlice, 'firsts'> & { totals: number[] } => ({
      totals: [0, 0, 0],
      firsts: {},
    }));
    for (const [number, { earliest, latest, totals }] of this.#blocks.entries()) {
      const [first, last] = [sliceAt(earliest, range, slices), sliceAt(latest, range, slices)];
      if (last < 0 || first >= slices) continue;
      if (first === last && totals.every((total, band) => total === 0 || counted[first].totals[band] > 0)) {
        for (const [index, total] of totals.entries()) counted[first].totals[index] += total;
        continue;
      }
      for (let record = number * BLOCK; record < Math.min((number + 1) * BLOCK, count); record++) {
        const slice = sliceAt(time[record], range, slices);
        if (statement[record] === PIECE || slice < 0 || slice >= slices || !this.#view.isShown(record)) continue;
        const band = this.#classes[statement[record]];
        if (counted[slice].totals[band]++ === 0) counted[slice].firsts[BANDS[band]] = record;
      }
    }
    return counted.map(({ totals: [other, warning, error], firsts }) => ({ other, warning, error, firsts }));
  }
}
