import { type Sighting, trendOf } from '../../analysis/trends';
import { hashOfNumber, stirHigh } from '../../bytes/hash';
import { Guess } from '../../patterns/guesses';
import { isMeasure, TokenKind } from '../../syntax/tokens';
import { aligned } from './alignment';
import type { Describer } from './describer';
import { readable } from './differences';
import { isMeaningless, type Piece, type PiecedPart, textOf } from './pieces';
import { formatCount, formatDuration, shortened } from './units';

/** How many of a slot's values are listed, if they fit in this many characters. */
const LIST = { items: 4, length: 70 };
const MAX_ITEM_LENGTH = 60;
/** So many long values are decoded to find the words that they share. */
const MAX_COMPARED = 200;
const GAP_LENGTH = 30;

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
  /** How many texts there are, where they are too long to list. */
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
  const spreadOfPiece = (piece: Piece): string => {
    const values = piece.slot === piece.place ? [] : valuesIn(describer, piece.slot, peers);
    if (values.length > 1) {
      slots.push(piece.slot);
      return piece.before + summaryOf(describer, part, piece, values, peers);
    }
    const isOwn = piece.hasOwnName && peers.hasSeveralObjects;
    return piece.before + (isOwn ? describer.withoutOwnName(piece.text, peers.records[0]) : piece.text);
  };
  let [text, variants] = ['', 1];
  for (let at = 0; at < pieces.length;) {
    const { place } = pieces[at];
    const isOpening = pieces[at].text !== '' && place !== pieces[at - 1]?.place;
    if (!isOpening || valuesIn(describer, place, peers).length < 2) {
      text += spreadOfPiece(pieces[at++]);
      continue;
    }
    const own = placeIn(pieces, place);
    at += own.length;
    const values = textsIn(describer, part, place, peers);
    if (textOf(own).length > MAX_ITEM_LENGTH) {
      text += sharedTextOf(describer, part, own, values, peers, spreadOfPiece);
      variants = Math.max(variants, values.length);
    } else {
      slots.push(place);
      text += own[0].before + listed(describer, part, values, peers, (others) => placeIn(others, place));
    }
  }
  return { text, slots, variants };
}

/** Whether all peers have a piece as it is. */
export function isShared(describer: Describer, { slot, place, hasOwnName }: Piece, peers: Peers): boolean {
  return (
    !(hasOwnName && peers.hasSeveralObjects) &&
    [slot, place].every((each) => valuesIn(describer, each, peers).length < 2)
  );
}

/** A long place with only the words that all its values have. The first gap lists what stands there, if that is short. */
function sharedTextOf(
  describer: Describer,
  part: PiecedPart,
  own: readonly Piece[],
  texts: readonly Sighting[],
  peers: Peers,
  spreadOfPiece: (piece: Piece) => string,
): string {
  const [{ place, before }] = own;
  const isWhole = texts.length <= MAX_COMPARED && !isSampled(peers);
  const values = isWhole ? texts : valuesIn(describer, place, peers);
  if (values.length > MAX_COMPARED) return `${before}…`;
  // A slot's own values are summed up as such.
  const isSame = (a: Piece, b: Piece): boolean =>
    a.text === b.text ||
    (a.slot === b.slot && (isMeasure(a.kind) || (a.hasOwnName && b.hasOwnName && peers.hasSeveralObjects)));
  const others = values.map(({ record }) => placeIn(piecesIn(describer, part, record), place));
  let gaps = 0;
  return aligned([own, ...others], isSame)
    .map((segment) => {
      if ('shared' in segment) return spreadOfPiece(segment.shared);
      const items = new Set(segment.stretches.map((each) => readable(textOf(each).slice(each[0]?.before.length))));
      const lead = segment.stretches[0][0]?.before ?? ' ';
      return lead + (isWhole && gaps++ === 0 ? listedBriefly([...items]) : '…');
    })
    .join('');
}

/** `{a, +4}` with those that are short, or `…`. */
function listedBriefly(items: readonly string[]): string {
  let length = 0;
  const short = items.filter(
    (item) => item !== '' && item.length <= GAP_LENGTH && (length += item.length + 2) <= GAP_LENGTH + 2,
  );
  const rest = items.length - short.length;
  if (short.length === 0 || (items.length > LIST.items && items[0].length > GAP_LENGTH)) return '…';
  return `{${[...short, ...(rest > 0 ? [`+${formatCount(rest)}`] : [])].join(', ')}}`;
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
function valuesIn({ analysis: { sayings } }: Describer, slot: number, peers: Peers): Sighting[] {
  return sayings.patterns.varies(slot) ? firstSightings(peers, (record) => sayings.series.valueIn(record, slot)) : [];
}

/** The same for the words of a place together with the names and counts among them. */
function textsIn(describer: Describer, part: PiecedPart, place: number, peers: Peers): Sighting[] {
  const { analysis } = describer;
  const { log } = analysis;
  const { patterns, series } = analysis.sayings;
  const hashOf = (record: number): number => {
    const statement = log.statement[record];
    let hash = 0;
    for (let cell = patterns.firstVarying[statement]; cell < patterns.endVarying[statement]; cell++) {
      const slot = patterns.cellSlot[cell];
      if (patterns.place[slot] === place && !isMeasure(patterns.kind[slot]))
        hash = stirHigh(hash, hashOfNumber(series.valueOf(record, cell)));
    }
    return hash;
  };
  const texts = firstSightings(peers, hashOf);
  if (!peers.hasSeveralObjects || texts.length > MAX_COMPARED) return texts;
  // Every object's own name has one value. Among texts that differ anyway, each name is another text.
  const hasOwnName = ({ record }: Sighting): boolean =>
    placeIn(piecesIn(describer, part, record), place).some((piece) => piece.hasOwnName);
  const named = new Set(texts.filter(hasOwnName).map(({ value }) => value));
  const firstNamesake = (record: number): number =>
    analysis.objects.resolver.named(analysis.objectOf(record)?.name ?? '', undefined)?.id ?? 0;
  return firstSightings(peers, (record) =>
    named.has(hashOf(record)) ? stirHigh(hashOf(record), firstNamesake(record)) : hashOf(record),
  );
}

function firstSightings({ sample: records }: Peers, valueOf: (record: number) => number): Sighting[] {
  const firsts = new Map<number, number>();
  for (let i = 0; i < records.length; i++) {
    const value = valueOf(records[i]);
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
  const [best, median, worst] = [all[0], all[(all.length - 1) >> 1], longest].map(formatDuration);
  if (best === worst) return worst;
  return median === worst
    ? `${all[0] === 0 ? '0s' : best}…${worst}`
    : `{median ${isSampled(peers) ? 'about ' : ''}${median}, worst ${worst}}`;
}

export function isSampled({ records, sample }: Peers): boolean {
  return sample.length < records.length;
}

type Pick = (pieces: readonly Piece[]) => Piece[];

function piecesIn(describer: Describer, { key, type }: PiecedPart, record: number): Piece[] {
  return describer
    .pieces(record)
    .filter((part) => part.key === key && (part.type === 'message') === (type === 'message'))
    .flatMap((part) => part.pieces);
}

function textIn(describer: Describer, part: PiecedPart, record: number, pick: Pick): string {
  const pieces = pick(piecesIn(describer, part, record));
  return textOf(pieces).slice(pieces[0]?.before.length);
}

/** `{a, b, +4}`. */
function listed(describer: Describer, part: PiecedPart, values: readonly Sighting[], peers: Peers, pick: Pick): string {
  const items: string[] = [];
  for (let length = 0; items.length < Math.min(values.length, LIST.items);) {
    const item = textIn(describer, part, values[items.length].record, pick);
    if ((length += item.length) > LIST.length && items.length > 0 && values.length > LIST.items) break;
    items.push(shortened(readable(item), MAX_ITEM_LENGTH) || '""');
  }
  const rest = values.length - items.length;
  return `{${[...items, ...(rest > 0 ? [isSampled(peers) ? '…' : `+${formatCount(rest)}`] : [])].join(', ')}}`;
}
