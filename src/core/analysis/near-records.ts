import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { isLate, Mark } from '../meaning/statement';
import { CycleFlag, type CycleTable, Tie } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';

/** Takes records that joined by nearness out of their cycles again, where the rest of the log speaks against it. */
export function reviewNearRecords(log: Log, cycles: CycleTable): void {
  if (!cycles.tie.includes(Tie.Near)) return;
  const spans = spansOf(log, cycles);
  releaseStragglers(log, cycles, spans);
  releaseContested(log, cycles, spans);
}

/** By cycle: the first, the last and the number of the records that name it, start it or end it. */
type Spans = Record<'first' | 'last' | 'count', Int32Array>;

function spansOf(log: Log, { ofRecord, tie, count: cycleCount }: CycleTable): Spans {
  const [first, last, count] = [0, 0, 0].map(() => new Int32Array(cycleCount));
  const ends = log.flagsOf(({ mark }) => mark === Mark.End);
  const lags = log.flagsOf(({ mark }) => isLate(mark));
  for (let record = 0; record < log.count; record++) {
    const cycle = ofRecord[record];
    const number = log.statement[record];
    if (cycle === NONE || lags[number] === 1 || (tie[record] === (Tie.Near as number) && ends[number] === 0)) continue;
    if (count[cycle]++ === 0) first[cycle] = record;
    last[cycle] = record;
  }
  return { first, last, count };
}

/**
 * Nothing closes a cycle that has no end, so whatever the process says next is near it. Where steps name their
 * object, a line of no controller that mostly comes after the last of them, or outside cycles, is no step.
 */
function releaseStragglers(log: Log, cycles: CycleTable, { last, count }: Spans): void {
  const { ofRecord, tie } = cycles;
  const votes = new Int32Array(log.statements.length);
  const doubted: number[] = [];
  for (let record = 0; record < log.count; record++) {
    const cycle = ofRecord[record];
    const number = log.statement[record];
    if (cycle === NONE) {
      if (number !== PIECE) votes[number]--;
    } else if (tie[record] === (Tie.Near as number) && count[cycle] > 1 && cycles.object[cycle] !== NONE) {
      votes[number] += record > last[cycle] ? -1 : 1;
      doubted.push(record);
    }
  }
  const byOrigin = new Map<number, number>();
  for (const number of log.used) {
    const { origin } = log.statements[number].form;
    byOrigin.set(origin, (byOrigin.get(origin) ?? 0) + votes[number]);
  }
  for (const record of doubted) {
    const { form, problem, mark, controller } = log.statementOf(record);
    if (controller === 0 && !problem && mark !== Mark.End && byOrigin.get(form.origin)! < 0) ofRecord[record] = NONE;
  }
}

/** While another cycle is open too, nothing tells whose a line is. One with an id would have put it on the line. */
function releaseContested(log: Log, cycles: CycleTable, { first, last }: Spans): void {
  const { ofRecord, tie, flags } = cycles;
  const openByProcess = new Map<number, Set<number>>();
  for (let record = 0; record < log.count; record++) {
    const cycle = ofRecord[record];
    if (cycle === NONE) continue;
    const isRival = cycles.has(cycle, CycleFlag.ByMarks) && !cycles.has(cycle, CycleFlag.Inferred);
    if (!isRival) continue;
    const open = ensure(openByProcess, cycles.process[cycle], () => new Set<number>());
    if (record === last[cycle]) open.delete(cycle);
    else if (record === first[cycle]) open.add(cycle);
    if (tie[record] !== (Tie.Near as number)) continue;

    const { controller, mark, problem } = log.statementOf(record);
    let isContested = false;
    for (const rival of open) {
      if (rival === cycle || log.tables.areStrangers(cycles.controller[rival], controller)) continue;
      isContested = true;
      if (!problem?.failsCycle) break;
      flags[rival] |= CycleFlag.MayHaveFailed;
    }
    if (mark === Mark.End) tie[record] = isContested ? Tie.Near : Tie.Sure;
    else if (isContested) {
      ofRecord[record] = NONE;
      if (problem?.failsCycle) flags[cycle] |= CycleFlag.MayHaveFailed;
    }
  }
}
