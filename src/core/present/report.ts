import { NONE } from '../analysis/kube-object';
import { describeGroup } from './words/findings';
import { firstOf } from '../findings/finding';
import { maskSecretShapes } from '../redact/secrets';
import { counted } from './words/units';
import { alignRows, type RowText } from './row-layout';
import { codeBlock, escapeMarkdown } from './markdown';
import type { View } from './view';

/** GitHub takes 65,536 characters in an issue; the rest is left for the reporter's own words. */
const MAX_REPORT_LENGTH = 59_000;
const MAX_FINDINGS_LENGTH = 15_000;
const MAX_ROW_LENGTH = 600;
/** At least a few dozen characters a row, so more than this can never fit. */
const MAX_ROWS = 1500;

/** Markdown of a view's findings and rows, short enough for an issue. Its describer decides whether secrets are masked. */
export function reportOf(view: View, masksSecrets: boolean): string {
  // Records come masked. This is for names, states and notes, which no key introduces.
  const mask = masksSecrets ? maskSecretShapes : (text: string): string => text;
  const [header, ...notes] = view
    .preamble()
    .map((line) => escapeMarkdown(mask(line).slice(0, MAX_ROW_LENGTH).replaceAll('   ', ' · ')));
  const parts = [`### ${header}`, ...notes.slice(0, 10), '#### Findings'];

  const findings: string[] = [];
  let length = 0;
  for (const group of view.findings) {
    const { severity, kind } = group[0];
    const text = `${describeGroup(view.describer, group)} [${view.describer.placeOf(firstOf(group[0]))}]`;
    const line = `- **${severity}** \`${kind}\` ${escapeMarkdown(mask(text))}`;
    if ((length += line.length + 1) > MAX_FINDINGS_LENGTH) break;
    findings.push(line);
  }
  parts.push(findings.join('\n') || 'None.');
  if (findings.length < view.findings.length)
    parts.push(`Left out for length: ${counted(view.findings.length - findings.length, 'lesser finding')}.`);

  const footer = masksSecrets
    ? 'Tokens, passwords, keys and credentials were masked where they were recognised.'
    : 'Secrets were not masked.';
  const room = MAX_REPORT_LENGTH - parts.join('\n\n').length;
  const candidates = view.shownRows.texts(mostTellingRows(view));
  let lines = rowLines(candidates, mask);
  for (let count = candidates.length; codeBlock(lines.join('\n'), 'text').length > room;) {
    count = Math.floor(count * Math.min(0.95, room / lines.join('\n').length));
    lines = rowLines(candidates.slice(0, count), mask);
  }
  parts.push('#### What happened', codeBlock(lines.join('\n'), 'text'));
  const leftOut = view.shownRows.rows.length - lines.length;
  if (leftOut > 0)
    parts.push(
      `Left out for length: ${counted(leftOut, 'row')} of ${view.shownRows.rows.length}. Problems, changes of state and the latest rows were kept first.`,
    );
  return `${[...parts, footer].join('\n\n')}\n`;
}

function rowLines(rows: readonly RowText[], mask: (text: string) => string): string[] {
  const masked = rows
    .toSorted((a, b) => a.record - b.record)
    .map((row) => ({ ...row, subject: mask(row.subject), parts: row.parts.map(({ text }) => ({ text: mask(text) })) }));
  return alignRows(masked).map(({ text: line }) =>
    line.length > MAX_ROW_LENGTH ? `${line.slice(0, MAX_ROW_LENGTH).toWellFormed()}…` : line,
  );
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
  for (const row of latestFirst.subarray(0, 20)) choose(row);
  for (const { record } of states.changes.slice(-MAX_ROWS / 10).reverse()) choose(rows.ofRecord[record]);
  for (const row of latestFirst) {
    const cycle = cycles.ofRecord[shownRows.first[row]];
    if (cycle === NONE ? log.statementOf(shownRows.first[row]).problem : runs.failed[cycle] === 1) choose(row);
  }
  for (const row of latestFirst.subarray(0, MAX_ROWS)) choose(row);
  return [...chosen];
}
