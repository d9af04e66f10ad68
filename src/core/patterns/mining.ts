import { stirHigh } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { TokenKind } from '../syntax/tokens';
import type { Form, Forms } from './forms';

/** A message is compared with this many of the latest patterns that begin like it, which bounds the work. */
const MAX_RIVALS = 12;
/** The share of a message's words that may be slots. With a caller to vouch for two messages, it is higher. */
const SLOT_SHARE = { withCaller: 1 / 2, withoutCaller: 1 / 3 };

interface Template {
  readonly pattern: number;
  /** Undefined where the words differ. */
  readonly words: (number | undefined)[];
}

/** The hashes of a form's places, in order. */
function placesOf({ kind, value }: Forms, { firstCell, endCell }: Form, limit: number): number[] {
  const places: number[] = [];
  for (let cell = firstCell; cell < endCell && places.length < limit; cell++)
    if (kind[cell] === TokenKind.Word) places.push(value[cell]);
  return places;
}

/**
 * Gives each form its pattern, after the manner of Drain: messages of one frame and first word that differ in few
 * words are merged, and those words become slots. `used` is in order of first sight, so any chunking gives the same.
 */
export function minePatterns(forms: Forms, used: readonly Form[]): { ofForm: Int32Array; count: number } {
  const ofForm = new Int32Array(forms.list.length);
  const ofWording = new Int32Array(forms.wordingCount).fill(-1);
  const messages = new PairTable();
  const ofMessage: number[] = [];
  const openings = new PairTable();
  const rivalsOf: Template[][] = [];
  let count = 0;

  function mine(form: Form): number {
    const words = placesOf(forms, form, form.messagePlaces);
    return (ofMessage[messages.add(form.frame, words.reduce(stirHigh, 0))] ??= merge(form, words));
  }

  function merge({ frame, firstWord, hasCaller }: Form, words: number[]): number {
    const rivals = (rivalsOf[openings.add(frame, firstWord)] ??= []);
    const share = hasCaller ? SLOT_SHARE.withCaller : SLOT_SHARE.withoutCaller;
    let fewest = words.length < 2 ? 0 : Math.max(Math.floor(words.length * share), 1);
    let best: Template | undefined;
    for (const rival of rivals) {
      let slots = 0;
      for (let place = 0; place < words.length; place++) if (rival.words[place] !== words[place]) slots++;
      if (slots <= fewest) [best, fewest] = [rival, slots];
    }
    if (!best) {
      if (rivals.push({ pattern: count, words }) > MAX_RIVALS) rivals.shift();
      return count++;
    }
    for (let place = 0; place < words.length; place++)
      if (best.words[place] !== words[place]) best.words[place] = undefined;
    return best.pattern;
  }

  for (const form of used) {
    if (ofWording[form.wording] < 0) ofWording[form.wording] = mine(form);
    ofForm[form.number] = ofWording[form.wording];
  }
  return { ofForm, count };
}
