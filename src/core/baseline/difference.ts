import type { Mark, Spot } from './portrait';

/** How likely a difference is to be the cause. */
export enum Weight {
  Slight,
  Notable,
  Grave,
}

export type Details =
  | {
      readonly kind: 'new' | 'missing';
      readonly text: string;
      readonly others: number;
      readonly subjects: number;
      readonly subjectKind: string;
    }
  | {
      readonly kind: 'value';
      readonly label: string;
      readonly good: readonly string[];
      readonly bad: readonly string[];
      readonly text: string;
      /** For verbosity: how many lines were left out of the comparison for it. */
      readonly unheard?: number;
    }
  | {
      readonly kind: 'rate';
      readonly controller: string;
      readonly of: 'duration' | 'failures' | 'cycles';
      readonly good: number;
      readonly bad: number;
      /** The finest step of the good run's cycle lengths. */
      readonly tick: number;
    }
  | {
      readonly kind: 'outcome';
      readonly subjectKind: string;
      readonly objects: readonly string[];
      /** What only these did; or what they lack, and the last step that they took. */
      readonly own?: Mark;
      readonly lacking?: Mark;
      readonly reached?: Mark;
      /** Or else a failure that lasts, and that the good run got over. */
      readonly lasting?: string;
    };

/** One way in which a bad run differs from a good one. */
export interface Difference {
  readonly details: Details;
  readonly weight: Weight;
  /** Where it shows in each run. What is missing has no place in the bad one, and what is new none in the good. */
  readonly bad: Spot | undefined;
  readonly good: Spot | undefined;
  readonly count: number;
  readonly baselineCount: number;
}

/** The gravest first, and among those the earliest, since what comes later may only follow. */
export function byLikelihood(a: Difference, b: Difference): number {
  const elapsedOf = ({ bad, good }: Difference): number => (bad ?? good)?.elapsed ?? 0;
  return b.weight - a.weight || elapsedOf(a) - elapsedOf(b) || (a.bad?.record ?? 0) - (b.bad?.record ?? 0);
}
