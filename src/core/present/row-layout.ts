import type { Phrase } from './words/record-text';

/** A row in columns. None holds a control character. */
export interface RowText {
  readonly record: number;
  /** The records that its parts tell. */
  readonly told?: readonly number[];
  readonly time: string;
  readonly place: string;
  readonly subject: string;
  readonly count: string;
  readonly parts: readonly Phrase[];
}

/** The worst first. */
export const TONES = ['error', 'warning', 'plain'] as const;
export type Tone = (typeof TONES)[number];

/** A stretch of a line to set off, for a surface with no grammar of its own. */
export interface Accent {
  readonly start: number;
  readonly end: number;
  readonly style: Tone | 'count' | 'place';
}

function toneOf(parts: readonly Phrase[]): Tone {
  if (parts.some(({ flag }) => flag === 'error' || flag === 'fatal')) return 'error';
  return parts.some(({ flag }) => flag) ? 'warning' : 'plain';
}

export function joinPhrases(parts: readonly Phrase[]): string {
  return parts.map(({ text }) => text).join('; ');
}

/** A wider column of subjects would push every row's point towards the edge of a small screen. */
export const SUBJECT_WIDTH = 30;

/** Lines up the time, place and subject of rows, as wide as most of them need. The point follows, then the count. */
export function alignRows(rows: readonly RowText[]): { text: string; accents: Accent[] }[] {
  const widthOf = (column: 'time' | 'place' | 'subject', share: number, most: number): number =>
    Math.min(
      most,
      rows.map((row) => row[column].length).sort((a, b) => a - b)[Math.ceil(rows.length * share) - 1] ?? 0,
    );
  const widths = [widthOf('time', 1, 20), widthOf('place', 1, 40), widthOf('subject', 0.8, SUBJECT_WIDTH)];
  return rows.map(({ time, place, subject, count, parts }) => {
    const accents: Accent[] = [];
    let line = '';
    let column = 0;
    // A cell that overflows borrows from the padding of the next, so the later columns stay in line where they can.
    for (const [index, cell] of [time, place, subject].entries()) {
      if (cell && index === 1) accents.push({ start: line.length, end: line.length + cell.length, style: 'place' });
      column += widths[index] > 0 ? widths[index] + 2 : 0;
      line = (cell ? `${line}${cell}  ` : line).padEnd(column);
    }
    let start = line.length;
    for (const part of parts) {
      const end = start + (part.flag && part.text.startsWith(part.flag) ? part.flag : part.text).length;
      if (part.flag) accents.push({ start, end, style: toneOf([part]) });
      start += part.text.length + '; '.length;
    }
    const text = (line + [joinPhrases(parts), count].filter(Boolean).join('   ')).trimEnd();
    if (count) accents.push({ start: text.length - count.length, end: text.length, style: 'count' });
    return { text, accents };
  });
}
