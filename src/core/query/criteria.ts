import { NONE } from '../analysis/kube-object';
import { Refusal } from '../limits';
import { LEVELS } from '../syntax/entry';
import type { Context, Criterion } from './criterion';
import type { Condition } from './filter';
import { objectCriterion } from './object-criterion';
import { fieldSearch, patternSearch, textSearch } from './searches';

/** What each type of condition means. Each throws a `Refusal` for a value that it cannot read. */
export const CRITERIA: Record<Condition['type'], (value: string, context: Context) => Criterion> = {
  object: (value, { analysis }) => objectCriterion(value, analysis),
  controller(value, { analysis: { log, cycles } }) {
    const number = log.tables.findController(value);
    if (number < 0) return { knownNames: () => log.tables.controllers.filter(Boolean) };
    return {
      test: (record) =>
        log.statementOf(record).controller === number ||
        (cycles.ofRecord[record] !== NONE && cycles.controller[cycles.ofRecord[record]] === number),
    };
  },
  level(value, { analysis: { log } }) {
    const least = LEVELS.findIndex((level) => value.length >= 4 && level.startsWith(value.toLowerCase()));
    if (least < 0) throw new Refusal(`"${value}" is not a level; use one of ${LEVELS.join(', ')}`);
    return { test: (record) => (log.statementOf(record).rank as number) >= least };
  },
  verbosity(value, { analysis: { log } }) {
    if (!/^\d+$/.test(value)) throw new Refusal(`"${value}" is not a verbosity; use a number from 0`);
    const most = Number(value);
    return { test: (record) => log.statementOf(record).verbosity <= most };
  },
  since(value, context) {
    const since = timeOf(value, context);
    return byTime(context, (time) => time >= since);
  },
  until(value, context) {
    const end = timeOf(value, context) + lastUnitOf(value);
    return byTime(context, (time) => time < end);
  },
  field(value) {
    const [, key, wanted] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
    if (key === undefined) throw new Refusal(`"${value}" is not a field filter; write it as key=value`);
    return { search: fieldSearch(key, wanted) };
  },
  text: (value) => ({ search: textSearch(value) }),
  pattern: (value, { compilePattern }) => ({ search: patternSearch(value, compilePattern(value)) }),
  row(value, { analysis: { rows } }) {
    const row = rows.ofRecord[Number(value)];
    return { test: (record) => rows.ofRecord[record] === row };
  },
};

function timeOf(value: string, { parseTime }: Context): number {
  const time = parseTime(value);
  if (Number.isNaN(time))
    throw new Refusal(`"${value}" is not a time; write it as 18:25, 09-25 18:25:19 or 2024-09-25T18:25:19Z`);
  return time;
}

/** In milliseconds. "Until 18:25:19" includes all of that second, and "until 18:25" all of that minute. */
export function lastUnitOf(time: string): number {
  if (/\.\d/.test(time)) return 1;
  if (/\d:\d\d:\d\d/.test(time)) return 1000;
  return /\d:\d\d/.test(time) ? 60_000 : 86_400_000;
}

function byTime({ analysis }: Context, holds: (time: number) => boolean): Criterion {
  const time = analysis.log.timeOrNearest;
  return { test: (record) => holds(time[record]) };
}
