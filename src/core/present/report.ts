import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { type Finding, firstOf, isWrong } from '../findings/finding';
import { codeBlock, escapeMarkdown } from './markdown';
import { overviewOf } from './overview';
import { formatRecord } from './record-lines';
import { alignRows, type RowText } from './row-layout';
import type { View } from './view';
import type { Describer } from './words/describer';
import { kindOf } from './words/finding-kinds';
import { nameInFinding } from './words/findings';
import { counted, formatCount, headOf } from './words/units';
import { verdictSentence } from './words/verdict';

/** About two screens of an issue. */
export const MAX_REPORT_BYTES = 8000;
/** What the evidence leaves for the rows and the closing lines. */
const KEPT_FOR_ROWS = 1500;
/** A row takes twenty bytes at least, so more than this can never fit. */
const MAX_ROWS = MAX_REPORT_BYTES / 20;
/** Enough of a stack trace to show where it began. */
const BODY = { lines: 8, width: 160 };

export interface ReportOptions {
  /** Lifts the limit on its size. */
  readonly isWhole?: boolean;
  readonly hiddenFields?: readonly string[];
}

/** Markdown of a view's overview, evidence and rows. Its describer decides whether secrets are masked. */
export function reportOf(view: View, { isWhole = false, hiddenFields = [] }: ReportOptions): string {
  const { describer, shownRows } = view;
  const [, ...overview] = overviewOf(view).map(({ text }) => text);
  const head = [`### ${escapeMarkdown(verdictSentence(view))}`, codeBlock(overview.join('\n'), 'text')];
  const differences = isWhole ? view.differences(Infinity, Infinity).slice(1) : [];
  if (differences.length > 0)
    head.push('#### Differences', codeBlock(differences.map(({ text }) => text).join('\n'), 'text'));

  const ongoing = view.findings.map(([first]) => first).filter((each) => isWrong(each) && each.standing === 'ongoing');
  const evidence: string[] = [];
  for (const finding of ongoing) {
    const piece = evidenceOf(describer, finding, hiddenFields);
    if (!isWhole && bytesOf([...head, ...evidence, piece]) > MAX_REPORT_BYTES - KEPT_FOR_ROWS) break;
    evidence.push(piece);
  }
  const untold = ongoing.length - evidence.length;
  if (untold > 0) evidence.push(`Left out for length: the evidence for ${counted(untold, 'more finding')}.`);

  const partsWith = (rows: readonly RowText[]): string[] => {
    const { length } = shownRows.rows;
    return [
      ...head,
      ...(evidence.length > 0 ? ['#### Evidence', ...evidence] : []),
      ...(rows.length > 0 ? ['#### What happened', rowBlock(describer, rows)] : []),
      ...(rows.length < length
        ? [
            `Left out for length: ${counted(length - rows.length, 'row')} of ${formatCount(length)}. Problems, changes of state and the latest rows were kept first.`,
          ]
        : []),
      maskingNote(describer.masksSecrets),
    ];
  };
  const rows = shownRows.texts(isWhole ? shownRows.rows : mostTellingRows(view));
  const bytesWith = (count: number): number => bytesOf(partsWith(rows.slice(0, count)));
  const count = isWhole ? rows.length : Math.max(lastAtMost(rows.length + 1, bytesWith, MAX_REPORT_BYTES), 0);
  return joined(partsWith(rows.slice(0, count)));
}

export function maskingNote(masksSecrets: boolean): string {
  return masksSecrets
    ? 'Tokens, passwords, keys and credentials were masked where they were recognised.'
    : 'Secrets were not masked.';
}

export function joined(parts: readonly string[]): string {
  return `${parts.join('\n\n')}\n`;
}

export function bytesOf(parts: readonly string[]): number {
  return new TextEncoder().encode(joined(parts)).length;
}

/** The record that tells most about a finding, under a line that says which finding that is. */
function evidenceOf(describer: Describer, finding: Finding, hiddenFields: readonly string[]): string {
  const record = kindOf(finding).tellingRecord?.(finding) ?? firstOf(finding);
  const name = finding.object ? `${nameInFinding(describer, finding.object)}, ` : '';
  const caption = escapeMarkdown(`${name}from ${describer.placeOf(firstOf(finding))}`);
  const body = describer.entry(record).body.split('\n').filter(Boolean).slice(0, BODY.lines);
  const lines = [
    formatRecord(describer, record, hiddenFields),
    ...body.map((line) => (line.length > BODY.width ? `${headOf(line, BODY.width)} …` : line)),
  ];
  return `\`${finding.kind}\` ${caption}\n\n${codeBlock(lines.join('\n'), 'text')}`;
}

function rowBlock(describer: Describer, rows: readonly RowText[]): string {
  const masked = rows
    .toSorted((a, b) => a.record - b.record)
    .map((row) => ({
      ...row,
      subject: describer.phrase(row.subject),
      parts: row.parts.map(({ text }) => ({ text: describer.phrase(text) })),
    }));
  const lines = alignRows(masked).map(({ text }) => text);
  return codeBlock(lines.join('\n'), 'text');
}

/** Rows in the order that they should be kept. */
function mostTellingRows({ shownRows, findings, describer }: View): number[] {
  const { rows, cycles, runs, states, log } = describer.analysis;
  const chosen = new Set<number>();
  const choose = (row: number): void => {
    if (row !== NONE && shownRows.records[row] > 0 && chosen.size < MAX_ROWS) chosen.add(row);
  };
  for (const [finding] of findings.slice(0, 100)) choose(rows.ofRecord[firstOf(finding)]);
  const latestFirst = shownRows.rows.toReversed();
  for (const row of latestFirst.subarray(0, 5)) choose(row);
  for (const { record } of states.changes.slice(-MAX_ROWS / 10).reverse()) choose(rows.ofRecord[record]);
  for (const row of latestFirst) {
    const cycle = cycles.ofRecord[shownRows.first[row]];
    if (cycle === NONE ? log.statementOf(shownRows.first[row]).problem : runs.failed[cycle] === 1) choose(row);
  }
  for (const row of latestFirst.subarray(0, MAX_ROWS)) choose(row);
  return [...chosen];
}
