export const LEVELS = ['debug', 'info', 'warning', 'error', 'fatal'] as const;
export type Level = (typeof LEVELS)[number];

export interface Field {
  readonly key: string;
  /** A string's text with the logger's own escaping undone, or any other value as written. */
  readonly value: string;
}

/** One record, decoded. The index keeps none of these: they are read from the source on demand. */
export interface Entry {
  readonly format: string;
  readonly level: Level | undefined;
  /** The N of logr's V(N); 0 when the record states none. */
  readonly verbosity: number;
  readonly message: string;
  readonly logger: string;
  readonly caller: string;
  /** The pod or process that a wrapper named. */
  readonly pod: string;
  /** In the order written. Keys can repeat. */
  readonly fields: readonly Field[];
  /** The lines under the record that are not part of its message or fields, such as a stack trace. */
  readonly body: string;
}

/** The first value of a key: context fields come first, and a later duplicate is about something else. */
export function fieldOf(entry: Entry, key: string): string | undefined {
  for (const field of entry.fields) if (field.key === key) return field.value;
  return undefined;
}
