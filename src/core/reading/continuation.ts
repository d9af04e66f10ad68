import { Manner } from '../formats/line';
import { Shape } from './shapes';

export enum Verdict {
  Starts,
  Continues,
  /** It belongs to the record only if a later line does. */
  Waits,
}

/** The record that a stream's next line may continue. */
export interface RecordSoFar {
  readonly shape: Shape;
  readonly manner: Manner;
  readonly indent: number;
}

const MAX_WAITING_BLANKS = 3;
const MAX_WAITING_LINES = 200;

/** Whether a line belongs to the record before it. `waiting` lines of undecided text lie between them. */
export function judgeLine(record: RecordSoFar, shape: Shape, indent: number, waiting: number): Verdict {
  const { manner } = record;
  const isIndented = indent > record.indent;
  if (shape === Shape.Header) return isIndented && manner >= Manner.Invites ? Verdict.Continues : Verdict.Starts;
  if (shape === Shape.Boundary) return Verdict.Starts;
  // Prose takes nothing in, but a stack trace that has lost its record still holds together.
  if (record.shape !== Shape.Header && record.shape !== Shape.Frame) return Verdict.Starts;
  if (manner === Manner.Block || shape === Shape.Frame) return Verdict.Continues;
  if (shape === Shape.Fields && manner !== Manner.Sealed) return Verdict.Continues;

  if (shape !== Shape.Blank && waiting === 0) {
    if (isIndented || manner === Manner.Invites) return Verdict.Continues;
    if (shape === Shape.Data && manner !== Manner.Sealed) return Verdict.Continues;
  }
  if (manner === Manner.AwaitsFields && waiting < MAX_WAITING_LINES) return Verdict.Waits;
  return shape === Shape.Blank && waiting < MAX_WAITING_BLANKS ? Verdict.Waits : Verdict.Starts;
}

/** How a record stands after it has taken in a line. */
export function mannerAfter(manner: Manner, shape: Shape, isIndented: boolean): Manner {
  // What was announced turned out to be indented, so it ends where the indentation does.
  if (manner === Manner.Invites && isIndented && shape !== Shape.Header) return Manner.Raw;
  if (manner === Manner.Block) return shape === Shape.BlockEnd ? Manner.Sealed : manner;
  return shape === Shape.Fields && manner === Manner.AwaitsFields ? Manner.Sealed : manner;
}
