import type { Source } from '../bundle/cluster-state';

/** A record of a run, and how many milliseconds into the run it came. */
export interface Spot extends Source {
  readonly record: number;
  readonly elapsed: number;
  readonly isInCycle?: boolean;
  /** In a bundle: the name of its component. */
  readonly component?: string;
}

/** One thing that a run says, of any object. */
export interface Line {
  /** Its message's words, with `*` for each name, number and other slot. It owes nothing to callers or fields. */
  readonly words: readonly string[];
  /** For a failure: its cause, which is then all that it is known by. */
  readonly cause: string | undefined;
  readonly tone: 'error' | 'warning' | 'setback' | 'success' | 'start-up' | 'plain' | 'aside';
  readonly text: string;
  readonly spot: Spot;
  readonly count: number;
  /** Records that come together are one occasion. */
  readonly occasions: number;
  readonly verbosity: number;
  /** From its first record to its last, in milliseconds. */
  readonly span: number;
  /** The kind of its first subject, or empty. */
  readonly kind: string;
  /** How many subjects it is about, and the keys of the first few. */
  readonly subjectCount: number;
  readonly subjects: readonly string[];
  /** Whether a finding of it is, or may be, still wrong. */
  readonly isWrong: boolean;
  /** Whether one is known to last to the end. */
  readonly isOngoing: boolean;
  /** The steady values in it. */
  readonly values: readonly Value[];
}

export interface Value {
  /** Tells it from the line's other values. */
  readonly slot: string;
  readonly label: string;
  readonly text: string;
  readonly spot: Spot;
  /** The key of the first object to have it. */
  readonly subject?: string;
}

/** A step of an object's story, and how many milliseconds after the object's first record it came. */
export interface Mark {
  readonly key: string;
  readonly type: 'state' | 'pods' | 'step';
  readonly text: string;
  /** `bad` is a failure or an interruption, and `goal` is somewhere to get to. */
  readonly role: 'bad' | 'goal' | 'way';
  /** How many pods it happened to; else 1. */
  readonly times: number;
  readonly after: number;
  readonly spot: Spot;
}

/** The objects of one kind that have the same marks. */
export interface Ending {
  readonly kind: string;
  /** In order, as its first object had them, each with the longest that any took to it. */
  readonly marks: readonly Mark[];
  /** The oldest first. An object's age is from its first record to the run's end. */
  readonly objects: readonly { readonly key: string; readonly age: number; readonly last: Spot }[];
  readonly count: number;
}

/** How hard one controller works. */
export interface Effort {
  readonly controller: string;
  readonly objects: number;
  readonly cycles: number;
  readonly failedCycles: number;
  /** The sum of its objects' ages. */
  readonly objectTime: number;
  readonly timedCycles: number;
  readonly median: number;
  /** 1000 where lengths are whole seconds, and so may be off by one; else 0. */
  readonly tick: number;
  readonly spot: Spot;
}

/** What a run is like, without its names and times. The portraits of a component's replicas can be joined. */
export interface Portrait {
  readonly lines: readonly Line[];
  /** Command-line flags and the like, by `slot`. */
  readonly settings: readonly Value[];
  readonly endings: readonly Ending[];
  readonly efforts: readonly Effort[];
  /** By kind: its objects, and how many of them first appear in the run. */
  readonly kinds: readonly { readonly kind: string; readonly count: number; readonly fresh: number }[];
  readonly records: number;
  readonly length: number;
}

export function joinPortraits(portraits: readonly Portrait[]): Portrait {
  return {
    lines: portraits.flatMap(({ lines }) => lines),
    settings: portraits.flatMap(({ settings }) => settings),
    endings: portraits.flatMap(({ endings }) => endings),
    efforts: portraits.flatMap(({ efforts }) => efforts),
    kinds: portraits.flatMap(({ kinds }) => kinds),
    records: sumOf(portraits, ({ records }) => records),
    length: Math.max(0, ...portraits.map(({ length }) => length)),
  };
}

export function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
