import { TokenKind } from '../syntax/tokens';
import type { Evidence, Tally } from './evidence';
import { Guess } from './guesses';
import type { Patterns } from './patterns';
import type { Series } from './series';

/** A series with this many occasions after its first speaks for itself. A shorter one borrows from like series. */
const ENOUGH_ALONE = 7;
/** With fewer in all, a slot's looks decide. */
const ENOUGH_TO_JUDGE = 3;
/** This many different values are no list of states. */
const MANY_VALUES = 12;
/** How many new values it takes to call a slot noisy that did not look it. A word is the likeliest to be a state. */
const MIN_NOVELTIES = { number: 3, name: 4, word: 5 };
/** A slot that has brought new values this often is no fixed list. */
const MIN_LATE_NOVELTIES = 6;
/** How many different values make a slot one that tells things apart. */
const MIN_TO_IDENTIFY = { name: 3, number: 5, word: 6 };

function classOf(kind: TokenKind): 'word' | 'name' | 'number' {
  return kind === TokenKind.Word ? 'word' : kind === TokenKind.Name || kind === TokenKind.Id ? 'name' : 'number';
}

/** The one definition of noise. */
function isNoisy(
  guess: Guess,
  kind: TokenKind,
  { occasions, changes, novelties, lateNovelties, distinct }: Tally,
): boolean {
  const wanders = distinct >= MANY_VALUES && changes * 4 >= occasions;
  switch (guess) {
    case Guess.State:
      return false;
    case Guess.Ignored:
      return true;
    case Guess.NoisyByName:
      return occasions < ENOUGH_ALONE || wanders || (changes >= 3 && changes * 5 >= occasions);
    case Guess.NoisyByShape:
      return occasions < ENOUGH_TO_JUDGE || wanders || (novelties >= 2 && novelties * 3 >= occasions);
    case Guess.Steady:
      if (novelties >= MIN_NOVELTIES[classOf(kind)] && novelties * 3 >= occasions * 2) return true;
      return (
        wanders && (classOf(kind) === 'number' || (lateNovelties >= MIN_LATE_NOVELTIES && changes * 2 >= occasions))
      );
  }
}

/** Says for each series which of its slots are noise, from how they behave in the log. */
export class Noise {
  /** By column. */
  readonly isNoisy: Uint8Array;
  /** By slot: its values are the names of things, so records that differ only in it are alike. */
  readonly identifies: Uint8Array;
  readonly #evidence: Evidence;

  constructor(patterns: Patterns, series: Series, evidence: Evidence) {
    this.#evidence = evidence;
    const { guess, kind, place, column: columnOf } = patterns;
    const pooled = new Map<number, Tally>();
    for (let column = 0; column < series.columnCount; column++) {
      const slot = evidence.slotOf(column);
      if (slot < 0) continue;
      if (!pooled.has(slot)) pooled.set(slot, emptyTally());
      evidence.addTo(pooled.get(slot)!, column);
    }

    const noisy = (this.isNoisy = new Uint8Array(series.columnCount));
    for (let own = 0; own < series.count; own++) {
      const first = series.firstColumn[own];
      const end = first + patterns.width[series.pattern[own]];
      for (let column = first; column < end; column++) {
        const slot = evidence.slotOf(column);
        if (slot < 0) continue;
        const tally = emptyTally();
        evidence.addTo(tally, column);
        // Every job goes through the same few states, each of them new to it.
        const isFewStates =
          guess[slot] === Guess.Steady && (kind[slot] === TokenKind.Word || evidence.distinct[slot] < MANY_VALUES);
        noisy[column] = Number(
          isNoisy(guess[slot], kind[slot], tally.occasions >= ENOUGH_ALONE || isFewStates ? tally : pooled.get(slot)!),
        );
      }
      // Where the words are noise, the values among them have no place to be compared at.
      for (let column = first; column < end; column++) {
        const slot = evidence.slotOf(column);
        if (slot >= 0 && guess[slot] !== Guess.State && patterns.varies(place[slot]))
          noisy[column] |= noisy[first + columnOf[place[slot]]];
      }
    }

    this.identifies = new Uint8Array(patterns.slotCount);
    for (let slot = 0; slot < patterns.slotCount; slot++) {
      const isVaried = evidence.distinct[slot] >= MIN_TO_IDENTIFY[classOf(kind[slot])];
      this.identifies[slot] = Number(guess[slot] !== Guess.State && (isVaried || this.identifies[place[slot]] === 1));
    }
  }

  hasSeveralAtOnce(column: number): boolean {
    return this.#evidence.hasSeveralAtOnce[column] === 1;
  }

  distinctIn(slot: number): number {
    return this.#evidence.distinct[slot];
  }

  /** Whether a series has the same number of records in most cycles, so that any other number is news. */
  keepsItsSize(series: number): boolean {
    const { occasions, resizes } = this.#evidence;
    return occasions[series] > ENOUGH_ALONE && resizes[series] * 4 <= occasions[series];
  }
}

function emptyTally(): Tally {
  return { occasions: 0, changes: 0, novelties: 0, lateNovelties: 0, distinct: 0 };
}
