import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { Outcome } from '../analysis/outcomes';
import { hashOfNumber, stirHigh } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Mark } from '../meaning/statement';
import { TokenKind } from '../syntax/tokens';
import type { Standing } from './finding';
import { paceOf } from './pace';

/** A cycle that is held up may still write its status and say that it will be back. */
const MAX_STEPS_AFTER = 2;
/** With fewer occurrences, there is no rhythm. */
const RECURRING = 3;

/** One subject's wait for one thing, which the log does not show to end. */
export interface Wait {
  readonly records: readonly number[];
  readonly standing: Standing;
  /** In milliseconds. */
  readonly lasted: number;
}

export function findOpenWaits(analysis: Analysis, minLength: number): Wait[] {
  const { log, cycles } = analysis;
  if (!(log.latestTime - log.earliestTime >= minLength)) return [];
  return findStretches(analysis).flatMap((records): Wait[] => {
    const [first, last] = [records[0], records[records.length - 1]];
    if (!(log.latestTime - log.time[first] >= minLength)) return [];
    const { occurrences, isKeptUp, lasted } = paceOf(analysis, records);
    if (occurrences.length >= RECURRING && isKeptUp && lasted >= minLength) {
      const since = records.filter((record) => log.time[last] - log.time[record] <= lasted);
      return [{ records: since, standing: 'ongoing', lasted }];
    }
    // A controller that is woken by events says it once. If it logs the start of each cycle, none has come since.
    const cycle = cycles.ofRecord[last];
    const isLastWord =
      cycle !== NONE &&
      cycles.has(cycle, CycleFlag.Started) &&
      !cycles.has(cycle, CycleFlag.Inferred) &&
      analysis.objectOf(last)?.last === cycles.last[cycle];
    return isLastWord ? [{ records, standing: 'unsettled', lasted: log.latestTime - log.time[first] }] : [];
  });
}

/** For each subject and thing waited for, its records since the subject last got past that wait. */
function findStretches(analysis: Analysis): number[][] {
  const { log, cycles, loops, sayings } = analysis;
  // A wait that is logged as a failure is judged as one.
  const isWait = log.flagsOf(
    ({ traits, problem, mark }) => traits.isWait && mark !== Mark.Outside && (!problem || problem.kind === 'warning'),
  );
  if (!isWait.includes(1)) return [];
  const isSuccess = log.flagsOf(({ traits, mark }) => traits.isSuccess && mark !== Mark.End && mark !== Mark.Outside);
  const isStep = log.flagsOf(({ traits, mark, problem }) => mark === Mark.None && !traits.isWait && !problem);
  const things = new PairTable();
  const stretches: number[][] = [];
  // By subject plus one: the thing that its latest record waits for, plus one.
  const latestOfSubject = new Int32Array(analysis.objects.list.length + 1);
  const lastCycleOfLoop = new Int32Array(loops.count);
  for (let cycle = 0; cycle < cycles.count; cycle++) lastCycleOfLoop[loops.ofCycle[cycle]] = cycle;

  for (let record = 0; record < log.count; record++) {
    const number = log.statement[record];
    if (number === PIECE) continue;
    const subject = loops.subjectOf[record] + 1;
    if (isSuccess[number] === 1 && latestOfSubject[subject] > 0 && cycles.ofRecord[record] === NONE)
      stretches[latestOfSubject[subject] - 1].length = 0;
    latestOfSubject[subject] = 0;
    if (isWait[number] === 0) continue;
    const thing = things.add(sayings.series.ofRecord[record], thingOf(analysis, record));
    const stretch = (stretches[thing] ??= []);
    latestOfSubject[subject] = thing + 1;
    if (stretch.length > 0 && !follows(cycles.ofRecord[record], stretch)) stretch.length = 0;
    if (getsPast(record)) stretch.length = 0;
    else stretch.push(record);
  }
  return stretches.filter((stretch) => {
    if (stretch.length === 0) return false;
    const cycle = cycles.ofRecord[stretch[stretch.length - 1]];
    if (cycle === NONE) return true;
    const last = lastCycleOfLoop[loops.ofCycle[cycle]];
    return last === cycle || (follows(last, stretch) && !analysis.outcomes.is(last, Outcome.Passed));
  });

  /** Whether no cycle that went through without the wait lies between a stretch and this cycle. */
  function follows(cycle: number, stretch: readonly number[]): boolean {
    const latest = cycles.ofRecord[stretch[stretch.length - 1]];
    if (cycle === NONE) return true;
    let before = loops.previous[cycle];
    while (before > latest && analysis.runs.failed[before] === 1) before = loops.previous[before];
    return before <= latest;
  }

  function getsPast(wait: number): boolean {
    let steps = 0;
    for (let record = cycles.nextRecord[wait]; record !== NONE; record = cycles.nextRecord[record]) {
      if (isSuccess[log.statement[record]] === 1 || (steps += isStep[log.statement[record]]) > MAX_STEPS_AFTER)
        return true;
      if (log.statement[record] === log.statement[wait]) break;
    }
    return false;
  }
}

/** What a record says, with the names in it even where they are noise: another name is another thing to wait for. */
function thingOf({ log, sayings }: Analysis, record: number): number {
  const { firstVarying, endVarying, cellSlot, kind } = sayings.patterns;
  const number = log.statement[record];
  let hash = sayings.ofRecord[record];
  for (let cell = firstVarying[number]; cell < endVarying[number]; cell++)
    if (kind[cellSlot[cell]] <= TokenKind.Name)
      hash = stirHigh(hash, hashOfNumber(sayings.series.valueOf(record, cell)));
  return hash;
}
