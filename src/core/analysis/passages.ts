import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { type Drafts, Holds } from './drafts';
import { NONE } from './kube-object';
import { type OwnRows, type RowInputs, RowKind } from './own-rows';

/** Fewer lines are read as quickly as a summary of them. */
const MIN_LINES = 4;
/** Where more of a log is text than this, the text is the log itself. */
const MAX_SHARE_OF_TEXT = 0.5;

/**
 * A passage is successive lines of text among a logger's records: a dump, a script's trace, a test runner's output.
 * It is one row, but each failure or changed value in it begins another.
 */
export function gatherPassages(inputs: RowInputs, ownRows: OwnRows, drafts: Drafts, waveOf: Int32Array): void {
  const { log, sayings } = inputs;
  const passageOf = findPassages(inputs);
  if (!passageOf) return;
  const isAlsoElsewhere = new Uint8Array(ownRows.count);
  for (let record = 0; record < log.count; record++)
    if (passageOf[record] === NONE && ownRows.ofRecord[record] !== NONE)
      isAlsoElsewhere[waveOf[ownRows.ofRecord[record]]] = 1;

  const parts = new Map<number, number[][]>();
  for (const draft of drafts.ofKind(RowKind.Prose, RowKind.Repeat)) {
    const record = drafts.first[draft];
    if (isAlsoElsewhere[draft] === 1 || drafts.holds(draft, Holds.StateChange)) continue;
    const own = ensure(parts, passageOf[record], () => [[]]);
    // Within one passage, other values are other items of a list.
    const isChanged =
      drafts.holds(draft, Holds.ChangedValue | Holds.Break) &&
      passageOf[sayings.series.first[sayings.series.ofRecord[record]]] !== passageOf[record];
    if (isChanged || drafts.holds(draft, Holds.Problem) || log.statementOf(record).traits.isSetback) own.push([]);
    own[own.length - 1].push(draft);
  }
  for (const members of [...parts.values()].flat()) if (members.length > 1) drafts.gather(members, RowKind.Passage);
}

/** By record: the first record of its passage, or NONE. Undefined for a log that has none. */
function findPassages({ log, cycles, loops }: RowInputs): Int32Array | undefined {
  const isText = log.flagsOf(({ format }) => format === 'text');
  const isFiller = log.flagsOf((statement) => statement.isFiller);
  let passageOf: Int32Array | undefined;
  let [start, lines, allLines] = [0, 0, 0];
  for (let record = 0; record <= log.count; record++) {
    const number = log.statement[record];
    if (record < log.count && (number === PIECE || isFiller[number] === 1)) continue;
    const isLine =
      record < log.count &&
      isText[number] === 1 &&
      cycles.ofRecord[record] === NONE &&
      loops.subjectOf[record] === NONE;
    if (lines > 0 && (!isLine || log.statements[number].pod !== log.statementOf(start).pod)) {
      if (lines >= MIN_LINES) (passageOf ??= new Int32Array(log.count).fill(NONE)).fill(start, start, record);
      lines = 0;
    }
    if (!isLine) continue;
    if (lines++ === 0) start = record;
    allLines++;
  }
  return allLines <= log.count * MAX_SHARE_OF_TEXT ? passageOf : undefined;
}
