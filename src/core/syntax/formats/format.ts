import type { Line } from './line';

/** A logger's syntax, and all that the rest of the project knows of it. `npm run generate` writes its docs and colours. */
export interface Format {
  readonly name: string;
  /** For the docs, in Markdown. */
  readonly writtenBy: string;
  /** A made-up line at the level error or worse, which the tests read and colour. */
  readonly sample: string;
  /** The characters that its records can begin with. */
  readonly starts: string;
  /** A line that has lost its start, and with it its time, still reads as a record. */
  readonly readsWhenCut?: boolean;
  /** Its logger is the class or module that logs, which changes within a cycle and so is no controller. */
  readonly loggerIsClass?: boolean;
  /** A bracket before the message always holds an object, even a bare name. */
  readonly prefixIsObject?: boolean;
  /** What it puts before each line of a body. */
  readonly bodyIndent?: RegExp;
  /** The keys that `read` gives to `addImpliedField`. */
  readonly impliedKeys?: readonly string[];
  /** Only for what the grammar's general rules for times, level words and pairs do not colour. */
  readonly colours?: Colours;
  /** Fills in the line's parts and returns true, or returns false if the line is not in this format. */
  read(line: Line): boolean;
}

export interface Colours {
  /** In Oniguruma's syntax. It can start anywhere in a line, since wrappers come first. */
  readonly match: string;
  /** What each of its groups holds. */
  readonly groups: readonly ('level' | 'quiet' | 'message')[];
}
