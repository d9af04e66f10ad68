import { ensure } from '../bytes/tables';
import { type Drafts, Holds } from './drafts';
import { type RowInputs, RowKind } from './own-rows';

/** A cause that was not met for this long is met anew. */
const MAX_PAUSE = 60_000;

/** An outage is one cause that several callers meet at the same time, outside cycles. It is told once. */
export function gatherOutages({ log }: RowInputs, drafts: Drafts): void {
  const byCause = new Map<string, { members: number[]; end: number }[]>();
  for (const draft of drafts.ofKind(RowKind.Repeat)) {
    const record = drafts.first[draft];
    const { problem, pod, subject } = log.statementOf(record);
    if (!problem || problem.isCrash || drafts.holds(draft, Holds.StateChange | Holds.Break)) continue;
    // One failure is often a warning and an error too. What is less than that is not told as either.
    const gravity = problem.gravity === 'warning' ? 'error' : problem.gravity;
    const outages = ensure(byCause, [log.processOf(record, pod), gravity, !subject, problem.cause].join(), () => []);
    const [open, end] = [outages.at(-1), log.time[drafts.last[draft]]];
    // Among several callers, another value is one more of them. In one caller's line it is a change.
    const isChange = open?.members.length === 1 && drafts.holds(draft, Holds.ChangedValue);
    if (open && !isChange && log.time[record] - open.end <= MAX_PAUSE) {
      open.members.push(draft);
      open.end = Math.max(open.end, end);
    } else outages.push({ members: [draft], end });
  }
  for (const { members } of [...byCause.values()].flat())
    if (members.length > 1) drafts.gather(members, RowKind.Outage);
}
