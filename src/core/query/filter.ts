import { NONE } from '../analysis/kube-object';
import { isOwnedBy } from '../analysis/objects';
import { ensure } from '../bytes/tables';
import { LEVELS } from '../syntax/entry';
import { Refusal } from '../limits';
import type { Matcher } from '../meaning/profiles/rulebook';
import type { RecordEntry } from '../index/record-reader';
import { PIECE } from '../index/record-table';
import { maskVolatile } from '../index/volatile';
import type { Statement } from '../meaning/statement';
import { briefValue, type Describer } from '../present/words/describer';

export const CONDITION_TYPES = [
  'object',
  'controller',
  'level',
  'verbosity',
  'since',
  'until',
  'field',
  'text',
  'pattern',
  'row',
] as const;

/** Includes of one type are alternatives; different types must all hold. Excludes always win. */
export interface Condition {
  readonly type: (typeof CONDITION_TYPES)[number];
  readonly value: string;
  readonly exclude?: boolean;
}

type Test = (record: number) => boolean;

interface Context {
  readonly describer: Describer;
  readonly compilePattern: (pattern: string) => Matcher;
}

/** Records between two chances to do something else. */
const BATCH = 1 << 13;

export function describeCondition({ type, value, exclude }: Condition): string {
  const words =
    type === 'level'
      ? `level ${value} or worse`
      : type === 'verbosity'
        ? `verbosity up to ${value}`
        : type === 'row'
          ? 'one row'
          : `${type} ${value}`;
  return exclude ? `not ${words}` : words;
}

/** By record: 1 if the filter shows it. A match brings its whole cycle. Yields now and then, so that it can be cancelled. */
export function* select(context: Context, conditions: readonly Condition[]): Generator<void, Uint8Array> {
  const { log, cycles } = context.describer.analysis;
  const includes = new Map<string, Test[]>();
  const excludes: Test[] = [];
  for (const condition of conditions) {
    const test = TESTS[condition.type](condition.value, context);
    // Chatter that is too verbose stays out even as context.
    if (condition.type === 'verbosity') excludes.push(condition.exclude ? test : (record) => !test(record));
    else if (condition.exclude) excludes.push(test);
    else
      ensure(includes, condition.type === 'field' ? condition.value.split('=')[0] : condition.type, () => []).push(
        test,
      );
  }
  const isExcluded = anyOf(excludes);
  const alternatives = [...includes.values()].map(anyOf);
  const matches: Test =
    alternatives.length === 1 ? alternatives[0] : (record) => alternatives.every((test) => test(record));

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
      if (log.statement[record] === PIECE || (excludes.length > 0 && isExcluded(record))) continue;
      const isMatch = matches(record);
      shown[record] = isMatch ? Mark.Match : Mark.Context;
      if (isMatch && cycles.ofRecord[record] !== NONE) hasMatch[cycles.ofRecord[record]] = 1;
    }
  }
}

enum Mark {
  Match = 1,
  Context,
}

function anyOf(tests: readonly Test[]): Test {
  return tests.length === 1 ? tests[0] : (record) => tests.some((test) => test(record));
}

/** Asks once for each statement. `decide` returns undefined where records of one statement can differ. */
function byStatement(
  { describer }: Context,
  decide: (statement: Statement, record: number) => boolean | undefined,
  each?: Test,
): Test {
  const { log } = describer.analysis;
  const [UNASKED, NO, YES, VARIES] = [0, 1, 2, 3];
  const answers = new Uint8Array(log.statements.list.length);
  return (record) => {
    const number = log.statement[record];
    if (answers[number] === UNASKED) {
      const answer = decide(log.statementOf(record), record);
      answers[number] = answer === undefined ? VARIES : answer ? YES : NO;
    }
    return answers[number] === VARIES ? each!(record) : answers[number] === YES;
  };
}

function searchable({ message, logger, caller, pod, fields, body }: RecordEntry): string {
  return [message, ...fields.map(({ key, value }) => `${key}=${value}`), logger, caller, pod, body].join('\n');
}

/** Only a search that could match a volatile value has to read every record. */
function bySearch(context: Context, readsEveryRecord: boolean, isFound: (text: string) => boolean): Test {
  const { log } = context.describer.analysis;
  const each: Test = (record) => isFound(searchable(log.entry(record)));
  return readsEveryRecord ? each : byStatement(context, (_, record) => each(record));
}

function timeOf(value: string, { describer }: Context): number {
  const time = describer.times.parse(value);
  if (Number.isNaN(time))
    throw new Refusal(`"${value}" is not a time; write it as 18:25, 09-25 18:25:19 or 2024-09-25T18:25:19Z`);
  return time;
}

/** A record with no time of its own, such as a panic, takes that of the record before it. */
function byTime(context: Context, holds: (time: number) => boolean): Test {
  const { time } = context.describer.analysis.log;
  return (record) => {
    for (let before = record; before >= 0 && record - before < 1000; before--)
      if (!Number.isNaN(time[before])) return holds(time[before]);
    return false;
  };
}

const TESTS: Record<Condition['type'], (value: string, context: Context) => Test> = {
  object(value, { describer: { analysis } }) {
    const { list, ofRecord, resolver } = analysis.objects;
    const chosen = [];
    for (
      let object = resolver.named(value.slice(value.lastIndexOf('/') + 1), undefined);
      object;
      object = object.namesake
    ) {
      if (
        [object.name, object.key, `${object.kind}/${object.key}`, `${object.kind}/${object.name}`].some(
          (name) => name.toLowerCase() === value.toLowerCase(),
        )
      )
        chosen.push(object);
    }
    // One more place, so that a record with no object needs no check.
    const isChosen = new Uint8Array(list.length + 1);
    for (const object of chosen) isChosen[object.id + 1] = 1;
    for (const object of list)
      if (object.owner && chosen.some((owner) => isOwnedBy(object, owner))) isChosen[object.id + 1] = 1;
    return (record) => isChosen[ofRecord[record] + 1] === 1 || isChosen[analysis.objectIdOf(record) + 1] === 1;
  },
  controller(value, context) {
    const { log, cycles } = context.describer.analysis;
    const number = log.statements.findController(value);
    const ownMatches = byStatement(context, ({ controller }) => controller === number);
    return (record) =>
      ownMatches(record) || (cycles.ofRecord[record] !== NONE && cycles.controller[cycles.ofRecord[record]] === number);
  },
  level(value, context) {
    const least = LEVELS.findIndex((level) => value.length >= 4 && level.startsWith(value.toLowerCase()));
    if (least < 0) throw new Refusal(`"${value}" is not a level; use one of ${LEVELS.join(', ')}`);
    return byStatement(context, ({ rank }) => rank >= least);
  },
  verbosity(value, context) {
    if (!/^\d+$/.test(value)) throw new Refusal(`"${value}" is not a verbosity; use a number from 0`);
    return byStatement(context, ({ verbosity }) => verbosity <= Number(value));
  },
  since(value, context) {
    const since = timeOf(value, context);
    return byTime(context, (time) => time >= since);
  },
  until(value, context) {
    // "Until 18:25:19" includes all of that second, and "until 18:25" all of that minute.
    const unit = /\.\d/.test(value)
      ? 1
      : /\d:\d\d:\d\d/.test(value)
        ? 1000
        : /\d:\d\d/.test(value)
          ? 60_000
          : 86_400_000;
    const end = timeOf(value, context) + unit;
    return byTime(context, (time) => time < end);
  },
  field(value, context) {
    const [, key, wanted] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
    if (key === undefined) throw new Refusal(`"${value}" is not a field filter; write it as key=value`);
    const { log } = context.describer.analysis;
    const fieldsOf = (record: number): RecordEntry['fields'] => {
      const entry = log.entry(record);
      const header = key === 'logger' || key === 'caller' ? [{ key, value: entry[key], isVolatile: false }] : [];
      return [...header, ...entry.fields.filter((field) => field.key === key)];
    };
    const each: Test = (record) =>
      fieldsOf(record).some((field) => field.value === wanted || briefValue(field.value) === wanted);
    const varies = (record: number): boolean =>
      fieldsOf(record).some((field) => field.isVolatile || maskVolatile(field.value) !== field.value);
    return byStatement(context, (_, record) => (varies(record) ? undefined : each(record)), each);
  },
  text(value, context) {
    const wanted = value.toLowerCase();
    return bySearch(context, /\d|^[a-f-]+$|^[^aeiou ]*$|-[^aeiou ]{5}\b/.test(wanted), (text) =>
      text.toLowerCase().includes(wanted),
    );
  },
  pattern(value, context) {
    const matcher = context.compilePattern(value);
    return bySearch(context, /[\d.[\\]/.test(value), (text) => matcher(text) !== undefined);
  },
  row(value, { describer: { analysis } }) {
    const row = analysis.rows.ofRecord[Number(value)];
    return (record) => analysis.rows.ofRecord[record] === row;
  },
};
