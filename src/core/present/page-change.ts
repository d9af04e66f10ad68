import { diffArrays } from 'diff';
import type { CondensedLine } from './condensed';

/** A row has a key, by which it is known in the page's next state. */
export type KeyedLine = Pick<CondensedLine, 'text' | 'role'> & { readonly key?: string };

type Position = readonly [line: number, column: number];

/** Positions are in the text before any edit. */
export interface PageEdit {
  readonly from: Position;
  readonly to: Position;
  readonly text: string;
}

export interface PageChange {
  /** In the order of the text. */
  readonly edits: readonly PageEdit[];
  /** For each old line: its new number, or undefined if it goes. */
  readonly moves: readonly (number | undefined)[];
}

export function isUnderRow({ role }: KeyedLine): boolean {
  return role === 'record' || role === 'more';
}

/**
 * The edits from one state of a page to the next. A row that stays keeps its line, so whatever an editor has pinned
 * to it, such as a fold, is never left on another. Both pages begin with a line that has no key, and end with another.
 */
export function changeBetween(before: readonly KeyedLine[], after: readonly KeyedLine[]): PageChange {
  const moves = [...movesBetween(before.slice(0, -1), after.slice(0, -1)), after.length - 1];
  const endOf = (line: number): Position => [line, before[line].text.length];
  const edits: PageEdit[] = [];
  const edit = (from: Position, to: Position, text = ''): void => void edits.push({ from, to, text });
  const kept = [...moves.keys()].filter((line) => moves[line] !== undefined);
  for (const [index, line] of kept.entries()) {
    const [now, next] = [moves[line]!, kept.at(index + 1)];
    if (before[line].text !== after[now].text) edits.push(editWithin(line, before[line].text, after[now].text));
    if (next === undefined) break;
    // Text that is added to a folded line is hidden with it. That suits the row's own records, and no other line.
    let firstOther = now + 1;
    while (firstOther < moves[next]! && isUnderRow(after[firstOther])) firstOther++;
    const records = after.slice(now + 1, firstOther).map(({ text }) => `\n${text}`);
    const others = after.slice(firstOther, moves[next]).map(({ text }) => `${text}\n`);
    if (records.length > 0) edit(endOf(line), endOf(line), records.join(''));
    if (next > line + 1) edit(endOf(line), endOf(next - 1));
    if (others.length > 0) edit([next, 0], [next, 0], others.join(''));
  }
  return { edits, moves };
}

function movesBetween(before: readonly KeyedLine[], after: readonly KeyedLine[]): (number | undefined)[] {
  const moves: (number | undefined)[] = before.map(() => undefined);
  const [olds, news] = [blocksOf(before), blocksOf(after)];
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(olds, news, { comparator: (a, b) => a.key === b.key })) {
    for (let block = 0; block < count && !added && !removed; block++) {
      const [old, now] = [olds[oldAt + block], news[newAt + block]];
      for (let line = 0; line < Math.min(old.length, now.length); line++) moves[old.start + line] = now.start + line;
    }
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return moves;
}

/** A row with the lines under it, or a run of lines that are no rows. */
interface Block {
  readonly key: string | undefined;
  readonly start: number;
  length: number;
}

function blocksOf(lines: readonly KeyedLine[]): Block[] {
  const blocks: Block[] = [];
  for (const [start, line] of lines.entries()) {
    const last = blocks.at(-1);
    if (last && (isUnderRow(line) || (last.key ?? line.key) === undefined)) last.length++;
    else blocks.push({ key: line.key, start, length: 1 });
  }
  return blocks;
}

/** Leaves the words that the two have in common at either end, so that a selection in them stays. */
function editWithin(line: number, before: string, after: string): PageEdit {
  const [olds, news] = [before.split(/(?= )/), after.split(/(?= )/)];
  const shared = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  while (head < shared && olds[head] === news[head]) head++;
  while (head + tail < shared && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;
  return {
    from: [line, olds.slice(0, head).join('').length],
    to: [line, olds.slice(0, olds.length - tail).join('').length],
    text: news.slice(head, news.length - tail).join(''),
  };
}
