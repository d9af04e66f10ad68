import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { durationOf } from '../analysis/durations';
import { ensure } from '../bytes/tables';
import type { Finding } from './finding';
import { standingByPace } from './standing';

const SLOW_ENOUGH_TO_MATTER = 10_000;
const TIMES_THE_USUAL = 10;
/** With fewer cycles than this, a controller has no "usual". */
const MIN_CYCLES = 10;

/** Cycles far slower than their controller's median. Only cycles with a sure end or an id have a known length. */
export function findSlowCycles(analysis: Analysis): Finding<{ longest: number; usual: number }>[] {
  const { cycles, objects } = analysis;
  const isMeasured = (cycle: number): boolean =>
    cycles.has(cycle, CycleFlag.Ended | CycleFlag.HasId) && !cycles.has(cycle, CycleFlag.Pass | CycleFlag.Inferred);
  const medians = new Map<number, number>();
  const medianOf = (controller: number): number =>
    ensure(medians, controller, () => {
      const spans: number[] = [];
      for (let cycle = 0; cycle < cycles.count; cycle++)
        if (cycles.controller[cycle] === controller && isMeasured(cycle)) spans.push(durationOf(analysis, cycle));
      const known = Float64Array.from(spans).filter((span) => !Number.isNaN(span));
      return known.length < MIN_CYCLES ? Infinity : known.sort()[known.length >> 1];
    });
  const byLoop = new Map<number, number[]>();
  for (let cycle = 0; cycle < cycles.count; cycle++) {
    if (!isMeasured(cycle) || !(durationOf(analysis, cycle) >= SLOW_ENOUGH_TO_MATTER)) continue;
    const limit = Math.max(SLOW_ENOUGH_TO_MATTER, TIMES_THE_USUAL * medianOf(cycles.controller[cycle]));
    if (durationOf(analysis, cycle) >= limit) ensure(byLoop, analysis.loops.ofCycle[cycle], () => []).push(cycle);
  }
  return [...byLoop.values()].map((slowCycles) => {
    const [cycle] = slowCycles;
    const longest = slowCycles.reduce((most, each) => Math.max(most, durationOf(analysis, each)), 0);
    const usual = medianOf(cycles.controller[cycle]);
    return {
      kind: 'slow-cycle',
      severity: 'warning',
      standing: standingByPace(
        analysis,
        slowCycles.map((each) => cycles.last[each]),
      ),
      isSymptom: true,
      object: objects.list[cycles.object[cycle]],
      cause: String(cycles.controller[cycle]),
      records: slowCycles.map((each) => cycles.first[each]),
      count: slowCycles.length,
      recovered: undefined,
      details: { longest, usual },
    };
  });
}
