import { PIECE } from '../index/record-table';
import { Routine } from '../meaning/routine';
import { Mark } from '../meaning/statement';
import { NONE } from './kube-object';
import type { RowInputs } from './own-rows';

/** Caches sync and leases are won within these times of the last step and of the first. */
const MAX_PAUSE = 30_000;
const MAX_LENGTH = 300_000;
/** A line that does not sound like starting is part of a start-up only this close behind one that does. */
const ALONGSIDE = 2000;
/** In a log without times, this many records stand for that. */
const ALONGSIDE_RECORDS = 20;
const MIN_CUES = 5;
/** Lines from fewer places in the code are a list, such as of caches that are filled again. */
const MIN_ORIGINS = 3;
/** This many kinds of starting line that the process has never written are a start-up without any other sign. */
const SURE_NEW_CUES = 5;
/** Fewer lines of work than this do not change what a start-up's count means. */
const MANY_LINES = 100;
/** Lines of code that come back after this many pauses are the process at work. */
const MIN_ROUNDS = 3;
const LEASE_WON = /acquired lease|became (?:the )?leader/i;

/** The routine lines of one start or one stop of a process. */
export interface RoutineBurst {
  readonly routine: Routine.StartUp | Routine.Shutdown;
  readonly records: number[];
  /** Its process did no work before it, or it has a line that only a starting process writes. */
  startsProcess: boolean;
}

interface Candidate extends RoutineBurst {
  readonly process: number;
  /** The different lines that sound like the routine, and the last of them. */
  readonly cues: Set<number>;
  lastCue: number;
  readonly origins: Set<number>;
  newCues: number;
  /** A periodic job can sound like a start-up too. */
  isSure: boolean;
}

/** Finds start-ups and shutdowns. They take in no problem, change, break, real work, or line about an object. */
export function findRoutines(inputs: RowInputs): RoutineBurst[] {
  const { log, cycles, states, sayings } = inputs;
  const { time } = log;
  const isPlain = new Uint8Array(log.statements.length);
  for (const number of log.used) {
    const { format, problem, facts, subject, mark, traits } = log.statements[number];
    const isRoutine = traits.routine === Routine.None ? !traits.isSetback : traits.routine !== Routine.Work;
    isPlain[number] = Number(
      isRoutine &&
        format !== 'text' &&
        !problem &&
        !facts &&
        (!subject || (mark === Mark.Outside && traits.routine !== Routine.None)),
    );
  }
  const candidates: Candidate[] = [];
  const latest = new Map<number, Candidate>();
  const isNear = (record: number, before: number, limit: number): boolean =>
    Number.isNaN(time[record] - time[before])
      ? record - before <= ALONGSIDE_RECORDS
      : log.timeBetween(before, record) <= limit;

  for (let record = 0; record < log.count; record++) {
    const number = log.statement[record];
    if (number === PIECE || isPlain[number] === 0 || cycles.ofRecord[record] !== NONE || states.isChange[record] === 1)
      continue;
    const { traits, pod, notice, mark, form } = log.statements[number];
    const process = log.processOf(record, pod);
    const saying = sayings.ofRecord[record];
    let burst = latest.get(process);
    const isFirst = !burst && record <= ALONGSIDE_RECORDS;
    if (burst && (!isNear(record, burst.lastCue, MAX_PAUSE) || log.timeBetween(burst.records[0], record) > MAX_LENGTH))
      burst = undefined;
    const { routine } = traits;
    if ((routine === Routine.StartUp || routine === Routine.Shutdown) && burst?.routine !== routine) {
      // A start-up stops things too.
      const isAside = burst?.routine === Routine.StartUp && isNear(record, burst.lastCue, ALONGSIDE);
      if (isAside) continue;
      burst = {
        routine,
        records: [],
        process,
        startsProcess: false,
        cues: new Set(),
        origins: new Set(),
        newCues: 0,
        lastCue: record,
        isSure: isFirst || routine === Routine.Shutdown,
      };
      candidates.push(burst);
      latest.set(process, burst);
    }
    if (!burst || isNews(record, burst)) continue;
    if (routine === burst.routine && !burst.cues.has(saying)) {
      burst.cues.add(saying);
      burst.lastCue = record;
      burst.origins.add(form.origin);
      if (sayings.series.first[sayings.series.ofRecord[record]] === record) burst.newCues++;
      burst.startsProcess ||= notice === 'startup';
      burst.isSure ||= notice === 'startup' || mark === Mark.Outside || burst.newCues >= SURE_NEW_CUES;
    } else if (
      !isNear(record, burst.lastCue, ALONGSIDE) ||
      (routine === Routine.None && burst.routine === Routine.Shutdown)
    )
      continue;
    burst.records.push(record);
  }
  const bursts = candidates.filter(
    ({ isSure, cues, origins }) => isSure && cues.size >= MIN_CUES && origins.size >= MIN_ORIGINS,
  );
  markProcessStarts(inputs, bursts);
  return withoutWork(inputs, bursts).map((burst) => ({ ...burst, records: beforeRounds(inputs, burst.records) }));

  /** Such as a flag that has another value than at the last start. */
  function isNews(record: number, { records }: Candidate): boolean {
    const isNewSaying = sayings.firstRecord[sayings.ofRecord[record]] === record;
    const firstOfSeries = sayings.series.first[sayings.series.ofRecord[record]];
    return isNewSaying && (sayings.breaks.has(record) || firstOfSeries < (records[0] ?? record));
  }
}

/** A process starts before its first cycle or after a shutdown, and again wherever it says its opening line again. */
function markProcessStarts({ log, cycles, sayings }: RowInputs, bursts: readonly Candidate[]): void {
  const latest = new Map<number, Candidate>();
  const openings = new Set<number>();
  for (const burst of bursts) {
    const [first] = burst.records;
    const before = latest.get(burst.process);
    latest.set(burst.process, burst);
    if (burst.routine !== Routine.StartUp) continue;
    if (before) burst.startsProcess ||= before.routine === Routine.Shutdown || openings.has(sayings.patternOf(first));
    else {
      const cycle = cycles.process.subarray(0, cycles.count).indexOf(burst.process);
      burst.startsProcess ||= cycle === NONE || cycles.first[cycle] > first;
    }
    if (burst.startsProcess && log.statementOf(first).mark !== Mark.Outside) openings.add(sayings.patternOf(first));
  }
}

/** Whether a burst begins with its process becoming the leader, which is when it sets up its controllers. */
export function followsElection({ log }: RowInputs, { records }: RoutineBurst): boolean {
  return LEASE_WON.test(log.entry(records[0]).message);
}

/** Without the rounds of work at their end, in which the same lines of code come back after one pause and another. */
function beforeRounds({ log }: RowInputs, records: number[]): number[] {
  const heard = new Set<number>();
  const rounds: number[] = [];
  for (const [index, record] of records.entries()) {
    const { origin } = log.statementOf(record).form;
    if (!heard.has(origin)) {
      heard.add(origin);
      if (rounds.length < MIN_ROUNDS) rounds.length = 0;
    } else if (log.timeBetween(records[index - 1], record) > ALONGSIDE) rounds.push(index);
  }
  return rounds.length >= MIN_ROUNDS ? records.slice(0, rounds[0]) : records;
}

/** Many lines from one place in the code that do not sound like starting, and that go on afterwards, are work. */
function withoutWork({ log }: RowInputs, bursts: readonly RoutineBurst[]): RoutineBurst[] {
  const inBursts = new Map<number, number>();
  for (const { records } of bursts)
    for (const record of records) {
      const { form, traits } = log.statementOf(record);
      if (traits.routine === Routine.None) inBursts.set(form.origin, (inBursts.get(form.origin) ?? 0) + 1);
    }
  const inLog = new Map<number, number>();
  for (const number of log.used) {
    const { form, traits } = log.statements[number];
    if (traits.routine === Routine.None && inBursts.has(form.origin))
      inLog.set(form.origin, (inLog.get(form.origin) ?? 0) + log.occurrences[number]);
  }
  const isWork = (record: number): boolean => {
    const { form, traits } = log.statementOf(record);
    const count = inBursts.get(form.origin) ?? 0;
    return traits.routine === Routine.None && count >= MANY_LINES && inLog.get(form.origin)! > count;
  };
  return bursts.map((burst) => ({ ...burst, records: burst.records.filter((record) => !isWork(record)) }));
}
