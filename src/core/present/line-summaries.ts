import { pointsOfCycle } from '../analysis/cycle-points';
import { NONE } from '../analysis/kube-object';
import { rootOfEntry } from '../meaning/failures';
import { oneLine } from '../syntax/payloads/printable';
import type { Annotations } from './annotations';
import type { Fold, FoldPlan } from './folds';
import { type HiddenLines, hiddenLines } from './hidden-lines';
import { escapeMarkdown } from './markdown';
import { alignRows, joinPhrases, type RowText, SUBJECT_WIDTH, type Tone, TONES } from './row-layout';
import type { View } from './view';
import { describeFinding } from './words/findings';
import { describePoints } from './words/point-text';
import { flagged, type Phrase } from './words/record-text';
import { shortened } from './words/units';

export interface LineSummary {
  readonly line: number;
  readonly text: string;
  readonly tone: Tone;
  /** All of it, as Markdown. */
  readonly hover: string;
  /** It is for sticky scroll. */
  readonly isPinned: boolean;
}

/** How many summaries are made ready above and below the screen. */
const MARGIN = 40;
const RECORD_LENGTH = 200;
const POINT_LENGTH = { most: 400, beforeWorse: 36 };
/** An error loses the outer links of its chain if its root comes later than this. A root is known by its start. */
const ROOT = { latest: 26, start: 20 };
const HOVER = { errorLength: 2000, findings: 3 };

/** The summaries for an editor that shows the ranges `visible`. It has no word for a fold, but one parts two ranges. */
export function summariesFor(
  annotations: Annotations,
  plan: FoldPlan,
  visible: readonly Fold[],
  isCollapsed: boolean,
): LineSummary[] {
  if (visible.length === 0) return [];
  const { view } = annotations;
  const [top, bottom] = [visible[0][0], visible[visible.length - 1][1]];
  /** By the line that gets a summary: the last line that it hides. */
  const ends = new Map(visible.slice(1).map(([next], index) => [visible[index][1], next - 1]));
  const heads = isCollapsed ? headsAround(view, plan, top, bottom) : [];
  const isOpen = (head: number): boolean => head < bottom && plan.stretchEnds.get(head)! >= top && !ends.has(head);
  // With open stretches and no fold in sight, the reader is reading the lines themselves.
  if (ends.size > 0 || !heads.some(isOpen))
    for (const head of heads) if (!ends.has(head) && !isOpen(head)) ends.set(head, plan.stretchEnds.get(head) ?? head);
  const pinned = plan.cycleStartsAbove(top);
  for (const line of pinned) ends.set(line, line);

  const found = [...ends].flatMap((fold) => summaryOf(annotations, plan, fold) ?? []);
  return alignRows(found.map(({ row }) => row)).map(({ text }, index) => {
    const { line, tone, hover } = found[index];
    return { line, text, tone, hover, isPinned: pinned.includes(line) };
  });
}

function headsAround({ describer }: View, plan: FoldPlan, top: number, bottom: number): number[] {
  const { table } = describer.analysis.log.files[0];
  let segment = Math.max(table.segmentAtLine(top), 0);
  for (let found = 0; segment > 0 && found < MARGIN;) found += plan.isHead[--segment];
  const lines: number[] = [];
  for (let beyond = 0; segment < plan.isHead.length && beyond < MARGIN && lines.length < 6 * MARGIN; segment++) {
    if (plan.isHead[segment] === 0) continue;
    lines.push(table.line[segment]);
    if (table.line[segment] > bottom) beyond++;
  }
  return lines;
}

function summaryOf(
  annotations: Annotations,
  plan: FoldPlan,
  [line, end]: Fold,
): { line: number; row: RowText; tone: Tone; hover: string } | undefined {
  const { view } = annotations;
  const { shownRows, alarms } = view;
  const { log, rows } = view.describer.analysis;
  const { table } = log.files[0];
  const segment = table.segmentAtLine(line);
  if (segment < 0 || segment >= log.count || table.line[segment] !== line) return undefined;
  const record = log.recordAt(0, segment);
  const row = rows.ofRecord[record];
  if (row === NONE) return undefined;
  if (log.statementOf(record).format === 'text' && end === line && shownRows.repeats[row] < 2) return undefined;

  const startsRow = rows.first[row] === record;
  const text = startsRow ? shownRows.text(row) : innerText(annotations, record, plan.isHead[segment] === 1);
  const own = alarms.toneOf(startsRow ? alarms.ofRow[row] : alarms.ofRecord[record]);
  const hidden = end > line ? hiddenLines(view, [line, end]) : undefined;
  const tone = TONES.find((each) => each === own || each === hidden?.tone)!;
  const parts = withRootsEarly(view, text);
  // What gives the line its colour has to be on the screen, so a lesser point makes way for it.
  const point = shortened(oneLine(joinPhrases(parts)), POINT_LENGTH[tone === own ? 'most' : 'beforeWorse']);
  const tail = tone === own ? [text.count, hidden?.text] : [hidden?.text, text.count];
  const subject = shortened(text.subject, SUBJECT_WIDTH);
  return {
    line,
    row: { ...text, place: '', subject, parts: [{ text: point }], count: tail.filter(Boolean).join('  ') },
    tone,
    hover: hoverOf(view, text, hidden),
  };
}

/** The roots are taken from the records, since a text that was shortened may no longer show where its root begins. */
function withRootsEarly({ describer }: View, { parts, told = [] }: RowText): Phrase[] {
  const roots = told
    .filter((record) => describer.analysis.log.statementOf(record).problem)
    .map((record) => rootOfEntry(describer.entry(record)).slice(0, ROOT.start));
  return parts.map(({ text, flag }) => {
    const start = roots.map((root) => text.indexOf(root)).find((index) => index >= 0) ?? 0;
    return { text: flag && text.startsWith(flag) && start > ROOT.latest ? `${flag}: … ${text.slice(start)}` : text };
  });
}

/** For a line that starts no row: an error that stays in sight, or a cycle that the reader folded. */
function innerText(annotations: Annotations, record: number, isHead: boolean): RowText {
  const { describer, shownRows } = annotations.view;
  const { rows, cycles } = describer.analysis;
  const cycle = cycles.ofRecord[record];
  const text = { record, time: describer.times.of(record), place: '', subject: oneLine(shownRows.subjectOf(record)) };
  if (isHead || cycle === NONE)
    return { ...text, told: [record], count: '', parts: [flagged(describer, record, { length: RECORD_LENGTH })] };
  const first = rows.first[rows.ofRecord[record]];
  const parts: Phrase[] =
    cycles.ofRecord[first] === cycle
      ? describePoints(
          describer,
          pointsOfCycle(describer.analysis, cycle, () => true),
          { record, hasSeveralObjects: false, peersOf: () => undefined },
        )
      : [{ text: `as at ${describer.placeOf(first)}` }];
  return { ...text, count: annotations.cycleName(cycle), parts };
}

/** The summary with nothing cut, each failure that it shortens in full, and what is still wrong under it. */
function hoverOf({ describer }: View, { subject, count, parts, told = [] }: RowText, hidden?: HiddenLines): string {
  const { analysis } = describer;
  const said = joinPhrases(parts);
  const failures = told
    .filter((record) => analysis.log.statementOf(record).problem)
    .map((record) => oneLine(describer.headline(describer.entry(record), analysis.objectOf(record))))
    .filter((headline) => !said.includes(headline));
  const hiddenFindings = hidden?.findings.slice(0, HOVER.findings) ?? [];
  return [
    [subject, count, hidden?.text].filter(Boolean).join(' · '),
    ...parts.map(({ text }) => text),
    ...new Set(failures.map((headline) => `In full: ${shortened(headline, HOVER.errorLength)}`)),
    ...hiddenFindings.map((finding) => `In this fold: ${describeFinding(describer, finding)}`),
  ]
    .map((paragraph) => escapeMarkdown(oneLine(paragraph)))
    .join('\n\n');
}
