import { Manner } from '../syntax/formats/line';
import { Shape } from './shapes';

export enum Joining {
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
export function judgeLine(record: RecordSoFar, shape: Shape, indent: number, waiting: number): Joining {
  const { manner } = record;
  const isIndented = indent > record.indent;
  if (shape === Shape.Header) return isIndented && manner >= Manner.Invites ? Joining.Continues : Joining.Starts;
  if (shape === Shape.Boundary) return Joining.Starts;
  // Prose takes nothing in, but a stack trace that has lost its record still holds together.
  if (record.shape !== Shape.Header && record.shape !== Shape.Frame) return Joining.Starts;
  if (manner === Manner.Block || shape === Shape.Frame) return Joining.Continues;
  if (manner === Manner.Banner || shape === Shape.Banner) return Joining.Continues;
  if (manner === Manner.Dump && (isData(shape) || isYaml(shape) || (isIndented && shape !== Shape.Blank)))
    return Joining.Continues;
  if (shape === Shape.Fields && manner !== Manner.Sealed) return Joining.Continues;

  if (shape !== Shape.Blank && waiting === 0) {
    if (isIndented || manner === Manner.Invites) return Joining.Continues;
    if (isData(shape) && manner !== Manner.Sealed) return Joining.Continues;
    if (shape === Shape.Manifest || (shape === Shape.Label && manner === Manner.Raw)) return Joining.Continues;
  }
  if (manner === Manner.AwaitsFields && waiting < MAX_WAITING_LINES) return Joining.Waits;
  return shape === Shape.Blank && waiting < MAX_WAITING_BLANKS ? Joining.Waits : Joining.Starts;
}

/** How a record stands after it has taken in a line. */
export function mannerAfter(manner: Manner, shape: Shape, isIndented: boolean): Manner {
  if (manner === Manner.Banner) return shape === Shape.Rule ? Manner.Sealed : manner;
  if (manner !== Manner.Block && shape === Shape.Banner) return Manner.Banner;
  if (isYaml(shape) && !isIndented && manner !== Manner.Block && manner !== Manner.AwaitsFields) return Manner.Dump;
  // What was announced turned out to be indented, so it ends where the indentation does.
  if (manner === Manner.Invites && isIndented && shape !== Shape.Header) return Manner.Raw;
  if (manner === Manner.Block) return shape === Shape.BlockEnd ? Manner.Sealed : manner;
  return shape === Shape.Fields && manner === Manner.AwaitsFields ? Manner.Sealed : manner;
}

function isData(shape: Shape): boolean {
  return shape === Shape.Data || shape === Shape.Rule;
}

function isYaml(shape: Shape): boolean {
  return shape === Shape.Manifest || shape === Shape.Label || shape === Shape.Setting;
}
