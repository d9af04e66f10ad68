import { CycleFlag } from '../../analysis/cycle-table';
import { NONE } from '../../analysis/kube-object';
import { RowKind } from '../../analysis/rows';
import { Rank } from '../../syntax/formats/levels';
import { isLate, Mark, type Statement } from '../../meaning/statement';
import { countsLabel, describeChanges } from './changes';
import { describeDifference } from './differences';
import type { Describer } from './describer';
import { shortened } from './units';

const RECORD_LENGTH = 220;
const PROBLEM_LENGTH = 200;
const PART_LENGTH = 110;
const MAX_PARTS = 3;
const LAST_RECORDS = 10;
const MAX_WEIGHED_LINES = 50;
const SETBACK = /\b(?:fail\w*|cannot|unable|not (?:ready|found)|insufficient|waiting|skipping)\b/i;
const MAX_PROBLEMS = 12;
/** A cycle is summarised from this many records. Real ones have a few hundred at most. */
const MAX_CYCLE_RECORDS = 100_000;

/** `error`, `warning`, `conflict` or nothing: the word that flags a record. */
function flagOf({ rank, problem }: Statement): string {
  if (rank >= Rank.Error) return rank === Rank.Fatal ? 'fatal' : 'error';
  if (problem?.kind === 'conflict') return 'conflict';
  return rank === Rank.Warning || problem?.kind === 'warning-event' ? 'warning' : '';
}

export function flagged(describer: Describer, record: number, length: number): string {
  const statement = describer.analysis.log.statementOf(record);
  const flag = flagOf(statement);
  const text = statement.problem
    ? shortened(describer.headline(describer.entry(record), describer.analysis.objectOf(record)), length)
    : describer.say(record, length);
  return flag ? `${flag}: ${text.replace(/^(?:error|warning):? /i, '')}` : text;
}

/** What is new in the row that begins with `record`, in phrases. Records that are not `shown` are left out. */
export function summariseRow(describer: Describer, record: number, isShown: (record: number) => boolean): string[] {
  const { analysis } = describer;
  const { rows, cycles, states, log } = analysis;
  if (rows.kind[rows.ofRecord[record]] === RowKind.Run)
    return summariseCycle(describer, cycles.ofRecord[record], isShown);
  const changes = states.isChange[record] ? describeChanges(states.changesAt(record), analysis.objectOf(record)) : [];
  const { problem, facts } = log.statementOf(record);
  return changes.length > 0 && !problem && !facts?.reason
    ? changes
    : [...changes, flagged(describer, record, RECORD_LENGTH)];
}

/** A cycle's problems, its changes of state, and failing those, how it differs from its object's previous cycle. */
export function summariseCycle(describer: Describer, cycle: number, isShown: (record: number) => boolean): string[] {
  const { analysis } = describer;
  const { cycles, runs, states, log, rows } = analysis;
  const row = rows.ofRecord[cycles.first[cycle]];
  const all = cycles
    .recordsFrom(cycles.first[cycle], MAX_CYCLE_RECORDS)
    .filter((record) => isShown(record) && rows.ofRecord[record] === row);
  const records = firstOfEach(describer, all);
  const previous = runs.previous[cycle];
  const before = firstOfEach(
    describer,
    previous === NONE ? [] : cycles.recordsFrom(cycles.first[previous], MAX_CYCLE_RECORDS),
  );

  const changes = all.filter((record) => states.isChange[record] === 1).flatMap((record) => states.changesAt(record));
  const stateParts = describeChanges(changes, analysis.objects.list[cycles.object[cycle]]);
  const problemParts = describeProblems(describer, records, before);
  const isQuiet = problemParts.length === 0;
  const otherParts = stateParts.length > 0 ? [] : describeNews(describer, records, before, isQuiet);
  const parts =
    stateParts.length > 0 || !cycles.has(cycle, CycleFlag.Failed)
      ? [...stateParts, ...otherParts, ...problemParts]
      : [...problemParts, ...stateParts, ...otherParts];

  if (previous !== NONE && cycles.has(previous, CycleFlag.Failed) && !cycles.has(cycle, CycleFlag.Failed))
    parts.unshift('no error this time');
  const isCut =
    previous !== NONE &&
    cycles.has(previous, CycleFlag.Ended) &&
    !cycles.has(cycle, CycleFlag.Ended) &&
    log.count - cycles.last[cycle] <= LAST_RECORDS &&
    [...records.keys()].every((number) => before.has(number));
  if (isCut) return [...stateParts, ...problemParts, 'cut off by the end of the log'];
  if (parts.length === 0 || (parts.length === 1 && parts[0] === 'no error this time'))
    parts.push(describeRemainder(describer, records, before));
  return parts;
}

/** By statement: its first record. */
type Distinct = Map<number, number>;

function firstOfEach({ analysis }: Describer, records: readonly number[]): Distinct {
  const distinct: Distinct = new Map();
  for (const record of records)
    if (!distinct.has(analysis.log.statement[record])) distinct.set(analysis.log.statement[record], record);
  return distinct;
}

function describeProblems(describer: Describer, records: Distinct, before: Distinct): string[] {
  const { log } = describer.analysis;
  const byCause = new Map<string, number>();
  for (const [number, record] of records) {
    const { problem, rank } = log.statementOf(record);
    // A warning that is only carried over is no news; an error always is.
    if (!problem || (before.has(number) && rank < Rank.Error && problem.kind !== 'conflict')) continue;
    const known = byCause.get(problem.cause);
    if (known === undefined || rank > log.statementOf(known).rank) byCause.set(problem.cause, record);
  }
  const problems = [...byCause.values()].sort((a, b) => log.statementOf(b).rank - log.statementOf(a).rank);
  const parts = problems
    .slice(0, MAX_PROBLEMS)
    .map((record, index) => flagged(describer, record, index === 0 ? PROBLEM_LENGTH : PART_LENGTH));
  return problems.length > MAX_PROBLEMS ? [...parts, `+${problems.length - MAX_PROBLEMS} more problems`] : parts;
}

/** Values that changed, then, if there is room, lines that the previous cycle did not have. */
function describeNews(describer: Describer, records: Distinct, before: Distinct, withNewLines: boolean): string[] {
  const { log } = describer.analysis;
  const gone = new Map<number, number[]>();
  for (const [number, record] of before) {
    const { family } = log.statementOf(record);
    if (!records.has(number)) gone.set(family, [...(gone.get(family) ?? []).slice(-MAX_PARTS), record]);
  }
  const changed: string[] = [];
  const added: number[] = [];
  for (const [number, record] of records) {
    const { problem, family, mark } = log.statementOf(record);
    if (before.has(number) || problem || mark === Mark.Incidental) continue;
    const old = changed.length < 2 * MAX_PARTS ? gone.get(family)?.shift() : undefined;
    const difference = old === undefined ? undefined : describeDifference(describer, old, record);
    if (difference) changed.push(difference);
    else added.push(record);
  }
  if (!withNewLines) return changed;
  const steps = added.filter((record) => !isBoundary(log.statementOf(record)));
  const news = steps.length > 0 || changed.length > 0 ? steps : added.slice(0, 1);
  // An event is the operator's own summary, a setback is what the reader looks for, and last lines tend to tell the outcome.
  const weights = new Map(
    news
      .slice(-MAX_WEIGHED_LINES)
      .map((record) => [
        record,
        isLate(log.statementOf(record).mark)
          ? 2
          : Number(news.length >= MAX_PARTS && SETBACK.test(log.entry(record).message.slice(0, RECORD_LENGTH))),
      ]),
  );
  const told = [...weights.keys()].sort((a, b) => weights.get(b)! - weights.get(a)! || b - a);
  const shown = told.slice(0, Math.max(MAX_PARTS - 1 - changed.length, 0)).sort((a, b) => a - b);
  const length = shown.length + changed.length === 1 ? RECORD_LENGTH : PART_LENGTH;
  const hidden = news.length - shown.length;
  return [
    ...new Set([...changed, ...shown.map((record) => describer.say(record, length))]),
    ...(hidden > 0 ? [`+${hidden} more`] : []),
  ];
}

/** For a cycle that adds nothing: what is left of it if that is little, else what has gone. */
function describeRemainder(describer: Describer, records: Distinct, before: Distinct): string {
  const { log } = describer.analysis;
  const isOwn = (record: number): boolean => !isLate(log.statementOf(record).mark);
  const left = [...records.values()].filter(isOwn);
  const gone = [...before].filter(
    ([number, record]) => !records.has(number) && isOwn(record) && !log.statementOf(record).problem,
  );
  // Counts that a profile follows were told when they changed.
  const counts = left
    .flatMap((record) => log.statementOf(record).facts ?? [])
    .filter(({ running }) => running !== undefined);
  const short = counts
    .filter(({ running = 0, expected = 0 }) => running < expected)
    .map((facts) => `${facts.replicaType} ${countsLabel(facts)}`);
  if (before.size > 0 && counts.length > 0)
    return short.length > 0 ? `still ${short.sort().join(', ')}` : 'nothing changes';
  if (gone.length > 0 && gone.length < left.length) {
    return `no longer: ${describer.say(gone[0][1], PART_LENGTH)}${gone.length > 1 ? `; +${gone.length - 1} more` : ''}`;
  }
  const record = left.findLast((each) => !isBoundary(log.statementOf(each))) ?? left[0] ?? [...records.values()][0];
  return record === undefined ? '' : describer.say(record, RECORD_LENGTH);
}

function isBoundary({ mark }: Statement): boolean {
  return mark >= Mark.Start && mark <= Mark.PassEnd;
}
