import { NONE } from '../../analysis/kube-object';
import type { Comparison } from '../../baseline/compare';
import type { Difference } from '../../baseline/difference';
import type { Spot } from '../../baseline/portrait';
import { oneLine } from '../../syntax/payloads/printable';
import type { CondensedLine } from '../condensed';
import { shortPlace, WIDTH } from '../overview';
import { fixed, listOf, type TreeNode } from '../tree-node';
import type { View } from '../view';
import { formatCount } from '../words/units';
import { describeDifference, KIND_WIDTH, namesIn } from './differences';

const MAX_OPEN = 10;
/** A sidebar shows only the start of a label, so an error's root cause has to come early. */
const LABEL_LENGTH = 70;

/** A comparison as the editor shows it, of a log or of a bundle. */
export interface Compared extends Pick<Comparison, 'name' | 'differences'> {
  /** What a spot is called, and the record or lead that takes the reader there. */
  at(spot: Spot, side: 'good' | 'bad'): { readonly place: string; readonly record: number };
  /** Whether a cycle can be found from a spot of the good run. */
  readonly hasGoodCycles: boolean;
}

export function comparedLog({ summary: { comparison }, describer }: View): Compared | undefined {
  if (!comparison) return undefined;
  const { name, ...placeOf } = namesIn(comparison, describer);
  const at: Compared['at'] = (spot, side) => ({ place: shortPlace(placeOf[side](spot)), record: spot.record });
  return { name, differences: comparison.differences, at, hasGoodCycles: true };
}

/** Words an overview's differences anew: wrapped to the editor's width, and with a line that leads into the good run. */
export function withBothRuns(comparison: Compared | undefined, overview: readonly CondensedLine[]): CondensedLine[] {
  if (!comparison) return [...overview];
  const placeOf = (spot: Spot, side: 'good' | 'bad'): string => comparison.at(spot, side).place;
  const shown = overview.flatMap(({ difference }) => comparison.differences[difference ?? NONE] ?? []);
  const placeWidth = Math.max(
    ...shown.flatMap(({ good, bad }) => [
      good ? placeOf(good, 'good').length : 0,
      bad ? placeOf(bad, 'bad').length : 0,
    ]),
  );
  const start = KIND_WIDTH + 2;
  const indent = start + placeWidth + 2;
  return overview.flatMap((line): CondensedLine[] => {
    const difference = comparison.differences[line.difference ?? NONE] as Difference | undefined;
    if (!difference) return [line];
    const linesAt = (side: 'good' | 'bad', kind: string, text: string): CondensedLine[] => {
      const { place, record } = comparison.at(difference[side]!, side);
      const [first, ...rest] = wrapped(text, WIDTH - indent);
      const common = { role: line.role, record, difference: line.difference, isGood: side === 'good' };
      return [
        {
          ...common,
          text: (kind.padEnd(start) + place).padEnd(indent) + first,
          place: { start, end: start + place.length },
          ...(kind && { accents: line.accents, finding: line.finding }),
        },
        ...rest.map((more) => ({ ...common, text: ' '.repeat(indent) + more })),
      ];
    };
    const { details, good, bad } = difference;
    return [
      ...linesAt(bad ? 'bad' : 'good', details.kind, describeDifference(difference, 2 * (WIDTH - indent) - 20)),
      ...(bad && good ? linesAt('good', '', describeGoodSpot(difference)) : []),
    ];
  });
}

/** At most two lines, if possible with only an aside on the second. */
function wrapped(text: string, width: number): string[] {
  const aside = /(?<=;) (?!.*; )| \((?=[^(]*\)$)/.exec(text)?.index ?? Infinity;
  const end = aside <= width ? aside : text.lastIndexOf(' ', width);
  return text.length <= width || end <= 0 ? [text] : [text.slice(0, end), text.slice(end + 1)];
}

function describeGoodSpot({ details }: Difference): string {
  if (details.kind === 'value') return details.unheard ? 'the good run' : 'the value in the good run';
  if (details.kind !== 'outcome') return 'a cycle of the good run';
  return details.lasting ? 'the same failure in the good run' : `how a good ${oneLine(details.subjectKind)} went on`;
}

export function differencesNode(comparison: Compared | undefined): TreeNode | undefined {
  if (!comparison) return undefined;
  const { name, differences, hasGoodCycles } = comparison;
  const nodeOf = (difference: Difference, index: number): TreeNode => {
    const { details, good, bad } = difference;
    const spots = [
      bad && { ...comparison.at(bad, 'bad'), isGood: false },
      good && { ...comparison.at(good, 'good'), isGood: true },
    ].filter((spot) => !!spot);
    const [{ place, ...lead }] = spots;
    const lineNodes = spots.map(({ place: label, ...each }, number): TreeNode => ({
      ...each,
      key: `${number}`,
      label,
      description: number === 0 ? 'in the bad run' : 'in the good run',
      icon: 'line',
    }));
    return {
      ...lead,
      key: `${index}`,
      label: describeDifference(difference, LABEL_LENGTH),
      description: `${details.kind} · ${place}`,
      tooltip: `${details.kind}\n${describeDifference(difference)}`,
      icon: details.kind,
      difference: (hasGoodCycles ? (bad ?? good) : bad)?.isInCycle ? index : undefined,
      children: spots.length > 1 ? () => fixed(lineNodes) : undefined,
    };
  };
  return {
    key: 'differences',
    label: 'Differences',
    description: `${differences.length === 0 ? 'none that matters' : formatCount(differences.length)} · compared with ${name}`,
    icon: 'differences',
    isOpen: differences.length <= MAX_OPEN,
    children: differences.length > 0 ? () => listOf(differences, nodeOf) : undefined,
  };
}
