import { diffArrays } from 'diff';
import { TokenKind } from '../../syntax/tokens';
import type { Describer } from './describer';
import { type Piece, type PiecedPart, textOf } from './pieces';

/** A value this short is told whole. */
const SHORT_VALUE = 40;
/** Texts that differ in more tokens than this are different texts. */
const MAX_EDITS = 60;
const CONTEXT_PIECES = 2;

/** One stretch in which a record differs from another, other than in noise. */
export interface Difference {
  /** Empty for the message and the body. */
  readonly key: string;
  /** The words that introduce it within its text. */
  readonly label: string;
  /** Undefined for a field that one of them lacks. */
  readonly old: string | undefined;
  readonly now: string | undefined;
  /** The new text with the words around it, as it stands in the record. */
  readonly excerpt: string;
  /** All of the new text that it is in, and where the excerpt begins there. */
  readonly value: string;
  readonly offset: number;
  readonly pieces: readonly Piece[];
  /** It stands for all in its text that only changed places. */
  readonly isMove?: boolean;
}

/** Every difference between two records that counts, with any that breaks a habit first. */
export function differencesOf(describer: Describer, before: number, record: number): Difference[] {
  const unmatched = [...describer.pieces(before)];
  const differences: Difference[] = [];
  for (const part of describer.pieces(record)) {
    const index = unmatched.findIndex(({ key, index }) => key === part.key && index < 0 === part.index < 0);
    differences.push(...(index < 0 ? [whole(part.key, undefined, part)] : within(unmatched.splice(index, 1)[0], part)));
  }
  differences.push(...unmatched.map((part) => whole(part.key, part, undefined)));
  for (const key of ['logger', 'level'] as const) {
    const [old, now] = [before, record].map((each) => describer.entry(each)[key] ?? '');
    if (old !== now) differences.push({ key, label: '', old, now, excerpt: now, value: now, offset: 0, pieces: [] });
  }

  const { breaks, patterns } = describer.analysis.sayings;
  const broken = breaks.get(record)?.slotKeys ?? [];
  const isBreak = ({ pieces }: Difference): number =>
    Number(
      pieces.some(({ slot, place }) =>
        [slot, place].some((each) => each >= 0 && broken.includes(patterns.keyOf(each))),
      ),
    );
  return differences.sort((a, b) => isBreak(b) - isBreak(a));
}

function whole(key: string, old: PiecedPart | undefined, now: PiecedPart | undefined): Difference {
  return {
    key,
    label: '',
    old: old?.text,
    now: now?.text,
    excerpt: now?.text ?? '',
    value: now?.text ?? '',
    offset: 0,
    pieces: now?.pieces ?? [],
  };
}

function within(old: PiecedPart, now: PiecedPart): Difference[] {
  if (old.text === now.text) return [];
  const changes = diffArrays([...old.pieces], [...now.pieces], {
    comparator: (a, b) => a.identity === b.identity,
    maxEditLength: MAX_EDITS,
  });
  const isShort = now.index >= 0 && Math.max(old.text.length, now.text.length) <= SHORT_VALUE;
  if (changes?.every(({ added, removed }) => !added && !removed)) {
    const at = now.pieces.findIndex((piece, index) => !piece.isNoisy && signOf(piece) !== signOf(old.pieces[index]));
    if (at < 0) return [];
    const from = Math.max(at - 1, 0);
    return [isShort ? whole(now.key, old, now) : stretch(now, from, 2, old.pieces.slice(from, from + 2))];
  }
  if (isShort) return [whole(now.key, old, now)];
  if (!changes) return [fromFirstDifference(old, now)];

  const differences: Difference[] = [];
  const moves: Difference[] = [];
  let at = 0;
  let gone: Piece[] = [];
  for (const [index, { added, removed, value }] of changes.entries()) {
    if (removed) gone = value;
    if (added || (removed && !changes[index + 1]?.added)) {
      const difference = stretch(now, at, added ? value.length : 0, gone);
      const isMove = (!added || gone.length === 0) && occursAsOften(value, old, now);
      if (isMove) moves.push({ ...difference, old: '', now: '', isMove });
      else differences.push(difference);
      gone = [];
    }
    if (!removed) at += value.length;
  }
  const news = differences.filter(({ pieces, old }) =>
    pieces.length > 0 ? pieces.some(({ isNoisy }) => !isNoisy) : old !== '',
  );
  return news.length > 0 ? news : moves.slice(0, 1);
}

/** Whether both texts have each of some pieces equally often, so that these were neither added nor removed. */
function occursAsOften(pieces: readonly Piece[], old: PiecedPart, now: PiecedPart): boolean {
  const countIn = (part: PiecedPart, text: string): number => part.pieces.filter((each) => each.text === text).length;
  const steady = pieces.filter(({ isNoisy }) => !isNoisy);
  return steady.length > 0 && steady.every(({ text }) => countIn(old, text) === countIn(now, text));
}

/** The punctuation before a piece, which is all that tells `a=b` from `a!=b`. */
function signOf({ before }: Piece): string {
  return before.replace(/\s/g, '');
}

function fromFirstDifference(old: PiecedPart, now: PiecedPart): Difference {
  const at = Math.max(
    now.pieces.findIndex(({ identity }, index) => identity !== old.pieces[index]?.identity),
    0,
  );
  return stretch(now, at, now.pieces.length - at, old.pieces.slice(at));
}

function stretch(
  { key, text: value, pieces: all }: PiecedPart,
  at: number,
  length: number,
  gone: readonly Piece[],
): Difference {
  const pieces = all.slice(at, at + length);
  const lead = all.slice(Math.max(at - CONTEXT_PIECES, 0), at);
  // "is" or "to" alone does not say what changed.
  const label = lead.slice((lead.at(-1)?.text.length ?? 0) > 3 && lead.at(-1)?.kind === TokenKind.Word ? -1 : 0);
  return {
    key,
    label: label.map(({ text }) => text).join(' '),
    old: bare(gone.filter(({ isNoisy }, index) => !isNoisy || index > 0)),
    now: bare(pieces),
    excerpt: bare(all.slice(at - label.length, at + Math.max(length, 1))),
    value,
    offset: textOf(all.slice(0, at - label.length)).length + (all[at - label.length]?.before.length ?? 0),
    pieces,
  };
}

/** The differences with those of one text joined, where their excerpts overlap or together fit in `length`. */
export function joinedWithin(differences: readonly Difference[], length: number): Difference[] {
  const joined: Difference[] = [];
  for (const next of differences) {
    const last = joined.at(-1);
    if (last?.now && next.now && last.value === next.value && last.key === next.key) {
      const offset = Math.min(last.offset, next.offset);
      const excerpt = last.value.slice(
        offset,
        Math.max(...[last, next].map((each) => each.offset + each.excerpt.length)),
      );
      const overlaps = offset === last.offset && next.offset <= offset + last.excerpt.length;
      if (overlaps || readable(excerpt).length <= length) {
        joined[joined.length - 1] = { ...last, offset, excerpt, pieces: [...last.pieces, ...next.pieces] };
        continue;
      }
    }
    joined.push(next);
  }
  return joined;
}

/** A stretch that was cut out of JSON, as plain `key: value` pairs. Other text stays as it is. */
export function readable(stretch: string): string {
  if (/^[{[]/.test(stretch) || !/\\*"(?::|,\s*\\*")/.test(stretch)) return stretch;
  return stretch
    .replace(/(?:uid\\*":\s*\\*")?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\\*",\s*/g, '')
    .replace(/\\*":\s*/g, ': ')
    .replace(/\\*"|[{}[\]]/g, '')
    .replace(/,(?=\S)/g, ', ');
}

/** Without the punctuation in front. */
function bare(pieces: readonly Piece[]): string {
  return textOf(pieces).slice(pieces[0]?.before.length);
}
