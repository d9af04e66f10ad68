import { PIECE } from '../index/record-table';
import { isLate, Mark } from '../meaning/statement';
import type { CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';
import { Repeats } from './repeats';
import type { Runs } from './runs';
import type { StateChanges } from './state-changes';

export enum RowKind {
  Run,
  /** One statement outside cycles, however often. */
  Repeat,
  /** Several statements from one place in the code. */
  Variants,
  /** The routine lines before an operator's first cycle. */
  StartUp,
  /** A line of prose, or news that landed late in a repeated cycle. */
  Single,
}

/** A stretch this long has settled, so leaving it for an earlier state is news and not churn. */
const SETTLED = 3;
/** After this many rows for the same thing, going back and forth is itself the loop. */
const MAX_ROWS_FOR_SIGNATURE = 4;

export interface RowInputs {
  readonly log: Log;
  readonly objects: Objects;
  readonly cycles: CycleTable;
  readonly runs: Runs;
  readonly states: StateChanges;
}

/** Successive cycles or records of one lane with one signature. */
class Stretches {
  count = 0;
  readonly kind: Uint8Array;
  readonly signature: Int32Array;
  readonly length: Int32Array;
  readonly previous: Int32Array;
  readonly hasChange: Uint8Array;
  /** By lane: its latest stretch plus one. */
  readonly #latest: Int32Array;

  constructor(room: number, laneRoom: number) {
    this.kind = new Uint8Array(room);
    this.signature = new Int32Array(room);
    this.length = new Int32Array(room);
    this.previous = new Int32Array(room);
    this.hasChange = new Uint8Array(room);
    this.#latest = new Int32Array(laneRoom);
  }

  extend(lane: number, signature: number, kind: RowKind, hasChange: boolean): number {
    const latest = this.#latest[lane] - 1;
    if (latest !== NONE && this.signature[latest] === signature && !hasChange) {
      this.length[latest]++;
      return latest;
    }
    this.#latest[lane] = this.count + 1;
    return this.add(kind, signature, latest, hasChange);
  }

  add(kind: RowKind, signature: number, previous: number, hasChange: boolean): number {
    const stretch = this.count++;
    this.kind[stretch] = kind;
    this.signature[stretch] = signature;
    this.length[stretch] = 1;
    this.previous[stretch] = previous;
    this.hasChange[stretch] = hasChange ? 1 : 0;
    return stretch;
  }
}

/** The things that happened: each a run of cycles or a repeated record, numbered by their first records. */
export class Rows {
  count = 0;
  /** By record. NONE for blank lines and for pieces. */
  readonly ofRecord: Int32Array;
  readonly kind: Uint8Array;
  readonly first: Int32Array;
  /** By row: how many different statements a row of variants holds. */
  readonly variants: Int32Array;

  constructor(inputs: RowInputs) {
    const { log, runs } = inputs;
    this.ofRecord = new Int32Array(log.count);
    const stretches = new Stretches(log.count, runs.loopCount + log.count);
    this.#findStretches(inputs, stretches);
    const rowOfStretch = this.#absorbChurn(stretches, runs.signatureCount + log.count);
    this.kind = new Uint8Array(this.count);
    this.first = new Int32Array(this.count);
    this.variants = new Int32Array(this.count);
    for (let stretch = 0; stretch < stretches.count; stretch++)
      this.kind[rowOfStretch[stretch]] = stretches.kind[stretch];
    this.#assignRecords(inputs, rowOfStretch);
  }

  /** Fills `ofRecord` with stretches for now. */
  #findStretches({ log, objects, cycles, runs, states }: RowInputs, stretches: Stretches): void {
    const { ofRecord } = this;
    const { list } = log.statements;
    const repeats = new Repeats(log, objects, cycles);
    const changing = new Uint8Array(cycles.count);
    for (const { record, isImplied } of states.changes) {
      const cycle = cycles.ofRecord[record];
      if (!isImplied && cycle !== NONE && !isLate(log.statementOf(record).mark)) changing[cycle] = 1;
    }
    const opensRow = new Uint8Array(cycles.count);
    const isSignatureSeen = new Uint8Array(runs.signatureCount);

    for (let record = 0; record < log.count; record++) {
      const number = log.statement[record];
      const cycle = cycles.ofRecord[record];
      const isChange = states.isChange[record] === 1;
      if (cycle !== NONE && cycles.first[cycle] === record) {
        ofRecord[record] = stretches.extend(
          runs.loop[cycle],
          runs.signature[cycle],
          RowKind.Run,
          changing[cycle] === 1,
        );
        opensRow[cycle] = changing[cycle] | (1 - isSignatureSeen[runs.signature[cycle]]);
        isSignatureSeen[runs.signature[cycle]] = 1;
      } else if (cycle !== NONE) {
        const isNews =
          opensRow[cycle] === 0 && (isChange || log.firstRecord[number] === record) && isLateNews(record, isChange);
        ofRecord[record] = isNews ? stretches.add(RowKind.Single, NONE, NONE, false) : ofRecord[cycles.first[cycle]];
      } else if (number === PIECE || list[number].isFiller) ofRecord[record] = NONE;
      else if (repeats.isProse(number)) {
        ofRecord[record] =
          log.statement[record - 1] === number
            ? ofRecord[record - 1]
            : stretches.add(RowKind.Repeat, NONE, NONE, false);
      } else {
        repeats.classify(record, objects.ofRecord[record], isChange);
        const kind = repeats.isStartUp ? RowKind.StartUp : repeats.hasVariants ? RowKind.Variants : RowKind.Repeat;
        ofRecord[record] = stretches.extend(
          runs.loopCount + repeats.lane,
          runs.signatureCount + repeats.signature,
          kind,
          isChange,
        );
      }
    }

    /** A late record has no say in its cycle's signature, so what is new in it needs a row of its own. */
    function isLateNews(record: number, isChange: boolean): boolean {
      const { mark, problem, facts } = log.statementOf(record);
      return isLate(mark) && (isChange || problem !== undefined || (mark === Mark.Event && !facts));
    }
  }

  /** In A, B, A, B the later stretches join the first ones' rows. In A, A, A, B, B, B, A the return is a new row. */
  #absorbChurn(stretches: Stretches, signatureRoom: number): Int32Array {
    const { count, signature, length, previous, hasChange } = stretches;
    const rowsOfSignature = new Uint8Array(signatureRoom);
    const isFollowedByOld = new Uint8Array(count);
    for (let stretch = 0; stretch < count; stretch++) {
      if (signature[stretch] === NONE) continue;
      if (rowsOfSignature[signature[stretch]] === 1 && hasChange[stretch] === 0) isFollowedByOld[previous[stretch]] = 1;
      rowsOfSignature[signature[stretch]] = 1;
    }
    const rowOfSignature = new Int32Array(signatureRoom);
    const rowOfStretch = new Int32Array(count);
    const isAbsorbed = new Uint8Array(count);
    // By stretch: the last row that its lane opened for a change. Rows before that one are history.
    const lastChange = new Int32Array(count);
    for (let stretch = 0; stretch < count; stretch++) {
      const own = signature[stretch];
      const before = previous[stretch];
      lastChange[stretch] = before === NONE ? 0 : lastChange[before];
      if (own !== NONE && rowOfSignature[own] !== 0) {
        const isChurn =
          isAbsorbed[before] === 1
            ? Math.min(length[stretch], length[before]) < SETTLED
            : isFollowedByOld[stretch] === 1 && length[stretch] < SETTLED;
        if (
          (isChurn && hasChange[stretch] === 0 && rowOfSignature[own] >= lastChange[stretch]) ||
          rowsOfSignature[own] === MAX_ROWS_FOR_SIGNATURE
        ) {
          isAbsorbed[stretch] = 1;
          rowOfStretch[stretch] = rowOfSignature[own] - 1;
          continue;
        }
        rowsOfSignature[own]++;
      }
      rowOfStretch[stretch] = this.count++;
      if (own !== NONE) rowOfSignature[own] = this.count;
      if (hasChange[stretch] === 1) lastChange[stretch] = this.count;
    }
    return rowOfStretch;
  }

  #assignRecords({ log, cycles }: RowInputs, rowOfStretch: Int32Array): void {
    const { ofRecord, first, variants } = this;
    const last = new Int32Array(this.count).fill(NONE);
    const countedIn = new Int32Array(log.statements.list.length).fill(NONE);
    for (let record = 0; record < log.count; record++) {
      if (ofRecord[record] === NONE) continue;
      const row = (ofRecord[record] = rowOfStretch[ofRecord[record]]);
      if (last[row] === NONE) first[row] = record;
      else if (cycles.ofRecord[record] === NONE) cycles.nextRecord[last[row]] = record;
      last[row] = record;
      if (countedIn[log.statement[record]] !== row) variants[row]++;
      countedIn[log.statement[record]] = row;
    }
  }
}
