import { ensure } from '../bytes/tables';
import { type Drafts, Holds, NEWS } from './drafts';
import { MAX_LENGTH, MAX_PAUSE } from './episodes';
import { type RowInputs, RowKind } from './own-rows';
import { SETTLED } from './runs';

/** Two lines are easier to read apart. */
const MIN_MEMBERS = 3;
/** How many sets of companions about the same objects can be forming at once, which bounds the work. */
const MAX_OPEN = 8;

/**
 * Companions are uneventful rows about the same objects, or about none, that begin together and end together.
 * The pace of a loop is worth a row, so lines with one gather only if they come equally often: they are a block.
 */
export function gatherCompanions({ log }: RowInputs, drafts: Drafts): void {
  const { first, last, repeats } = drafts;
  const time = log.timeOrNearest;
  const isWithin = (limit: number, a: number, b: number): boolean => Math.abs(time[a] - time[b]) <= limit;
  const hasPace = (draft: number): boolean =>
    !drafts.holds(draft, Holds.SeveralSubjects) &&
    repeats[draft] >= SETTLED &&
    !isWithin(MAX_LENGTH, first[draft], last[draft]);
  const bySubjects = new Map<string, number[][]>();
  for (const draft of drafts.ofKind(RowKind.Repeat, RowKind.Run)) {
    if (drafts.holds(draft, NEWS | Holds.Problem | Holds.Notable)) continue;
    if ((drafts.kind[draft] as RowKind) === RowKind.Run && !drafts.holds(draft, Holds.SeveralSubjects)) continue;

    const process = log.processOf(first[draft]);
    const sets = ensure(
      bySubjects,
      `${drafts.subjects[draft]} ${process} ${hasPace(draft) && repeats[draft]}`,
      () => [],
    );
    const set = sets
      .slice(-MAX_OPEN)
      .findLast(
        (members) =>
          isWithin(MAX_LENGTH, first[members[0]], first[draft]) &&
          isWithin(MAX_PAUSE, first[members[members.length - 1]], first[draft]) &&
          isWithin(MAX_LENGTH, last[members[0]], last[draft]),
      );
    if (set) set.push(draft);
    else sets.push([draft]);
  }
  for (const members of [...bySubjects.values()].flat()) {
    const origins = new Set(members.map((member) => log.statementOf(first[member]).form.origin));
    if (members.length >= MIN_MEMBERS && origins.size > 1)
      drafts.gather(members, hasPace(members[0]) ? RowKind.Block : RowKind.Companions);
  }
}
