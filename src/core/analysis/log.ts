import type { IndexedFile } from '../index/indexed-file';
import type { NameTables } from '../meaning/name-tables';
import type { Rulebook } from '../meaning/profiles/rulebook';
import type { Forms } from '../patterns/forms';
import { scopeProfiles } from './profile-scope';
import type { LogFile } from '../index/log-file';
import type { RecordEntry, RecordReader } from '../index/record-reader';
import { PIECE } from '../index/record-table';
import type { Statement } from '../meaning/statement';
import type { Statements } from '../meaning/statements';
import { Clock, inNearestYear } from '../syntax/formats/stamp';
import { type Merged, mergeByTime } from './merge';
import { type TimeSpan, timeSpanOf } from './time-span';
import { placeZones } from './zones';

/**
 * The records of one or more files in the order that they happened. A record is its number in that order.
 * It is a snapshot: what is added to the files later does not change it.
 */
export class Log {
  readonly count: number;
  readonly statement: Int32Array;
  /** The one clock that everything reads, in milliseconds. NaN for a record with no time. It can step back. */
  readonly time: Float64Array;
  /** How much of its time each record really gave. */
  readonly clock: Uint8Array;
  readonly span: TimeSpan;
  /** How far the log is known to reach: to its last line, or to when it was collected. */
  readonly endTime: number;
  readonly token: Int32Array;
  /** What had to be assumed to put the records on one clock. */
  readonly assumptions: readonly string[];
  /** The statements that occur, in order of first sight. */
  readonly used: number[] = [];
  readonly occurrences: Int32Array;
  readonly firstRecord: Int32Array;
  /** How many different pods the wrappers name. */
  readonly podCount: number;
  readonly hasOneProcess: boolean;
  readonly files: readonly IndexedFile[];
  /** By number, each as its own operator's profile reads it. */
  readonly statements: readonly Statement[];
  readonly rulebook: Rulebook;
  readonly tables: NameTables;
  readonly forms: Forms;
  readonly #merged: Merged | undefined;
  readonly #measures: Float64Array;
  readonly #firstMeasure: Int32Array;
  #timeOrNearest: Float64Array | undefined;

  /** `collected` is when the files were taken from a running cluster, if that is known. */
  constructor(growingFiles: readonly LogFile[], statements: Statements, collected = NaN) {
    const files = (this.files = growingFiles.map((file) => file.snapshot()));
    ({ tables: this.tables, forms: this.forms } = statements);
    const isPlain = files.length === 1 && !files[0].layout.newestFirst;
    const zoned = files.map((file) => placeZones(file, statements.list));
    const times = zoned.map(({ time }) => time);
    this.#merged = isPlain ? undefined : mergeByTime(files, times, statements.list);
    ({
      count: this.count,
      statement: this.statement,
      token: this.token,
      firstMeasure: this.#firstMeasure,
      measures: { values: this.#measures },
    } = this.#merged ?? files[0].table);
    ({ time: this.time, clock: this.clock } = withOneKindOfTime(
      (this.#merged?.time ?? times[0]).subarray(0, this.count),
      (this.#merged ?? files[0].table).clock.subarray(0, this.count),
    ));
    this.span = timeSpanOf(this.time);
    this.endTime = endOf(this.latestTime, this.clock[this.span.latest], collected);
    this.assumptions = [
      ...zoned.flatMap(({ assumptions }, number) =>
        assumptions.map((note) => (files.length > 1 ? `${files[number].name}: ${note}` : note)),
      ),
      ...(this.#merged?.assumptions ?? []),
    ];
    this.occurrences = new Int32Array(statements.list.length);
    this.firstRecord = new Int32Array(statements.list.length);
    for (let record = 0; record < this.count; record++) {
      const statement = this.statement[record];
      if (statement === PIECE || this.occurrences[statement]++ > 0) continue;
      this.used.push(statement);
      this.firstRecord[statement] = record;
    }
    const pods = new Set(
      this.tables.pods.list.length > 2 ? this.used.map((number) => statements.list[number].pod) : [],
    );
    this.podCount = pods.size - (pods.has(0) ? 1 : 0);
    this.hasOneProcess = files.length === 1 && this.tables.pods.list.length === 1;
    ({ list: this.statements, rulebook: this.rulebook } = scopeProfiles(this, statements));
  }

  get lineCount(): number {
    return this.files.reduce((sum, file) => sum + file.lineCount, 0);
  }

  /** NaN in a log with no times. */
  get earliestTime(): number {
    return this.time[this.span.earliest] ?? NaN;
  }

  get latestTime(): number {
    return this.time[this.span.latest] ?? NaN;
  }

  /** Where filters and the timeline put each record: one with no time, such as a panic, is at the time before it. */
  get timeOrNearest(): Float64Array {
    if (this.#timeOrNearest) return this.#timeOrNearest;
    let nearest = this.time.find((time) => !Number.isNaN(time)) ?? NaN;
    return (this.#timeOrNearest = this.time.includes(NaN)
      ? this.time.map((time) => (Number.isNaN(time) ? nearest : (nearest = time)))
      : this.time);
  }

  /** How far apart two records are in milliseconds, whichever is the earlier. NaN if either has no time. */
  timeBetween(one: number, other: number): number {
    return Math.abs(this.time[other] - this.time[one]);
  }

  /** By statement: 1 where a test holds. A pass over all records reads this far faster than the statements. */
  flagsOf(test: (statement: Statement) => boolean): Uint8Array {
    const flags = new Uint8Array(this.statements.length);
    for (const number of this.used) if (test(this.statements[number])) flags[number] = 1;
    return flags;
  }

  statementOf(record: number): Statement {
    return this.statements[this.statement[record]];
  }

  fileNumberOf(record: number): number {
    return this.#merged ? this.#merged.file[record] : 0;
  }

  fileOf(record: number): IndexedFile {
    return this.files[this.fileNumberOf(record)];
  }

  segmentOf(record: number): number {
    return this.#merged ? this.#merged.segment[record] : record;
  }

  /** The record that a segment of a file is, or is a piece of. */
  recordAt(fileNumber: number, segment: number): number {
    const { statement, token } = this.files[fileNumber].table;
    const head = statement[segment] === PIECE ? token[segment] : segment;
    return this.#merged ? this.#merged.records[fileNumber][head] : head;
  }

  /** The same number for all that one running program wrote. A caller that has the record's `pod` at hand saves the look-up. */
  processOf(record: number, pod = this.statementOf(record).pod): number {
    return this.#merged ? pod * this.files.length + this.#merged.chain[this.#merged.file[record]] : pod;
  }

  /** From 0. */
  lineOf(record: number): number {
    return this.fileOf(record).table.line[this.segmentOf(record)];
  }

  /** The first and last line of a record with all its pieces, from 0. */
  linesOf(record: number): [first: number, last: number] {
    const file = this.fileOf(record);
    const segment = this.segmentOf(record);
    const lastPiece = file.table.pieces.get(segment)?.at(-1) ?? segment;
    return [file.table.line[Math.min(segment, lastPiece)], file.endLine(Math.max(segment, lastPiece))];
  }

  measureOf(record: number, index: number): number {
    return this.#measures[this.#firstMeasure[record] + index];
  }

  /** The milliseconds that an end says its cycle took. */
  elapsedOf(record: number): number | undefined {
    const { elapsedMeasure } = this.statementOf(record);
    return elapsedMeasure < 0 ? undefined : this.measureOf(record, elapsedMeasure);
  }

  /** A reader that has just read the record. */
  read(record: number): RecordReader {
    return this.fileOf(record).read(this.segmentOf(record));
  }

  entry(record: number): RecordEntry {
    return this.read(record).entry();
  }
}

function endOf(latest: number, clock: Clock, collected: number): number {
  if (Number.isNaN(collected + latest) || clock === Clock.Elapsed) return latest;
  return Math.max(latest, clock === Clock.NoYear ? inNearestYear(collected, latest) : collected);
}

/** A time since start-up has no place among dates, so beside them it counts as no time. */
function withOneKindOfTime(time: Float64Array, clock: Uint8Array): Pick<Log, 'time' | 'clock'> {
  const isElapsed = (kind: Clock): boolean => kind === Clock.Elapsed;
  if (!clock.includes(Clock.Elapsed) || clock.every((kind: Clock) => kind === Clock.None || isElapsed(kind)))
    return { time, clock };
  return {
    time: time.map((each, record) => (isElapsed(clock[record]) ? NaN : each)),
    clock: clock.map((kind) => (isElapsed(kind) ? Clock.None : kind)),
  };
}
