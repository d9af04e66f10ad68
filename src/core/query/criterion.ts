import type { Analysis } from '../analysis/analysis';
import type { Search } from './search';
import type { Expression } from './searches';

export type Test = (record: number) => boolean;

/** What a condition is worked out against. */
export interface Context {
  readonly analysis: Analysis;
  /** NaN for what is not a time. */
  readonly parseTime: (text: string) => number;
  readonly compilePattern: (pattern: string) => Expression;
}

/** One condition on one log. A record meets it if the test passes or the search finds it. */
export interface Criterion {
  readonly test?: Test;
  readonly search?: Search;
  /** Set when the analysis does not know the name that was asked for: the names that it does know. */
  readonly knownNames?: () => Iterable<string>;
}
