import { Byte } from '../../bytes/ascii';
import { Memo } from '../../bytes/memo';
import type { Slab } from '../../bytes/slab';

/** Indexes into `LEVELS`. */
export enum Rank {
  None = -1,
  Debug,
  Info,
  Warning,
  Error,
  Fatal,
}

const WORDS: readonly (readonly [RegExp, Rank])[] = [
  [/^(?:trace?|trce|debug?|dbug|dbg|fine(?:r|st)?)$/, Rank.Debug],
  [/^(?:info|inf|information|notice)$/, Rank.Info],
  [/^(?:warn|warning|wrn)$/, Rank.Warning],
  // zap's dpanic only panics in development; in production the process goes on.
  [/^(?:error?|eror|err|severe|dpanic)$/, Rank.Error],
  [/^(?:fatal?|ftl|panic?|crit|critical|alert|emergency)$/, Rank.Fatal],
];
const RANK_BITS = 3;
/** zap colours a level in JSON too. */
const ESCAPED_COLOUR = /\\u001b\[\d+m/g;

/** A rank and a verbosity in one integer; negative for no level. */
function levelCode(rank: Rank, verbosity = 0): number {
  return rank | (Math.min(verbosity, 127) << RANK_BITS);
}

export function rankOf(code: number): Rank {
  return code < 0 ? Rank.None : code & ((1 << RANK_BITS) - 1);
}

export function verbosityOf(code: number): number {
  return code < 0 ? 0 : code >> RANK_BITS;
}

export function verbosityCode(verbosity: number): number {
  return levelCode(verbosity > 0 ? Rank.Debug : Rank.Info, verbosity);
}

function parseLevel(written: string): number {
  const word = written.replace(ESCAPED_COLOUR, '').toLowerCase();
  const zap = /^level\(-(\d+)\)$/.exec(word);
  if (zap) return verbosityCode(Number(zap[1]));
  // Below 10 a number is logr's verbosity; from 10 it is the scale of bunyan and pino.
  if (/^\d$/.test(word)) return verbosityCode(Number(word));
  if (/^[1-6]0$/.test(word)) return Math.max(Number(word[0]) - 2, Rank.Debug);
  const [, name, slogOffset] = /^([a-z]*)([+-]\d+)?$/.exec(word) ?? [];
  const rank = WORDS.find(([pattern]) => pattern.test(name ?? ''))?.[1] ?? Rank.None;
  if (rank !== Rank.Debug) return rank;
  return levelCode(rank, slogOffset ? Math.max(4 - Number(slogOffset), 1) : 1);
}

const MAX_LEVEL_LENGTH = 12;
const MAX_COLOURED_LENGTH = 32;
const levels = new Memo(256, parseLevel);

/** The level code of a word such as `warn`, `EROR`, `Level(-2)` or `DEBUG+2`. */
export function readLevel(slab: Slab, start: number, end: number): number {
  const limit = slab.bytes[start] === Byte.Backslash ? MAX_COLOURED_LENGTH : MAX_LEVEL_LENGTH;
  return end - start > limit ? Rank.None : levels.get(slab, start, end);
}

/** The level of klog's and capnslog's one-letter marks. */
export function levelOfLetter(letter: number): Rank {
  return LETTER_RANKS[letter] ?? Rank.None;
}

const LETTER_RANKS: Rank[] = Array.from({ length: 256 }, (_, letter) =>
  ['TD', 'IN', 'W', 'E', 'FC'].findIndex((letters) => letters.includes(String.fromCharCode(letter))),
);
