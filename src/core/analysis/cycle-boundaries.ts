import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Mark, type Statement } from '../meaning/statement';
import { findCycleIds } from './cycle-ids';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** How an object's cycles show, as bits. */
export enum Shown {
  Ids = 1,
  Starts = 2,
  /** Ends that good cycles have too, not only failures. */
  Ends = 4,
}

/** A rival for being the start of a group's cycles. */
interface Candidate {
  readonly statements: number[];
  count: number;
  /** The quiet before it, on a log scale: a true start often follows an end or a pause, and a step follows other steps. */
  votes: number;
  /** How often it only went on with a list, as in one line for each node. */
  listings: number;
  lastStatement: number;
  lastTime: number;
}

const FULL_VOTE = 60_000;
/** The lines of one list follow each other within this time. */
const LISTING_TIME = 1000;
const MIN_INFERRED_CYCLES = 3;
const MIN_RECORDS_IN_INFERRED_CYCLE = 1.5;

/** Decides, with the whole log in view, which statements really start and end cycles. */
export class CycleBoundaries {
  readonly namesCycle: Uint8Array;
  readonly marks: Uint8Array;
  /** By object id plus one, so that records with no object have a place too. */
  readonly shown: Uint8Array;
  /** By controller: it has cycles of its own, so its records join no other controller's. */
  readonly hasCycles: Uint8Array;
  readonly #log: Log;
  readonly #objects: Objects;

  constructor(log: Log, objects: Objects) {
    this.#log = log;
    this.#objects = objects;
    const list = log.statements;
    const { controllers } = log.tables;
    this.namesCycle = findCycleIds(log, objects);
    this.marks = new Uint8Array(list.length);
    this.shown = new Uint8Array(objects.list.length + 1);
    this.hasCycles = new Uint8Array(controllers.length);
    // An object whose cycles end with no id has ids for something else, such as a sync that spans many cycles.
    const endsWithoutId = (number: number): boolean =>
      list[number].mark === Mark.End && !list[number].problem && this.namesCycle[number] === 0;
    const unnumbered = new Set(
      log.used
        .filter((number) => endsWithoutId(number) && list[number].subject)
        .map((number) => this.#objectOf(number)),
    );
    for (const number of log.used) {
      const { mark, controller } = list[number];
      this.marks[number] = mark;
      if (this.namesCycle[number] === 0 || mark === Mark.End) continue;
      if (!unnumbered.has(objects.ofStatement[number])) this.#show(number, Shown.Ids);
      this.hasCycles[controller] = 1;
    }
    const hasIds = this.hasCycles.includes(1);
    this.#electStarts(hasIds);
    for (const number of log.used) this.#noteBoundary(number);
    if (!hasIds) this.#inferStarts();
    this.hasCycles[0] = 0;
  }

  #show(number: number, bit: Shown): void {
    const object = this.#objects.ofStatement[number];
    if (object >= NONE) {
      this.shown[object + 1] |= bit;
      return;
    }
    const name = this.#log.tables.names.list[NONE - 1 - object];
    for (let each = this.#objects.resolver.named(name, undefined); each; each = each.namesake)
      this.shown[each.id + 1] |= bit;
  }

  #objectOf(number: number): number {
    return this.#objects.ofRecord[this.#log.firstRecord[number]];
  }

  #kindOf(number: number): string {
    return this.#objects.list[this.#objectOf(number)]?.kind ?? '';
  }

  #noteBoundary(number: number): void {
    const mark: Mark = this.marks[number];
    if (mark !== Mark.Start && mark !== Mark.End) return;
    const { controller, problem } = this.#log.statements[number];
    const object = this.#objectOf(number);
    if (this.namesCycle[number] === 0 && object !== NONE && this.shown[object + 1] & Shown.Ids)
      this.marks[number] = Mark.None;
    else if (mark === Mark.Start || !problem) {
      this.#show(number, mark === Mark.Start ? Shown.Starts : Shown.Ends);
      if (object !== NONE) this.hasCycles[controller] = 1;
    }
  }

  /** Operators word their steps like starts ("Reconciling Service"), so one wording wins for each controller and kind. */
  #electStarts(hasIds: boolean): void {
    const list = this.#log.statements;
    const starts = this.#log.used.filter((number) => list[number].mark === Mark.Start && this.namesCycle[number] === 0);
    const sureKinds = new Set(starts.filter((number) => list[number].isMarkSure).map((number) => this.#kindOf(number)));
    const hasObjects = hasIds || starts.some((number) => list[number].subject);
    const groups = new Map<string, Map<string, Candidate>>();
    for (const number of starts) {
      const { isMarkSure, controller, opening, subject } = list[number];
      const isPlainStart = saysReconcile(opening);
      if (isMarkSure) continue;
      this.marks[number] = Mark.None;
      const object = this.#objectOf(number);
      const kind = this.#kindOf(number);
      const canStand =
        object === NONE
          ? isPlainStart && !hasObjects
          : (subject ?? isPlainStart) && !(this.shown[object + 1] & Shown.Ids);
      if (canStand && !sureKinds.has(kind)) enter(groups, `${controller} ${kind}`, opening, number);
    }
    for (const { statements, count } of this.#winners(groups)) {
      const { opening, subject } = list[statements[0]];
      // One vague "sync" proves nothing.
      if (count > 1 || (saysReconcile(opening) && subject) || this.#hasEnd(this.#objectOf(statements[0]))) {
        for (const number of statements) this.marks[number] = Mark.Start;
      }
    }
  }

  #endedObjects: Set<number> | undefined;

  #hasEnd(object: number): boolean {
    const { used } = this.#log;
    this.#endedObjects ??= new Set(
      used.filter((number) => this.marks[number] === Mark.End).map((number) => this.#objectOf(number)),
    );
    return this.#endedObjects.has(object);
  }

  /** With no marker at all, the recurring message of an object that follows its pauses stands in for a start. */
  #inferStarts(): void {
    const { used, occurrences, statements } = this.#log;
    if (this.#objects.list.every(({ id }) => this.shown[id + 1] !== 0)) return;
    const marked = used.filter(
      (number) => this.#objectOf(number) !== NONE && this.shown[this.#objectOf(number) + 1] !== 0,
    );
    const markedKinds = new Set(marked.map((number) => this.#kindOf(number)));
    const markedControllers = new Set(marked.map((number) => statements[number].controller));
    const canInfer = ({ subject, controller }: Statement, number: number): boolean =>
      subject !== undefined && !markedControllers.has(controller) && !markedKinds.has(this.#kindOf(number));

    const groups = new Map<number, Map<number, Candidate>>();
    const records = new Int32Array(this.#objects.list.length);
    for (const number of used) {
      const statement = statements[number];
      const object = this.#objects.ofStatement[number];
      const isWork = this.marks[number] === Mark.None || this.marks[number] === Mark.End;
      if (
        object >= 0 &&
        isWork &&
        !this.#objects.list[object].isLease &&
        this.#objects.list[object].first < this.#objects.list[object].last &&
        canInfer(statement, number)
      ) {
        records[object] += occurrences[number];
        if (this.marks[number] === Mark.None) enter(groups, object, statement.form.origin, number);
      }
    }
    for (const { statements: anchors, count, listings } of this.#winners(groups, MIN_INFERRED_CYCLES)) {
      const object = this.#objects.ofStatement[anchors[0]];
      if (records[object] < count * MIN_RECORDS_IN_INFERRED_CYCLE || listings * 3 > count) continue;
      for (const number of anchors) this.marks[number] = Mark.InferredStart;
      this.shown[object + 1] |= Shown.Starts;
    }
  }

  /** The candidate of each group with the most quiet before it. Among equals, the first seen. */
  #winners(groups: ReadonlyMap<unknown, ReadonlyMap<unknown, Candidate>>, minimumCount = 1): Candidate[] {
    if (groups.size === 0) return [];
    const { statement, time, count, statements } = this.#log;
    const candidateOf = new Array<Candidate | undefined>(statements.length).fill(undefined);
    for (const group of groups.values()) {
      for (const candidate of group.values())
        for (const number of candidate.statements) candidateOf[number] = candidate;
    }
    const lastTime = new Float64Array(this.shown.length).fill(-Infinity);
    const lastCandidate = new Array<Candidate | undefined>(this.shown.length).fill(undefined);
    for (let record = 0; record < count; record++) {
      const number = statement[record];
      if (number === PIECE || this.marks[number] >= Mark.Outside) continue;
      const place = this.#objects.ofRecord[record] + 1;
      const candidate = candidateOf[number];
      if (candidate) {
        candidate.count++;
        // An object's first record may be the middle of a cycle that the file cut.
        const quiet = lastTime[place] === -Infinity ? 1 : time[record] - lastTime[place];
        candidate.votes += quiet > 0 ? Math.log1p(Math.min(quiet, FULL_VOTE)) : 0;
        // A failure that comes again at once is a retry.
        const goesOn = lastCandidate[place] === candidate || candidate.lastStatement !== number;
        if (goesOn && time[record] - candidate.lastTime < LISTING_TIME && !statements[number].problem)
          candidate.listings++;
        candidate.lastStatement = number;
        candidate.lastTime = time[record];
      }
      lastCandidate[place] = candidate;
      lastTime[place] = this.marks[number] === Mark.End ? -Number.MAX_VALUE : time[record];
    }
    return [...groups.values()].flatMap((group) => {
      const standing = [...group.values()].filter((candidate) => candidate.count >= minimumCount);
      return standing.length === 0
        ? []
        : [standing.reduce((best, candidate) => (candidate.votes > best.votes ? candidate : best))];
    });
  }
}

/** As opposed to a vaguer word, such as "sync". */
function saysReconcile(opening: string): boolean {
  return opening.includes('reconcil');
}

function enter<K, W>(groups: Map<K, Map<W, Candidate>>, group: K, wording: W, statement: number): void {
  const candidates = ensure(groups, group, () => new Map<W, Candidate>());
  ensure(candidates, wording, () => ({
    statements: [],
    count: 0,
    votes: 0,
    listings: 0,
    lastStatement: NONE,
    lastTime: NaN,
  })).statements.push(statement);
}
