import { oneLine } from '../syntax/payloads/printable';
import { joinPhrases, type RowText } from './row-layout';
import type { Describer } from './words/describer';
import { differencesOf } from './words/differences';
import type { RowSetting } from './words/point-text';
import { holdsForAll, pointedOut } from './words/record-text';

/** Each difference that is added may only tell a row from one of several lookalikes. */
const MAX_ADDED = 3;

/** Adds to each row that reads like an earlier one whatever all its records have that the other's have not. */
export function toldApart(
  describer: Describer,
  rows: readonly RowText[],
  membersOf: (record: number) => RowSetting,
): RowText[] {
  const byText = new Map<string, RowText>();
  const keyOf = ({ subject, parts }: RowText): string => `${subject}\n${joinPhrases(parts)}`;
  return rows.map((row) => {
    for (let added = 0; added < MAX_ADDED && byText.has(keyOf(row)); added++) {
      const difference = differenceBetween(describer, byText.get(keyOf(row))!, row, membersOf(row.record));
      if (!difference) break;
      row = { ...row, parts: [...row.parts, { text: oneLine(difference) }] };
    }
    if (!byText.has(keyOf(row))) byText.set(keyOf(row), row);
    return row;
  });
}

function differenceBetween(
  describer: Describer,
  earlier: RowText,
  { told = [], parts }: RowText,
  members: RowSetting,
): string | undefined {
  const text = joinPhrases(parts);
  for (const [index, record] of told.entries()) {
    const other = earlier.told?.[index];
    if (other === undefined) continue;
    for (const difference of differencesOf(describer, other, record)) {
      if (!holdsForAll(describer, record, difference, members.peersOf(record))) continue;
      const words =
        difference.now !== undefined
          ? pointedOut(difference, text).trim()
          : `without ${difference.key || difference.old?.slice(0, 60)}`;
      if (!text.includes(words)) return words;
    }
  }
  return undefined;
}
