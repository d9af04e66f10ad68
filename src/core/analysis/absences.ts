import { firstAtLeast } from '../bytes/tables';
import type { Analysis } from './analysis';
import { CycleFlag } from './cycle-table';
import { NONE } from './kube-object';
import { Outcome } from './outcomes';
import { SETTLED } from './runs';
import { stepsOf } from './steps';

/** A log's end may have cut off a cycle that has one of this many last records. */
const LAST_RECORDS = 10;
/** What comes back within this many cycles was only between two of its turns. */
const LONG_ABSENCE = 10;

export function isAtLogEnd({ log, cycles }: Analysis, cycle: number): boolean {
  return !cycles.has(cycle, CycleFlag.Ended) && log.count - cycles.last[cycle] <= LAST_RECORDS;
}

/** Whether all of a cycle is in the log, so that its length and what it lacks mean something. A failure is no end. */
export function isWhole(analysis: Analysis, cycle: number): boolean {
  const { outcomes, loops } = analysis;
  if (!outcomes.is(cycle, Outcome.Failed)) return outcomes.is(cycle, Outcome.Passed);
  return !isAtLogEnd(analysis, cycle) || loops.previous.includes(cycle, cycle);
}

/** Whether each of the last few cycles before `cycle` said what `record` does. */
export function hadHeld(analysis: Analysis, cycle: number, record: number): boolean {
  const { loops, sayings } = analysis;
  const saying = sayings.ofRecord[record];
  for (let count = 0, each = loops.previous[cycle]; count < SETTLED; count++, each = loops.previous[each])
    if (stepsOf(analysis, each, (other) => sayings.ofRecord[other] === saying).size === 0) return false;
  return true;
}

/** Whether a line that `cycle` lacks stays away from its loop. */
export function lineStaysAway(analysis: Analysis, cycle: number, record: number): boolean {
  const { ofRecord } = analysis.sayings.series;
  return isLongAway(analysis, cycle, ofRecord.indexOf(ofRecord[record], analysis.cycles.first[cycle]));
}

/** The same for the cause of a failure, in whatever words. */
export function failureStaysAway(analysis: Analysis, cycle: number, failure: number): boolean {
  const { log, cycles, loops, troubled } = analysis;
  const { cause } = log.statementOf(failure).problem!;
  for (let at = firstAtLeast(troubled, cycles.first[cycle]); at < troubled.length; at++) {
    const record = troubled[at];
    if (
      loops.ofCycle[cycles.ofRecord[record]] === loops.ofCycle[cycle] &&
      log.statementOf(record).problem!.cause === cause
    )
      return isLongAway(analysis, cycle, record);
  }
  return true;
}

/** Whether the record that brings something `back`, if any, comes after all of the cycle's row, and many cycles later. */
function isLongAway({ cycles, loops, ownRows }: Analysis, cycle: number, back: number): boolean {
  if (back === NONE) return true;
  if (ownRows.ofRecord.includes(ownRows.ofRecord[cycles.first[cycle]], back)) return false;
  let earlier = cycles.ofRecord[back];
  for (let count = 0; count < LONG_ABSENCE && earlier >= cycle; count++) earlier = loops.previous[earlier];
  return earlier >= cycle;
}
