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
import { type Merged, mergeByTime } from './merge';

/**
 * The records of one or more files in the order that they happened. A record is its number in that order.
 * It is a snapshot: what is added to the files later does not change it.
 */
export class Log {
  readonly count: number;
  readonly statement: Int32Array;
  readonly time: Float64Array;
  readonly clock: Uint8Array;
  readonly token: Int32Array;
  /** What had to be assumed to put the files in order. */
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

  constructor(growingFiles: readonly LogFile[], statements: Statements) {
    const files = (this.files = growingFiles.map((file) => file.snapshot()));
    ({ tables: this.tables, forms: this.forms } = statements);
    const isPlain = files.length === 1 && !files[0].layout.newestFirst;
    this.#merged = isPlain ? undefined : mergeByTime(files, statements.list);
    ({
      count: this.count,
      statement: this.statement,
      time: this.time,
      clock: this.clock,
      token: this.token,
      firstMeasure: this.#firstMeasure,
      measures: { values: this.#measures },
    } = this.#merged ?? files[0].table);
    this.assumptions = this.#merged?.assumptions ?? [];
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

  /** The same number for all that one running program wrote. `pod` is that of the record's statement. */
  processOf(record: number, pod: number): number {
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
