import { NONE } from '../analysis/kube-object';
import { lastAtMost } from '../bytes/tables';
import { firstOf } from '../findings/finding';
import type { ObjectIndex } from './object-index';
import { listedFindings } from './overview';
import type { View } from './view';

export type StepTarget = 'change' | 'cycle';

/** The next or previous change, or cycle of the same object. `from` is NONE before the first record. */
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

/**
 * The next or previous finding in the order listed. `from` is a finding's number, or a record: from one that begins
 * no finding, it is the first or the last.
 */
export function stepToFinding(
  view: View,
  from: { readonly finding: number } | { readonly record: number },
  direction: 1 | -1,
): { finding: number; count: number; record: number } | undefined {
  const records = listedFindings(view).map(([first]) => firstOf(first));
  const origin = 'finding' in from ? from.finding : records.indexOf(from.record);
  const finding = origin < 0 && direction === -1 ? records.length - 1 : origin + direction;
  return finding in records ? { finding, count: records.length, record: records[finding] } : undefined;
}
