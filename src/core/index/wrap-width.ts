import type { LineReader } from './line-reader';
import type { LineSplitter } from './line-splitter';
import type { Slab } from '../bytes/slab';
import { columnsOf } from '../syntax/wrappers/terminal-copy';
import { Shape, shapeOf } from './shapes';

const MIN_WIDTH = 60;
const MIN_BROKEN_RECORDS = 2;
/** The prose around a paste is not wrapped with it. */
const MAX_SHARE_WIDER = 0.1;
const MAX_SHARE_OUTSIDE_MARGIN = 0.3;

interface MeasuredLine {
  readonly width: number;
  readonly shape: Shape;
  /** It has indentation or a wrapper of its own. */
  readonly isLedIn: boolean;
  readonly text: string;
}

/** The column at which a terminal broke the lines of a paste, or 0. */
export function detectWrapWidth(head: Slab, lines: LineSplitter, maxLines: number, reader: LineReader): number {
  const { line, wrapping } = reader;
  const measured: MeasuredLine[] = [];
  while (measured.length < maxLines && lines.step()) {
    reader.show(head, lines.start, lines.end, lines.hasColour);
    const [width, text] = [columnsOf(line), line.slab.text(line.start, line.end)];
    reader.read(head, lines.start, lines.end, lines.hasColour);
    const shape = text.startsWith('{"') ? Shape.Header : shapeOf(line);
    measured.push({ width, text, shape, isLedIn: wrapping.indent > 1 || wrapping.depth > 0 });
  }
  const widest = measured.map(({ width }) => width).sort((a, b) => b - a);
  const widths = new Set(widest.slice(0, Math.floor(widest.length * MAX_SHARE_WIDER) + 1));
  return [...widths].find((width) => width >= MIN_WIDTH && breaksRecords(measured, width)) ?? 0;
}

/** The indentation or quote marks that nearly all lines begin with. */
export function marginOf(lines: readonly string[]): string {
  const margins = lines.flatMap((line) => /^[ \t>]*(?=[^\s>])/.exec(line)?.[0] ?? []);
  return margins.sort((a, b) => a.length - b.length).at(margins.length * MAX_SHARE_OUTSIDE_MARGIN) ?? '';
}

/** A loop's longest line also has one width each time, so that alone proves nothing. */
function breaksRecords(lines: readonly MeasuredLine[], width: number): boolean {
  const records = lines.filter(({ shape }) => shape === Shape.Header);
  if (records.some((record) => record.width > width)) return false;
  const full = records.filter((record) => record.width === width);
  const broken = full.filter((record) => canBeRest(lines.at(lines.indexOf(record) + 1)));
  if (broken.length < MIN_BROKEN_RECORDS || broken.length * 2 <= full.length) return false;
  const wordings = new Set(
    broken.map(({ text }) => text.replace(/[\w-]+/g, (word) => (/[\d-]/.test(word) ? '' : word))),
  );
  return wordings.size > 1 || broken.some(({ text }) => isLeftOpen(text));
}

function canBeRest(line: MeasuredLine | undefined): boolean {
  return line !== undefined && !line.isLedIn && ![Shape.Header, Shape.Blank, Shape.Frame].includes(line.shape);
}

/** Whether a line ends inside a string or a JSON object. */
function isLeftOpen(text: string): boolean {
  return /"|\{[^}]+$/.test(text.replace(/"(?:[^"\\]|\\.)*"/g, '_'));
}
