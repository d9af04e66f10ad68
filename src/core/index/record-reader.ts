import { BLANK, Byte, find, skipWhile } from '../bytes/ascii';
import { Slab } from '../bytes/slab';
import { type Entry, type Field, LEVELS } from '../syntax/entry';
import { type ProfileKeys, Role } from '../syntax/formats/keys';
import { rankOf, verbosityOf } from '../syntax/formats/levels';
import { type FieldSpan, type Line, Quoting, type Span } from '../syntax/formats/line';
import { MAX_RECORD_BYTES } from '../limits';
import { unescape } from '../syntax/payloads/escapes';
import type { Layout, Wrapping } from '../syntax/wrappers/wrapping';
import { findIdField } from './field-values';
import { LineReader } from './line-reader';
import { LineSplitter } from './line-splitter';

/** A log's bytes, in UTF-8. The size can grow. */
export interface ByteSource {
  readonly size: number;
  /** Fills `into` from `position`, which the caller keeps within the size. */
  read(into: Uint8Array, position: number): void;
}

export interface RecordField extends Field {
  readonly role: Role;
  /** The hash of its key. */
  readonly keyHash: number;
}

/** An entry with what only the reader can tell. */
export interface RecordEntry extends Entry {
  readonly fields: readonly RecordField[];
  /** The key of the field most likely to name the record's cycle, and its role. */
  readonly idKey: string;
  readonly idRole: Role;
  /** The milliseconds that its time was written ahead of UTC. */
  readonly zoneOffset: number;
  /** The record is longer than the limit, and only its start was read. */
  readonly isCut: boolean;
}

/** Some of a source's bytes, from the start of a slab. */
export interface Window {
  slab: Slab;
  position: number;
  length: number;
}

/** Reading a little more than one record makes the next one free. */
const READ_AHEAD = 1 << 12;

/** Reads whole records back from the source: their lines unwrapped, their pieces joined. */
export class RecordReader {
  readonly #source: ByteSource;
  readonly #layout: Layout;
  readonly #reader: LineReader;
  /** Reads the lines after the first, so that the first one's wrappers are not forgotten. */
  readonly #laterLines: LineReader;
  readonly #own: Window = { slab: Slab.ofSize(READ_AHEAD), position: 0, length: 0 };
  #lent: Window | undefined;
  #slab = this.#own.slab;
  #joined = Slab.ofSize(READ_AHEAD);
  #isCut = false;
  #text = '';
  #isAscii = false;

  constructor(source: ByteSource, layout: Layout, keys: ProfileKeys) {
    this.#source = source;
    this.#layout = layout;
    this.#reader = new LineReader(keys);
    this.#laterLines = new LineReader(keys);
    this.#reader.wrapping.layout = this.#laterLines.wrapping.layout = layout;
  }

  get line(): Line {
    return this.#reader.line;
  }

  get wrapping(): Wrapping {
    return this.#reader.wrapping;
  }

  /** Offers bytes that the caller already holds, until the next call. */
  lend(window: Window | undefined): void {
    this.#lent = window;
  }

  /** Reads the record that lies in these byte ranges, given as start, end, start, end… in the order logged. */
  read(ranges: readonly number[]): void {
    const lines = this.#linesOf(ranges[0], ranges[1]);
    lines.step();
    const isOneLine =
      ranges.length === 2 && lines.next - lines.start >= Math.min(ranges[1] - ranges[0], MAX_RECORD_BYTES);
    if (isOneLine) this.#reader.read(this.#slab, lines.start, lines.end, lines.hasColour);
    // A full line's wrappers come off only once it is known to end there.
    if (!isOneLine || this.wrapping.isFull) this.#readJoined(ranges);
    let length = 0;
    for (let i = 0; i < ranges.length; i += 2) length += ranges[i + 1] - ranges[i];
    this.#isCut = length > MAX_RECORD_BYTES;
  }

  /** The record last read, as strings. */
  entry(): RecordEntry {
    const { line, wrapping } = this.#reader;
    // One decoding and many slices is much faster than a decoding for each part.
    this.#text = line.slab.text(line.start, line.end);
    this.#isAscii = this.#text.length === line.end - line.start;
    const fields: RecordField[] = [];
    for (let i = 0; i < line.fieldCount; i++) {
      const field = line.fields[i];
      if (field.role === Role.Header) continue;
      fields.push({ key: this.#keyOf(field), value: this.#valueOf(field), role: field.role, keyHash: field.keyHash });
    }
    const idField = findIdField(line);
    return {
      format: line.format?.name ?? 'text',
      level: line.level < 0 ? undefined : LEVELS.at(rankOf(line.level)),
      verbosity: verbosityOf(line.level),
      message: this.#valueOf(line.message),
      logger: this.#valueOf(line.logger),
      caller: this.#valueOf(line.caller),
      pod: wrapping.pod,
      fields,
      body: line.bodyStart < line.end ? this.#bodyOf(line) : '',
      idKey: idField ? this.#keyOf(idField) : '',
      idRole: idField?.role ?? Role.Content,
      zoneOffset: line.stamp.offset,
      isCut: this.#isCut,
    };
  }

  /** The source's own text between two positions, up to the record limit. */
  rawText(start: number, end: number): string {
    const lines = this.#linesOf(start, end);
    return this.#slab.text(lines.next, lines.next + Math.min(end - start, MAX_RECORD_BYTES));
  }

  #bodyOf({ bodyStart, end, format }: Line): string {
    const body = this.#slice(bodyStart, end)
      .replace(/^[ \t]*\n/, '')
      .trimEnd();
    return format?.bodyIndent ? body.replace(format.bodyIndent, '') : body;
  }

  #keyOf(field: FieldSpan): string {
    return field.impliedKey || this.line.keyOf(field);
  }

  #valueOf({ start, end, quoting }: Span): string {
    const text = this.#slice(start, end);
    if (quoting === Quoting.Escaped) return unescape(text);
    return quoting === Quoting.Block ? text.replace(/^(?:\t| {2,8})/gm, '') : text;
  }

  #slice(start: number, end: number): string {
    if (start >= end) return '';
    const { line } = this.#reader;
    return this.#isAscii ? this.#text.slice(start - line.start, end - line.start) : line.slab.text(start, end);
  }

  #linesOf(start: number, end: number): LineSplitter {
    end = Math.min(end, start + MAX_RECORD_BYTES);
    const window = this.#lent && holds(this.#lent, start, end) ? this.#lent : this.#own;
    if (!holds(window, start, end)) {
      const length = Math.max(end - start, Math.min(READ_AHEAD, this.#source.size - start));
      if (length > window.slab.bytes.length) window.slab = Slab.ofSize(length);
      window.length = 0;
      this.#source.read(window.slab.bytes.subarray(0, length), start);
      window.position = start;
      window.length = length;
    }
    this.#slab = window.slab;
    // File offsets are doubles. Let in as such, they would make V8 keep every reader's positions as doubles.
    const [from, to] = [(start - window.position) | 0, (end - window.position) | 0];
    return new LineSplitter(window.slab, from, to, this.#layout.prettyIndent);
  }

  #readJoined(ranges: readonly number[]): void {
    let length = 0;
    let indent = -1;
    let followsPiece = false;
    for (let i = 0; i < ranges.length && length < MAX_RECORD_BYTES; i += 2) {
      const spans: [start: number, end: number, hasColour: boolean][] = [];
      for (const lines = this.#linesOf(ranges[i], ranges[i + 1]); lines.step();)
        spans.push([lines.start, lines.end, lines.hasColour]);
      if (this.#layout.newestFirst) spans.reverse();
      for (const [start, end, hasColour] of spans) {
        const isFirst = indent < 0;
        const reader = isFirst ? this.#reader : this.#laterLines;
        const { line, wrapping } = reader;
        reader.read(this.#slab, start, end, hasColour, followsPiece);
        if (isFirst) {
          indent = wrapping.indent;
          wrapping.keepPod();
        } else if (!followsPiece && !line.format) line.start = dedent(line, wrapping, indent);
        length = this.#append(length, line, isFirst || followsPiece);
        if (wrapping.hasLostSpace) this.#joined.bytes[length++] = Byte.Space;
        followsPiece = wrapping.isPiece;
      }
    }
    const { bytes } = this.#joined;
    length = Math.min(length, MAX_RECORD_BYTES);
    this.#reader.readUnwrapped(this.#joined, length, find(bytes, 0, length, Byte.LineFeed));
  }

  #append(length: number, { slab, start, end }: Line, isSameLine: boolean): number {
    const needed = length + '\n '.length + end - start;
    if (needed > this.#joined.bytes.length) {
      const longer = Slab.ofSize(needed * 2);
      longer.bytes.set(this.#joined.bytes);
      this.#joined = longer;
    }
    if (!isSameLine) this.#joined.bytes[length++] = Byte.LineFeed;
    this.#joined.bytes.set(slab.bytes.subarray(start, end), length);
    return length + end - start;
  }
}

function holds({ position, length }: Window, start: number, end: number): boolean {
  return start >= position && end <= position + length;
}

/** Where a later line begins once the indentation of the record's first line is taken off. */
function dedent({ slab, start, end }: Line, wrapping: Wrapping, indent: number): number {
  if (indent === 0 || wrapping.indent === 0) return start;
  const width = slab.bytes[start] === Byte.Tab ? 1 : indent;
  return Math.min(skipWhile(slab.bytes, start, end, BLANK), start + width);
}
