import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { firstOf } from '../findings/finding';
import { oneLine } from '../syntax/payloads/printable';
import { maskVolatile } from '../index/volatile';
import { isLate } from '../meaning/statement';
import type { Describer } from './words/describer';
import type { ObjectIndex } from './object-index';
import type { View } from './view';

export type StepTarget = 'change' | 'finding' | 'cycle';

const MAX_COMPARED_RECORDS = 5000;

/** The next or previous change, finding, or cycle of the same object. `from` is NONE before the first record. */
export function step(
  view: View,
  objectIndex: ObjectIndex,
  from: number,
  target: StepTarget,
  direction: 1 | -1,
): number | undefined {
  const { analysis } = view.describer;
  const { cycles, log } = analysis;
  const nearest = (
    count: number,
    recordAt: (index: number) => number,
    origin: number,
    accepts = (record: number): boolean => view.isShown(record),
  ): number | undefined => {
    let index = direction === 1 ? lastAtMost(count, recordAt, origin) + 1 : lastAtMost(count, recordAt, origin - 1);
    while (index >= 0 && index < count && !accepts(recordAt(index))) index += direction;
    return index >= 0 && index < count ? recordAt(index) : undefined;
  };
  if (target === 'change') {
    const { rows, first } = view.shownRows;
    return nearest(
      rows.length,
      (index) => first[rows[index]],
      from,
      (record) => log.statementOf(record).format !== 'text',
    );
  }
  if (target === 'finding') {
    const records = Int32Array.from(view.findings.flat(), firstOf).sort();
    return nearest(records.length, (index) => records[index], from);
  }
  const object = from === NONE ? undefined : analysis.objectOf(from);
  const own = object ? objectIndex.cycles.of(object.id) : [];
  return (
    object &&
    nearest(
      own.length,
      (index) => cycles.first[own[index]],
      cycles.ofRecord[from] === NONE ? from : cycles.first[cycles.ofRecord[from]],
    )
  );
}

export interface Comparison {
  readonly title: string;
  readonly before: string;
  readonly after: string;
}

/** A record's cycle and the one before it, with volatile values and the order of lines evened out. */
export function compareWithPrevious(describer: Describer, record: number): Comparison | string {
  const { cycles, runs } = describer.analysis;
  const cycle = cycles.ofRecord[record];
  if (cycle === NONE) return 'This line is in no reconcile cycle.';
  const previous = runs.previous[cycle];
  if (previous === NONE) return 'This is the first cycle of its object in the log.';
  const [before, after] = [previous, cycle].map((each) => evenedOut(describer, each));
  const label = (each: number): string =>
    `${describer.times.of(cycles.first[each])} ${describer.placeOf(cycles.first[each])}`.trim();
  const name = describer.analysis.objectOf(cycles.first[cycle])?.name ?? 'cycle';
  return {
    title: oneLine(`${name}: ${label(previous)} ↔ ${label(cycle)}${before === after ? ' (the same)' : ''}`),
    before,
    after,
  };
}

function evenedOut(describer: Describer, cycle: number): string {
  const { cycles, log } = describer.analysis;
  // Late events land in one cycle or the next by chance.
  const records = cycles
    .recordsFrom(cycles.first[cycle], MAX_COMPARED_RECORDS)
    .filter((record) => !isLate(log.statementOf(record).mark));
  const lines = records.map((record) => {
    const entry = describer.entry(record);
    const pairs = describer
      .tellingFields(entry, describer.analysis.objectOf(record))
      .map(({ key, value }) => ` ${key}=${value}`);
    return { level: entry.level ?? '', text: oneLine(maskVolatile(describer.headline(entry) + pairs.join(''))) };
  });
  return [
    ...new Set(
      lines
        .sort((a, b) => a.text.localeCompare(b.text, 'en'))
        .map(({ level, text }) => `${level.padEnd(7)}  ${text}\n`),
    ),
  ].join('');
}
