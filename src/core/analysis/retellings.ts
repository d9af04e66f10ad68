import { ensure } from '../bytes/tables';
import { Routine } from '../meaning/routine';
import { type Drafts, Holds } from './drafts';
import { NONE } from './kube-object';
import { type OwnRows, type RowInputs, RowKind } from './own-rows';
import { hashOfChange, MAX_PAUSE } from './waves';

/** Two like things are easier to read apart. */
const MIN_LOOPS = 3;
/** A loop that says this many things for the first time has moved on, even if its failure has not. */
const MANY_NEW_LINES = 10;

/**
 * A retelling is cycles that come to the same by other steps: the same causes of failure and the same changes of state.
 * They are successive failures of one loop, or else one cycle each of several loops. What they come to is told once.
 */
export function gatherRetellings(inputs: RowInputs, ownRows: OwnRows, drafts: Drafts): void {
  const { log, cycles, loops, runs } = inputs;
  const cycleOf = (draft: number): number => cycles.ofRecord[drafts.first[draft]];
  const loopOf = (draft: number): number => loops.ofCycle[cycleOf(draft)];
  const hasLeftHabit = (draft: number): boolean =>
    drafts.holds(draft, Holds.ChangedValue) || runs.followsSettledRun(cycleOf(draft));

  const latest = new Map<number, { outcome: string; members: number[] }>();
  const stretches: { outcome: string; members: number[] }[] = [];
  for (const draft of drafts.ofKind(RowKind.Run)) {
    if (!drafts.holds(draft, Holds.Problem | Holds.StateChange)) continue;
    if (drafts.holds(draft, Holds.Break | Holds.SeveralSubjects)) continue;
    const outcome = outcomeOf(inputs, cycleOf(draft));
    if (outcome === undefined) continue;
    const open = latest.get(loopOf(draft));
    const goesOn =
      open?.outcome === outcome &&
      !drafts.holds(draft, Holds.StateChange) &&
      !hasLeftHabit(draft) &&
      ownRows.ofRecord[cycles.first[loops.previous[cycleOf(draft)]]] === open.members.at(-1);
    if (goesOn) open.members.push(draft);
    else latest.set(loopOf(draft), stretches[stretches.push({ outcome, members: [draft] }) - 1]);
  }

  const byOutcome = new Map<string, { members: number[]; loops: Set<number> }[]>();
  for (const { outcome, members } of stretches) {
    const [draft] = members;
    if (members.length > 1) drafts.gather(members, RowKind.Retelling);
    if (members.length > 1 || hasLeftHabit(draft)) continue;
    const sets = ensure(byOutcome, outcome, () => []);
    const open = sets.at(-1);
    if (!open || !(log.timeBetween(drafts.first[open.members.at(-1)!], drafts.first[draft]) <= MAX_PAUSE))
      sets.push({ members: [draft], loops: new Set([loopOf(draft)]) });
    // A loop that comes back to it after something else has news of its own.
    else if (open.loops.size < open.loops.add(loopOf(draft)).size) open.members.push(draft);
  }
  for (const { members } of [...byOutcome.values()].flat())
    if (members.length >= MIN_LOOPS) drafts.gather(members, RowKind.Retelling);
}

/** Equal for cycles that come to the same. Undefined for one that comes to nothing, or has other news. */
function outcomeOf({ log, cycles, loops, runs, sayings, states }: RowInputs, cycle: number): string | undefined {
  const causes = new Set<string>();
  const changes: number[] = [];
  const previous = loops.previous[cycle];
  let newLines = 0;
  for (let record = cycles.first[cycle]; record !== NONE; record = cycles.nextRecord[record]) {
    const { problem, traits, facts } = log.statementOf(record);
    if (problem) causes.add(`${problem.gravity} ${problem.cause}`);
    if (states.isChange[record] === 1) {
      changes.push(...states.changesAt(record).map(hashOfChange));
      if (facts?.reason) causes.add(facts.reason);
    } else if (!problem && sayings.firstRecord[sayings.ofRecord[record]] === record) {
      const isOtherValue = sayings.series.first[sayings.series.ofRecord[record]] < cycles.first[cycle];
      const isWork = traits.routine === Routine.Work && sayings.isFirstOfItsLikeness(record);
      const movesOn = previous !== NONE && ++newLines >= MANY_NEW_LINES;
      if (isOtherValue || isWork || movesOn) return undefined;
    }
  }
  const hasFailed = runs.failed[cycle] === 1;
  if (!hasFailed && (changes.length === 0 || (previous !== NONE && runs.failed[previous] === 1))) return undefined;
  return [cycles.controller[cycle], changes.join(), ...[...causes].sort()].join('\n');
}
