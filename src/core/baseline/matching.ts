import { ensure } from '../bytes/tables';
import type { Line } from './portrait';

export const SLOT = '*';
/** A line is compared with this many that begin like it, which bounds the work. */
const MAX_RIVALS = 40;
const MIN_WORDS_TO_DIFFER = 4;

/** What is one thing in both runs. Either side may be empty. */
export interface Match {
  readonly good: Line[];
  readonly bad: Line[];
}

/**
 * Pairs the lines of two runs. Each run has found its own slots, and may have a name where the other has a word,
 * so a slot matches any word. Beyond that, lines of one tone may differ in one word that is no word of both runs.
 */
export function matchLines(good: readonly Line[], bad: readonly Line[]): Match[] {
  const exact = new Map<string, Match>();
  for (const [side, lines] of [
    ['good', good],
    ['bad', bad],
  ] as const)
    for (const line of lines)
      ensure(exact, line.cause ?? line.words.join(' '), () => ({ good: [], bad: [] }))[side].push(line);
  const [goodWords, badWords] = [good, bad].map((lines) => new Set(lines.flatMap(({ words }) => words)));
  const rivalsOf = new Map<string, Match[]>();
  const matches: Match[] = [];
  for (const match of [...exact.values()].sort((a, b) => Number(isOneSided(a)) - Number(isOneSided(b)))) {
    const line = lineOf(match);
    const rivals = ensure(rivalsOf, `${line.words.length} ${line.words[0]} ${line.tone}`, () => []);
    const isAlike = (rival: Match): boolean => {
      const other = lineOf(rival).words;
      const differing = line.words.flatMap((word, at) =>
        word === other[at] || word === SLOT || other[at] === SLOT ? [] : at,
      );
      const isName = (word: string): boolean => !(goodWords.has(word) && badWords.has(word));
      const [at] = differing;
      return (
        at === undefined ||
        (differing.length === 1 &&
          other.length >= MIN_WORDS_TO_DIFFER &&
          isOneSided(rival) &&
          rival.good.length !== match.good.length &&
          isName(other[at]) &&
          isName(line.words[at]))
      );
    };
    const twin = line.cause === undefined && isOneSided(match) ? rivals.slice(-MAX_RIVALS).find(isAlike) : undefined;
    if (twin) for (const side of ['good', 'bad'] as const) twin[side].push(...match[side]);
    else matches.push(match);
    if (!twin && line.cause === undefined) rivals.push(match);
  }
  return matches;
}

function isOneSided({ good, bad }: Match): boolean {
  return good.length === 0 || bad.length === 0;
}

function lineOf({ good, bad }: Match): Line {
  return good[0] ?? bad[0];
}
