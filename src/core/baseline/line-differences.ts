import { ensure } from '../bytes/tables';
import { type Difference, Weight } from './difference';
import type { Match } from './matching';
import { type Line, type Portrait, sumOf } from './portrait';

/** Lines that begin this close together, about the same objects, are one difference. */
const TOGETHER = 2000;
const RECURRING = 3;
/** A line this unlikely to be absent by chance is absent for a reason. */
const BY_CHANCE = 0.02;
/** A line is rare if no more than one object in this many has it. */
const MIN_OBJECTS_FOR_RARE = 8;
const WEIGHTS = { error: Weight.Grave, warning: Weight.Notable, setback: Weight.Notable };

interface Tally extends Pick<
  Line,
  'tone' | 'text' | 'spot' | 'kind' | 'subjects' | 'subjectCount' | 'count' | 'occasions' | 'span' | 'isWrong' | 'cause'
> {
  readonly weight: Weight;
}

function tallyOf(lines: readonly Line[]): Tally {
  const first = lines.reduce((a, b) => (b.spot.elapsed < a.spot.elapsed ? b : a));
  const worst = lines.find(({ tone }) => tone === 'error') ?? first;
  const isWrong = lines.some((line) => line.isWrong);
  const weight: Weight = WEIGHTS[worst.tone as keyof typeof WEIGHTS] ?? Weight.Slight;
  return {
    ...worst,
    count: sumOf(lines, ({ count }) => count),
    subjectCount: Math.max(...lines.map(({ subjectCount }) => subjectCount)),
    isWrong,
    weight: isWrong ? Weight.Grave : Math.min(weight, Weight.Notable),
  };
}

function objectsOf({ kinds }: Portrait, kind: string, which: 'count' | 'fresh' = 'count'): number {
  return sumOf(kinds, (each) => (each.kind === kind ? each[which] : 0));
}

/** Patterns that only the bad run has. `told` are the objects whose outcome says it already. */
export function findNewLines(
  matches: readonly Match[],
  good: Portrait,
  bad: Portrait,
  told: ReadonlySet<string>,
): Difference[] {
  const isRare = (portrait: Portrait, { kind, subjectCount }: Pick<Line, 'kind' | 'subjectCount'>): boolean =>
    kind !== '' && subjectCount * MIN_OBJECTS_FOR_RARE <= objectsOf(portrait, kind);
  // A good run with rare lines of its own owes some to timing, and so does any other run.
  const isErratic = good.lines.some((line) => isRare(good, line) || line.tone === 'aside');
  const hasStart = good.lines.some(({ tone }) => tone === 'start-up');
  const fresh = matches
    .flatMap((match) => (match.good.length === 0 ? tallyOf(match.bad) : []))
    .filter(
      ({ tone, subjects, subjectCount }) =>
        tone !== 'aside' &&
        (tone !== 'start-up' || hasStart) &&
        !(subjectCount > 0 && subjectCount === subjects.length && subjects.every((key) => told.has(key))),
    )
    .filter(({ weight, kind, subjectCount, count }) => {
      if (!isErratic || weight === Weight.Grave) return true;
      const chance = kind
        ? (1 - subjectCount / objectsOf(bad, kind)) ** Math.max(objectsOf(good, kind), 1)
        : Math.exp((-count * good.records) / bad.records);
      return chance < BY_CHANCE || (weight === Weight.Notable && count >= RECURRING);
    });
  return gathered(fresh).map(([lead, ...others]) => ({
    details: {
      kind: 'new',
      text: lead.text,
      others: others.length,
      subjects: lead.subjectCount,
      subjectKind: lead.kind,
    },
    weight: lead.weight,
    bad: lead.spot,
    good: undefined,
    count: lead.count,
    baselineCount: 0,
  }));
}

/** Steps that always happen in the good run, and never in the bad one though it had the chance. */
export function findMissingLines(matches: readonly Match[], good: Portrait, bad: Portrait): Difference[] {
  const startUp = matches.filter((match) => match.good[0]?.tone === 'start-up');
  const bothStart = 2 * startUp.filter((match) => match.bad.length > 0).length > startUp.length;
  const missing = matches
    .flatMap((match) => (match.bad.length === 0 ? tallyOf(match.good) : []))
    .filter(({ tone, kind, subjectCount, count, occasions, span, cause, spot }) => {
      const recurs =
        count >= RECURRING * Math.max(subjectCount, 1) && occasions >= RECURRING && 2 * span >= good.length;
      if (cause !== undefined || tone === 'aside' || tone === 'setback' || tone === 'warning') return false;
      if (kind) return subjectCount >= objectsOf(good, kind) && objectsOf(bad, kind, recurs ? 'count' : 'fresh') > 0;
      if (recurs) return Math.exp((-occasions * bad.length) / good.length) < BY_CHANCE;
      return bothStart && (tone === 'start-up' || tone === 'success') && spot.elapsed <= bad.length;
    });
  const byKind = new Map<string, Tally[]>();
  for (const step of missing.sort((a, b) => a.spot.record - b.spot.record))
    ensure(byKind, `${step.kind} ${step.tone === 'start-up'}`, () => []).push(step);
  return [...byKind.values()].map(([lead, ...others]) => ({
    details: {
      kind: 'missing',
      text: lead.text,
      others: others.length,
      subjects: lead.subjectCount,
      subjectKind: lead.kind,
    },
    weight: lead.tone === 'start-up' ? Weight.Slight : Weight.Notable,
    bad: undefined,
    good: lead.spot,
    count: 0,
    baselineCount: lead.count,
  }));
}

/** Failures that both runs have, but that only the good one gets over. They rank below new ones. */
export function findLastingFailures(matches: readonly Match[], told: ReadonlySet<string>): Difference[] {
  return matches.flatMap((match): Difference[] => {
    const lasting = match.bad.filter(({ isOngoing, subjects }) => isOngoing && !subjects.some((key) => told.has(key)));
    if (lasting.length === 0 || match.good.length === 0 || match.good.some(({ isWrong }) => isWrong)) return [];
    const [good, bad] = [tallyOf(match.good), tallyOf(lasting)];
    return [
      {
        details: { kind: 'outcome', subjectKind: bad.kind, objects: bad.subjects, lasting: bad.text },
        weight: Weight.Notable,
        bad: bad.spot,
        good: good.spot,
        count: bad.count,
        baselineCount: good.count,
      },
    ];
  });
}

/** Each group's gravest leads it. Two failures are never one group. */
function gathered(lines: readonly Tally[]): Tally[][] {
  const groups: Tally[][] = [];
  const latest = new Map<string, Tally[]>();
  for (const line of lines.toSorted((a, b) => a.spot.elapsed - b.spot.elapsed || a.spot.record - b.spot.record)) {
    const key = `${line.spot.component} ${line.subjects[0]}`;
    const group = latest.get(key);
    const isRival = line.cause !== undefined && group?.some(({ cause }) => cause !== undefined);
    if (group && !isRival && line.spot.elapsed - group[group.length - 1].spot.elapsed <= TOGETHER) group.push(line);
    else latest.set(key, groups[groups.push([line]) - 1]);
  }
  return groups.map((group) =>
    group.sort((a, b) => b.weight - a.weight || Number(b.cause !== undefined) - Number(a.cause !== undefined)),
  );
}
