import { NONE } from '../analysis/kube-object';
import { PIECE } from '../index/record-table';
import { CRITERIA } from './criteria';
import type { Context, Criterion, Test } from './criterion';
import { clausesOf, type Condition, isAbsolute } from './filter';
import { nearest } from './nearest';
import { findRecords } from './search';

/** Records between two chances to do something else. */
const BATCH = 1 << 13;

/** An object or a controller that a condition names and the log does not have. */
export interface UnknownName {
  readonly condition: Condition;
  readonly nearest: readonly string[];
}

export interface Selection {
  /** By record: 1 if the filter shows it. */
  readonly shown: Uint8Array;
  readonly unknownNames: readonly UnknownName[];
}

enum Mark {
  Match = 1,
  Context,
}

/** Applies a filter. A match brings its whole cycle. Yields now and then, so that it can be cancelled. */
export function* select(context: Context, conditions: readonly Condition[]): Generator<void, Selection> {
  const { log } = context.analysis;
  // All at once, so that a bad value is refused before any search begins.
  const criteria = new Map(conditions.map((each) => [each, CRITERIA[each.type](each.value, context)]));
  const tests = new Map<Condition, Test>();
  const unknownNames: UnknownName[] = [];
  for (const [condition, criterion] of criteria) {
    const found = criterion.search && (yield* findRecords(log, criterion.search));
    if (criterion.knownNames && !found?.includes(1))
      unknownNames.push({ condition, nearest: nearest(condition.value, criterion.knownNames()) });
    const meets = testOf(criterion, found);
    tests.set(condition, condition.exclude ? (record) => !meets(record) : meets);
  }
  const allHold = (some: readonly Condition[]): Test =>
    allOf(clausesOf(some).map((clause) => anyOf(clause.map((condition) => tests.get(condition)!))));
  const isAllowed = allHold(conditions.filter(isAbsolute));
  const matches = allHold(conditions.filter((condition) => !isAbsolute(condition)));
  return { shown: yield* withCycles(context, isAllowed, matches), unknownNames };
}

function testOf({ test }: Criterion, found: Uint8Array | undefined): Test {
  const isFound: Test | undefined = found && ((record) => found[record] === 1);
  return anyOf([test, isFound].filter((each) => each !== undefined));
}

function anyOf(tests: readonly Test[]): Test {
  return tests.length === 1 ? tests[0] : (record) => tests.some((test) => test(record));
}

function allOf(tests: readonly Test[]): Test {
  return tests.length === 1 ? tests[0] : (record) => tests.every((test) => test(record));
}

function* withCycles({ analysis }: Context, isAllowed: Test, matches: Test): Generator<void, Uint8Array> {
  const { log, cycles } = analysis;
  const shown = new Uint8Array(log.count);
  const hasMatch = new Uint8Array(cycles.count);
  for (let start = 0; start < log.count; start += BATCH) {
    markBatch(start, Math.min(start + BATCH, log.count));
    yield;
  }
  for (let record = 0; record < log.count; record++) {
    if (shown[record] === Mark.Context)
      shown[record] = cycles.ofRecord[record] === NONE ? 0 : hasMatch[cycles.ofRecord[record]];
  }
  return shown;

  function markBatch(start: number, end: number): void {
    for (let record = start; record < end; record++) {
      if (log.statement[record] === PIECE || !isAllowed(record)) continue;
      const isMatch = matches(record);
      shown[record] = isMatch ? Mark.Match : Mark.Context;
      if (isMatch && cycles.ofRecord[record] !== NONE) hasMatch[cycles.ofRecord[record]] = 1;
    }
  }
}
