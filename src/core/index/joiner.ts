import { stirHigh, stirLow } from '../bytes/hash';
import { ensure } from '../bytes/tables';
import { Manner } from '../syntax/formats/line';
import { Clock } from '../syntax/formats/stamp';
import { judgeLine, mannerAfter, Joining } from './continuation';
import { type Fingerprint, inOneMeasure } from './fingerprint';
import { Closer, closerOf, closes, MAX_QUOTED_LINES } from './quotation';
import type { RecordReader } from './record-reader';
import { NO_TOKEN, PIECE, type RecordTable } from './record-table';
import { Note, noteLine } from './scanner';
import { Shape } from './shapes';

/** A record's fingerprint, and the measures that it leaves out. */
export interface RecordKey {
  readonly high: number;
  readonly low: number;
  readonly measures: Float64Array;
  readonly firstMeasure: number;
}

/** Gives numbers to fingerprints and cycle ids. */
export interface Dictionary {
  /** The statement of a record with this fingerprint, or -1 if it is new. */
  find(key: RecordKey): number;
  /** Learns a new statement from the record that the reader has just read. */
  learn(key: RecordKey, reader: RecordReader): number;
  tokenOf(high: number, low: number): number;
}

/** A scanned line and its place in the file. */
export interface PlacedLine {
  notes: Int32Array;
  measures: Float64Array;
  at: number;
  time: number;
  start: number;
  end: number;
  line: number;
}

/** A stream's latest record. One is reused for all of that stream's records. */
class OpenRecord implements RecordKey {
  segment = -1;
  lastSegment = -1;
  ranges = [0.5, 0.5];
  shape = Shape.Text;
  manner = Manner.Sealed;
  indent = 0;
  line = 0;
  time = NaN;
  clock = Clock.None;
  high = 0;
  low = 0;
  idHigh = 0;
  idLow = 0;
  measures: Float64Array = new Float64Array();
  firstMeasure = 0;
  measureCount = 0;
  firstLineHasBody = false;
  /** The later lines' measures in one; undefined while there is no such line. */
  bodyMeasure: number | undefined = undefined;
  isInPiece = false;
  hasOneLine = true;
  /** Its lines mean something else together than apart. */
  mustBeReread = false;
  /** What the held lines wait for. */
  closer = Closer.None;
}

/** A line in more pieces than this is judged by its first. */
const MAX_HELD_PIECES = 1000;
/** Threads can write their lines out of order by less than this. */
const MIN_QUOTED_AGE = 1000;

interface State {
  readonly streams: Map<number, OpenRecord>;
  readonly stream: number;
  readonly waiting: PlacedLine[];
  readonly pieces: PlacedLine[];
  readonly held: PlacedLine[];
  readonly segmentCount: number;
  readonly measureCount: number;
}

/** Joins scanned lines into records, keeping each pod's apart, and writes them to the table. */
export class Joiner {
  #table: RecordTable;
  readonly #dictionary: Dictionary;
  readonly #reader: RecordReader;
  readonly #fingerprint: Fingerprint;
  #streams = new Map<number, OpenRecord>();
  #stream = 0;
  #open: OpenRecord | undefined;
  /** Lines of the current stream whose record is not decided yet. */
  #waiting: PlacedLine[] = [];
  /** The current stream's split line so far. Only the whole line shows which record it belongs to. */
  #pieces: PlacedLine[] = [];
  /** Lines that the current stream's record quotes, if its closer comes. */
  #held: PlacedLine[] = [];
  #saved: State | undefined;

  constructor(table: RecordTable, dictionary: Dictionary, reader: RecordReader, fingerprint: Fingerprint) {
    this.#table = table;
    this.#dictionary = dictionary;
    this.#reader = reader;
    this.#fingerprint = fingerprint;
  }

  add(placed: PlacedLine): void {
    const { notes, at } = placed;
    const open =
      this.#open && notes[at + Note.Stream] === this.#stream ? this.#open : this.#switchTo(notes[at + Note.Stream]);
    const isPiece = notes[at + Note.IsPiece] === 1;
    if (this.#pieces.length > 0 && this.#holdsFullLines() && isDatedHeader(placed)) this.#releasePieces(open);
    if (open.isInPiece || (!isPiece && this.#pieces.length === 0)) return this.#judge(open, placed);
    this.#pieces.push({ ...placed });
    if (!isPiece) this.#judge(open, this.#joinPieces());
    else if (this.#pieces.length === MAX_HELD_PIECES) this.#releasePieces(open);
  }

  #judge(open: OpenRecord, placed: PlacedLine, mayBeQuoted = true): void {
    if (this.#held.length > 0) return this.#hold(open, placed);
    const { notes, at } = placed;
    let joining = open.isInPiece
      ? Joining.Continues
      : judgeLine(open, notes[at + Note.Shape], notes[at + Note.Indent], this.#waiting.length);
    if (joining === Joining.Starts && mayBeQuoted && this.#canQuote(open, placed)) {
      open.closer = closerOf(this.#reader, open.ranges, open.manner, notes[at + Note.Shape]);
      if (open.closer !== Closer.None) return this.#hold(open, placed);
      if (this.#isQuotedBare(open, placed)) joining = Joining.Continues;
    }
    if (joining === Joining.Waits && notes[at + Note.IsPiece] === 0) {
      this.#waiting.push({ ...placed });
      return;
    }
    const continues = joining === Joining.Continues;
    if (this.#waiting.length > 0) this.#decideWaiting(open, continues);
    if (continues) this.#extend(open, placed);
    else this.#start(open, placed);
  }

  /** Whether the record's text can run on, and the line is not plainly the same logger's next. */
  #canQuote(open: OpenRecord, { notes, at, time, line }: PlacedLine): boolean {
    if (open.manner === Manner.Sealed || open.manner === Manner.Block || open.shape !== Shape.Header) return false;
    if (Math.abs(line - open.line) > MAX_QUOTED_LINES) return false;
    const shape: Shape = notes[at + Note.Shape];
    const clock: Clock = notes[at + Note.Clock];
    if (open.clock === Clock.None || shape === Shape.Boundary || notes[at + Note.IsPiece] === 1) return false;
    if (shape !== Shape.Header || notes[at + Note.IsUndated] === 1) return true;
    return clock !== open.clock || time < open.time;
  }

  /** With nothing to close it, a quotation shows by being indented and fatal, or announced and older. */
  #isQuotedBare(open: OpenRecord, { notes, at, time }: PlacedLine): boolean {
    if (notes[at + Note.IsFatal] === 1 && notes[at + Note.Indent] > open.indent) return true;
    const clock: Clock = notes[at + Note.Clock];
    return open.manner === Manner.Invites && clock === open.clock && time <= open.time - MIN_QUOTED_AGE;
  }

  #hold(open: OpenRecord, placed: PlacedLine): void {
    this.#held.push({ ...placed });
    if (!this.#canQuote(open, placed)) return this.#releaseHeld(open);
    if (!closes(open.closer, this.#reader, [placed.start, placed.end], placed.notes[placed.at + Note.Shape])) return;
    this.#waiting.push(...this.#held.splice(0));
    this.#decideWaiting(open, true);
    open.manner = Manner.Sealed;
    open.mustBeReread = true;
  }

  #releaseHeld(open: OpenRecord): void {
    this.#held.splice(0).forEach((placed, index) => this.#judge(open, placed, index > 0));
  }

  /** Marks the point to come back to. What follows may be half-written. */
  save(): void {
    const copy = (open: OpenRecord): OpenRecord => Object.assign(new OpenRecord(), open, { ranges: [...open.ranges] });
    const streams = new Map([...this.#streams].map(([stream, open]) => [stream, copy(open)]));
    this.#saved = {
      streams,
      stream: this.#stream,
      waiting: [...this.#waiting],
      pieces: [...this.#pieces],
      held: [...this.#held],
      segmentCount: this.#table.count,
      measureCount: this.#table.measures.count,
    };
  }

  /** How many segments are final: none that `restore` drops, and none of a record that may yet be read again. */
  get savedSegments(): number {
    let segments = this.#saved?.segmentCount ?? 0;
    for (const { segment, mustBeReread, manner, isInPiece } of this.#saved?.streams.values() ?? []) {
      if (segment >= 0 && (mustBeReread || isInPiece || manner !== Manner.Sealed))
        segments = Math.min(segments, segment);
    }
    return segments;
  }

  /** Completes the table as if the input ended here. */
  flush(): void {
    this.#leaveStream();
    for (const open of this.#streams.values()) this.#close(open);
  }

  /** Undoes everything since `save`, so that more input can follow. It goes on in `table`, a copy of its own. */
  restore(table: RecordTable): void {
    this.#table = table;
    if (!this.#saved) return;
    this.#streams = this.#saved.streams;
    this.#waiting = this.#saved.waiting;
    this.#pieces = this.#saved.pieces;
    this.#held = this.#saved.held;
    this.#stream = this.#saved.stream;
    this.#open = this.#streams.get(this.#stream);
    this.#table.truncate(this.#saved.segmentCount, this.#saved.measureCount);
    this.#saved = undefined;
  }

  #switchTo(stream: number): OpenRecord {
    this.#leaveStream();
    this.#stream = stream;
    return (this.#open = ensure(this.#streams, stream, () => new OpenRecord()));
  }

  #leaveStream(): void {
    if (!this.#open) return;
    this.#releasePieces(this.#open);
    while (this.#held.length > 0) this.#releaseHeld(this.#open);
    this.#decideWaiting(this.#open, false);
  }

  #releasePieces(open: OpenRecord): void {
    if (this.#pieces.length === 0) return;
    if (this.#holdsFullLines()) this.#judge(open, this.#joinPieces());
    else for (const piece of this.#pieces.splice(0)) this.#judge(open, piece);
  }

  /** A terminal does not mark where it broke a line, so the last of such pieces may have ended its line. */
  #holdsFullLines(): boolean {
    const [{ notes, at }] = this.#pieces;
    return notes[at + Note.IsFull] === 1;
  }

  #joinPieces(): PlacedLine {
    const [first, last] = [this.#pieces[0], this.#pieces.at(-1)!];
    this.#pieces.length = 0;
    const [top, bottom] = first.start < last.start ? [first, last] : [last, first];
    const notes = new Int32Array(Note.Size);
    const reader = this.#reader;
    reader.read([top.start, bottom.end]);
    noteLine(notes, 0, reader.line, reader.wrapping, this.#fingerprint);
    // Reading drops the indentation of a first piece that holds a header.
    notes[Note.Indent] = Math.max(notes[Note.Indent], first.notes[first.at + Note.Indent]);
    const measures = this.#fingerprint.measures.toArray();
    return { notes, measures, at: 0, time: reader.line.stamp.time, start: top.start, end: bottom.end, line: top.line };
  }

  #decideWaiting(open: OpenRecord, continues: boolean): void {
    for (const placed of this.#waiting) {
      if (continues) this.#extend(open, placed);
      else this.#start(open, placed);
    }
    this.#waiting.length = 0;
  }

  #start(open: OpenRecord, { notes, measures, at, time, start, end, line }: PlacedLine): void {
    this.#close(open);
    const table = this.#table;
    const segment = (open.segment = open.lastSegment = table.add(start, line));
    table.time[segment] = open.time = time;
    open.line = line;
    table.clock[segment] = open.clock = notes[at + Note.Clock];
    if (open.ranges.length > 2) open.ranges.length = 2;
    open.ranges[0] = start;
    open.ranges[1] = end;
    open.shape = notes[at + Note.Shape];
    open.manner = notes[at + Note.Manner];
    open.indent = notes[at + Note.Indent];
    open.high = notes[at + Note.HashHigh];
    open.low = notes[at + Note.HashLow];
    open.idHigh = notes[at + Note.IdHigh];
    open.idLow = notes[at + Note.IdLow];
    open.measures = measures;
    open.firstMeasure = notes[at + Note.FirstMeasure];
    open.measureCount = notes[at + Note.MeasureCount];
    open.firstLineHasBody = notes[at + Note.HasBody] === 1;
    open.bodyMeasure = undefined;
    open.isInPiece = notes[at + Note.IsPiece] === 1;
    open.hasOneLine = true;
    open.mustBeReread = false;
  }

  #extend(open: OpenRecord, placed: PlacedLine): void {
    const { notes, at } = placed;
    const shape: Shape = notes[at + Note.Shape];
    const wasInPiece = open.isInPiece;
    this.#place(open, placed);
    open.isInPiece = notes[at + Note.IsPiece] === 1;
    open.mustBeReread ||=
      wasInPiece ||
      open.firstLineHasBody ||
      open.manner === Manner.Block ||
      shape === Shape.Fields ||
      shape === Shape.Header;
    if (!wasInPiece) {
      open.hasOneLine = false;
      open.manner = mannerAfter(open.manner, shape, notes[at + Note.Indent] > open.indent);
      if (shape === Shape.Blank) return;
      open.high = stirHigh(open.high, notes[at + Note.HashHigh]);
      open.low = stirLow(open.low, notes[at + Note.HashLow]);
      open.bodyMeasure = inOneMeasure(
        open.bodyMeasure ?? 0,
        placed.measures,
        notes[at + Note.FirstMeasure],
        notes[at + Note.MeasureCount],
      );
    } else if (open.hasOneLine && !open.isInPiece) {
      // Only the whole first line shows what may follow it.
      this.#reader.read(open.ranges);
      open.manner = this.#reader.line.manner;
      if (this.#reader.line.format) open.shape = Shape.Header;
    }
  }

  /** Adds a line to the record's last segment, or to a new piece if another stream came between. */
  #place(open: OpenRecord, { start, end, line }: PlacedLine): void {
    const table = this.#table;
    const { ranges } = open;
    if (open.lastSegment === table.count - 1) {
      // A file that is read from its end grows a record upwards.
      const first = (ranges[ranges.length - 2] = Math.min(ranges[ranges.length - 2], start));
      ranges[ranges.length - 1] = Math.max(ranges[ranges.length - 1], end);
      table.offset[open.lastSegment] = first;
      table.line[open.lastSegment] = Math.min(table.line[open.lastSegment], line);
      return;
    }
    const piece = (open.lastSegment = table.add(start, line));
    table.statement[piece] = PIECE;
    table.token[piece] = open.segment;
    table.time[piece] = NaN;
    table.clock[piece] = 0;
    ensure(table.pieces, open.segment, () => []).push(piece);
    ranges.push(start, end);
  }

  #close(open: OpenRecord): void {
    const { segment } = open;
    if (segment < 0) return;
    const table = this.#table;
    const dictionary = this.#dictionary;
    let statement = open.mustBeReread ? -1 : dictionary.find(open);
    if (statement < 0) {
      this.#reader.read(open.ranges);
      // A statement is only ever learnt from the whole record, whatever its lines seemed to say apart.
      if (open.mustBeReread || !open.hasOneLine) this.#takeWholeRecord(open);
      statement = dictionary.find(open);
      if (statement < 0) statement = dictionary.learn(open, this.#reader);
    }
    table.firstMeasure[segment] = table.measures.append(open.measures, open.firstMeasure, open.measureCount);
    if (open.bodyMeasure !== undefined) table.measures.push(open.bodyMeasure);
    table.statement[segment] = statement;
    table.token[segment] = (open.idHigh | open.idLow) === 0 ? NO_TOKEN : dictionary.tokenOf(open.idHigh, open.idLow);
  }

  #takeWholeRecord(open: OpenRecord): void {
    const reader = this.#reader;
    const fingerprint = this.#fingerprint;
    fingerprint.take(reader.line, reader.wrapping.podHash);
    this.#table.time[open.segment] = reader.line.stamp.time;
    this.#table.clock[open.segment] = reader.line.stamp.clock;
    ({ high: open.high, low: open.low } = fingerprint.hash);
    ({ high: open.idHigh, low: open.idLow } = fingerprint.id);
    open.measures = fingerprint.measures.values;
    open.firstMeasure = 0;
    open.measureCount = fingerprint.measures.count;
    open.bodyMeasure = undefined;
  }
}

function isDatedHeader({ notes, at }: PlacedLine): boolean {
  const shape: Shape = notes[at + Note.Shape];
  const clock: Clock = notes[at + Note.Clock];
  return shape === Shape.Header && clock !== Clock.None;
}
