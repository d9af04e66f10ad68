import { NONE } from '../analysis/kube-object';
import { oneLine } from '../syntax/payloads/printable';
import { counted } from './words/units';
import { comparedLog, withBothRuns } from './baseline/in-editor';
import { type CondensedLine, type CondensedRows, plainLine } from './condensed';
import { overviewOf, shortPlace, untoldNotes, WIDTH } from './overview';
import type { View } from './view';

/** One page of the condensed view as a document. */
export function condensedPage(
  view: View,
  rows: CondensedRows,
  page: number,
  hiddenFields: readonly string[],
): CondensedLine[] {
  const { pageCount } = rows;
  const link = (text: string, target: number): CondensedLine[] =>
    target >= 0 && target < pageCount && target !== page ? [{ text, record: target, role: 'page' }] : [];
  const where = plainLine(`Page ${page + 1} of ${pageCount}; ${counted(view.shownRows.rows.length, 'row')} in all`);
  const top =
    pageCount === 1
      ? []
      : [
          where,
          ...link('← previous page', page - 1),
          ...link('→ next page', page + 1),
          ...link('→ last page', page + 2 < pageCount ? pageCount - 1 : NONE),
          plainLine(''),
        ];
  const body = rows
    .page(page, hiddenFields)
    .map((line) =>
      line.role === 'more' ? { ...line, text: `${line.text}: list them all` } : view.alarms.colour(line),
    );
  const [verdict, ...overview] = overviewOf(view, {
    notes: 'at the end of this page',
    findings: 'in the job explorer',
  });
  const notes = untoldNotes(view);
  return [
    ...wrapped(verdict),
    ...withBothRuns(comparedLog(view), overview),
    plainLine(''),
    ...top,
    ...(body.length > 0 ? body : [plainLine('No records.')]),
    ...link('→ next page', page + 1),
    ...(notes.length > 0 ? ['', ...notes] : []).map(plainLine),
  ].map((line) => withPlace(view, line));
}

/** A file's name can hold anything, so only its known text can find it in a line. */
function withPlace({ describer }: View, line: CondensedLine): CondensedLine {
  if (line.place || line.isGood || line.record === NONE || line.role === 'page' || line.role === 'more') return line;
  const whole = oneLine(describer.placeOf(line.record));
  const place = [whole, shortPlace(whole)].find((text) => `  ${line.text}  `.includes(`  ${text}  `));
  if (!place) return line;
  const start = `  ${line.text}  `.indexOf(`  ${place}  `);
  return { ...line, place: { start, end: start + place.length } };
}

/** The view does not wrap its rows, but the verdict has to be read without scrolling. */
export function wrapped(verdict: CondensedLine): CondensedLine[] {
  const { text } = verdict;
  const end = text.lastIndexOf(' ', WIDTH);
  const indent = 'FAILING  '.length;
  if (text.length <= WIDTH || end < indent) return [verdict];
  return [
    { ...verdict, text: text.slice(0, end) },
    { ...verdict, text: ' '.repeat(indent) + text.slice(end + 1), accents: [] },
  ];
}
