import { NONE } from '../analysis/kube-object';
import type { Log } from '../analysis/log';
import { MAX_RECORD_BYTES } from '../limits';
import { printable } from '../syntax/payloads/printable';
import { formatCount } from './words/units';
import type { CondensedLine } from './condensed';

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

/** Raw lines with their true numbers, for a file that the editor cannot show. */
export function rawWindow(log: Log, fileNumber: number, window: number): CondensedLine[] {
  const file = log.files[fileNumber];
  const [first, end] = [firstLineOf(window), Math.min((window + 1) * BLOCK + MARGIN, file.lineCount)];
  const width = String(end).length;
  const lines: CondensedLine[] = [
    {
      text: `${printable(file.name)}   lines ${formatCount(first + 1)} to ${formatCount(end)} of ${formatCount(file.lineCount)}`,
      record: NONE,
      role: 'heading',
    },
    window > 0
      ? { text: '← earlier lines', record: window - 1, role: 'page' }
      : { text: '', record: NONE, role: 'heading' },
  ];
  for (
    let segment = Math.max(file.table.segmentAtLine(first), 0);
    segment < file.table.count && file.table.line[segment] < end;
    segment++
  ) {
    const start = file.table.line[segment];
    const texts = file.rawText(segment).split(/\r\n|\r|\n/);
    const record = log.recordAt(fileNumber, segment);
    for (let line = Math.max(start, first); line <= Math.min(file.endLine(segment), end - 1); line++) {
      const text = texts[line - start] ?? `(past the record limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB)`;
      const shown =
        text.length > MAX_LINE_LENGTH
          ? `${text.slice(0, MAX_LINE_LENGTH)}… (cut; the hover opens the whole record)`
          : text;
      lines.push({ text: `${String(line + 1).padStart(width)}│ ${printable(shown)}`, record, role: 'source' });
    }
  }
  return end < file.lineCount ? [...lines, { text: '→ later lines', record: window + 1, role: 'page' }] : lines;
}
