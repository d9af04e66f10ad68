import { ensure, Groups } from '../bytes/tables';
import { isGrave } from '../meaning/failures';
import type { Analysis } from './analysis';
import { CycleFlag } from './cycle-table';
import { durationOf } from './durations';
import { NONE } from './kube-object';

/** In milliseconds, over the `count` cycles whose length is known. */
export interface Lengths {
  readonly count: number;
  readonly median: number;
  readonly longest: number;
  readonly longestCycle: number;
}

export interface Controller {
  /** Empty for cycles whose controller the log does not name. */
  readonly name: string;
  readonly cycles: Int32Array;
  /** Its records at error level or worse. */
  readonly errors: readonly number[];
  readonly lengths: Lengths | undefined;
}

/** The number of the controller that wrote a record; 0 for none. */
export function controllerOf({ log, cycles }: Analysis, record: number): number {
  const cycle = cycles.ofRecord[record];
  return (cycle !== NONE && cycles.controller[cycle]) || log.statementOf(record).controller;
}

/** What each controller did, and how long it took. */
export class Controllers {
  /** Those with a cycle or an error, the busiest first. */
  readonly list: readonly Controller[];
  /** By cycle, in milliseconds. NaN where the log does not show it. */
  readonly lengthOf: Float64Array;

  constructor(analysis: Analysis) {
    const { log, cycles, troubled } = analysis;
    const names = log.tables.controllers;
    this.lengthOf = new Float64Array(cycles.count);
    for (let cycle = 0; cycle < cycles.count; cycle++)
      this.lengthOf[cycle] = isMeasured(analysis, cycle) ? durationOf(analysis, cycle) : NaN;
    const errors = new Map<number, number[]>();
    for (const record of troubled) {
      const controller = controllerOf(analysis, record);
      if (isGrave(log.statementOf(record).problem) && (controller !== 0 || cycles.ofRecord[record] !== NONE))
        ensure(errors, controller, () => []).push(record);
    }
    const groups = new Groups(cycles.count, names.length, (cycle) => cycles.controller[cycle]);
    this.list = names
      .map((name, number): Controller => {
        const own = groups.of(number);
        return { name, cycles: own, errors: errors.get(number) ?? [], lengths: this.#lengthsOf(own) };
      })
      .filter(({ cycles, errors }) => cycles.length + errors.length > 0)
      .sort((a, b) => b.cycles.length - a.cycles.length || a.name.localeCompare(b.name, 'en'));
  }

  #lengthsOf(cycles: Int32Array): Lengths | undefined {
    const known = new Float64Array(cycles.length);
    let [count, longestCycle] = [0, NONE];
    for (const cycle of cycles) {
      if (Number.isNaN(this.lengthOf[cycle])) continue;
      known[count++] = this.lengthOf[cycle];
      if (longestCycle === NONE || this.lengthOf[cycle] > this.lengthOf[longestCycle]) longestCycle = cycle;
    }
    if (count === 0) return undefined;
    const sorted = known.subarray(0, count).sort();
    const median = (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
    return { count, median, longest: sorted[count - 1], longestCycle };
  }
}

/** Only an end or an id says where a cycle stops, and a lone record has no length unless it states one. */
function isMeasured({ log, cycles }: Analysis, cycle: number): boolean {
  if (!cycles.has(cycle, CycleFlag.Ended | CycleFlag.HasId) || cycles.has(cycle, CycleFlag.Inferred)) return false;
  return cycles.first[cycle] !== cycles.last[cycle] || log.elapsedOf(cycles.first[cycle]) !== undefined;
}
