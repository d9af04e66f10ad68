import { ensure } from '../bytes/tables';
import type { Analysis } from './analysis';
import { NONE } from './kube-object';
import { SETTLED } from './runs';
import { type Steps, stepsOf } from './steps';

/** A step is matched with the nearest of this many that have gone, which bounds the work. */
const MAX_CANDIDATES = 50;

/** Finds, for a new step of a cycle, the step of the cycle before that it is a changed form of. */
export class Predecessors {
  readonly #analysis: Analysis;
  readonly #cycle: number;
  /** By the line of code that wrote them: the steps that have gone, and how many there are now. */
  readonly #gone = new Map<number, number[]>();
  readonly #counts = new Map<number, number>();
  #earlier: Steps[] | undefined;

  constructor(analysis: Analysis, cycle: number, now: Steps, before: Steps) {
    this.#analysis = analysis;
    this.#cycle = cycle;
    for (const [saying, { record }] of before)
      if (!now.has(saying)) ensure(this.#gone, this.#originOf(record), () => []).push(record);
    for (const { record } of now.values())
      this.#counts.set(this.#originOf(record), (this.#counts.get(this.#originOf(record)) ?? 0) + 1);
  }

  /** Whether its cycle has no other step from the same line of code. */
  isAlone(record: number): boolean {
    return this.#counts.get(this.#originOf(record)) === 1;
  }

  /** A step with other words or another name is another step, unless the old one had held for some cycles. */
  take(record: number): number | undefined {
    const { sayings, objects } = this.#analysis;
    const gone = this.#gone.get(this.#originOf(record)) ?? [];
    let best: { record: number; distance: number } | undefined;
    for (const old of gone.slice(0, MAX_CANDIDATES)) {
      if (objects.ofRecord[old] !== objects.ofRecord[record]) continue;
      const slots =
        sayings.patternOf(old) === sayings.patternOf(record) ? sayings.differingSlots(old, record) : undefined;
      const isAnother = !slots || slots.some((slot) => sayings.namesThings(slot));
      const distance = slots?.length ?? Infinity;
      if ((!best || distance < best.distance) && (!isAnother || this.#hadHeld(old))) best = { record: old, distance };
    }
    if (best) gone.splice(gone.indexOf(best.record), 1);
    return best?.record;
  }

  /** The steps that have gone with nothing from their line of code in their place. */
  get vanished(): number[] {
    return [...this.#gone].flatMap(([origin, records]) => (this.#counts.has(origin) ? [] : records));
  }

  #hadHeld(record: number): boolean {
    const { loops, sayings } = this.#analysis;
    if (!this.#earlier) {
      this.#earlier = [];
      for (let cycle = loops.previous[this.#cycle]; this.#earlier.length < SETTLED - 1;) {
        cycle = cycle === NONE ? NONE : loops.previous[cycle];
        this.#earlier.push(stepsOf(this.#analysis, cycle, () => true));
      }
    }
    return this.#earlier.every((steps) => steps.has(sayings.ofRecord[record]));
  }

  #originOf(record: number): number {
    return this.#analysis.log.statementOf(record).form.origin;
  }
}
