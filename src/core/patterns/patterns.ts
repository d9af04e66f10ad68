import type { Log } from '../analysis/log';
import { PairTable } from '../bytes/tables';
import { TokenKind } from '../syntax/tokens';
import { type Form, Source } from './forms';
import { Guess } from './guesses';
import { minePatterns } from './mining';

/** A log's patterns and their slots. Only slots that take several values are looked at again. */
export class Patterns {
  readonly count: number;
  readonly ofStatement: Int32Array;
  /** The forms that occur, in order of first sight. */
  readonly forms: readonly Form[];
  /** By pattern: its records, and how many of its slots vary. */
  readonly occurrences: Int32Array;
  readonly width: Int32Array;

  /** By slot. */
  readonly slotCount: number;
  readonly kind: Uint8Array;
  readonly guess: Uint8Array;
  /** Its number among its pattern's slots that vary, or -1. */
  readonly column: Int32Array;
  /** The slot of the place that it is in. */
  readonly place: Int32Array;

  /** By statement: its form's stretch of the varying cells. */
  readonly firstVarying: Int32Array;
  readonly endVarying: Int32Array;
  readonly measureCount: Int32Array;
  /** By varying cell. */
  readonly cellSlot: Int32Array;
  readonly cellColumn: Int32Array;
  readonly cellSource: Uint8Array;
  readonly cellValue: Int32Array;

  readonly #slots = new PairTable();

  constructor(log: Log) {
    const { forms, statements: list } = log;
    const used = (this.forms = [...new Set(log.used.map((number) => list[number].form))]);
    const { ofForm, count } = minePatterns(forms, used);
    this.count = count;
    this.ofStatement = new Int32Array(list.length);
    this.occurrences = new Int32Array(count);
    for (const number of log.used)
      this.occurrences[(this.ofStatement[number] = ofForm[list[number].form.number])] += log.occurrences[number];

    const room = forms.cellCount;
    this.width = new Int32Array(count);
    this.kind = new Uint8Array(room);
    this.guess = new Uint8Array(room);
    this.column = new Int32Array(room);
    this.place = new Int32Array(room);
    const slotOfCell = this.#findSlots(log, ofForm);
    this.slotCount = this.#slots.size;

    this.cellSlot = new Int32Array(room);
    this.cellColumn = new Int32Array(room);
    this.cellSource = new Uint8Array(room);
    this.cellValue = new Int32Array(room);
    this.firstVarying = new Int32Array(list.length);
    this.endVarying = new Int32Array(list.length);
    this.measureCount = new Int32Array(list.length);
    this.#listVaryingCells(log, slotOfCell);
  }

  /** The slot's number, or -1. */
  slotOf(pattern: number, slotKey: number): number {
    return this.#slots.find(pattern, slotKey);
  }

  keyOf(slot: number): number {
    return this.#slots.secondOf(slot);
  }

  varies(slot: number): boolean {
    return slot >= 0 && this.column[slot] >= 0;
  }

  #findSlots({ forms }: Log, patternOfForm: Int32Array): Int32Array {
    const { slotKey, kind, source, value, guess } = forms;
    const slotOfCell = new Int32Array(forms.cellCount);
    const firstValue = new Int32Array(forms.cellCount);
    for (const { number, firstCell, endCell } of this.forms) {
      const pattern = patternOfForm[number];
      for (let cell = firstCell, place = 0; cell < endCell; cell++) {
        const known = this.#slots.size;
        const slot = (slotOfCell[cell] = this.#slots.add(pattern, slotKey[cell]));
        if (kind[cell] === TokenKind.Word || source[cell] === Source.OwnObject) place = slot;
        if (slot === known) {
          firstValue[slot] = value[cell];
          this.kind[slot] = kind[cell];
          this.guess[slot] = guess[cell];
          this.place[slot] = place;
          this.column[slot] = -1;
        } else if (guess[cell] === Guess.State) this.guess[slot] = Guess.State;
        if (this.column[slot] < 0 && (source[cell] >= Source.Measure || value[cell] !== firstValue[slot]))
          this.column[slot] = this.width[pattern]++;
      }
    }
    return slotOfCell;
  }

  #listVaryingCells({ forms, statements: list, used }: Log, slotOfCell: Int32Array): void {
    const firstOfForm = new Int32Array(forms.list.length);
    const endOfForm = new Int32Array(forms.list.length);
    let count = 0;
    for (const { number, firstCell, endCell } of this.forms) {
      firstOfForm[number] = count;
      for (let cell = firstCell; cell < endCell; cell++) {
        const slot = slotOfCell[cell];
        if (this.column[slot] < 0) continue;
        this.cellSlot[count] = slot;
        this.cellColumn[count] = this.column[slot];
        this.cellSource[count] = forms.source[cell];
        this.cellValue[count++] = forms.value[cell];
      }
      endOfForm[number] = count;
    }
    for (const number of used) {
      this.firstVarying[number] = firstOfForm[list[number].form.number];
      this.measureCount[number] = list[number].form.measureCount;
      this.endVarying[number] = endOfForm[list[number].form.number];
    }
  }
}
