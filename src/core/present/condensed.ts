import { NONE } from '../analysis/kube-object';
import { RowKind } from '../analysis/own-rows';
import { lastAtMost } from '../bytes/tables';
import { counted } from './words/units';
import { type Accent, alignRows } from './row-layout';
import type { ShownRows } from './shown-rows';
import { formatRecord } from './record-lines';

/** `rows` is one line a row; `examples` adds its first cycle or record; `all` adds every record. */
export type Detail = 'rows' | 'examples' | 'all';

export interface CondensedLine {
  readonly text: string;
  /** The record that the line stands for, or NONE. For a `page` link, the page that it leads to. */
  readonly record: number;
  readonly role: 'heading' | 'finding' | 'row' | 'record' | 'source' | 'more' | 'page';
  readonly accents?: readonly Accent[];
  /** For a finding's lines: its number in the order that findings are listed. */
  readonly finding?: number;
  /** For a difference's lines: its number. */
  readonly difference?: number;
  /** Whether `record` is the good run's. */
  readonly isGood?: boolean;
  /** The part of the text that names the record's file and line. */
  readonly place?: { readonly start: number; readonly end: number };
}

/** A line that leads nowhere. */
export function plainLine(text: string): CondensedLine {
  return { text, record: NONE, role: 'heading' };
}

/** A page is sized to open at once and to stay far below the editor's limits. */
const ROWS_A_PAGE = 300;
/** A live page is worded anew several times a second. */
const ROWS_A_LIVE_PAGE = 100;
const RECORDS_A_PAGE = 3000;
const MAX_EXAMPLES = 40;
/** How far a row is searched for different ones. */
const MAX_SEARCHED = 3000;
const INDENT = '    ';

/** The rows of the condensed view, a page at a time. */
export class CondensedRows {
  readonly #shownRows: ShownRows;
  readonly #detail: Detail;
  readonly #rowsAPage: number;
  /** With every record listed: the records in row order, and where each row's begin. */
  readonly #listing: { readonly records: Int32Array; readonly starts: Int32Array } | undefined;

  constructor(shownRows: ShownRows, detail: Detail, isLive = false) {
    this.#rowsAPage = isLive ? ROWS_A_LIVE_PAGE : ROWS_A_PAGE;
    this.#shownRows = shownRows;
    this.#detail = detail;
    if (detail === 'all') this.#listing = listByRow(shownRows);
  }

  get pageCount(): number {
    const { rows, shownRecords } = this.#shownRows;
    return Math.max(1, Math.ceil(this.#listing ? shownRecords / RECORDS_A_PAGE : rows.length / this.#rowsAPage));
  }

  /** The page that shows a record's row, or the nearest row before it. */
  pageOf(record: number): number {
    const { rows, first, describer } = this.#shownRows;
    if (this.#listing) return Math.floor(Math.max(this.#listing.records.indexOf(record), 0) / RECORDS_A_PAGE);
    const index = rows.indexOf(describer.analysis.rows.ofRecord[record]);
    return Math.floor(
      Math.max(index >= 0 ? index : lastAtMost(rows.length, (at) => first[rows[at]], record), 0) / this.#rowsAPage,
    );
  }

  /** All pages as one text, in which a row that runs over the end of a page is not headed again. */
  *allLines(hiddenFields: readonly string[]): Generator<CondensedLine> {
    for (let page = 0; page < this.pageCount; page++) {
      const isMidRow = this.#listing && this.#listing.starts[this.#rowRange(page)[0]] < page * RECORDS_A_PAGE;
      yield* this.page(page, hiddenFields).slice(isMidRow ? 1 : 0);
    }
  }

  page(page: number, hiddenFields: readonly string[]): CondensedLine[] {
    const shownRows = this.#shownRows;
    const [from, to] = this.#rowRange(page);
    const texts = shownRows.texts(shownRows.rows.subarray(from, to));
    const recordLine = (record: number): CondensedLine => ({
      text: INDENT + formatRecord(shownRows.describer, record, hiddenFields),
      record,
      role: 'record',
    });
    return alignRows(texts).flatMap((aligned, index): CondensedLine[] => {
      const row = shownRows.rows[from + index];
      const head: CondensedLine = { ...aligned, record: shownRows.first[row], role: 'row' };
      if (this.#detail === 'rows') return [head];
      if (this.#listing) {
        const { records, starts } = this.#listing;
        const start = Math.max(starts[from + index], page * RECORDS_A_PAGE);
        return [
          head,
          ...Array.from(
            records.subarray(start, Math.min(starts[from + index + 1], (page + 1) * RECORDS_A_PAGE)),
            recordLine,
          ),
        ];
      }
      const isProse =
        shownRows.records[row] === 1 && shownRows.describer.analysis.log.statementOf(head.record).format === 'text';
      const examples = isProse ? [] : this.#examplesOf(row);
      const hidden = isProse ? 0 : shownRows.records[row] - examples.length;
      const more: CondensedLine[] =
        hidden > 0 ? [{ text: `${INDENT}… ${counted(hidden, 'more record')}`, record: head.record, role: 'more' }] : [];
      return [head, ...examples.map(recordLine), ...more];
    });
  }

  #rowRange(page: number): [from: number, to: number] {
    const { length } = this.#shownRows.rows;
    if (!this.#listing) return [page * this.#rowsAPage, (page + 1) * this.#rowsAPage];
    const { starts } = this.#listing;
    const rowAt = (position: number): number => lastAtMost(length, (index) => starts[index], position);
    return [Math.max(rowAt(page * RECORDS_A_PAGE), 0), rowAt((page + 1) * RECORDS_A_PAGE - 1) + 1];
  }

  #examplesOf(row: number): number[] {
    const { first, isShown, describer } = this.#shownRows;
    const { rows, cycles, sayings } = describer.analysis;
    const kind: RowKind = rows.kind[row];
    const isRun = kind === RowKind.Run;
    const seen = new Set<number>();
    const isNew = (record: number): boolean =>
      isRun || kind === RowKind.Episode || seen.size < seen.add(sayings.ofRecord[record]).size;
    const records = isRun
      ? cycles.recordsFrom(cycles.first[cycles.ofRecord[first[row]]], MAX_SEARCHED)
      : [...rows.recordsOf(row).subarray(0, MAX_SEARCHED)];
    const examples = records.filter((record) => rows.ofRecord[record] === row && isShown(record) && isNew(record));
    return examples.length > 0 ? examples.slice(0, MAX_EXAMPLES) : [first[row]];
  }
}

function listByRow({ rows, records: counts, shownRecords, isShown, describer }: ShownRows): {
  records: Int32Array;
  starts: Int32Array;
} {
  const { ofRecord } = describer.analysis.rows;
  const starts = new Int32Array(rows.length + 1);
  const next = new Int32Array(counts.length);
  for (const [index, row] of rows.entries()) starts[index + 1] = (next[row] = starts[index]) + counts[row];
  const records = new Int32Array(shownRecords);
  for (let record = 0; record < ofRecord.length; record++) {
    if (ofRecord[record] !== NONE && isShown(record)) records[next[ofRecord[record]]++] = record;
  }
  return { records, starts };
}
