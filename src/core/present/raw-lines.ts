import { NONE } from '../analysis/kube-object';
import type { Log } from '../analysis/log';
import { MAX_RECORD_BYTES } from '../limits';
import { printable } from '../syntax/payloads/printable';
import { formatCount } from './words/units';
import { type CondensedLine, plainLine } from './condensed';

/** A window is a block of lines with a margin either side, so that no line that it is opened for lacks context. */
const BLOCK = 500;
const MARGIN = 150;
/** The editor draws no more of a line than this. */
const MAX_LINE_LENGTH = 10_000;
const HEADING_LINES = 2;

/** The window that shows a source line, and the line's place in it. */
export function windowOf(line: number): { window: number; line: number } {
  const window = Math.floor(line / BLOCK);
  return { window, line: line - firstLineOf(window) + HEADING_LINES };
}

function firstLineOf(window: number): number {
  return Math.max(window * BLOCK - MARGIN, 0);
}

/** The lines of a window: from `first`, up to `end`. */
export function linesOfWindow(window: number): { first: number; end: number } {
  return { first: firstLineOf(window), end: (window + 1) * BLOCK + MARGIN };
}

/** Raw lines with their true numbers, for a file that the editor cannot show. */
export function rawWindow(log: Log, fileNumber: number, window: number): CondensedLine[] {
  const file = log.files[fileNumber];
  const { first, end } = linesOfWindow(window);
  const lines: RawLine[] = [];
  for (
    let segment = Math.max(file.table.segmentAtLine(first), 0);
    segment < file.table.count && file.table.line[segment] < end;
    segment++
  ) {
    const start = file.table.line[segment];
    const texts = file.rawText(segment).split(/\r\n|\r|\n/);
    const record = log.recordAt(fileNumber, segment);
    for (let line = Math.max(start, first); line <= Math.min(file.endLine(segment), end - 1); line++)
      lines.push({
        text: texts[line - start] ?? `(past the record limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB)`,
        record,
      });
  }
  return framedWindow(file, window, lines);
}

export type RawLine = Pick<CondensedLine, 'text' | 'record'>;

/** Numbers a window's lines, between its heading and links. A section of a file has `firstLine` lines before it. */
export function framedWindow(
  { name, lineCount, firstLine = 0 }: { name: string; lineCount: number; firstLine?: number },
  window: number,
  lines: readonly RawLine[],
): CondensedLine[] {
  const first = firstLine + firstLineOf(window);
  const [end, last] = [first + lines.length, firstLine + lineCount];
  const numbered = lines.map(({ text, record }, index): CondensedLine => {
    const cut = record === NONE ? '… (cut)' : '… (cut; the hover opens the whole record)';
    const shown = text.length > MAX_LINE_LENGTH ? text.slice(0, MAX_LINE_LENGTH) + cut : text;
    return {
      text: `${String(first + index + 1).padStart(String(end).length)}│ ${printable(shown)}`,
      record,
      role: 'source',
    };
  });
  const total = firstLine === 0 ? ` of ${formatCount(lineCount)}` : '';
  return [
    plainLine(`${printable(name)}   lines ${formatCount(first + 1)} to ${formatCount(end)}${total}`),
    window > 0 ? { text: '← earlier lines', record: window - 1, role: 'page' } : plainLine(''),
    ...numbered,
    ...(end < last ? [{ text: '→ later lines', record: window + 1, role: 'page' } as const] : []),
  ];
}
