import type { FindingGroup } from '../findings';
import { firstOf, isWrong, type Judged, lastOf } from '../findings/finding';
import type { Verdict } from '../findings/verdict';
import { oneLine } from '../syntax/payloads/printable';
import { type CondensedLine, plainLine } from './condensed';
import type { Accent } from './row-layout';
import type { View } from './view';
import { describeReach, describeWhen, extentOf, pointOf, quotedRecordOf, severityAccent } from './words/findings';
import { counted, headOf } from './words/units';
import { describeVerdict } from './words/verdict';

export const MAX_LINES = 25;
export const MAX_WIDTH = 160;
/** What an editor shows beside its sidebar on a small screen. Only a root cause may run past it. */
export const WIDTH = 112;
const MAX_NOTES = 3;
const MAX_PLACE_LENGTH = 36;
const MAX_ASIDE_LENGTH = 76;

interface Section {
  readonly title: string;
  readonly takes: (finding: Judged) => boolean;
  readonly most: number;
}

export const SECTIONS: readonly Section[] = [
  { title: 'Still wrong', takes: (finding) => isWrong(finding) && finding.standing === 'ongoing', most: 6 },
  { title: 'Not settled', takes: (finding) => isWrong(finding) && finding.standing === 'unsettled', most: 3 },
  { title: 'Over', takes: ({ standing }) => standing === 'over', most: 4 },
  { title: 'Minor', takes: (finding) => !isWrong(finding) && finding.standing !== 'over', most: 2 },
];

export function verdictLine(view: View): CondensedLine {
  const { verdict } = view;
  const text = `${verdict.toUpperCase()}  ${describeVerdict(view)}`;
  if (verdict === 'quiet') return plainLine(text);
  return {
    text,
    record: firstOf(view.findings[0][0]),
    role: 'finding',
    accents: [verdictAccent(verdict)],
  };
}

/** Findings as the overview and the job explorer list them. */
export function listedFindings({ findings }: View): FindingGroup[] {
  return SECTIONS.flatMap(({ takes }) => findings.filter(([first]) => takes(first)));
}

/** A long place keeps its end. */
export function shortPlace(place: string): string {
  return place.length > MAX_PLACE_LENGTH ? `…${place.slice(1 - MAX_PLACE_LENGTH)}` : place;
}

/** The notes that the overview has no room for. */
export function untoldNotes(view: View): string[] {
  const [, ...notes] = view.preamble();
  return notes.length > MAX_NOTES ? notes.slice(1, -1) : [];
}

/** Where a surface has what the overview leaves out, such as `with --findings`. */
export interface Elsewhere {
  readonly notes: string;
  readonly findings: string;
}

/** The verdict and the few lines that back it, on one screen. */
export function overviewOf(view: View, elsewhere?: Elsewhere): CondensedLine[] {
  const [header, ...notes] = view.preamble().map((line) => view.describer.phrase(line));
  const where = (what: keyof Elsewhere): string => (elsewhere ? `, ${elsewhere[what]}` : '');
  const shownNotes =
    notes.length > MAX_NOTES
      ? [notes[0], `Note: ${counted(notes.length - 2, 'more note')}${where('notes')}`, notes[notes.length - 1]]
      : notes;
  const lines = [verdictLine(view), ...[header, ...shownNotes].map(plainLine)];
  if (view.summary.comparison) lines.push(plainLine(''), ...view.differences(MAX_WIDTH));
  let untold = view.findings.length;
  let room = MAX_LINES - lines.length - 2;
  const chosen = SECTIONS.map(({ title, takes, most }) => {
    const groups: FindingGroup[] = [];
    for (const group of view.findings) {
      const cost = (isWrong(group[0]) ? 2 : 1) + Number(groups.length === 0);
      if (!takes(group[0]) || groups.length === most || cost > room) continue;
      groups.push(group);
      room -= cost;
      untold--;
    }
    return { title, groups };
  });
  const placeOf = ([finding]: FindingGroup): string =>
    shortPlace(oneLine(view.describer.placeOf(quotedRecordOf(view.describer, finding))));
  const listed = listedFindings(view);
  const width = Math.max(...chosen.flatMap(({ groups }) => groups.map((group) => placeOf(group).length)));
  if (view.findings.length > 0 && !view.summary.comparison) lines.push(plainLine(''));
  for (const { title, groups } of chosen.filter((section) => section.groups.length > 0))
    lines.push(
      plainLine(title),
      ...groups.flatMap((group) =>
        linesOf(view, group, placeOf(group).padEnd(width)).map((line) => ({ ...line, finding: listed.indexOf(group) })),
      ),
    );
  if (untold > 0) lines.push(plainLine(`… and ${counted(untold, 'more finding')}${where('findings')}`));
  return lines.map(fitted);
}

export function fitted<Line extends CondensedLine>(line: Line): Line {
  return line.text.length > MAX_WIDTH ? { ...line, text: `${headOf(line.text, MAX_WIDTH - 2)} …` } : line;
}

export function verdictAccent(verdict: Verdict): Accent {
  return { start: 0, end: verdict.length, style: verdict === 'failing' ? 'error' : 'warning' };
}

/** What is still wrong gets a line for its point and one for its extent. The rest get one for both. */
function linesOf({ describer }: View, group: FindingGroup, place: string): CondensedLine[] {
  const [finding] = group;
  const when = describeWhen(describer, group);
  const record = quotedRecordOf(describer, finding);
  if (!isWrong(finding)) {
    const lead = `  ${place}  `;
    const named = describeReach(describer, group, 0);
    const objects = new Set(group.flatMap(({ object }) => object ?? [])).size;
    const isLong = objects > 1 && named.length + when.length > MAX_ASIDE_LENGTH;
    const aside = [isLong ? counted(objects, 'object') : named, when].filter(Boolean).join(', ');
    const point = pointOf(describer, finding, Math.max(MAX_WIDTH - lead.length - aside.length - 3, 60));
    return [{ text: `${lead}${point}${aside && ` (${aside})`}`, record, role: 'finding' }];
  }
  const lead = `${finding.severity.padEnd(7)}  ${place}  `;
  const often = [extentOf(describer, group).replace(/^[;,] /, ''), when].filter(Boolean).join('; ');
  const reach = describeReach(describer, group, MAX_WIDTH - lead.length - often.length);
  const extent = [reach, often].filter(Boolean).join('; ');
  return [
    {
      text: lead + pointOf(describer, finding, WIDTH - lead.length, MAX_WIDTH - lead.length),
      record,
      role: 'finding',
      accents: [severityAccent(finding)],
    },
    { text: ' '.repeat(lead.length) + extent, record: lastOf(finding), role: 'finding' },
  ];
}
