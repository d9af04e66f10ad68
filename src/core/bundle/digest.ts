import type { Portrait } from '../baseline/portrait';
import type { Finding } from '../findings/finding';
import type { Totals } from '../present/totals';
import type { Source } from './cluster-state';
import type { Impact } from './impact';

/** A line of a log, in words. */
export interface Quote extends Source {
  readonly text: string;
  /** In milliseconds, on the bundle's clock. NaN if it has none. */
  readonly time: number;
}

/** A finding that needs its log no longer. */
export interface ToldFinding
  extends
    Source,
    Pick<Finding, 'kind' | 'severity' | 'standing' | 'isSymptom' | 'cause' | 'count' | 'recovered' | 'isUsual'> {
  /** It comes from a pod's status, an Event or a health report, and not from a log. */
  readonly isStatus?: boolean;
  readonly impact?: Impact;
  /** Its first line, where that is not the one that it quotes. */
  readonly first?: Source;
  readonly object?: { readonly label: string; readonly key: string; readonly group: string | undefined };
  /** What happened, and how often. */
  readonly point: string;
  readonly extent: string;
  readonly lastLine: number;
  readonly from: number;
  readonly to: number;
  /** The same in ISO 8601, without a year or a zone that the log did not give. */
  readonly time: string | null;
  readonly lastTime: string | null;
}

/** One kind of failure in one component, minute by minute. */
export interface Symptom {
  /** Equal for like failures of different programs. */
  readonly family: string;
  readonly sort: 'lease' | 'refused' | 'unreachable' | 'timeout' | 'other';
  /** The address that did not answer, or `API_SERVER` for Kubernetes' API server by any address. */
  readonly peer: string;
  readonly minutes: readonly {
    readonly from: number;
    readonly to: number;
    readonly count: number;
    readonly source: Source;
  }[];
  readonly text: string;
}

/** What a component logged within a span of time, and never outside it. */
export interface Novelty extends Quote {
  readonly key: number;
  readonly count: number;
  readonly isProblem: boolean;
}

/** Equal slices of a component's time, for its lane in the timeline. */
export interface Activity {
  readonly from: number;
  readonly to: number;
  readonly records: readonly number[];
  readonly errors: readonly number[];
}

/** All that a bundle keeps of a component, so that only one index for each thread is in memory at a time. */
export interface Digest {
  readonly totals: Totals;
  readonly activity: Activity | undefined;
  readonly findings: readonly ToldFinding[];
  readonly symptoms: readonly Symptom[];
  /** The most telling of each file's last lines, the oldest file first. */
  readonly lastWords: readonly Quote[];
  /** For each span that was asked about: what is new in it, and the keys of all that is logged outside it. */
  readonly spans: readonly { readonly novelties: readonly Novelty[]; readonly usual: readonly number[] }[];
  /** If it is to be compared. */
  readonly portrait?: Portrait;
  /** The lists of `--json`, if they were asked for. */
  readonly lists?: Readonly<Record<'objects' | 'controllers' | 'cohorts', readonly object[]>>;
}
