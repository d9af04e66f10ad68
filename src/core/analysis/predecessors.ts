import { ensure } from '../bytes/tables';
import { hadHeld } from './absences';
import type { Analysis } from './analysis';
import type { Steps } from './steps';

/** A step is matched with the nearest of this many that have gone, which bounds the work. */
const MAX_CANDIDATES = 50;

/** Finds, for a new step of a cycle, the step of the cycle before that it is a changed form of. */
export class Predecessors {
  readonly #analysis: Analysis;
  readonly #cycle: number;
  /** By the line of code that wrote them: the steps that have gone, and how many there are now. */
  readonly #gone = new Map<number, number[]>();
  readonly #counts = new Map<number, number>();
  readonly #held = new Map<number, boolean>();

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
    const { log, sayings, objects } = this.#analysis;
    const gone = this.#gone.get(this.#originOf(record)) ?? [];
    let best: { record: number; distance: number } | undefined;
    for (const old of gone.slice(0, MAX_CANDIDATES)) {
      if (objects.ofRecord[old] !== objects.ofRecord[record]) continue;
      if (log.statementOf(old).subject?.place !== log.statementOf(record).subject?.place) continue;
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
    return ensure(this.#held, record, () => hadHeld(this.#analysis, this.#cycle, record));
  }

  #originOf(record: number): number {
    return this.#analysis.log.statementOf(record).form.origin;
  }
}
