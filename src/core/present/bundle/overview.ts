import type { Spot } from '../../baseline/portrait';
import type { Source } from '../../bundle/cluster-state';
import type { Incident } from '../../bundle/incidents';
import type { BundleFinding } from '../../bundle/ranking';
import type { TestStory } from '../../bundle/tests/stories';
import { isWrong } from '../../findings/finding';
import { oneLine } from '../../syntax/payloads/printable';
import { differenceLines } from '../baseline/differences';
import { type CondensedLine, plainLine } from '../condensed';
import { fitted, MAX_LINES, MAX_WIDTH, SECTIONS, verdictAccent } from '../overview';
import { shortenedError } from '../words/error-text';
import { severityAccent } from '../words/findings';
import { counted, formatCount, shortened } from '../words/units';
import type { Bundle } from './bundle';
import type { BundleWords } from './words';

const MAX_DAMAGES = 2;
const MAX_PLACE_LENGTH = 36;
const MAX_NOVELTIES = 3;
const INDENT = ' '.repeat('warning  '.length);

/** Where a line of a bundle leads: a component, a line of one of its files, or both. */
export interface Target {
  readonly component?: number;
  readonly source?: Source;
}

export interface BundleLine extends CondensedLine {
  readonly target?: Target;
}

interface Section {
  readonly title: string;
  readonly length: number;
  readonly linesOf: (index: number) => BundleLine[];
  /** How many of its entries are shown before any section gets more, and at most. */
  readonly least: number;
  readonly most: number;
}

function lineOf(text: string, target: Target, accents?: BundleLine['accents']): BundleLine {
  return { ...plainLine(text), role: 'finding', target, accents };
}

export function targetOf({ component, file, line }: Source & { component?: number }): Target {
  return { component, source: { file, line } };
}

function bundleVerdictLine(words: BundleWords): BundleLine {
  const { verdict, tests, groups } = words.bundle;
  const text = `${verdict.toUpperCase()}  ${words.verdict()}`;
  return verdict === 'quiet'
    ? plainLine(text)
    : lineOf(text, targetOf(tests[0] ?? groups[0][0]), [verdictAccent(verdict)]);
}

/** A bundle on one screen. `whereIsTheRest` names what lists all findings. */
export function bundleOverviewOf(words: BundleWords, whereIsTheRest: string): BundleLine[] {
  const { damages } = words.bundle;
  const notes = words.notes();
  if (damages.length > MAX_DAMAGES)
    notes.splice(1, damages.length - 1, `${counted(damages.length - 1, 'more file')} could not be read in full`);
  const lines: BundleLine[] = [
    bundleVerdictLine(words),
    ...[words.header(), ...notes.map((note) => `Note: ${note}`)].map(plainLine),
  ];
  if (words.bundle.comparison) lines.push(plainLine(''), ...differencesOf(words, MAX_WIDTH));
  const sections = sectionsOf(words);
  const chosen = sections.map((): BundleLine[][] => []);
  let room = MAX_LINES - lines.length - 2;
  for (const share of ['least', 'most'] as const)
    for (const [index, section] of sections.entries())
      for (const entries = chosen[index]; entries.length < Math.min(section.length, section[share]);) {
        const entry = section.linesOf(entries.length);
        const cost = entry.length + Number(entries.length === 0);
        if (cost > room) break;
        entries.push(entry);
        room -= cost;
      }
  const body = sections.flatMap(({ title }, index) =>
    chosen[index].length > 0 ? [plainLine(title), ...chosen[index].flat()] : [],
  );
  const untold = sections.flatMap(({ title, length }, index) =>
    length > chosen[index].length ? `${formatCount(length - chosen[index].length)} ${title.toLowerCase()}` : [],
  );
  return [
    ...lines,
    ...(body.length > 0 && !words.bundle.comparison ? [plainLine('')] : []),
    ...body,
    ...(untold.length > 0 ? [plainLine(`… and more, ${whereIsTheRest}: ${untold.join(', ')}`)] : []),
  ].map(fitted);
}

/** The header, and every test, incident and finding in full. */
export function allBundleFindings(words: BundleWords): BundleLine[] {
  const { tests, incidents, groups } = words.bundle;
  return [
    bundleVerdictLine(words),
    ...[words.header(), ...words.notes().map((note) => `Note: ${note}`), ''].map(plainLine),
    ...differencesOf(words, Infinity, Infinity),
    ...tests.flatMap((test) => testLines(words, test, Infinity)),
    ...incidents.map((incident) => incidentLine(words, incident)),
    ...groups.map((group) => {
      const [{ severity, standing, file, line }] = group;
      const text = `${severity.padEnd(7)}  ${standing.padEnd(9)}  ${words.finding(group)}  ${oneLine(file)}:${line}`;
      return lineOf(text, targetOf(group[0]), [severityAccent(group[0])]);
    }),
  ];
}

export function targetOfSpot({ bundle }: BundleWords, spot: Spot): Target {
  const number = bundle.components.findIndex(({ name }) => name === spot.component);
  return targetOf({ ...spot, component: number < 0 ? undefined : number });
}

export function placeOfSpot(words: BundleWords, spot: Spot): string {
  const { component } = targetOfSpot(words, spot);
  return component === undefined ? words.place(spot) : shortened(words.label(component), MAX_PLACE_LENGTH);
}

function differencesOf(words: BundleWords, width: number, most?: number): BundleLine[] {
  const { comparison } = words.bundle;
  if (!comparison) return [];
  return differenceLines(comparison, (spot) => placeOfSpot(words, spot), width, most).map((line) => {
    const { bad } = comparison.differences[line.difference ?? -1] ?? {};
    return bad ? { ...line, target: targetOfSpot(words, bad) } : line;
  });
}

function sectionsOf(words: BundleWords): Section[] {
  const { tests, incidents, groups } = words.bundle;
  const [wrong, unsettled, over, minor] = SECTIONS.map(({ title, takes }) => {
    const own = groups.filter(([first]) => takes(first));
    // Of what is over, a crash or a restart says most, and an incident has been told already.
    if (!isWrong(own[0]?.[0] ?? { standing: 'over', severity: 'info' }))
      own.sort((a, b) => weightOf(b, words.bundle) - weightOf(a, words.bundle));
    return { title, length: own.length, linesOf: (index: number) => groupLines(words, own[index]) };
  });
  const told = incidents.slice(0, 4).sort((a, b) => a.from - b.from);
  return [
    {
      title: 'Failed tests',
      length: tests.length,
      least: 2,
      most: 5,
      linesOf: (index) => testLines(words, tests[index], index === 0 ? MAX_NOVELTIES : 0),
    },
    { ...wrong, least: 3, most: 6 },
    { ...unsettled, least: 2, most: 4 },
    {
      title: 'Incidents',
      length: incidents.length,
      least: 4,
      most: 4,
      linesOf: (index) => [incidentLine(words, told[index])],
    },
    { ...over, least: 2, most: 5 },
    { ...minor, least: 1, most: 3 },
  ];
}

function weightOf(group: readonly BundleFinding[], { incidents, components }: Bundle): number {
  const isTold = ({ from, to, component }: BundleFinding): boolean =>
    incidents.some(
      (incident) => incident.from <= to && incident.to >= from && incident.components.includes(component!),
    );
  const [first] = group;
  if (first.kind !== 'crash' && first.kind !== 'restart') return isTold(first) ? -1 : 0;
  if (first.isStatus) return 2;
  // Where there is a status, it has told of the restarts.
  const { pod, findings } = components[first.component!];
  return Number(!pod && !findings.some(({ isStatus }) => isStatus));
}

function groupLines(words: BundleWords, group: readonly BundleFinding[]): BundleLine[] {
  const [finding] = group;
  const [target, extent] = [targetOf(finding), words.extent(group)];
  if (!isWrong(finding)) {
    const aside = [shortened(words.reach(group, 0), 56), words.extent(group).replace(/^.*; /, '')]
      .filter(Boolean)
      .join(', ');
    return [lineOf(`  ${words.point(finding, MAX_WIDTH - aside.length - 5)} (${aside})`, target)];
  }
  const rest = [extent, words.place(finding)].filter(Boolean).join('; ');
  return [
    lineOf(finding.severity.padEnd(INDENT.length) + words.point(finding, MAX_WIDTH - INDENT.length), target, [
      severityAccent(finding),
    ]),
    lineOf(`${INDENT}${words.reach(group, MAX_WIDTH - INDENT.length - rest.length)}; ${rest}`, target),
  ];
}

function incidentLine(words: BundleWords, incident: Incident): BundleLine {
  const lead = `  ${words.span(incident.from, incident.to).replace(/^at /, '')}, ${incident.isOngoing ? 'up to the end' : 'over'}: `;
  return lineOf(lead + words.incident(incident, MAX_WIDTH - lead.length), {
    component: incident.components[0],
    source: incident.source,
  });
}

function testLines(words: BundleWords, test: TestStory, noveltyCount: number): BundleLine[] {
  const { name, message, witnesses, novelties, to } = test;
  const target = targetOf(test);
  const shown = novelties.slice(0, noveltyCount);
  const cover = Number.isNaN(to)
    ? ''
    : witnesses === 0
      ? 'no log covers that time'
      : novelties.length === 0
        ? 'nothing unusual was logged then'
        : shown.length > 0
          ? 'logged only then:'
          : '';
  return [
    lineOf(`${'failed'.padEnd(INDENT.length)}${oneLine(name)}`, target, [
      { start: 0, end: 'failed'.length, style: 'error' },
    ]),
    ...(message ? [lineOf(INDENT + shortenedError(oneLine(message), MAX_WIDTH - INDENT.length), target)] : []),
    lineOf(INDENT + [words.testTime(test), words.place(test), cover].filter(Boolean).join('; '), target),
    ...shown.map((novelty) => {
      const lead = `${INDENT}  ${words.time(novelty.time)}  ${words.place(novelty)}  ${novelty.count > 1 ? `×${formatCount(novelty.count)} ` : ''}`;
      return lineOf(lead + shortenedError(novelty.text, MAX_WIDTH - lead.length), targetOf(novelty));
    }),
  ];
}
