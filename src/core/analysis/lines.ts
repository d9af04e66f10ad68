import { PIECE } from '../index/record-table';
import { Routine } from '../meaning/routine';
import { isLate } from '../meaning/statement';
import type { Analysis } from './analysis';
import type { Point } from './points';
import { tellsTransition } from './transitions';

/** How far back a lookalike is looked for, which bounds the work. */
const MAX_LOOK_BACK = 2000;

/** An earlier record of the same pattern and subject that says something else: the one just before, if it is near. */
export function lookalikeOf({ log, sayings }: Analysis, record: number): number | undefined {
  const { ofRecord, first } = sayings.series;
  const start = first[ofRecord[record]];
  let earlier = Math.max(record - 1, start);
  while (earlier > start && (ofRecord[earlier] !== ofRecord[record] || log.statement[earlier] === PIECE))
    earlier = record - earlier < MAX_LOOK_BACK ? earlier - 1 : start;
  return sayings.ofRecord[earlier] === sayings.ofRecord[record] ? undefined : earlier;
}

export function lineAt(record: number): Point {
  return { type: 'line', record };
}

/** The `room` most telling of some new lines, in their order, and a count of the others and of `untold` more. */
export function mostTelling(analysis: Analysis, records: readonly number[], room: number, untold = 0): Point[] {
  const { log, sayings } = analysis;
  // A transition or an event is the operator's own summary, a setback is what the reader looks for, and last lines
  // tend to tell the outcome.
  const weightOf = (record: number): number => {
    const { mark, traits } = log.statementOf(record);
    const isNotable = traits.isSetback || traits.routine === Routine.Work;
    if (tellsTransition(log, record)) return 8;
    return 4 * Number(sayings.isFirstOfItsLikeness(record)) + (isLate(mark) ? 2 : Number(isNotable));
  };
  const shown = records.toSorted((a, b) => weightOf(b) - weightOf(a) || b - a).slice(0, room);
  const points = shown
    .map((record, rank) => ({ type: 'line', record, rank }) as const)
    .sort((a, b) => a.record - b.record);
  const count = records.length - shown.length + untold;
  return [...points, ...(count > 0 ? [{ type: 'more', count, of: 'lines' } as const] : [])];
}
