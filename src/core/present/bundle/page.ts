import { NONE } from '../../analysis/kube-object';
import { ensure } from '../../bytes/tables';
import { withBothRuns } from '../baseline/in-editor';
import { type CondensedLine, plainLine } from '../condensed';
import { wrapped } from '../condensed-page';
import { fitted, MAX_WIDTH, verdictAccent, WIDTH } from '../overview';
import { counted } from '../words/units';
import type { Component } from './bundle';
import { comparedBundle } from './compared';
import { worstFirst } from './json';
import type { Leads } from './leads';
import { allBundleFindings, type BundleLine, bundleOverviewOf, type Target } from './overview';
import type { BundleWords } from './words';

const MERGED_LINK = '→ all logs, merged by time';
const VERDICT_WIDTH = 'suspect  '.length;
/** A few long names do not push every other line's words off the screen. */
const MAX_LABEL_COLUMN = 36;

/** The condensed view of a bundle: its overview, or all its findings, and then its components. */
export function bundlePage(words: BundleWords, leads: Leads, listsAll: boolean): CondensedLine[] {
  const [verdict, ...rest] = listsAll ? allBundleFindings(words) : bundleOverviewOf(words, 'in the job explorer');
  const recordOf = (target: Target | undefined): number => (target ? leads.numberOf(target) : NONE);
  const linked = new Set(rest.flatMap((line) => (line.target && placeIn(words, line) ? line.target : [])));
  // The lines of one entry share their target.
  const numbers = new Map<Target, number>();
  const findings = rest.map((line): CondensedLine => {
    const { target, ...shown } = line;
    if (!target) return shown;
    const isUnlinked = !linked.has(target) && !numbers.has(target);
    return {
      ...shown,
      record: recordOf(target),
      finding: ensure(numbers, target, () => numbers.size),
      place: placeIn(words, line) ?? (isUnlinked ? firstWordOf(line.text) : undefined),
    };
  });
  const { target, ...sentence } = verdict;
  return [
    ...wrapped({ ...sentence, record: recordOf(target) }),
    ...withBothRuns(comparedBundle(words, leads), findings),
    ...componentLines(words, leads),
  ];
}

/** The components' numbers, the worst first. */
export function componentOrder({ bundle }: BundleWords): number[] {
  const numbers = new Map(bundle.components.map((component, number) => [component, number]));
  return worstFirst(bundle).map((component) => numbers.get(component)!);
}

export function describeSize({ digest, parts }: Component): string {
  return digest ? counted(digest.totals.lines, 'line') : parts.length > 0 ? 'not read' : 'no log';
}

function componentLines(words: BundleWords, leads: Leads): CondensedLine[] {
  const { components } = words.bundle;
  if (components.length === 0) return [];
  const widest = (texts: string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  const labelWidth = Math.min(widest(components.map((_, number) => words.label(number))), MAX_LABEL_COLUMN);
  const sizeWidth = widest(components.map(describeSize));
  const lines = componentOrder(words).map((number): CondensedLine => {
    const { verdict, findings } = components[number];
    const label = words.label(number);
    const lead = `${verdict.padEnd(VERDICT_WIDTH)}${describeSize(components[number]).padStart(sizeWidth)}  `;
    const named = `${lead}${label.padEnd(labelWidth)}  `;
    return fitted({
      text: verdict === 'quiet' ? lead + label : named + words.point(findings[0], MAX_WIDTH - named.length),
      record: leads.numberOf({ component: number }),
      role: 'finding',
      accents: verdict === 'quiet' ? [] : [verdictAccent(verdict)],
      place: { start: lead.length, end: lead.length + label.length },
    });
  });
  const merged: CondensedLine = {
    text: MERGED_LINK,
    record: leads.numberOf('merged'),
    role: 'finding',
    place: { start: 0, end: MERGED_LINK.length },
  };
  const hasLogs = components.some(({ parts }) => parts.length > 0);
  return [...(hasLogs ? [plainLine(''), merged] : []), ...['', 'Components, the worst first'].map(plainLine), ...lines];
}

/** The first part of a line that names where it leads, if that is in sight on a small screen. */
function placeIn(words: BundleWords, { text, target }: BundleLine): CondensedLine['place'] {
  const { source, component } = target ?? {};
  const names = [source ? words.place(source) : [], component === undefined ? [] : words.label(component)].flat();
  for (const { 0: word, index: start } of text.slice(0, WIDTH).matchAll(/[^\s(,;)]+/g))
    if (names.includes(word)) return { start, end: start + word.length };
  return undefined;
}

function firstWordOf(text: string): CondensedLine['place'] {
  const word = /\w\S*/.exec(text);
  return word ? { start: word.index, end: word.index + word[0].length } : undefined;
}
