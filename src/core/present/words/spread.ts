import { type Sighting, trendOf } from '../../analysis/trends';
import { Guess } from '../../patterns/guesses';
import { TokenKind } from '../../syntax/tokens';
import type { Describer } from './describer';
import { isMeaningless, type Piece, type PiecedPart, textOf } from './pieces';
import { formatCount, formatDuration, shortened } from './units';

/** How many of a slot's values are listed, if they fit in this many characters. */
const LIST = { items: 4, length: 70 };
const MAX_ITEM_LENGTH = 60;

/** The records that one line of a row stands for. */
export interface Peers {
  /** In order. */
  readonly records: ArrayLike<number>;
  /** All of them, or so many that values can be listed at once. A sample does not show how many values there are. */
  readonly sample: ArrayLike<number>;
  readonly hasSeveralObjects: boolean;
}

/** A part's text as it holds for all of a record's peers. */
export interface Spread {
  /** Undefined if nothing in it is worth telling. */
  readonly text: string | undefined;
  /** The slots that were summed up. */
  readonly slots: readonly number[];
  /** How many texts there are, where they are too long to list and the first stands for them. */
  readonly variants: number;
}

/** Sums up each slot of a part in which the peers differ. */
export function spreadOfPart(describer: Describer, part: PiecedPart, peers: Peers | undefined): Spread {
  const { pieces } = part;
  const slots: number[] = [];
  if (
    part.type !== 'message' &&
    pieces.length <= 2 &&
    (isMeaningless(describer.analysis, part, pieces[0]) || isQuick(describer, pieces[0], peers))
  )
    return { text: undefined, slots: [pieces[0].slot], variants: 1 };
  if (!peers || peers.records.length < 2 || part.type === 'body') return { text: part.text, slots, variants: 1 };
  let [text, variants] = ['', 1];
  for (let at = 0; at < pieces.length;) {
    const piece = pieces[at];
    const place =
      piece.text === '' || piece.place === pieces[at - 1]?.place ? [] : valuesIn(describer, piece.place, peers);
    const own = place.length > 1 ? placeIn(pieces, piece.place) : [piece];
    const values = place.length > 1 || piece.slot === piece.place ? place : valuesIn(describer, piece.slot, peers);
    at += own.length;
    if (values.length < 2) {
      text +=
        piece.before +
        (piece.hasOwnName && peers.hasSeveralObjects
          ? describer.withoutOwnName(piece.text, peers.records[0])
          : piece.text);
    } else if (textOf(own).length > MAX_ITEM_LENGTH) {
      text += textOf(own);
      variants = Math.max(variants, values.length);
    } else {
      slots.push(place.length > 1 ? piece.place : piece.slot);
      text +=
        piece.before +
        (place.length > 1
          ? listed(describer, part, values, peers, (others) => placeIn(others, piece.place))
          : summaryOf(describer, part, piece, values, peers));
    }
  }
  return { text, slots, variants };
}

/** Nobody needs to be told how long something took that never took a second, nor far longer than usual. */
function isQuick({ analysis }: Describer, { isNoisy, kind, slot }: Piece, peers: Peers | undefined): boolean {
  const guess: Guess = analysis.sayings.patterns.guess[slot];
  if (!isNoisy || kind !== TokenKind.Duration || guess !== Guess.NoisyByName || !peers) return false;
  const trend = trendOf(analysis, slot, peers.records);
  return !trend || (trend.highest.value < 1000 && !trend.hasOutlier);
}

function placeIn(pieces: readonly Piece[], slot: number): Piece[] {
  return pieces.filter(({ place, text }) => place === slot && text !== '');
}

/** The first sighting of each of a slot's values. */
function valuesIn({ analysis: { sayings } }: Describer, slot: number, { sample: records }: Peers): Sighting[] {
  if (!sayings.patterns.varies(slot)) return [];
  const firsts = new Map<number, number>();
  for (let i = 0; i < records.length; i++) {
    const value = sayings.series.valueIn(records[i], slot);
    if (!Number.isNaN(value) && !firsts.has(value)) firsts.set(value, records[i]);
  }
  return Array.from(firsts, ([value, record]) => ({ value, record }));
}

function summaryOf(
  describer: Describer,
  part: PiecedPart,
  piece: Piece,
  values: readonly Sighting[],
  peers: Peers,
): string {
  const { slot, kind } = piece;
  const pick = (pieces: readonly Piece[]): Piece[] => pieces.filter((each) => each.slot === slot).slice(0, 1);
  const textAt = ({ record }: Sighting): string => textIn(describer, part, record, pick);
  if (isMeaningless(describer.analysis, part, piece)) return '…';
  const isLatency = kind === TokenKind.Duration && piece.isNoisy;
  if (!isLatency && (kind <= TokenKind.Name || kind === TokenKind.Id || values.length <= LIST.items))
    return listed(describer, part, values, peers, pick);
  const trend = trendOf(describer.analysis, slot, peers.records)!;
  if (isLatency && !trend.isOneWay) return describeDurations(describer, slot, trend.highest.value, peers);
  const range = (from: Sighting, to: Sighting): string => (from === to ? textAt(to) : `${textAt(from)}…${textAt(to)}`);
  const { first, last, lowest, highest, reset } = trend;
  if (reset && piece.isNoisy && !peers.hasSeveralObjects)
    return `{${range(first, reset[0])}, then ${range(reset[1], last)}}`;
  return trend.onlyFalls ? range(first, last) : range(lowest, highest);
}

function describeDurations({ analysis: { sayings } }: Describer, slot: number, longest: number, peers: Peers): string {
  const all = Float64Array.from(peers.sample, (record) => sayings.series.valueIn(record, slot))
    .filter((value) => !Number.isNaN(value))
    .sort();
  const [median, worst] = [all[(all.length - 1) >> 1], longest].map(formatDuration);
  return median === worst ? median : `{median ${isSampled(peers) ? 'about ' : ''}${median}, worst ${worst}}`;
}

export function isSampled({ records, sample }: Peers): boolean {
  return sample.length < records.length;
}

type Pick = (pieces: readonly Piece[]) => Piece[];

function textIn(describer: Describer, { key, type }: PiecedPart, record: number, pick: Pick): string {
  const parts = describer
    .pieces(record)
    .filter((part) => part.key === key && (part.type === 'message') === (type === 'message'));
  const pieces = pick(parts.flatMap((part) => part.pieces));
  return textOf(pieces).slice(pieces[0]?.before.length);
}

/** `{a, b, +4}`. */
function listed(describer: Describer, part: PiecedPart, values: readonly Sighting[], peers: Peers, pick: Pick): string {
  const items: string[] = [];
  for (let length = 0; items.length < Math.min(values.length, LIST.items);) {
    const item = textIn(describer, part, values[items.length].record, pick);
    if ((length += item.length) > LIST.length && items.length > 0 && values.length > LIST.items) break;
    items.push(shortened(item, MAX_ITEM_LENGTH) || '""');
  }
  const rest = values.length - items.length;
  return `{${[...items, ...(rest > 0 ? [isSampled(peers) ? '…' : `+${formatCount(rest)}`] : [])].join(', ')}}`;
}
