import type { Log } from '../analysis/log';
import { hashOfText, stirHigh } from '../bytes/hash';
import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { networkCauseOf } from '../meaning/causes';
import { errorOf, isGrave, saysFailure } from '../meaning/failures';

/** How far from a file's end its reason for ending is looked for. A panic's stack can be many records of text. */
const LAST_RECORDS = { crash: 600, failure: 6 };
const USAGE = /^Usage(?: of \S+)?:/im;
const SAYS_ERROR = /^(?:\w+ )?error\b/i;

/** For each file that has any: the record near its end that best says why it ended. */
export function lastWordsOf(log: Log): number[] {
  return log.files.flatMap(({ table, layout }, file) => {
    const last: number[] = [];
    for (let step = 0; step < table.count && last.length < LAST_RECORDS.crash; step++) {
      const segment = layout.newestFirst ? step : table.count - 1 - step;
      const record = log.recordAt(file, segment);
      if (table.statement[segment] !== PIECE && !log.statementOf(record).isFiller) last.push(record);
    }
    const nearest = withoutUsage(log, last).slice(0, LAST_RECORDS.failure);
    return (
      last.find((record) => log.statementOf(record).problem?.isCrash) ??
      nearest.find((record) => isGrave(log.statementOf(record).problem)) ??
      nearest.find((record) => saysFailure(log.entry(record).message)) ??
      nearest.find((record) => log.statementOf(record).problem) ??
      nearest.slice(0, 1)
    );
  });
}

/** A program that is started wrongly says why, and before or after that how it is used. `last` is the newest first. */
function withoutUsage(log: Log, last: readonly number[]): number[] {
  const isText = (record: number): boolean => log.statementOf(record).format === 'text';
  const firstOther = last.findIndex((record) => !isText(record));
  const tail = firstOther < 0 ? last : last.slice(0, firstOther + 1);
  const usage = tail.findIndex((record) => USAGE.test(log.entry(record).message));
  const rest = last.filter((record, at) => at > usage || !isText(record) || SAYS_ERROR.test(log.entry(record).message));
  return rest.length > 0 ? rest : [...last];
}

/** The same for what one line of code says in any log. A failure has its cause too, and a failed call its address. */
function keyOf(log: Log, number: number): number {
  const { form, problem } = log.statements[number];
  if (!problem) return form.origin;
  const entry = networkCauseOf(problem.cause) && log.entry(log.firstRecord[number]);
  const called = entry ? /https?:\/\/[^/\s]+\/[\w.-]*/.exec(`${entry.message} ${errorOf(entry)}`)?.[0] : '';
  return stirHigh(form.origin, hashOfText(`${problem.cause} ${called}`));
}

export interface SpanRecords {
  /** The first record of each thing that is said only within the span. */
  readonly novelties: readonly { readonly key: number; readonly record: number; readonly count: number }[];
  readonly usual: number[];
}

export function compareSpan(log: Log, isWithin: (record: number) => boolean): SpanRecords {
  const [inside, outside] = [new Map<number, { record: number; count: number }>(), new Set<number>()];
  for (let record = 0; record < log.count; record++) {
    const number = log.statement[record];
    if (number === PIECE || log.statements[number].format === 'text') continue;
    if (isWithin(record)) ensure(inside, number, () => ({ record, count: 0 })).count++;
    else outside.add(number);
  }
  const usual = new Set([...outside].map((number) => keyOf(log, number)));
  const novelties = new Map<number, { key: number; record: number; count: number }>();
  for (const [number, { record, count }] of inside) {
    const key = keyOf(log, number);
    if (!usual.has(key)) ensure(novelties, key, () => ({ key, record, count: 0 })).count += count;
  }
  return { novelties: [...novelties.values()], usual: [...usual] };
}
