import { hashOfText, stirHigh, stirLow } from '../bytes/hash';
import { grown, PairTable } from '../bytes/tables';
import type { RecordEntry } from '../index/record-reader';
import { isMeasure, TokenKind } from '../syntax/tokens';
import type { CellReader } from './cells';
import { Guess, guessOf, isNothing } from './guesses';

/** Where the value of a form's cell comes from. */
export enum Source {
  /** `value` is the value. */
  Form,
  /** The same, for a place that is empty or null. */
  Nothing,
  /** `value` is the index of one of the record's measures. */
  Measure,
  /** The object that the record names, where that is not its subject. */
  OwnObject,
}

const OWN_OBJECT_SLOT = -1;

/** A statement without its object's name: the cells that statements about like objects share. */
export interface Form {
  readonly number: number;
  /** Equal for forms with the same fixed text, whatever their values. */
  readonly wording: number;
  /** A hash of its format, level, logger, caller and keys. Only forms of one frame can share a pattern. */
  readonly frame: number;
  /** Equal for forms from one line of the operator's code, as near as the log shows it. */
  readonly origin: number;
  readonly firstWord: number;
  readonly hasCaller: boolean;
  readonly messagePlaces: number;
  readonly measureCount: number;
  /** Its stretch of the cells. */
  readonly firstCell: number;
  readonly endCell: number;
}

const INITIAL_CELLS = 1 << 10;
const COLUMNS = ['slotKey', 'value', 'kind', 'source', 'guess'] as const;

/** Every form of a session's logs. Forms are only ever added. */
export class Forms {
  readonly list: Form[] = [];
  cellCount = 0;
  slotKey = new Int32Array(INITIAL_CELLS);
  value = new Int32Array(INITIAL_CELLS);
  kind = new Uint8Array(INITIAL_CELLS);
  source = new Uint8Array(INITIAL_CELLS);
  guess = new Uint8Array(INITIAL_CELLS);
  readonly #numbers = new PairTable();
  readonly #wordings = new PairTable();

  get wordingCount(): number {
    return this.#wordings.size;
  }

  /** The form of the record whose cells were just read. `eventReason` keeps the kinds of event apart. */
  formOf(reader: CellReader, entry: RecordEntry, eventReason: string | undefined, namesObject: boolean): Form {
    const { cells, count, messagePlaces, firstWords } = reader;
    const writer = stirHigh(
      stirHigh(hashOfText(entry.caller), hashOfText(entry.logger)),
      hashOfText(entry.level ?? '') + entry.verbosity,
    );
    let frame = stirHigh(stirHigh(writer, hashOfText(entry.format)), namesObject ? 1 : 0);
    let wordsHigh = 0;
    let wordsLow = 0;
    let valuesHigh = 0;
    let valuesLow = 0;
    for (let i = 0; i < count; i++) {
      const { kind, value, slotKey, part } = cells[i];
      if (kind === TokenKind.Word) {
        if (part.type !== 'message') frame = stirHigh(frame, slotKey);
        wordsHigh = stirHigh(wordsHigh, value);
        wordsLow = stirLow(wordsLow, value);
      } else {
        valuesHigh = stirHigh(stirHigh(valuesHigh, kind), isMeasure(kind) ? 0 : value);
        valuesLow = stirLow(stirLow(valuesLow, kind), isMeasure(kind) ? 0 : value);
      }
    }
    const reason = eventReason === undefined ? 0 : hashOfText(eventReason);
    frame = stirHigh(stirHigh(frame, messagePlaces), reason);
    const wording = this.#wordings.add(stirHigh(wordsHigh, frame), stirLow(wordsLow, count));
    const number = this.#numbers.add(stirHigh(valuesHigh, wording), stirLow(valuesLow, wording));
    if (number < this.list.length) return this.list[number];

    const firstCell = this.cellCount;
    const measureCount = this.#addCells(reader, namesObject);
    const hasCaller = entry.caller !== '';
    const origin = reason || stirHigh(stirHigh(writer, firstWords[0]), hasCaller ? 0 : firstWords[1]);
    const endCell = this.cellCount;
    const form = {
      number,
      wording,
      frame,
      origin,
      firstWord: firstWords[0],
      hasCaller,
      messagePlaces,
      measureCount,
      firstCell,
      endCell,
    };
    this.list.push(form);
    return form;
  }

  /** Returns how many of them are measures. */
  #addCells(reader: CellReader, namesObject: boolean): number {
    reader.separateSlots();
    let measures = 0;
    for (let i = 0; i < reader.count; i++) {
      const cell = reader.cells[i];
      const { slotKey, kind, value } = cell;
      if (isMeasure(kind)) this.#addCell(slotKey, kind, Source.Measure, measures++, guessOf(cell));
      else this.#addCell(slotKey, kind, isNothing(cell) ? Source.Nothing : Source.Form, value, guessOf(cell));
    }
    if (namesObject) this.#addCell(OWN_OBJECT_SLOT, TokenKind.Name, Source.OwnObject, 0, Guess.Steady);
    return measures;
  }

  #addCell(slotKey: number, kind: TokenKind, source: Source, value: number, guess: Guess): void {
    if (this.cellCount === this.kind.length)
      for (const name of COLUMNS) Object.assign(this, { [name]: grown(this[name]) });
    const cell = this.cellCount++;
    this.slotKey[cell] = slotKey;
    this.kind[cell] = kind;
    this.source[cell] = source;
    this.value[cell] = value;
    this.guess[cell] = guess;
  }
}
