import { PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Routine } from '../meaning/routine';
import { isLate, Mark } from '../meaning/statement';
import type { Analysis } from './analysis';
import { NONE } from './kube-object';
import { findRoutines, followsElection, type RoutineBurst } from './routines';
import { Stretches } from './stretches';

export enum RowKind {
  Run,
  /** One thing said outside cycles, however often. */
  Repeat,
  StartUp,
  Shutdown,
  /** A line of prose, however often in a row. */
  Prose,
  /** News that landed late in a repeated cycle. */
  Late,
  /** Several of the above that are one object's work of one moment. */
  Episode,
  /** Successive lines of text. */
  Passage,
  /** What one line of code said with ever other values. */
  Variations,
  /** One cause, met by several callers. */
  Outage,
  /** Lines that begin together and end together. */
  Companions,
  /** Lines that recur together, equally often. */
  Block,
  /** Cycles that come to the same by other steps. */
  Retelling,
  /** The lines of a start-up that follow the winning of a lease. */
  SetUp,
  /** Lines that sound like a start-up, with nothing to show that they are one. */
  Burst,
}

/** Whether a row's repeats are cycles, and not records. */
export function isOfCycles(kind: RowKind): boolean {
  return kind === RowKind.Run || kind === RowKind.Retelling;
}

export function isRoutine(kind: RowKind): boolean {
  return kind === RowKind.StartUp || kind === RowKind.SetUp || kind === RowKind.Shutdown || kind === RowKind.Burst;
}

function kindOfBurst(inputs: RowInputs, burst: RoutineBurst): RowKind {
  if (burst.routine === Routine.Shutdown) return RowKind.Shutdown;
  if (burst.startsProcess) return RowKind.StartUp;
  return followsElection(inputs, burst) ? RowKind.SetUp : RowKind.Burst;
}

/** Prose repeats a line now and then. More often than this, it is a program's output. */
const MIN_TEXT_REPEATS = 5;

export type RowInputs = Pick<Analysis, 'log' | 'cycles' | 'loops' | 'sayings' | 'runs' | 'states'>;

/** Whether a line of text stays where it is, however often it occurs. */
export function isProse({ log, sayings }: RowInputs, record: number): boolean {
  return (
    log.statementOf(record).format === 'text' &&
    sayings.patterns.occurrences[sayings.patternOf(record)] < MIN_TEXT_REPEATS
  );
}

/** Each subject's rows, before those of several are gathered. They are numbered as stretches, so some numbers are unused. */
export class OwnRows {
  readonly count: number;
  /** By record. NONE for blank lines and for pieces. */
  readonly ofRecord: Int32Array;
  /** By row. */
  readonly kind: Uint8Array;
  readonly first: Int32Array;
  /** A record of the settled stretch that it ends, or NONE. */
  readonly replaced: Int32Array;
  /** How many records its series had before it. */
  readonly earlier: Int32Array;

  constructor(inputs: RowInputs) {
    const { log, loops, sayings } = inputs;
    const stretches = new Stretches(log.count, loops.count + sayings.series.count);
    const ofRecord = (this.ofRecord = new Int32Array(log.count));
    this.earlier = findStretches(inputs, stretches, ofRecord);
    const head = stretches.absorbChurn();
    for (let record = 0; record < log.count; record++)
      if (ofRecord[record] !== NONE) ofRecord[record] = head[ofRecord[record]];
    ({ count: this.count, kind: this.kind, first: this.first } = stretches);
    this.replaced = stretches.replaced();
  }

  isUsed(row: number): boolean {
    return this.ofRecord[this.first[row]] === row;
  }
}

/** Fills `stretchOf`. Returns, by stretch, how many records its series had before it. */
function findStretches(inputs: RowInputs, stretches: Stretches, stretchOf: Int32Array): Int32Array {
  const { log, cycles, loops, runs, states, sayings } = inputs;
  const { series } = sayings;
  const changing = new Uint8Array(cycles.count);
  for (const { record, isImplied } of states.changes) {
    const cycle = cycles.ofRecord[record];
    if (!isImplied && cycle !== NONE && !isLate(log.statementOf(record).mark)) changing[cycle] = 1;
  }
  // For now: the number of the record's routine, plus one.
  const routines = findRoutines(inputs);
  for (const [index, { records }] of routines.entries()) for (const record of records) stretchOf[record] = index + 1;
  const late = log.flagsOf(({ mark }) => isLate(mark));
  const opensRow = new Uint8Array(cycles.count);
  const saidLate = new PairTable();
  const recordsOfSeries = new Int32Array(series.count);
  const earlier = new Int32Array(log.count);

  for (let record = 0; record < log.count; record++) {
    const number = log.statement[record];
    const cycle = cycles.ofRecord[record];
    if (cycle === NONE)
      stretchOf[record] = number === PIECE || log.statements[number].isFiller ? NONE : placeLooseRecord(record);
    else if (cycles.first[cycle] === record) {
      if (late[number] === 1 && isLateNews(record)) changing[cycle] = 1;
      opensRow[cycle] = changing[cycle] | Number(stretches.isNew(loops.ofCycle[cycle], runs.signature[cycle]));
      stretchOf[record] = stretches.extend(
        record,
        RowKind.Run,
        loops.ofCycle[cycle],
        runs.signature[cycle],
        changing[cycle] === 1,
      );
    } else if (late[number] === 1 && isLateNews(record) && opensRow[cycle] === 0)
      stretchOf[record] = stretches.add(record, RowKind.Late);
    else stretchOf[record] = stretchOf[cycles.first[cycle]];
  }
  return earlier;

  function placeLooseRecord(record: number): number {
    if (stretchOf[record] > 0) {
      const burst = routines[stretchOf[record] - 1];
      const [first] = burst.records;
      return first === record ? stretches.add(record, kindOfBurst(inputs, burst)) : stretchOf[first];
    }
    if (isProse(inputs, record))
      return log.statement[record - 1] === log.statement[record] &&
        sayings.ofRecord[record - 1] === sayings.ofRecord[record]
        ? stretchOf[record - 1]
        : stretches.add(record, RowKind.Prose);
    const own = series.ofRecord[record];
    const stretch = stretches.extend(
      record,
      RowKind.Repeat,
      loops.count + own,
      sayings.ofRecord[record],
      states.isChange[record] === 1,
    );
    if (stretches.first[stretch] === record) earlier[stretch] = recordsOfSeries[own];
    recordsOfSeries[own]++;
    return stretch;
  }

  /** A late record has no say in its cycle's signature, so what is new in it needs a row of its own. */
  function isLateNews(record: number): boolean {
    const isFirst = saidLate.isNew(series.ofRecord[record], sayings.ofRecord[record]);
    if (states.isChange[record] === 1) return true;
    if (!isFirst) return false;
    const { mark, problem, facts } = log.statementOf(record);
    return problem !== undefined || (mark === Mark.Event && !facts) || sayings.breaks.has(record);
  }
}
