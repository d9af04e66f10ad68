import { BLANK, Byte, DIGIT, hasText, skipWhile } from '../bytes/ascii';
import type { Slab } from '../bytes/slab';
import { FORMATS } from '../syntax/formats';
import { type ProfileKeys, Role } from '../syntax/formats/keys';
import { klog, readCutKlog, readKlogBody } from '../syntax/formats/klog';
import { Rank } from '../syntax/formats/levels';
import { Line } from '../syntax/formats/line';
import { Clock, inNearestYear, nearestZone } from '../syntax/formats/stamp';
import { MAX_RECORD_BYTES } from '../limits';
import { DOUBTFUL_WRAPPERS, SURE_WRAPPERS } from '../syntax/wrappers';
import { stripColour } from '../syntax/wrappers/colour';
import { BORDER_START, markIfFull, restoreSpaces, stripBox } from '../syntax/wrappers/terminal-copy';
import { type Wrapper, Wrapping } from '../syntax/wrappers/wrapping';

const MAX_WRAPPERS = 8;
const TAB_WIDTH = 4;
/** How long a line can take from the logger to the runtime that stamps it. */
const MAX_WRITE_DELAY = 5000;

function byFirstByte<T extends { starts: string }>(readers: readonly T[]): readonly (readonly T[])[] {
  return Array.from({ length: 256 }, (_, byte) =>
    readers.filter(({ starts }) => starts.includes(String.fromCharCode(byte))),
  );
}

const formats = byFirstByte(FORMATS);
const sureWrappers = byFirstByte(SURE_WRAPPERS);
const doubtfulWrappers = byFirstByte(DOUBTFUL_WRAPPERS);

/** Peels a line's wrappers and finds its format. The index and every view read records through this. */
export class LineReader {
  readonly line: Line;
  readonly wrapping = new Wrapping();
  readonly #keys: ProfileKeys;

  constructor(keys: ProfileKeys) {
    this.line = new Line(keys);
    this.#keys = keys;
  }

  /** Reads one line. A line that no format knows keeps its indentation. */
  read(slab: Slab, start: number, end: number, hasColour: boolean, followsPiece = false): void {
    this.show(slab, start, end, hasColour);
    if (this.wrapping.layout.wrapWidth > 0) markIfFull(this.line, this.wrapping);
    this.#peelAndRead(followsPiece);
  }

  /** Points at a line as its program printed it, without what a screen added. */
  show(slab: Slab, start: number, end: number, hasColour: boolean): void {
    end = Math.min(end, start + MAX_RECORD_BYTES);
    this.wrapping.clear();
    this.line.show(slab, start, end, end);
    if (hasColour) stripColour(this.line, this.wrapping);
    if (this.wrapping.layout.hasNoBreakSpaces) restoreSpaces(this.line, this.wrapping);
    if (this.line.slab.bytes[this.line.start] === BORDER_START) stripBox(this.line);
    const { line } = this;
    const { margin } = this.wrapping.layout;
    if (margin !== '' && hasText(line.slab.bytes, line.start, line.end, margin)) line.start += margin.length;
  }

  /** Reads text that is already out of its wrappers, which `wrapping` still describes. */
  readUnwrapped(slab: Slab, end: number, firstEnd: number): void {
    this.line.show(slab, 0, end, firstEnd);
    this.wrapping.isPiece = this.wrapping.isFull = this.wrapping.canSplit = false;
    this.#peelAndRead(false);
  }

  #peelAndRead(followsPiece: boolean): void {
    const { line, wrapping } = this;
    for (;;) {
      const { slab, start: indentStart } = line;
      // The middle of a split line can look like anything.
      if (followsPiece && wrapping.canSplit) break;
      const start = (line.start = skipWhile(slab.bytes, indentStart, line.firstEnd, BLANK));
      wrapping.indent = start === indentStart ? 0 : widthOf(slab.bytes, indentStart, start);
      const first = start < line.firstEnd ? slab.bytes[start] : Byte.Space;
      const canPeel = wrapping.depth < MAX_WRAPPERS && !wrapping.isPiece;
      if (canPeel && this.#peel(sureWrappers[first])) continue;
      if (this.#readFormat(first)) return this.#borrowFromWrappers();
      if (canPeel && this.#peel(doubtfulWrappers[first])) continue;
      line.start = indentStart;
      break;
    }
    line.clear();
    if (wrapping.isHeadless) {
      line.format = klog;
      readKlogBody(line, line.start);
    } else if (!followsPiece && wrapping.indent === 0 && readCutKlog(line)) line.format = klog;
    else line.message.set(line.start, line.firstEnd);
    this.#borrowFromWrappers();
  }

  #peel(wrappers: readonly Wrapper[]): boolean {
    for (let i = 0; i < wrappers.length; i++) {
      if (wrappers[i].peel(this.line, this.wrapping)) {
        this.wrapping.depth++;
        return true;
      }
    }
    return false;
  }

  #readFormat(first: number): boolean {
    const { line } = this;
    const candidates = formats[first];
    const keys = this.wrapping.layout.keysOfPods?.[this.wrapping.podHash] ?? this.#keys;
    line.useKeys(keys);
    for (let i = 0; i < candidates.length; i++) {
      line.clear();
      if (candidates[i].read(line)) {
        line.format = candidates[i];
        this.#readCycleNumber(keys);
        return true;
      }
    }
    return false;
  }

  /** Some operators number their cycles at the start of each message. */
  #readCycleNumber({ cyclePrefixes }: ProfileKeys): void {
    const { line } = this;
    const { start, end } = line.message;
    for (const prefix of cyclePrefixes) {
      if (!hasText(line.slab.bytes, start, end, prefix)) continue;
      const number = start + prefix.length;
      return line.addImpliedField(
        'reconciliation',
        Role.CycleId,
        number,
        skipWhile(line.slab.bytes, number, end, DIGIT),
      );
    }
  }

  /** A wrapper's time stands in for a missing one, and supplies the year and zone of a partial one. */
  #borrowFromWrappers(): void {
    const { line, wrapping } = this;
    if (wrapping.depth === 0) return;
    const { stamp } = line;
    const outer = wrapping.stamp;
    if (line.level === Rank.None) line.level = wrapping.level;
    if (outer.clock === Clock.None || stamp.clock === Clock.Exact) return;
    if (stamp.clock === Clock.None || stamp.clock === Clock.Elapsed) return stamp.copy(outer);
    if (outer.clock !== Clock.Exact) return;
    const local = stamp.clock === Clock.NoYear ? this.#inYearOf(stamp.time, outer.time) : stamp.time;
    const offset = nearestZone(local - outer.time, MAX_WRITE_DELAY);
    if (offset === undefined) return;
    stamp.time = local - offset;
    stamp.offset = offset;
    stamp.clock = Clock.Exact;
  }

  #yearShift = 0.5;

  /** The shift that suited the last line nearly always suits this one, and saves the calendar arithmetic. */
  #inYearOf(time: number, anchor: number): number {
    if (Math.abs(time + this.#yearShift - anchor) > MAX_WRITE_DELAY) {
      this.#yearShift = Math.round(inNearestYear(time, anchor) - time);
    }
    return time + Math.round(this.#yearShift);
  }
}

function widthOf(bytes: Uint8Array, start: number, end: number): number {
  let width = 0;
  for (let at = start; at < end; at++) width += bytes[at] === Byte.Tab ? TAB_WIDTH : 1;
  return width;
}
