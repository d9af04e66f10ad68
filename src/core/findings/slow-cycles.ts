import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import { isLate } from '../meaning/statement';
import { counted, formatDuration } from '../present/words/units';
import type { Finding } from './finding';

const SLOW_ENOUGH_TO_MATTER = 10_000;
const TIMES_THE_USUAL = 10;
/** With fewer cycles than this, a controller has no "usual". */
const MIN_CYCLES = 10;

/** Cycles far slower than their controller's median. Only cycles with a sure end or an id have a known length. */
export function findSlowCycles(analysis: Analysis): Finding[] {
  const { cycles, log, objects } = analysis;
  const isMeasured = (cycle: number): boolean =>
    cycles.has(cycle, CycleFlag.Ended | CycleFlag.HasId) && !cycles.has(cycle, CycleFlag.Pass | CycleFlag.Inferred);
  const spanOf = (cycle: number): number => log.time[cycles.last[cycle]] - log.time[cycles.first[cycle]] || 0;

  const slow = new Set<number>();
  for (let cycle = 0; cycle < cycles.count; cycle++) if (spanOf(cycle) >= SLOW_ENOUGH_TO_MATTER) slow.add(cycle);
  for (const [number, { table }] of log.files.entries()) {
    for (const [segment, elapsed] of table.elapsed) {
      const record = log.recordAt(number, segment);
      if (elapsed >= SLOW_ENOUGH_TO_MATTER && record < log.count && log.statementOf(record).isTimed)
        slow.add(cycles.ofRecord[record]);
    }
  }

  const medians = new Map<number, number>();
  const medianOf = (controller: number): number =>
    ensure(medians, controller, () => {
      const spans: number[] = [];
      for (let cycle = 0; cycle < cycles.count; cycle++)
        if (cycles.controller[cycle] === controller && isMeasured(cycle)) spans.push(durationOf(analysis, cycle));
      return spans.length < MIN_CYCLES ? Infinity : Float64Array.from(spans).sort()[spans.length >> 1];
    });
  const byLoop = new Map<number, number[]>();
  for (const cycle of [...slow].sort((a, b) => a - b)) {
    if (cycle === NONE || !isMeasured(cycle)) continue;
    const limit = Math.max(SLOW_ENOUGH_TO_MATTER, TIMES_THE_USUAL * medianOf(cycles.controller[cycle]));
    if (durationOf(analysis, cycle) >= limit) ensure(byLoop, analysis.runs.loop[cycle], () => []).push(cycle);
  }
  return [...byLoop.values()].map((slowCycles) => {
    const [cycle] = slowCycles;
    const longest = slowCycles.reduce((most, each) => Math.max(most, durationOf(analysis, each)), 0);
    const usual = medianOf(cycles.controller[cycle]);
    const count = slowCycles.length > 1 ? `${counted(slowCycles.length, 'cycle')} took up to` : 'a cycle took';
    return {
      kind: 'slow-cycle',
      severity: 'warning',
      object: objects.list[cycles.object[cycle]],
      cause: String(cycles.controller[cycle]),
      records: slowCycles.map((each) => cycles.first[each]),
      count: slowCycles.length,
      recovered: undefined,
      describe: () =>
        `${count} ${formatDuration(longest)}, where the controller usually takes ${usual < 1000 ? 'under a second' : formatDuration(usual)}`,
    };
  });
}

/** What the end line says, or the time between the cycle's own first and last records. */
export function durationOf({ cycles, log }: Analysis, cycle: number): number {
  let end = cycles.first[cycle];
  let stated: number | undefined;
  for (let record = end; record !== NONE; record = cycles.nextRecord[record]) {
    const { mark, isTimed } = log.statementOf(record);
    if (isTimed) stated = log.elapsedOf(record);
    if (!isLate(mark)) end = record;
  }
  const span = log.time[end] - log.time[cycles.first[cycle]] || 0;
  return stated === undefined ? span : stated || Math.min(span, 999);
}
