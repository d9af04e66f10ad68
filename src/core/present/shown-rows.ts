import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { RowKind } from '../analysis/rows';
import { durationOf } from '../findings/slow-cycles';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import { summariseRow } from './words/row-summary';
import { formatCount, formatDuration } from './words/units';

/** Two gaps this close, as a share of their length, are the same period. */
const PERIOD_TOLERANCE = 0.15;
const MIN_PERIOD = 1000;

/** A row in columns. None holds a control character. */
export interface RowText {
  readonly record: number;
  readonly time: string;
  readonly place: string;
  readonly subject: string;
  readonly count: string;
  readonly parts: readonly string[];
}

/** The rows that a filter leaves, with their counts and spans under that filter. */
export class ShownRows {
  /** In order of their first records. */
  readonly rows: Int32Array;
  shownRecords = 0;
  /** By row. */
  readonly records: Int32Array;
  readonly repeats: Int32Array;
  readonly first: Int32Array;
  /** The first record of the row's last repeat. */
  readonly #last: Int32Array;
  readonly #gap: Float32Array;
  readonly #period: Float32Array;
  readonly #periodVotes: Int32Array;
  readonly #shown: Uint8Array | undefined;
  #sharedObjects: Uint8Array | undefined;

  constructor(
    readonly describer: Describer,
    shown?: Uint8Array,
  ) {
    this.#shown = shown;
    const { count } = describer.analysis.rows;
    this.records = new Int32Array(count);
    this.repeats = new Int32Array(count);
    this.first = new Int32Array(count);
    this.#last = new Int32Array(count);
    this.#gap = new Float32Array(count);
    this.#period = new Float32Array(count);
    this.#periodVotes = new Int32Array(count);
    this.rows = this.#count();
  }

  readonly isShown = (record: number): boolean => !this.#shown || this.#shown[record] === 1;

  text(row: number): RowText {
    const { describer } = this;
    const record = this.first[row];
    return {
      record,
      time: describer.times.of(record),
      place: oneLine(describer.placeOf(record)),
      subject: oneLine(this.subjectOf(record)),
      count: this.#countOf(row),
      parts: summariseRow(describer, record, this.isShown).map(oneLine),
    };
  }

  /** The object, with its controller where several reconcile it, and its pod where the log has several. */
  subjectOf(record: number): string {
    const { analysis } = this.describer;
    const { cycles, log, objects } = analysis;
    const cycle = cycles.ofRecord[record];
    const controller = cycle === NONE ? '' : log.statements.controllers[cycles.controller[cycle]];
    const object = objects.list[cycle === NONE ? objects.ofRecord[record] : cycles.object[cycle]];
    const pod = log.podCount > 1 ? log.statements.pods.list[log.statementOf(record).pod] : '';
    const name = object
      ? this.describer.nameOf(object) + (controller && this.#isShared(object.id) ? ` [${controller}]` : '')
      : analysis.isInPass(record)
        ? 'scheduler pass'
        : controller && `[${controller}]`;
    return pod ? `${pod} › ${name}`.trimEnd() : name;
  }

  #isShared(object: number): boolean {
    if (!this.#sharedObjects) {
      const { cycles, objects } = this.describer.analysis;
      const controllers = new Int32Array(objects.list.length).fill(NONE);
      this.#sharedObjects = new Uint8Array(objects.list.length);
      for (let cycle = 0; cycle < cycles.count; cycle++) {
        const id = cycles.object[cycle];
        if (id === NONE) continue;
        if (controllers[id] !== NONE && controllers[id] !== cycles.controller[cycle]) this.#sharedObjects[id] = 1;
        controllers[id] = cycles.controller[cycle];
      }
    }
    return this.#sharedObjects[object] === 1;
  }

  #countOf(row: number): string {
    const { analysis, times } = this.describer;
    const { rows, cycles } = analysis;
    const repeats = this.repeats[row];
    const kind: RowKind = rows.kind[row];
    const cycle = kind === RowKind.Run ? cycles.ofRecord[this.first[row]] : NONE;
    const words = repeats > 1 ? [`×${formatCount(repeats)}`] : [];
    if (cycle !== NONE && cycles.has(cycle, CycleFlag.Inferred)) words.push('inferred');
    if (repeats === 1) {
      // A scheduler pass spends its time waiting for work.
      const duration = cycle === NONE || cycles.has(cycle, CycleFlag.Pass) ? 0 : durationOf(analysis, cycle);
      return [...words, ...(duration >= MIN_PERIOD ? [`took ${formatDuration(duration)}`] : [])].join(' ');
    }
    if (kind === RowKind.StartUp) return `${words[0]} start-up lines`;
    if (kind === RowKind.Variants && rows.variants[row] > 1 && !this.#shown)
      words.push(`(${formatCount(rows.variants[row])} variants)`);
    const votes = this.#periodVotes[row];
    if (votes > 0 && (votes + 1) * 2 >= repeats && this.#period[row] >= MIN_PERIOD)
      words.push(`every ${formatDuration(this.#period[row])}`);
    const until = times.of(this.#last[row]);
    if (until && until !== times.of(this.first[row])) words.push(`until ${until}`);
    else if (until && words.length === 1) words.push('within 1s');
    return words.join(' ');
  }

  #count(): Int32Array {
    const { log, rows, cycles } = this.describer.analysis;
    const { records, repeats, first } = this;
    const shown = this.#shown;
    const order = new Int32Array(rows.count);
    const isCounted = new Uint8Array(cycles.count);
    let rowCount = 0;
    for (let record = 0; record < log.count; record++) {
      if (shown && shown[record] === 0) continue;
      const row = rows.ofRecord[record];
      if (row === NONE) continue;
      this.shownRecords++;
      if (records[row]++ === 0) {
        first[row] = record;
        order[rowCount++] = row;
      }
      if (rows.kind[row] === RowKind.Run) {
        if (isCounted[cycles.ofRecord[record]] === 1) continue;
        isCounted[cycles.ofRecord[record]] = 1;
      }
      if (repeats[row]++ > 0) this.#noteGap(row, log.time[record] - log.time[this.#last[row]]);
      this.#last[row] = record;
    }
    return order.subarray(0, rowCount);
  }

  /** Finds the period that most gaps share, by a running majority vote among gaps that match the one before. */
  #noteGap(row: number, gap: number): void {
    const isSteady = Math.abs(gap - this.#gap[row]) <= gap * PERIOD_TOLERANCE;
    this.#gap[row] = gap;
    if (!isSteady) return;
    if (Math.abs(gap - this.#period[row]) <= gap * PERIOD_TOLERANCE) this.#periodVotes[row]++;
    else if (this.#periodVotes[row] > 1) this.#periodVotes[row]--;
    else {
      this.#period[row] = gap;
      this.#periodVotes[row] = 1;
    }
  }
}

/** Lines up rows in columns, as wide as most of them need. */
export function alignRows(rows: readonly RowText[]): string[] {
  const widthOf = (column: 'time' | 'place' | 'subject' | 'count', share: number, most: number): number =>
    Math.min(
      most,
      rows.map((row) => row[column].length).sort((a, b) => a - b)[Math.ceil(rows.length * share) - 1] ?? 0,
    );
  const widths = [
    widthOf('time', 1, 20),
    widthOf('place', 1, 40),
    widthOf('subject', 0.8, 44),
    widthOf('count', 0.9, 30),
  ];
  return rows.map(({ time, place, subject, count, parts }) => {
    let line = '';
    let column = 0;
    // A cell that overflows borrows from the padding of the next, so the later columns stay in line where they can.
    for (const [index, cell] of [time, place, subject, count].entries()) {
      column += widths[index] > 0 ? widths[index] + 2 : 0;
      line = (cell ? `${line}${cell}  ` : line).padEnd(column);
    }
    return (line + parts.join('; ')).trimEnd();
  });
}
