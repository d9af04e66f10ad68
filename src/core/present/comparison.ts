import { diffArrays } from 'diff';
import { NONE } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import { isErrorKey } from '../meaning/failures';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import type { PiecedPart } from './words/pieces';
import { counted, formatCount } from './words/units';

const MAX_COMPARED_RECORDS = 5000;
const NOISE_HEADING = 'Values that change nearly every time, shown above as <*>:';

/** Two cycles, for the diff editor. */
export interface CycleDiff {
  readonly title: string;
  readonly before: string;
  readonly after: string;
}

/** A record of a cycle, with its telling parts first. */
export interface Said {
  readonly record: number;
  readonly level: string;
  readonly logger: string | undefined;
  readonly parts: readonly PiecedPart[];
}

interface Side {
  /** Each record with its noise taken out, in an order that does not depend on the log's. */
  readonly lines: string[];
  /** The same without how often each came. */
  readonly wordings: string[];
  readonly noise: string[];
  readonly isWhole: boolean;
}

/** A record's cycle beside the one before it: all that they say, then their noise. */
export function compareWithPrevious(describer: Describer, record: number): CycleDiff | string {
  const { cycles, loops } = describer.analysis;
  const cycle = cycles.ofRecord[record];
  if (cycle === NONE) return 'This line is in no reconcile cycle.';
  const previous = loops.previous[cycle];
  if (previous === NONE) return 'This is the first cycle of its object in the log.';
  const [before, after] = [previous, cycle].map((each) => sideOf(saidIn(describer, each)));
  const name = describer.analysis.objectOf(cycles.first[cycle])?.name ?? 'cycle';
  return diffOf(`${name}: ${labelOf(describer, previous)} ↔ ${labelOf(describer, cycle)}`, before, after);
}

export function labelOf(describer: Describer, cycle: number): string {
  const first = describer.analysis.cycles.first[cycle];
  return `${describer.times.of(first)} ${describer.placeOf(first)}`.trim();
}

export function diffOf(title: string, before: Side, after: Side, heading = NOISE_HEADING): CycleDiff {
  const textOf = ({ lines, noise }: Side): string =>
    [...lines, ...(noise.length > 0 ? ['', heading, ...noise] : []), ''].join('\n');
  return { title: oneLine(`${title} (${outcomeOf(before, after)})`), before: textOf(before), after: textOf(after) };
}

function outcomeOf(before: Side, after: Side): string {
  const [lines, noise] = [differing(before.lines, after.lines), differing(before.noise, after.noise)];
  if (lines > 0) return `${counted(lines, 'line differs', 'lines differ')}`;
  if (!before.isWhole || !after.isWhole)
    return `only the first ${formatCount(MAX_COMPARED_RECORDS)} records were compared`;
  return noise === 0 ? 'the same' : `only noise differs`;
}

function differing(before: string[], after: string[]): number {
  const changes = diffArrays(before, after);
  const total = (side: 'added' | 'removed'): number =>
    changes.reduce((sum, change) => sum + (change[side] ? change.count : 0), 0);
  return Math.max(total('added'), total('removed'));
}

/** By default, one record more than is compared, to show that there are more. */
export function saidIn(describer: Describer, cycle: number, most = MAX_COMPARED_RECORDS + 1): Said[] {
  const { cycles } = describer.analysis;
  return Array.from(cycles.recordsFrom(cycles.first[cycle], most), (record) => {
    const entry = describer.entry(record);
    const { level = '', logger } = entry;
    const telling = describer.tellingFields(entry, describer.analysis.objectOf(record));
    const isContext = ({ index, key }: PiecedPart): number =>
      Number(index >= 0 && !isErrorKey(key) && !telling.includes(entry.fields[index]));
    return { record, level, logger, parts: describer.pieces(record).toSorted((a, b) => isContext(a) - isContext(b)) };
  });
}

export function sideOf(records: readonly Said[]): Side {
  const said = new Map<string, { level: string; noise: string[] }[]>();
  for (const { level, logger, parts } of records.slice(0, MAX_COMPARED_RECORDS)) {
    const noise: string[] = [];
    const text = [...parts.map((part) => withoutNoise(part, noise)), logger && `logger=${logger}`]
      .filter(Boolean)
      .join('  ');
    ensure(said, `${text}\0${level}`, () => []).push({ level, noise });
  }
  const sorted = [...said].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    lines: sorted.map(([key, all]) =>
      oneLine(
        `${all[0].level.padEnd(7)}  ${key.slice(0, key.lastIndexOf('\0'))}${all.length > 1 ? `  ×${formatCount(all.length)}` : ''}`,
      ),
    ),
    wordings: [...said.keys()],
    noise: sorted.flatMap(([key, all]) =>
      all
        .filter(({ noise }) => noise.length > 0)
        .map(({ noise }) => oneLine(`  ${key.split(/ {2}|\0/)[0].slice(0, 60)}:  ${noise.join('  ')}`)),
    ),
    isWhole: records.length <= MAX_COMPARED_RECORDS,
  };
}

/** Moves a part's noisy values to `noise`. */
function withoutNoise({ key, pieces }: PiecedPart, noise: string[]): string {
  const name = key && `${key}=`;
  const isOneSlot = (index: number): boolean =>
    pieces[index].isNoisy && pieces[index - 1]?.isNoisy && pieces[index].place === pieces[index - 1].place;
  const values = pieces
    .map(({ before, text, isNoisy }, index) => (isOneSlot(index) ? before + text : isNoisy && text ? ` ${text}` : ''))
    .join('');
  if (values) noise.push(name + values.trimStart());
  return (
    name +
    pieces
      .map(({ before, text, isNoisy }, index) => (isOneSlot(index) ? '' : before + (isNoisy && text ? '<*>' : text)))
      .join('')
  );
}
