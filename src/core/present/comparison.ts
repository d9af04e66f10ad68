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

export interface Comparison {
  readonly title: string;
  readonly before: string;
  readonly after: string;
}

interface Side {
  /** Each record with its noise taken out, in an order that does not depend on the log's. */
  readonly lines: string[];
  readonly noise: string[];
  readonly isWhole: boolean;
}

/** A record's cycle beside the one before it: all that they say, then their noise. */
export function compareWithPrevious(describer: Describer, record: number): Comparison | string {
  const { cycles, loops } = describer.analysis;
  const cycle = cycles.ofRecord[record];
  if (cycle === NONE) return 'This line is in no reconcile cycle.';
  const previous = loops.previous[cycle];
  if (previous === NONE) return 'This is the first cycle of its object in the log.';
  const [before, after] = [previous, cycle].map((each) => sideOf(describer, each));
  const label = (each: number): string =>
    `${describer.times.of(cycles.first[each])} ${describer.placeOf(cycles.first[each])}`.trim();
  const name = describer.analysis.objectOf(cycles.first[cycle])?.name ?? 'cycle';
  return {
    title: oneLine(`${name}: ${label(previous)} ↔ ${label(cycle)} (${outcomeOf(before, after)})`),
    before: textOf(before),
    after: textOf(after),
  };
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

function textOf({ lines, noise }: Side): string {
  return [...lines, ...(noise.length > 0 ? ['', NOISE_HEADING, ...noise] : []), ''].join('\n');
}

function sideOf(describer: Describer, cycle: number): Side {
  const { cycles } = describer.analysis;
  const records = cycles.recordsFrom(cycles.first[cycle], MAX_COMPARED_RECORDS + 1);
  const said = new Map<string, { level: string; noise: string[] }[]>();
  for (const record of records.slice(0, MAX_COMPARED_RECORDS)) {
    const entry = describer.entry(record);
    const { level = '', logger } = entry;
    const telling = describer.tellingFields(entry, describer.analysis.objectOf(record));
    const isContext = ({ index, key }: PiecedPart): number =>
      Number(index >= 0 && !isErrorKey(key) && !telling.includes(entry.fields[index]));
    const parts = describer.pieces(record).toSorted((a, b) => isContext(a) - isContext(b));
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
