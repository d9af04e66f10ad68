import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { firstAtLeast } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { LEASE_LOST } from '../meaning/causes';
import { Routine } from '../meaning/routine';

/** Other threads still log for a moment while a process dies. */
const DYING = { time: 2000, records: 5 };
const RESTART_DELAY = 500;
/** A manager waits this long for its workers by default. */
const GRACE = 30_000;
const MAX_LOOK = 200;
const ENDED_ON_PURPOSE = /context cancell?ed|use of closed network connection|server closed/;

/** The records of a record's own process that lie next to it in one direction, as far as its life goes. */
function* neighbours({ log, restarts }: Analysis, record: number, step: 1 | -1): Generator<number> {
  const restartsAt = (each: number): boolean => restarts[firstAtLeast(restarts, each)] === each;
  for (let each = record + step; each >= 0 && each < log.count && Math.abs(each - record) <= MAX_LOOK; each += step) {
    if (log.statement[each] === PIECE || log.processOf(each) !== log.processOf(record)) continue;
    if (restartsAt(each)) return;
    if (log.statementOf(each).format !== 'text') yield each;
  }
}

/** Whether a process writes next to nothing after a record, before its log ends or it starts again. */
export function endsProcess(analysis: Analysis, record: number): boolean {
  const { log } = analysis;
  let later = 0;
  for (const each of neighbours(analysis, record, 1)) {
    const { routine } = log.statementOf(each).traits;
    if (routine === Routine.StartUp && later === 0 && log.time[each] - log.time[record] >= RESTART_DELAY) break;
    if (routine !== Routine.Shutdown && (++later > DYING.records || log.time[each] - log.time[record] > DYING.time))
      return false;
  }
  return true;
}

/** Whether a fatal line is another program's, quoted: the process carries on with the cycle that it was in. */
export function isQuoted(analysis: Analysis, record: number): boolean {
  const { log, cycles } = analysis;
  const before = neighbours(analysis, record, -1).next().value as number | undefined;
  const after = neighbours(analysis, record, 1).next().value as number | undefined;
  if (before === undefined || after === undefined || endsProcess(analysis, record)) return false;
  const cycle = cycles.ofRecord[before];
  const isIntroduced = /[:"'`<[]$/.test(log.entry(before).message.trimEnd());
  const isOlder = log.time[before] - log.time[record] > DYING.time;
  return isIntroduced || isOlder || (cycle !== NONE && log.time[cycles.last[cycle]] - log.time[record] > DYING.time);
}

/** Whether a failure is only what stopping on request does to work under way. */
export function isPartOfShutdown(analysis: Analysis, record: number): boolean {
  const { log } = analysis;
  const { cause, isExit } = log.statementOf(record).problem!;
  if (isExit || (cause !== LEASE_LOST && !ENDED_ON_PURPOSE.test(cause))) return false;
  let stops = 0;
  for (const each of neighbours(analysis, record, -1)) {
    if (log.time[record] - log.time[each] > GRACE) break;
    const { problem, traits } = log.statementOf(each);
    // Here the lease was lost first, and the stop follows from that.
    if (stops > 0 && problem?.cause === LEASE_LOST) return false;
    if (traits.routine === Routine.Shutdown) stops++;
  }
  // One line of stopping, in a log that goes on, is about a part of the program.
  const isStopping = stops > 1 || (stops === 1 && (cause === LEASE_LOST || endsProcess(analysis, record)));
  return isStopping && !/timed out|deadline/.test(cause === LEASE_LOST ? log.entry(record).message : '');
}
