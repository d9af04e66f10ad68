import type { Log } from '../analysis/log';
import { stirHigh } from '../bytes/hash';
import { ensure, PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { TokenKind } from '../syntax/tokens';
import { type Form, Source } from './forms';
import { Guess } from './guesses';
import type { Patterns } from './patterns';
import type { Series } from './series';

/** A line that was written this often in the same words is a habit. */
const HABIT = 5;
/** With more exceptions than this in one slot, there was no rule. */
const MAX_EXCEPTIONS = 3;
/** A habit of fewer subjects than this says nothing of what another one should do. */
const MIN_SUBJECTS = 3;
const NO_RULE = MAX_EXCEPTIONS + 1;

/** The first record to depart from a habit in one word or value. However a view folds, it stays in sight. */
export interface Break {
  /** A record that kept to the habit. */
  readonly from: number;
  readonly slotKeys: number[];
}

interface Habits {
  /** By wording: its first record, and the one that made it a habit, or -1. */
  readonly first: Int32Array;
  readonly settled: Int32Array;
}

/** By record. Breaks are looked for across subjects and by exact wording, so they are found in noisy slots too. */
export function findBreaks(
  log: Log,
  patterns: Patterns,
  series: Series,
  subjectOf: Int32Array,
): ReadonlyMap<number, Break> {
  const breaks = new Map<number, Break>();
  const firstSightOf = firstSights(log, patterns);
  const note = (record: number, from: number, slotKey: number): void => {
    const slot = patterns.slotOf(patterns.ofStatement[log.statement[record]], slotKey);
    if (firstSightOf(slot, series.valueIn(record, slot)) < record) return;
    ensure(breaks, record, () => ({ from, slotKeys: [] as number[] })).slotKeys.push(slotKey);
  };
  const subjects = new Int32Array(log.forms.wordingCount);
  const pairs = new PairTable();
  for (const first of series.first.subarray(0, series.count)) {
    const { wording } = log.statementOf(first).form;
    if (pairs.isNew(wording, subjectOf[first])) subjects[wording]++;
  }
  const noteValue: Note = (record, from, slotKey) => {
    const slot = patterns.slotOf(patterns.ofStatement[log.statement[record]], slotKey);
    const hasAlwaysHadIt = series.valueIn(series.first[series.ofRecord[record]], slot) === series.valueIn(record, slot);
    const isNewcomer = hasAlwaysHadIt && subjectOf[record] !== subjectOf[from];
    if (!isNewcomer || subjects[log.statementOf(from).form.wording] >= MIN_SUBJECTS) note(record, from, slotKey);
  };
  findChangedWords(log, patterns, findChangedValues(log, patterns, series, noteValue), note);
  return breaks;
}

/** Gives the first record with a value in a slot, in any wording. Measures are not remembered, so each is new. */
function firstSights(log: Log, patterns: Patterns): (slot: number, value: number) => number {
  const { firstVarying, endVarying, cellSlot, cellSource, cellValue } = patterns;
  const values = new PairTable();
  const first: number[] = [];
  const isDone = new Uint8Array(log.forms.list.length);
  for (const number of log.used) {
    const form = log.statements[number].form.number;
    for (let cell = firstVarying[number]; cell < endVarying[number] && isDone[form] === 0; cell++)
      if (cellSource[cell] < Source.Measure)
        first[values.add(cellSlot[cell], cellValue[cell])] ??= log.firstRecord[number];
    isDone[form] = 1;
  }
  return (slot, value) => (value === (value | 0) ? (first[values.find(slot, value)] ?? Infinity) : Infinity);
}

type Note = (record: number, from: number, slotKey: number) => void;

function findChangedValues(log: Log, patterns: Patterns, series: Series, note: Note): Habits {
  const { forms, statements: list } = log;
  const { firstVarying, endVarying, cellSource, cellSlot, guess } = patterns;
  const wordingOf = new Int32Array(list.length);
  for (const number of log.used) wordingOf[number] = list[number].form.wording;
  const first = new Int32Array(forms.wordingCount);
  const settled = new Int32Array(forms.wordingCount).fill(-1);
  const sightings = new Int32Array(forms.wordingCount);
  // By varying cell of a wording's first form, which has the same cells as its other forms.
  const usual = new Float64Array(cellSlot.length);
  const exceptionCount = new Uint8Array(cellSlot.length);
  const exceptions = new Map<number, { record: number; value: number; wording: number }[]>();

  for (let record = 0; record < log.count; record++) {
    const statement = log.statement[record];
    if (statement === PIECE) continue;
    const wording = wordingOf[statement];
    const before = sightings[wording]++;
    if (before === 0) first[wording] = record;
    if (before + 1 === HABIT) settled[wording] = record;
    if (series.twinOf[record] >= 0) continue;
    const shift = firstVarying[log.statement[first[wording]]] - firstVarying[statement];
    for (let cell = firstVarying[statement]; cell < endVarying[statement]; cell++) {
      const at = cell + shift;
      if (exceptionCount[at] === NO_RULE) continue;
      const value = series.valueOf(record, cell);
      if (before === 0) usual[at] = value;
      if (value === usual[at]) continue;
      if (before < HABIT || cellSource[cell] === Source.OwnObject || guess[cellSlot[cell]] === Guess.Ignored) {
        exceptionCount[at] = NO_RULE;
        continue;
      }
      const known = ensure(exceptions, at, () => []);
      if (!known.some((exception) => exception.value === value))
        exceptionCount[at] = known.push({ record, value, wording });
    }
  }
  for (const [at, found] of exceptions)
    if (exceptionCount[at] < NO_RULE)
      for (const { record, wording } of found) note(record, first[wording], patterns.keyOf(cellSlot[at]));
  return { first, settled };
}

/** Finds wordings that are one place away from a habit, by the hash of all their other places. */
function findChangedWords(log: Log, patterns: Patterns, { first, settled }: Habits, note: Note): void {
  const { kind, value, slotKey, guess } = log.forms;
  const wordings = patterns.forms.filter((form) => log.statementOf(first[form.wording]).form === form);
  const forEachPlace = ({ firstCell, endCell }: Form, visit: (rest: number, cell: number) => void): void => {
    const termOf = (cell: number): number => stirHigh(stirHigh(0x2545f491, slotKey[cell]), value[cell]);
    let whole = 0;
    for (let cell = firstCell; cell < endCell; cell++)
      if (kind[cell] === TokenKind.Word) whole = (whole + termOf(cell)) | 0;
    for (let cell = firstCell; cell < endCell; cell++)
      if (kind[cell] === TokenKind.Word && guess[cell] !== Guess.Ignored)
        visit(stirHigh(whole - termOf(cell), slotKey[cell]), cell);
  };

  const surroundings = new PairTable();
  const frames = new Set<number>();
  for (const form of wordings) {
    if (settled[form.wording] < 0) continue;
    frames.add(form.frame);
    forEachPlace(form, (rest) => surroundings.add(form.frame, rest));
  }
  const neighbours: { wording: number; cell: number }[][] = [];
  for (const form of wordings) {
    if (!frames.has(form.frame)) continue;
    forEachPlace(form, (rest, cell) => {
      const number = surroundings.find(form.frame, rest);
      if (number >= 0) (neighbours[number] ??= []).push({ wording: form.wording, cell });
    });
  }
  for (const group of neighbours) {
    const habit = group
      .filter(({ wording }) => settled[wording] >= 0)
      .reduce((a, b) => (settled[b.wording] < settled[a.wording] ? b : a));
    // Those that came before the habit had formed are its peers in a list.
    const exceptions = group.filter(({ wording }) => first[wording] > settled[habit.wording]);
    if (exceptions.length > MAX_EXCEPTIONS) continue;
    for (const { wording, cell } of exceptions) note(first[wording], first[habit.wording], slotKey[cell]);
  }
}
