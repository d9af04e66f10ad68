import { Byte, byteSet, hasText } from '../bytes/ascii';
import { stirHigh } from '../bytes/hash';
import { MAX_MEASURES_A_PART } from '../index/fingerprint';
import { isMeasure, Tokenizer, TokenKind } from '../syntax/tokens';
import type { Part } from './parts';

/** A message's later words are one place, so that long messages which begin alike share a pattern. */
const MAX_MESSAGE_PLACES = 20;
/** A dump can hold any number of names and counts. Those past this many count as words of their place. */
const MAX_VALUES_A_PLACE = 300;
const NAME_JOINT = byteSet('-.');
enum Sign {
  Value = 0x101,
  Name,
  Namespace,
  Body,
}

/** The names that a record's values are read relative to, so that like objects say the same. */
export interface OwnNames {
  readonly name: string;
  readonly namespace: string | undefined;
}

/**
 * One slot of one record. A record is cut into places: each word of its message, each field, and its body. Each
 * place has a cell of kind Word for its fixed text, and then a cell for each value in it.
 */
export class Cell {
  kind = TokenKind.Word;
  part!: Part;
  start = 0;
  end = 0;
  /** A count's or a measure's own value, or else a hash. */
  value = 0.5;
  /** The index of its place's cell. */
  place = 0;
  /** The word before a value, which tends to say what it is. Empty if there is none. */
  labelStart = 0;
  labelEnd = 0;
  /** Names the slot among those of its pattern. */
  slotKey = 0;
  hasOwnName = false;
}

/** Cuts records into cells. Its cells are reused for the next record. */
export class CellReader {
  count = 0;
  readonly cells: Cell[] = [];
  messagePlaces = 0;
  /** Hashes of the message's first two words. */
  readonly firstWords = [0, 0];
  readonly #tokenizer = new Tokenizer();
  #name = '';
  #namespace = '';
  #hasOwnName = false;
  #wordCount = 0;

  read(parts: readonly Part[], own: OwnNames | undefined): void {
    this.count = this.messagePlaces = this.#wordCount = this.firstWords[0] = this.firstWords[1] = 0;
    this.#name = own?.name ?? '';
    this.#namespace = own?.namespace ?? '';
    for (let i = 0, repeats = 0; i < parts.length; i++) {
      const part = parts[i];
      repeats = i > 1 && parts[i - 1].keyHash === part.keyHash ? repeats + 1 : 0;
      this.#tokenizer.open(part.slab, part.start, part.end);
      if (part.type === 'body') this.#readBody(part);
      else if (part.type === 'measure') this.#readMeasure(part, part.keyHash + repeats);
      else this.#readText(part, part.keyHash + repeats);
    }
  }

  #readText(part: Part, fieldKey: number): void {
    const tokenizer = this.#tokenizer;
    const { bytes } = part.slab;
    const isMessage = part.type === 'message';
    let place = this.#addPlace(part, isMessage ? this.messagePlaces++ : fieldKey, part.start);
    let done = part.start;
    let words = 0;
    let measures = 0;
    let labelStart = 0;
    let labelEnd = 0;
    let label = 0;
    let valuesAfterLabel = 0;
    while (tokenizer.step()) {
      const { kind, start, end } = tokenizer;
      const isFirst = done === part.start;
      if (isMessage && !isFirst && this.messagePlaces < MAX_MESSAGE_PLACES && hasBlank(bytes, done, start)) {
        place.value = words;
        place = this.#addPlace(part, this.messagePlaces++, start);
        words = label = valuesAfterLabel = 0;
      } else if (isMessage && isFirst) place.start = start;
      words = stirPunctuation(words, bytes, done, start);
      if (start - done > '\\": \\"'.length) labelEnd = labelStart;
      done = place.end = end;

      const hash = kind <= TokenKind.Name ? this.#hashRelative(bytes, start, end) : 0;
      const isOwn = kind <= TokenKind.Name && this.#hasOwnName;
      if (kind === TokenKind.Word && !isOwn) {
        words = stirHigh(words, hash);
        labelStart = start;
        labelEnd = end;
        label = hash;
        valuesAfterLabel = 0;
        if (isMessage && this.#wordCount < this.firstWords.length) this.firstWords[this.#wordCount++] = hash;
        continue;
      }
      const value = kind <= TokenKind.Name ? hash : tokenizer.value;
      words = stirHigh(words, Sign.Value);
      if (isMeasure(kind) ? ++measures > MAX_MEASURES_A_PART : this.count - place.place > MAX_VALUES_A_PLACE) {
        if (!isMeasure(kind)) words = stirHigh(words, value);
        continue;
      }
      const cell = this.#add(kind === TokenKind.Word ? TokenKind.Name : kind, place, start, end, value);
      cell.slotKey = stirHigh(stirHigh(place.slotKey, label), ++valuesAfterLabel);
      cell.labelStart = labelStart;
      cell.labelEnd = labelEnd;
      cell.hasOwnName = isOwn;
      // A key in a dump can have dashes too.
      if (kind === TokenKind.Name && !isOwn && endsKey(bytes, end)) {
        labelStart = start;
        labelEnd = end;
      }
    }
    place.value = stirPunctuation(words, bytes, done, part.end);
    if (!isMessage) place.end = part.end;
  }

  #readMeasure(part: Part, fieldKey: number): void {
    const tokenizer = this.#tokenizer;
    const place = this.#addPlace(part, fieldKey, part.start);
    place.end = part.end;
    place.value = stirHigh(0, Sign.Value);
    tokenizer.stepOverAll();
    this.#add(tokenizer.kind, place, part.start, part.end, tokenizer.value).slotKey = stirHigh(
      stirHigh(fieldKey, 0),
      1,
    );
  }

  /** A body has three cells: its words, its names and counts, and its measures. */
  #readBody(part: Part): void {
    const tokenizer = this.#tokenizer;
    const place = this.#addPlace(part, Sign.Body, part.start);
    let [words, values] = [0, 0];
    while (tokenizer.step()) {
      if (isMeasure(tokenizer.kind)) continue;
      const hash = this.#hashRelative(part.slab.bytes, tokenizer.start, tokenizer.end);
      if (tokenizer.kind === TokenKind.Word) words = stirHigh(words, hash);
      else values = stirHigh(values, hash);
    }
    place.value = words;
    place.end = part.end;
    this.#add(TokenKind.Name, place, part.start, part.end, values).slotKey = stirHigh(Sign.Body, 1);
    this.#add(TokenKind.Id, place, part.start, part.end, 0).slotKey = stirHigh(Sign.Body, 2);
  }

  /** The value that a name's cell would have if it were read with these names. */
  relativeValueOf({ part, start, end }: Cell, own: OwnNames): number {
    this.#name = own.name;
    this.#namespace = own.namespace ?? '';
    return this.#hashRelative(part.slab.bytes, start, end);
  }

  #hashRelative(bytes: Uint8Array, start: number, end: number): number {
    let hash = 0x1b873593;
    this.#hasOwnName = false;
    if (this.#name === '') {
      for (let at = start; at < end; at++) hash = stirHigh(hash, bytes[at]);
      return hash;
    }
    for (let at = start; at < end;) {
      const isEdge = at === start || NAME_JOINT[bytes[at - 1]] === 1;
      const isName = isEdge && standsAt(bytes, at, end, this.#name);
      if (isName || (isEdge && standsAt(bytes, at, end, this.#namespace))) {
        this.#hasOwnName = true;
        hash = stirHigh(hash, isName ? Sign.Name : Sign.Namespace);
        at += (isName ? this.#name : this.#namespace).length;
      } else hash = stirHigh(hash, bytes[at++]);
    }
    return hash;
  }

  #addPlace(part: Part, key: number, start: number): Cell {
    const place = (this.cells[this.count] ??= new Cell());
    place.part = part;
    place.place = this.count;
    this.#add(TokenKind.Word, place, start, start, 0).slotKey = key | 0;
    return place;
  }

  #add(kind: TokenKind, place: Cell, start: number, end: number, value: number): Cell {
    const cell = (this.cells[this.count++] ??= new Cell());
    cell.kind = kind;
    cell.part = place.part;
    cell.place = place.place;
    cell.start = start;
    cell.end = end;
    cell.value = value;
    cell.labelStart = cell.labelEnd = 0;
    cell.hasOwnName = false;
    return cell;
  }

  /** Gives each of the values that share a label, as in a list of objects, a slot of its own. */
  separateSlots(): void {
    const taken = new Set<number>();
    for (let i = 0; i < this.count; i++) {
      const cell = this.cells[i];
      while (taken.has(cell.slotKey)) cell.slotKey = stirHigh(cell.slotKey, 1);
      taken.add(cell.slotKey);
    }
  }
}

function standsAt(bytes: Uint8Array, at: number, end: number, name: string): boolean {
  const after = at + name.length;
  return (
    bytes[at] === name.charCodeAt(0) &&
    hasText(bytes, at, end, name) &&
    (after === end || NAME_JOINT[bytes[after]] === 1)
  );
}

function endsKey(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === Byte.Equals || (bytes[at] === Byte.Quote && bytes[at + 1] === Byte.Colon);
}

/** Escaped line breaks and tabs count too. */
function hasBlank(bytes: Uint8Array, at: number, end: number): boolean {
  for (; at < end; at++)
    if (bytes[at] <= Byte.Space || (bytes[at] === Byte.Backslash && at + 1 < end && ESCAPED_BLANK[bytes[at + 1]] === 1))
      return true;
  return false;
}

const ESCAPED_BLANK = byteSet('nrt');

/** Blanks are left out, since loggers pad their columns. */
function stirPunctuation(hash: number, bytes: Uint8Array, at: number, end: number): number {
  for (; at < end; at++) if (bytes[at] > Byte.Space) hash = stirHigh(hash, bytes[at]);
  return hash;
}
