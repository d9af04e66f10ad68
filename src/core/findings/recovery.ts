import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { Outcome } from '../analysis/outcomes';
import { addsSomething } from '../analysis/steps';
import { ensure, firstAtLeast } from '../bytes/tables';

/** What the cycles after a failure say of it. */
export enum Sequel {
  /** Its object has no cycles to judge by. */
  NoCycles,
  /** No cycle came after it, or one that was cut off before it got as far. */
  Nothing,
  /** A later cycle gives the failure as its reason, without logging an error. */
  Quoted,
  /** The only later cycle got further, but was cut off. */
  Unfinished,
  /** Later cycles ran to their end without it, but with other failures. */
  Superseded,
  Recovered,
}

/** One controller's cycles for one object, through all lives of the process. */
interface Work {
  readonly cycles: number[];
  /** The first records of the cycles that passed. */
  readonly passed: number[];
  lastComplete: number;
}

/** Judges a failure by the later cycles of the same object and controller. */
export class Recovery {
  readonly #analysis: Analysis;
  /** By object, then by controller. */
  readonly #works = new Map<number, Map<string, Work>>();
  readonly #controllers: readonly string[];

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    const { cycles, loops, log, outcomes, troubled } = analysis;
    // One controller is `widget` to its framework and `controllers.Widget` in its own logger.
    this.#controllers = log.tables.controllers.map((name) =>
      name.toLowerCase().replace(/controllers?|reconcilers?|[^a-z\d]/g, ''),
    );
    const hasTrouble = new Set(troubled.map((record) => analysis.objectIdOf(record)));
    const ofLoop = new Array<Work | undefined>(loops.count).fill(undefined);
    const namesObjects = new Uint8Array(this.#controllers.length);
    for (let cycle = 0; cycle < cycles.count; cycle++)
      if (cycles.object[cycle] !== NONE) namesObjects[cycles.controller[cycle]] = 1;
    for (let cycle = 0; cycle < cycles.count; cycle++) {
      const object = cycles.object[cycle];
      // Where a controller has objects, two of its cycles that name none may be about different ones.
      if (!hasTrouble.has(object) || (object === NONE && namesObjects[cycles.controller[cycle]] === 1)) continue;
      const work = (ofLoop[loops.ofCycle[cycle]] ??= ensure(
        ensure(this.#works, object, () => new Map<string, Work>()),
        this.#controllers[cycles.controller[cycle]],
        (): Work => ({ cycles: [], passed: [], lastComplete: NONE }),
      ));
      work.cycles.push(cycle);
      if (outcomes.is(cycle, Outcome.Passed)) work.passed.push(cycles.first[cycle]);
      if (!outcomes.is(cycle, Outcome.Unknown)) work.lastComplete = cycle;
    }
  }

  after(failure: number): Sequel {
    const { cycles, outcomes } = this.#analysis;
    const work = this.#workOf(failure);
    if (!work) return Sequel.NoCycles;
    const latest = work.cycles.at(-1)!;
    if (cycles.first[latest] <= failure) return Sequel.Nothing;
    const passed = work.passed.at(-1) ?? NONE;
    if (passed > failure) return outcomes.clears(cycles.ofRecord[passed], failure) ? Sequel.Recovered : Sequel.Quoted;
    if (outcomes.quotes(latest, failure)) return Sequel.Quoted;
    if (work.lastComplete !== NONE && cycles.first[work.lastComplete] > failure) return Sequel.Superseded;
    const own = cycles.ofRecord[failure];
    return own !== NONE && addsSomething(this.#analysis, own, latest, () => true) ? Sequel.Unfinished : Sequel.Nothing;
  }

  /** The first record of the first cycle to pass after a failure, or NONE. */
  firstPassAfter(failure: number): number {
    const passed = this.#workOf(failure)?.passed ?? [];
    return passed[firstAtLeast(passed, failure)] ?? NONE;
  }

  /** The first record of the latest cycle of a failure's object and controller. */
  latestCycleAfter(failure: number): number {
    return this.#analysis.cycles.first[this.#workOf(failure)!.cycles.at(-1)!];
  }

  /** Whether the controller logs every cycle, so that no line means no cycle. Many log only their failures. */
  logsEveryCycle(failure: number): boolean {
    const { cycles } = this.#analysis;
    const cycle = cycles.ofRecord[failure];
    return cycle !== NONE && cycles.has(cycle, CycleFlag.Started) && !cycles.has(cycle, CycleFlag.Inferred);
  }

  #workOf(failure: number): Work | undefined {
    const { cycles, log } = this.#analysis;
    const cycle = cycles.ofRecord[failure];
    const object = cycle === NONE ? this.#analysis.objectIdOf(failure) : cycles.object[cycle];
    const works = this.#works.get(object);
    if (!works || (object === NONE && cycle === NONE) || this.#analysis.isInPass(failure)) return undefined;
    const name = this.#controllers[cycle === NONE ? log.statementOf(failure).controller : cycles.controller[cycle]];
    // A line that names no controller can only be laid to the object's only one.
    return works.get(name) ?? (works.size === 1 && (name === '' || works.has('')) ? [...works.values()][0] : undefined);
  }
}
