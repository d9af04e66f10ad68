import { Clock, inNearestYear } from '../syntax/formats/stamp';
import { NumberList } from '../bytes/tables';
import type { IndexedFile } from '../index/indexed-file';
import { PIECE } from '../index/record-table';
import type { Statement } from '../meaning/statement';

export interface Merged {
  readonly count: number;
  readonly statement: Int32Array;
  readonly time: Float64Array;
  readonly clock: Uint8Array;
  readonly token: Int32Array;
  readonly firstMeasure: Int32Array;
  readonly measures: NumberList;
  readonly file: Uint16Array;
  readonly segment: Int32Array;
  /** For each file, the record of each segment. */
  readonly records: readonly Int32Array[];
  /** For each file, the first file of the process that it continues. */
  readonly chain: readonly number[];
  readonly assumptions: readonly string[];
}

/** How many records at the edge of a file are compared to tell whether another file continues it. */
const EDGE_RECORDS = 500;

/** Walks one file in the order that it was logged. */
class Cursor {
  step = 0;
  /** The latest time so far: a file's own order is never changed, even where its clock steps back. */
  time = -Infinity;
  first = Infinity;
  last = -Infinity;
  clock = Clock.None;
  /** What moves this file's yearless times into the year of the other files. */
  #shift = 0;

  constructor(
    readonly file: IndexedFile,
    readonly number: number,
    readonly times: Float64Array,
  ) {}

  segmentAt(step: number): number {
    return this.file.layout.newestFirst ? this.file.table.count - 1 - step : step;
  }

  timeAt(step: number): number {
    const { clock } = this.file.table;
    const segment = this.segmentAt(step);
    if ((clock[segment] as Clock) === Clock.Elapsed) return NaN;
    return (clock[segment] as Clock) === Clock.NoYear ? this.times[segment] + this.#shift : this.times[segment];
  }

  /** Finds the span and the best kind of time that the file has. */
  survey(): void {
    const { clock, count } = this.file.table;
    for (let step = 0; step < count; step++) {
      const time = this.timeAt(step);
      if (Number.isNaN(time)) continue;
      const kind: Clock = clock[this.segmentAt(step)];
      if (this.first === Infinity) this.first = time;
      if (time > this.last) this.last = time;
      if (this.clock === Clock.None || kind < this.clock) this.clock = kind;
    }
  }

  moveToYearOf(anchor: number): void {
    this.#shift = Math.round(inNearestYear(this.first, anchor) - this.first);
    this.first += this.#shift;
    this.last += this.#shift;
  }
}

/** Interleaves files by time. `times` has each file's, by segment. */
export function mergeByTime(
  files: readonly IndexedFile[],
  times: readonly Float64Array[],
  statements: readonly Statement[],
): Merged {
  const cursors = files.map((file, number) => new Cursor(file, number, times[number]));
  for (const cursor of cursors) cursor.survey();
  const assumptions = alignClocks(cursors);
  const compare = (a: number, b: number): number => (a < b ? -1 : a > b ? 1 : 0);
  cursors.sort(
    (a, b) => compare(a.first, b.first) || compare(a.last, b.last) || a.file.name.localeCompare(b.file.name),
  );

  const count = files.reduce((sum, { table }) => sum + table.count, 0);
  const merged = {
    count,
    statement: new Int32Array(count),
    time: new Float64Array(count),
    clock: new Uint8Array(count),
    token: new Int32Array(count),
    firstMeasure: new Int32Array(count),
    measures: new NumberList(),
    file: new Uint16Array(count),
    segment: new Int32Array(count),
    records: files.map(({ table }) => new Int32Array(table.count)),
    chain: chainFiles(cursors, statements),
    assumptions,
  };
  interleave(cursors, merged);
  return merged;
}

function alignClocks(cursors: readonly Cursor[]): string[] {
  const timed = cursors.filter(({ clock }) => clock !== Clock.None);
  const anchor = timed.find(({ clock }) => clock !== Clock.NoYear) ?? timed[0];
  for (const cursor of timed) if (cursor.clock === Clock.NoYear) cursor.moveToYearOf(anchor.first);
  const notes: readonly (readonly [Clock, string])[] = [
    [Clock.NoZone, 'no time zone; taken as UTC'],
    [
      Clock.NoYear,
      anchor?.clock === Clock.NoYear
        ? 'no year or zone; taken to share both'
        : `no year or zone; taken as UTC, in the year nearest to ${anchor?.file.name}`,
    ],
    [Clock.None, 'no times; placed last'],
  ];
  return notes.flatMap(([clock, note]) => {
    const names = cursors
      .filter((cursor) => cursor.clock === clock && cursor.file.lineCount > 0)
      .map(({ file }) => file.name);
    const listed = names.length > 3 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
    return cursors.length > 1 && names.length > 0 ? [`${listed}: ${note}`] : [];
  });
}

/** A file continues another when it starts after that one ends and logs the same kinds of thing. */
function chainFiles(cursors: readonly Cursor[], list: readonly Statement[]): number[] {
  const originsIn = (cursor: Cursor, from: number): Set<number> => {
    const { statement, count } = cursor.file.table;
    const origins = new Set<number>();
    for (let step = Math.max(from, 0); step < Math.min(from + EDGE_RECORDS, count); step++) {
      const number = statement[cursor.segmentAt(step)];
      if (number !== PIECE && list[number].format !== 'text') origins.add(list[number].form.origin);
    }
    return origins;
  };
  const chain: number[] = [];
  const ends = new Map<Cursor, Set<number>>();
  for (const cursor of cursors) {
    const opening = [...originsIn(cursor, 0)];
    const [before] = [...ends]
      .filter(
        ([{ last }, origins]) =>
          last <= cursor.first && cursor.first < Infinity && opening.some((origin) => origins.has(origin)),
      )
      .map(([end]) => end)
      .sort((a, b) => b.last - a.last);
    chain[cursor.number] = before ? chain[before.number] : cursor.number;
    ends.delete(before);
    ends.set(cursor, originsIn(cursor, cursor.file.table.count - EDGE_RECORDS));
  }
  return chain;
}

function interleave(cursors: readonly Cursor[], merged: Merged): void {
  const rank = new Map(cursors.map((cursor, index) => [cursor, index]));
  const isBefore = (a: Cursor, b: Cursor): boolean =>
    a.time < b.time || (a.time === b.time && rank.get(a)! < rank.get(b)!);
  const waiting = cursors.filter(({ file }) => file.table.count > 0);
  for (const cursor of waiting) cursor.time = cursor.first;
  const measureShift: number[] = [];
  for (const { number, file } of cursors)
    measureShift[number] = merged.measures.append(file.table.measures.values, 0, file.table.measures.count);
  let record = 0;
  // `waiting` stays sorted, so a file runs on until it passes the one behind it.
  while (waiting.length > 0) {
    const cursor = waiting[0];
    const rival: Cursor | undefined = waiting[1];
    const { table } = cursor.file;
    do {
      const segment = cursor.segmentAt(cursor.step);
      const time = cursor.timeAt(cursor.step);
      merged.statement[record] = table.statement[segment];
      merged.time[record] = Number.isNaN(time) ? table.time[segment] : time;
      merged.clock[record] = table.clock[segment];
      merged.token[record] = table.token[segment];
      merged.firstMeasure[record] = table.firstMeasure[segment] + measureShift[cursor.number];
      merged.file[record] = cursor.number;
      merged.segment[record] = segment;
      merged.records[cursor.number][segment] = record++;
      const next = ++cursor.step < table.count ? cursor.timeAt(cursor.step) : NaN;
      if (next > cursor.time) cursor.time = next;
    } while (cursor.step < table.count && (!rival || isBefore(cursor, rival)));
    if (cursor.step === table.count) waiting.shift();
    else {
      let place = 0;
      for (; place + 1 < waiting.length && isBefore(waiting[place + 1], cursor); place++)
        waiting[place] = waiting[place + 1];
      waiting[place] = cursor;
    }
  }
}
