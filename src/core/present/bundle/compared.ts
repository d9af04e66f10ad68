import { oneLine } from '../../syntax/payloads/printable';
import type { Compared } from '../baseline/in-editor';
import { shortened } from '../words/units';
import type { Leads } from './leads';
import { placeOfSpot, targetOfSpot } from './overview';
import type { BundleWords } from './words';

const MAX_GOOD_PLACE = 30;

export function comparedBundle(words: BundleWords, leads: Leads): Compared | undefined {
  const { comparison } = words.bundle;
  if (!comparison) return undefined;
  const at: Compared['at'] = (spot, side) => {
    if (side === 'bad') return { place: placeOfSpot(words, spot), record: leads.numberOf(targetOfSpot(words, spot)) };
    const name = spot.component?.split('/').at(-1);
    return {
      place: `good:${shortened(name ? `${oneLine(name)}:${spot.line}` : words.place(spot), MAX_GOOD_PLACE)}`,
      record: leads.numberOf({ source: spot, isGood: true }),
    };
  };
  return { ...comparison, at, hasGoodCycles: false };
}
