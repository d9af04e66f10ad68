import type { Analysis } from '../../analysis/analysis';
import type { RecordEntry } from '../../index/record-reader';
import { type Cell, CellReader } from '../../patterns/cells';
import { Guess } from '../../patterns/guesses';
import { type Part, partsOfEntry } from '../../patterns/parts';
import { Role } from '../../syntax/formats/keys';
import { isMeasure, type Token, TokenKind, tokensOf } from '../../syntax/tokens';

/** A token of a record, with what the log shows of its slot. */
export interface Piece extends Token {
  /** Its own slot for a value, and its place's for a word. -1 if the pattern has none, as after masking. */
  readonly slot: number;
  readonly place: number;
  readonly isNoisy: boolean;
  /** Equal for pieces that do not differ in a way that counts. */
  readonly identity: string;
  readonly hasOwnName: boolean;
}

/** A record's message, one of its fields or its body, cut into pieces. */
export interface PiecedPart {
  readonly type: Part['type'];
  /** A field's place among the entry's. */
  readonly index: number;
  readonly key: string;
  readonly role: Role;
  readonly text: string;
  readonly pieces: readonly Piece[];
}

const reader = new CellReader();
/** No summary or difference reaches further into one value. */
const MAX_PIECES = 20_000;

export function textOf(pieces: readonly Token[]): string {
  return pieces.map(({ before, text }) => before + text).join('');
}

/** The message first, then the fields by key, then the body. `entry` is the record's, masked or not. */
export function piecesOf({ log, sayings }: Analysis, record: number, entry: RecordEntry): PiecedPart[] {
  const parts = partsOfEntry(entry);
  reader.read(parts, log.statementOf(record).subject);
  reader.separateSlots();
  const { cells, count } = reader;
  const pattern = sayings.patternOf(record);
  const pieceOf = ({ kind, text, before, start }: Token, cell: Cell): Piece => {
    const slot = sayings.patterns.slotOf(pattern, cell.slotKey);
    const isNoisy = sayings.isNoisy(record, slot);
    const place = sayings.patterns.slotOf(pattern, cells[cell.place].slotKey);
    const identity = isNoisy ? '\0' : cell.hasOwnName ? `\0${cell.value}` : text;
    return { kind, text, before, start, slot, place, isNoisy, identity, hasOwnName: cell.hasOwnName };
  };

  let next = 0;
  const pieced = parts.map((part): PiecedPart => {
    const first = next;
    while (next < count && cells[next].part === part) next++;
    const own = cells.slice(first, next);
    const { type, index, key, role } = part;
    const text = type === 'message' ? entry.message : type === 'body' ? entry.body : entry.fields[index].value;
    const pieces =
      type === 'measure'
        ? [pieceOf({ kind: own[1].kind, text, before: '', start: 0 }, own[1])]
        : cut(text, own, pieceOf);
    return { type, index, key, role, text, pieces };
  });
  const order = ({ type }: PiecedPart): number => (type === 'message' ? -1 : Number(type === 'body'));
  return pieced.sort(
    (a, b) => order(a) - order(b) || (a.key < b.key ? -1 : Number(a.key > b.key)) || a.index - b.index,
  );
}

function cut(text: string, cells: readonly Cell[], pieceOf: (token: Token, cell: Cell) => Piece): Piece[] {
  const isBody = cells[0].part.type === 'body';
  let [place, next] = [cells[0], 1];
  return tokensOf(text, MAX_PIECES).map((token) => {
    if (isBody) return pieceOf(token, cells[token.kind === TokenKind.Word ? 0 : isMeasure(token.kind) ? 2 : 1]);
    if (cells[next]?.kind === TokenKind.Word && cells[next].start === token.start) place = cells[next++];
    return pieceOf(token, cells[next]?.start === token.start && token.text !== '' ? cells[next++] : place);
  });
}

/** A record's message with `<*>` in the slots of its pattern. */
export function patternTextOf(analysis: Analysis, record: number, entry: RecordEntry): string {
  const { patterns } = analysis.sayings;
  const [{ pieces }] = piecesOf(analysis, record, { ...entry, fields: [], body: '' });
  return pieces
    .map(({ before, text, kind, slot, place, hasOwnName }, index) => {
      const isValue = hasOwnName || (kind !== TokenKind.Word && (/\d/.test(text) || patterns.varies(slot)));
      if (text === '' || !patterns.varies(place)) return before + (isValue ? '<*>' : text);
      return pieces[index - 1]?.place === place ? '' : `${before}<*>`;
    })
    .join('');
}

/** Whether a slot is noise that tells a reader nothing, however it is summed up: an id, a time, a port, a version. */
export function isMeaningless(
  { sayings }: Analysis,
  { role }: PiecedPart,
  { isNoisy, kind, slot, text }: Piece,
): boolean {
  const guess: Guess = sayings.patterns.guess[slot];
  const isSerial =
    kind === TokenKind.Number &&
    !text.includes('.') &&
    (guess === Guess.NoisyByShape || (role === Role.Fleeting && text.length > 3));
  return isNoisy && (kind >= TokenKind.Time || guess === Guess.Ignored || isSerial);
}
