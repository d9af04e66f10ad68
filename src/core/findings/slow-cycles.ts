import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { ensure } from '../bytes/tables';
import type { Finding } from './finding';
import { standingByPace } from './standing';

const SLOW_ENOUGH_TO_MATTER = 10_000;
const TIMES_THE_USUAL = 10;
/** With fewer cycles than this, a controller has no "usual". */
const MIN_CYCLES = 10;

type SlowCycles = Finding<{ longest: number; usual: number }>;

/** Cycles far slower than their controller's median. */
export function findSlowCycles(analysis: Analysis): SlowCycles[] {
  const { cycles, objects, loops } = analysis;
  const { list, lengthOf } = analysis.controllers;
  return list.flatMap(({ cycles: own, lengths }) => {
    if (!lengths || lengths.count < MIN_CYCLES) return [];
    const limit = Math.max(SLOW_ENOUGH_TO_MATTER, TIMES_THE_USUAL * lengths.median);
    const byLoop = new Map<number, number[]>();
    for (const cycle of own)
      if (lengthOf[cycle] >= limit && !cycles.has(cycle, CycleFlag.Pass))
        ensure(byLoop, loops.ofCycle[cycle], () => []).push(cycle);
    return [...byLoop.values()].map((slow): SlowCycles => ({
      kind: 'slow-cycle',
      severity: 'warning',
      standing: standingByPace(
        analysis,
        slow.map((each) => cycles.last[each]),
      ),
      isSymptom: true,
      object: objects.list[cycles.object[slow[0]]],
      cause: String(cycles.controller[slow[0]]),
      records: slow.map((each) => cycles.first[each]),
      count: slow.length,
      recovered: undefined,
      details: { longest: slow.reduce((most, each) => Math.max(most, lengthOf[each]), 0), usual: lengths.median },
    }));
  });
}
