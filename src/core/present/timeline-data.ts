/** What the timeline webview asks for and gets. Times are milliseconds since the epoch. */

export interface TimeRange {
  readonly from: number;
  readonly to: number;
}

export interface TimelineQuery {
  /** Undefined for the whole log. */
  readonly range?: TimeRange;
  /** How many slices to cut the range into. Nothing finer than a slice is sent. */
  readonly slices: number;
  readonly firstLane: number;
  readonly laneCount: number;
}

/** `record` is what to reveal on a click. `label` can hold log text. */
export interface TimelinePoint {
  readonly time: number;
  readonly label: string;
  readonly record: number;
}

export interface TimelineBar extends TimelinePoint {
  readonly until: number;
  /** Written on it instead of its state. */
  readonly caption?: string;
  /** `created` is all that is known of something whose state the log does not follow. */
  readonly state: 'created' | 'pending' | 'running' | 'suspended' | 'succeeded' | 'failed' | 'deleted' | 'unknown';
}

export interface TimelineMark extends TimelinePoint {
  /** Later than `time` only for a silence. */
  readonly until?: number;
  readonly alarm: 'error' | 'warning' | 'info' | 'over';
}

export interface TimelineLane {
  readonly label: string;
  /** 0 for an object, 1 for one of its pods. */
  readonly depth: number;
  readonly record: number;
  readonly states: readonly TimelineBar[];
  /** At most one for each slice. */
  readonly cycles: readonly TimelinePoint[];
  readonly findings: readonly TimelineMark[];
}

export type Band = 'other' | 'warning' | 'error';

/** What is added to a time to show it, from a moment on. */
export interface ZoneOffset {
  readonly from: number;
  readonly offset: number;
}

export interface TimelineSlice {
  /** Debug and info records together. */
  readonly other: number;
  readonly warning: number;
  readonly error: number;
  /** The slice's first record in each band that has one. */
  readonly firsts: Partial<Record<Band, number>>;
}

export interface TimelineData {
  /** Its ticks are then logging and not cycles, and its records are counted as failures or not, with no warnings. */
  readonly isOfBundle?: boolean;
  /** The whole log's span; undefined when it has no times. */
  readonly whole: TimeRange | undefined;
  readonly range: TimeRange;
  /** `UTC`, or what the log leaves out, such as `year and zone not logged`. Labels never show a year. */
  readonly clockNote: string;
  /** In order. There are several where the range spans a change of the clocks. */
  readonly offsets: readonly ZoneOffset[];
  /** The filter in words, or empty, and the times that it allows if it bounds them. */
  readonly filter: { readonly words: string; readonly range: TimeRange | undefined };
  readonly histogram: readonly TimelineSlice[];
  readonly totalLanes: number;
  readonly firstLane: number;
  readonly lanes: readonly TimelineLane[];
}

/** Every record that something in the data leads to. */
export function recordsIn({ lanes, histogram }: TimelineData): number[] {
  const items = lanes.flatMap((lane) => [lane, ...lane.states, ...lane.cycles, ...lane.findings]);
  return [...histogram.flatMap(({ firsts }) => Object.values(firsts)), ...items.map(({ record }) => record)];
}
