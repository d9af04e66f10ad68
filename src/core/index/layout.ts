import { Byte, byteSet, skipWhile } from '../bytes/ascii';
import type { Slab } from '../bytes/slab';
import { NO_PROFILE_KEYS } from '../syntax/formats/keys';
import type { Line } from '../syntax/formats/line';
import { Clock } from '../syntax/formats/stamp';
import { type Layout, PLAIN_LAYOUT } from '../syntax/wrappers/wrapping';
import { LineReader } from './line-reader';
import { LineSplitter } from './line-splitter';
import { detectWrapWidth, marginOf } from './wrap-width';

/** How much of a file decides its layout, and whether it is a log of ours at all. */
export const HEAD_BYTES = 1 << 17;
export const HEAD_LINES = 300;
const SPACE = byteSet(' ');

/** Counts how often a series of times steps back and forward. */
class Steps {
  count = 0;
  earlier = 0;
  later = 0;
  previous = NaN;

  add(time: number): void {
    this.count++;
    if (time < this.previous) this.earlier++;
    if (time > this.previous) this.later++;
    if (!Number.isNaN(time)) this.previous = time;
  }

  runBackwards(leastSteps: number): boolean {
    return this.earlier > 4 * this.later && this.earlier >= leastSteps;
  }
}

interface Survey {
  readonly layout: Layout;
  lines: number;
  records: number;
  readonly wrapperTimes: Steps;
  readonly ownTimes: Steps;
}

let sharedReader: LineReader | undefined;

export function detectLayout(head: Slab, length: number): Layout {
  const { layout, lines, records, wrapperTimes, ownTimes } = bestSurvey(head, length);
  // A collector's clock is the surer, but logcli's whole seconds stand still over the head of a busy log.
  const hasMoved = wrapperTimes.earlier + wrapperTimes.later > 0;
  const newestFirst = hasMoved ? wrapperTimes.runBackwards(1) : ownTimes.runBackwards(3);
  if (newestFirst || layout.prettyIndent >= 0) return { ...layout, newestFirst };
  // The rest of a broken line is no record, and has no collector's time.
  if (records === lines || wrapperTimes.count === lines) return layout;
  for (const margin of new Set([marginOf(head.text(0, length).split('\n', HEAD_LINES)), ''])) {
    const reader = readerFor({ ...layout, margin });
    const wrapWidth = detectWrapWidth(head, new LineSplitter(head, 0, length), HEAD_LINES, reader);
    if (wrapWidth > 0) return { ...layout, margin, wrapWidth };
  }
  return layout;
}

function readerFor(layout: Layout): LineReader {
  sharedReader ??= new LineReader(NO_PROFILE_KEYS);
  sharedReader.wrapping.layout = layout;
  return sharedReader;
}

/** Whether the start of a file shows a log in one of our formats, whoever wrote it. */
export function isKnownLog(head: Slab, length: number): boolean {
  const { lines, records } = bestSurvey(head, length);
  return records >= 3 || (records > 0 && records * 4 >= lines);
}

/** Each line of a file's start, out of its wrappers. One object stands for them all in turn. */
export function* linesOfHead(head: Slab, length: number): Generator<Line> {
  const { layout } = bestSurvey(head, length);
  const reader = readerFor(layout);
  for (const lines = new LineSplitter(head, 0, length, layout.prettyIndent); lines.step(); yield reader.line)
    reader.read(head, lines.start, lines.end, lines.hasColour);
}

/** The latest time with a year and a zone in a few lines, or NaN. */
export function latestTimeIn(slab: Slab, length: number): number {
  const { wrapperTimes, ownTimes } = survey(slab, length, PLAIN_LAYOUT);
  return Number.isNaN(wrapperTimes.previous) ? ownTimes.previous : wrapperTimes.previous;
}

/** Whether a line is a record from its very start, and not the rest of one that was cut. */
export function isWholeRecord(slab: Slab, length: number): boolean {
  const reader = readerFor(PLAIN_LAYOUT);
  const { line } = reader;
  reader.read(slab, 0, length, true);
  return line.stamp.clock !== Clock.None || (line.level >= 0 && !line.format?.readsWhenCut);
}

function bestSurvey(head: Slab, length: number): Survey {
  const plain = { ...PLAIN_LAYOUT, hasNoBreakSpaces: hasNoBreakSpaces(head, length) };
  let best = survey(head, length, plain);
  if (best.records * 2 > best.lines) return best;
  const prettyIndent = indentOfFirstObject(head, length);
  const others = [
    ...[1, 2, 3].map((prefixWords) => ({ prefixWords })),
    ...(prettyIndent < 0 ? [] : [{ prettyIndent }]),
  ];
  for (const other of others) {
    const candidate = survey(head, length, { ...plain, ...other });
    if (candidate.records > best.records * 2) best = candidate;
  }
  return best;
}

function survey(head: Slab, length: number, layout: Layout): Survey {
  const reader = readerFor(layout);
  const { line, wrapping } = reader;
  const found = { layout, lines: 0, records: 0, wrapperTimes: new Steps(), ownTimes: new Steps() };
  const lines = new LineSplitter(head, 0, length, layout.prettyIndent);
  for (; found.lines < HEAD_LINES && lines.step(); found.lines++) {
    reader.read(head, lines.start, lines.end, lines.hasColour);
    const isWrapped = wrapping.stamp.clock !== Clock.None;
    const { clock } = isWrapped ? wrapping.stamp : line.stamp;
    if (wrapping.stamp.clock === Clock.Exact) found.wrapperTimes.add(wrapping.stamp.time);
    if (clock === Clock.Exact && line.format) found.ownTimes.add(line.stamp.time);
    // Any JSON with a "message" reads as a record, but that alone does not make a file a log.
    if (!line.format || (line.level < 0 && clock === Clock.None && line.logger.isEmpty && line.caller.isEmpty))
      continue;
    found.records++;
  }
  return found;
}

/** Whether they are common enough to stand for spaces, and are not just part of some value. */
function hasNoBreakSpaces(head: Slab, length: number): boolean {
  const text = head.text(0, length);
  return text.includes('\u00a0') && text.split('\u00a0').length * 4 > text.split('\n').length;
}

function indentOfFirstObject(head: Slab, length: number): number {
  for (const lines = new LineSplitter(head, 0, length); lines.step();) {
    const brace = skipWhile(head.bytes, lines.start, lines.end, SPACE);
    if (brace === lines.end - 1 && head.bytes[brace] === Byte.OpenBrace) return brace - lines.start;
  }
  return -1;
}
