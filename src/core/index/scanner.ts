import { hasText } from '../bytes/ascii';
import type { Slab } from '../bytes/slab';
import { grown, NumberList } from '../bytes/tables';
import { goPanic } from '../syntax/formats/go-panic';
import type { ProfileKeys } from '../syntax/formats/keys';
import { Rank, rankOf } from '../syntax/formats/levels';
import type { Line } from '../syntax/formats/line';
import type { Layout, Wrapping } from '../syntax/wrappers/wrapping';
import { Fingerprint } from './fingerprint';
import { LineReader } from './line-reader';
import { LineSplitter } from './line-splitter';
import { Shape, shapeOf } from './shapes';

/** The integers that the scanner notes for each line. */
export enum Note {
  /** The position after the line, in its chunk. */
  Next,
  LineCount,
  Shape,
  Manner,
  Indent,
  IsPiece,
  IsFull,
  Stream,
  Clock,
  HashHigh,
  HashLow,
  IdHigh,
  IdLow,
  HasBody,
  IsFatal,
  /** Its format has no time, whatever a wrapper lends it. */
  IsUndated,
  /** The line's measures, as a stretch of the chunk's. */
  FirstMeasure,
  MeasureCount,
  Size,
}

/** Plain arrays, so that a worker can send them. */
export interface ScannedLines {
  readonly count: number;
  readonly notes: Int32Array;
  readonly times: Float64Array;
  readonly measures: Float64Array;
}

/** Reads each line of a chunk on its own. It needs nothing from earlier chunks, so any thread can do it. */
export class Scanner {
  readonly #reader: LineReader;
  readonly #fingerprint = new Fingerprint();
  #notes = new Int32Array(1024 * Note.Size);
  #times = new Float64Array(1024);
  readonly #measures = new NumberList();

  constructor(keys: ProfileKeys) {
    this.#reader = new LineReader(keys);
  }

  scan(slab: Slab, length: number, layout: Layout): ScannedLines {
    this.#reader.wrapping.layout = layout;
    let count = (this.#measures.count = 0);
    for (const lines = new LineSplitter(slab, 0, length, layout.prettyIndent); lines.step(); count++) {
      if (count === this.#times.length) {
        this.#notes = grown(this.#notes);
        this.#times = grown(this.#times);
      }
      this.#scanLine(slab, lines, count);
    }
    return {
      count,
      notes: this.#notes.slice(0, count * Note.Size),
      times: this.#times.slice(0, count),
      measures: this.#measures.toArray(),
    };
  }

  #scanLine(slab: Slab, lines: LineSplitter, index: number): void {
    const reader = this.#reader;
    const notes = this.#notes;
    const at = index * Note.Size;
    reader.read(slab, lines.start, lines.end, lines.hasColour);
    noteLine(notes, at, reader.line, reader.wrapping, this.#fingerprint);
    notes[at + Note.Next] = lines.next;
    notes[at + Note.LineCount] = lines.lineCount;
    const { values, count } = this.#fingerprint.measures;
    notes[at + Note.FirstMeasure] = this.#measures.append(values, 0, count);
    this.#times[index] = reader.line.stamp.time;
  }
}

/** Notes what the joiner needs to know of a line that has just been read. */
export function noteLine(
  notes: Int32Array,
  at: number,
  line: Line,
  wrapping: Wrapping,
  fingerprint: Fingerprint,
): void {
  fingerprint.take(line, wrapping.podHash);
  // The first piece of a JSON record may stop before any key that would prove it one.
  const startsJson = wrapping.isPiece && hasText(line.slab.bytes, line.start, line.end, '{"');
  notes[at + Note.Shape] = startsJson ? Shape.Header : shapeOf(line);
  notes[at + Note.Manner] = line.manner;
  notes[at + Note.Indent] = wrapping.indent;
  notes[at + Note.IsPiece] = wrapping.isPiece ? 1 : 0;
  notes[at + Note.IsFull] = wrapping.isFull ? 1 : 0;
  notes[at + Note.Stream] = wrapping.podHash ^ (wrapping.isStandardError ? 2 : 0);
  notes[at + Note.Clock] = line.stamp.clock;
  notes[at + Note.HashHigh] = fingerprint.hash.high;
  notes[at + Note.HashLow] = fingerprint.hash.low;
  notes[at + Note.IdHigh] = fingerprint.id.high;
  notes[at + Note.IdLow] = fingerprint.id.low;
  notes[at + Note.HasBody] = line.bodyStart < line.end ? 1 : 0;
  notes[at + Note.IsFatal] = rankOf(line.level) === Rank.Fatal ? 1 : 0;
  notes[at + Note.IsUndated] = line.format === goPanic ? 1 : 0;
  notes[at + Note.MeasureCount] = fingerprint.measures.count;
}
