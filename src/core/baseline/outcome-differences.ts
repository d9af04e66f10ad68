import { ensure } from '../bytes/tables';
import { type Difference, Weight } from './difference';
import { type Ending, type Mark, type Portrait, sumOf } from './portrait';

/** An object is late once it has had this many times as long as the slowest good one needed, and a moment more. */
const LATE = { factor: 1.25, margin: 1000 };
/** What fewer good objects did may have been chance. */
const MIN_FOR_A_RULE = 3;

/** Objects that end otherwise than their kind does in the good run. A run that logs less may not log every state. */
export function findOutcomes(good: Portrait, bad: Portrait, logsLess: boolean): Difference[] {
  return [...new Set(bad.endings.map(({ kind }) => kind))].flatMap((kind) => {
    const [before, now] = [good, bad].map(({ endings }) => endings.filter((each) => each.kind === kind));
    return before.length === 0 ? [] : outcomesOf(kind, before, now, logsLess);
  });
}

function outcomesOf(
  subjectKind: string,
  good: readonly Ending[],
  bad: readonly Ending[],
  logsLess: boolean,
): Difference[] {
  const usual = new Map<string, Mark>();
  for (const mark of good.flatMap(({ marks }) => marks))
    if (mark.after > (usual.get(mark.key)?.after ?? -1)) usual.set(mark.key, mark);
  const has = ({ marks }: Ending, { key }: Mark): boolean => marks.some((mark) => mark.key === key);
  const isLate = (age: number, { after }: Mark): boolean => age > LATE.factor * after + LATE.margin;
  // Where good objects differ in their numbers of pods, the number is the object's own choice.
  const isRetried = ({ key, times }: Mark): boolean => {
    const counts = good.flatMap(({ marks, objects }) =>
      marks.flatMap((mark) => (mark.key === key && isLate(objects[0].age, usual.get(key)!) ? mark.times : [])),
    );
    return counts.length > 0 && counts.every((count) => count === counts[0] && count < times);
  };
  // A step that no object of the bad run takes is told as missing.
  const goals = [...usual.values()]
    .filter(
      (mark) =>
        mark.type !== 'pods' &&
        mark.role === 'goal' &&
        ((mark.type === 'state' && !logsLess) || bad.some((ending) => has(ending, mark))),
    )
    .filter((mark) => good.every((ending) => has(ending, mark) || !isLate(ending.objects[0].age, mark)))
    .sort((a, b) => Number(a.type === 'step') - Number(b.type === 'step') || a.after - b.after);

  const alike = new Map<string, Difference[]>();
  for (const ending of bad) {
    const unusual = ending.marks.filter((mark) => (usual.has(mark.key) ? isRetried(mark) : mark.role === 'bad'));
    // That an object failed says more than the pods that it tried first.
    const own = unusual.find(({ type }) => type === 'state') ?? unusual.at(0);
    const lacking = own ? undefined : goals.find((goal) => !has(ending, goal) && isLate(ending.objects[0].age, goal));
    if (!own && !lacking) continue;
    const objects = ending.objects.filter(({ age }) => own ?? isLate(age, lacking!));
    ensure(alike, (own ?? lacking)!.key, () => []).push({
      details: {
        kind: 'outcome',
        subjectKind,
        objects: objects.map(({ key }) => key),
        own,
        lacking,
        reached: ending.marks.at(-1),
      },
      weight:
        own?.role === 'bad' || sumOf(good, ({ count }) => count) >= MIN_FOR_A_RULE ? Weight.Grave : Weight.Notable,
      bad: own?.spot ?? objects[0].last,
      good: (lacking ?? goals.at(-1))?.spot,
      count: objects.length === ending.objects.length ? ending.count : objects.length,
      baselineCount: sumOf(good, (each) => (!lacking || has(each, lacking) ? each.count : 0)),
    });
  }
  return [...alike.values()].map((group) => ({
    ...group[0],
    details: {
      ...group[0].details,
      objects: group.flatMap(({ details }) => ('objects' in details ? details.objects : [])),
    },
    count: sumOf(group, ({ count }) => count),
  }));
}
