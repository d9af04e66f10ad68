import { ensure } from '../bytes/tables';
import { Mark } from '../meaning/statement';
import { Guess } from '../patterns/guesses';
import { TokenKind } from '../syntax/tokens';
import { type Drafts, Holds, NEWS } from './drafts';
import { MAX_LENGTH } from './episodes';
import { type RowInputs, RowKind } from './own-rows';

/** A line of code with fewer rows than this is read row by row. */
const MIN_ROWS = { ofObjects: 3, ofNames: 3, ofOne: 4 };
/** After a longer pause, the line is news again. */
const MAX_PAUSE = 3_600_000;

/** Variations are the many rows of one line of code whose values never settled. They are told as one. */
export function gatherVariations(inputs: RowInputs, drafts: Drafts): void {
  const { log, loops } = inputs;
  const byOrigin = new Map<string, number[][]>();
  for (const draft of drafts.ofKind(RowKind.Repeat, RowKind.Run)) {
    if (drafts.holds(draft, NEWS | Holds.SeveralOrigins)) continue;
    const record = drafts.first[draft];
    const { form, pod, format, traits, subject, mark, problem } = log.statementOf(record);
    // An event is the operator's own word that something has changed.
    if (format === 'text' || mark === Mark.Event || (problem && problem.gravity !== 'note')) continue;
    const key = [form.origin, log.processOf(record, pod), traits.isSetback, traits.routine, !subject, problem?.cause];
    const sets = ensure(byOrigin, [...key, ...statesIn(inputs, record)].join(), () => []);
    const open = sets.at(-1);
    const latest = open?.at(-1) ?? draft;
    const pause = Math.max(
      log.time[record] - log.time[drafts.last[latest]],
      log.time[drafts.first[latest]] - log.time[record],
    );
    if (open && !(pause >= MAX_PAUSE)) open.push(draft);
    else sets.push([draft]);
  }
  for (const members of [...byOrigin.values()].flat()) {
    const objects = new Set(members.map((member) => loops.subjectOf[drafts.first[member]]));
    if (
      objects.size >= MIN_ROWS.ofObjects ||
      members.length >= MIN_ROWS.ofOne ||
      isListOfNames(inputs, drafts, members)
    )
      drafts.gather(members, RowKind.Variations);
  }
}

/** Whether rows differ only in the things that they name, and outlast a moment, whose lines are gathered as companions. */
function isListOfNames({ log, sayings }: RowInputs, { first, last }: Drafts, members: readonly number[]): boolean {
  if (members.length < MIN_ROWS.ofNames) return false;
  const [head, ...rest] = members.map((member) => first[member]);
  const differsInNames = (record: number): boolean =>
    sayings.patternOf(record) === sayings.patternOf(head) &&
    sayings.differingSlots(head, record).every((slot) => sayings.patterns.kind[slot] <= TokenKind.Name);
  return members.some((member) => log.timeBetween(head, last[member]) > MAX_LENGTH) && rest.every(differsInNames);
}

/** A record's counts, phases and exit codes, which are never mere variation. */
function statesIn({ log, sayings: { patterns, series } }: RowInputs, record: number): number[] {
  const statement = log.statement[record];
  const values: number[] = [];
  for (let cell = patterns.firstVarying[statement]; cell < patterns.endVarying[statement]; cell++)
    if (patterns.guess[patterns.cellSlot[cell]] === Guess.State) values.push(series.valueOf(record, cell));
  return values;
}
