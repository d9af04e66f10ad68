import { NONE } from '../../analysis/kube-object';
import { tellsTransition } from '../../analysis/transitions';
import type { RecordField } from '../../index/record-reader';
import { PIECE } from '../../index/record-table';
import { builtInKind } from '../../meaning/kinds';
import { TokenKind } from '../../syntax/tokens';
import type { Describer } from './describer';
import type { Difference } from './differences';
import type { PiecedPart } from './pieces';

export const MAX_DIFFERENCES = 4;
/** So many of an object's records are read for what it said between two like ones. */
const MAX_BETWEEN = 40;
/** Keys and labels whose value says which thing is meant. */
const IDENTIFYING = /^(?:name|namespace|kind|component|item|object|resource)$/i;

/** `a→b` and "was" are for one thing that changed. Another name with other values, or other words, is another thing. */
export function isOneThingChanging(
  describer: Describer,
  before: number,
  record: number,
  differences: readonly Difference[],
): boolean {
  const { sayings, log } = describer.analysis;
  const count = differences.length;
  const isRephrased = ({ key, label, old, now, pieces }: Difference): boolean =>
    (key === '' || label !== '') && (!old || !now || pieces.length > 2 || key + label === '');
  const quotesAnother = ({ key, pieces }: Difference): boolean =>
    key === '' && pieces.length > 0 && pieces[0].kind <= TokenKind.Name && /["']$/.test(pieces[0].before);
  const namesAnother = ({ key, label, old = '', now = '', pieces }: Difference): boolean =>
    IDENTIFYING.test(label || key) ||
    (builtInKind(old) !== undefined && builtInKind(now) !== undefined) ||
    ((count > 1 || key === '') && pieces.some(({ slot }) => sayings.namesThings(slot)));
  const isOfList = ({ key, pieces }: Difference): boolean =>
    pieces
      .flatMap(({ slot, place }) => [slot, place])
      .some((slot) => (key === '' && sayings.listsThings(slot)) || sayings.takesSeveralAtOnce(record, slot));
  return (
    count > 0 &&
    count <= MAX_DIFFERENCES &&
    haveOneSubject(describer, before, record) &&
    // Its own words say what changed, and from what.
    !tellsTransition(log, record) &&
    ![isRephrased, quotesAnother, namesAnother, isOfList].some((isAnother) => differences.some(isAnother)) &&
    !hasValueBetween(describer, before, record, differences)
  );
}

/** Whether the object gave one of the keys a third value since it last said what `before` does, in whatever words. */
function hasValueBetween(
  describer: Describer,
  before: number,
  record: number,
  differences: readonly Difference[],
): boolean {
  const { analysis } = describer;
  const { ofRecord } = analysis.sayings;
  const object = analysis.objectIdOf(record);
  const changedFields = (each: number): RecordField[] =>
    describer.entry(each).fields.filter((field) => differences.some(({ key }) => key === field.key));
  const ends = [before, record].flatMap(changedFields);
  if (object === NONE || ends.length === 0) return false;
  const isThird = ({ key, value }: RecordField): boolean => !ends.some((end) => end.key === key && end.value === value);
  for (let each = record - 1, read = 0; each > before && read < MAX_BETWEEN; each--) {
    if (analysis.objectIdOf(each) !== object || analysis.log.statement[each] === PIECE) continue;
    if (ofRecord[each] === ofRecord[before]) break;
    if (changedFields(each).some(isThird)) return true;
    read++;
  }
  return false;
}

/** The cycles of a loop with no subject may each be about another thing, as may lines with ever other names in them. */
function haveOneSubject(describer: Describer, before: number, record: number): boolean {
  const { cycles, objects, loops } = describer.analysis;
  const cycle = cycles.ofRecord[record];
  if (cycle !== NONE && cycles.object[cycle] !== NONE) return true;
  if (loops.subjectOf[record] !== NONE) return objects.ofRecord[record] === objects.ofRecord[before];
  const hasPassingName = ({ pieces }: PiecedPart): boolean =>
    pieces.some(({ isNoisy, kind }) => isNoisy && kind <= TokenKind.Name);
  return cycle === NONE && !describer.pieces(record).some(hasPassingName);
}
