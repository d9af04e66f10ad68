import { Mark, type Statement } from '../meaning/statement';
import { CycleFlag, type CycleTable } from './cycle-table';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';
import { type CycleBoundaries, Shown } from './cycle-boundaries';
import type { Objects } from './objects';
import { Parents } from './parents';

const SECOND = 1000;
/** How long after its last record a cycle can still take one: after its end, with no end to come, and with one to come. */
const AFTER_END = SECOND;
const WITHOUT_END = 120 * SECOND;
const BEFORE_END = 3600 * SECOND;
/** The same for a record that names no object and joins only by being near. */
const NEARBY = 5 * SECOND;
const NEARBY_BEFORE_END = 30 * SECOND;

/** One running program. A restart makes a new one. */
export class Process {
  /** The loops that were last active, overall and by controller. */
  latest: Loop | undefined = undefined;
  /** The loop that was active before the latest. */
  earlier: Loop | undefined = undefined;
  readonly latestOf = new Map<number, Loop>();
  /** By controller: the last record with no object that waits for an end. */
  readonly waiting = new Map<number, number>();
  pass = NONE;

  constructor(
    readonly number: number,
    /** Differs between the lives of a process. */
    readonly life: number,
  ) {}
}

/** The latest cycle of one object under one controller. */
class Loop {
  cycle = NONE;
  lastRecord = NONE;
  lastTime = NaN;
  format = '';
  awaitsEnd = false;
  /** One of its cycles had no end, so the lack of one does not show it to be at work. */
  skipsEnds = false;

  constructor(
    readonly process: Process,
    readonly controller: number,
    public next: Loop | undefined,
  ) {}
}

/** Makes cycles from start and end messages, either of which may be missing, and places the records between them. */
export class OpenCycles {
  readonly #log: Log;
  readonly #objects: Objects;
  readonly #parents: Parents;
  readonly #boundaries: CycleBoundaries;
  readonly #cycles: CycleTable;
  /** By object id plus one. */
  readonly #loops: (Loop | undefined)[];
  /** The last record that waits for an end to claim it. `nextRecord` links back to the one before. */
  readonly #waiting: Int32Array;
  /** By statement: the last cycle that it ended or was claimed by, plus one. */
  readonly #lastCycle: Int32Array;

  constructor(log: Log, objects: Objects, boundaries: CycleBoundaries, cycles: CycleTable) {
    this.#log = log;
    this.#objects = objects;
    this.#parents = new Parents(log, objects, ({ id }) => boundaries.shown[id + 1] !== 0);
    this.#boundaries = boundaries;
    this.#cycles = cycles;
    this.#loops = new Array<undefined>(boundaries.shown.length).fill(undefined);
    this.#waiting = new Int32Array(boundaries.shown.length).fill(NONE);
    this.#lastCycle = new Int32Array(boundaries.marks.length);
  }

  start(record: number, statement: Statement, object: number, process: Process, flags: number): void {
    const loop = this.#loopOf(object, statement.controller, process);
    loop.skipsEnds ||= loop.cycle !== NONE && !this.#cycles.has(loop.cycle, CycleFlag.Ended);
    loop.cycle = this.#cycles.add(object, statement.controller, process.number, flags);
    loop.format = statement.format;
    this.#waiting[object + 1] = NONE;
    this.#join(loop, record);
  }

  /** `hasId` is set for an end that brings the only id of its cycle. */
  end(record: number, statement: Statement, object: number, process: Process, hasId: boolean): void {
    const cycles = this.#cycles;
    const number = this.#log.statement[record];
    let loop =
      object === NONE
        ? this.#nearLoop(record, statement, process)
        : this.#findLoop(object, statement.controller, process);
    if (!loop || !this.#canEnd(loop, record, object, hasId)) {
      if (!hasId && (statement.needsStart || (object === NONE && !(statement.isMarkSure && !loop))))
        return this.place(record, statement, Mark.None, object, process);
      loop = this.#loopOf(object, loop?.controller ?? statement.controller, process);
      loop.cycle = cycles.add(object, loop.controller, process.number, 0);
      if (object !== NONE) this.#claimWaiting(loop.cycle, record, statement, object, process);
    }
    cycles.flags[loop.cycle] |= CycleFlag.Ended | (hasId ? CycleFlag.HasId : 0);
    this.#lastCycle[number] = loop.cycle + 1;
    this.#join(loop, record);
  }

  /** Puts a record with no mark and no id in the cycle that it belongs to, or lets it wait for an end. */
  place(record: number, statement: Statement, mark: Mark, object: number, process: Process): void {
    const shown = object === NONE ? 0 : this.#boundaries.shown[object + 1];
    if (shown & Shown.Ids) return;
    const isLate = mark !== Mark.None;
    const own = object === NONE ? undefined : this.#findLoop(object, isLate ? 0 : statement.controller, process);
    if (own && this.#canTake(own, record, object, isLate || statement.problem !== undefined))
      return this.#join(own, record, isLate);
    // A line about a child, or about nothing, belongs with the lines around it.
    const near =
      shown === 0 && !own && !isLate && statement.format !== 'text'
        ? this.#hostLoop(record, statement, object, process)
        : undefined;
    const isForeign = statement.controller !== 0 && near?.controller !== 0 && near?.controller !== statement.controller;
    // A failure that names its own object must not be laid at another's door.
    const isOthersFailure = object !== NONE && statement.problem !== undefined;
    if (near && !isForeign && !isOthersFailure && !this.#cycles.has(near.cycle, CycleFlag.Ended | CycleFlag.Inferred))
      return this.#join(near, record);

    const { nextRecord } = this.#cycles;
    if (object !== NONE) {
      nextRecord[record] = this.#waiting[object + 1];
      this.#waiting[object + 1] = record;
    } else if (this.#boundaries.hasCycles[statement.controller] === 1) {
      nextRecord[record] = process.waiting.get(statement.controller) ?? NONE;
      process.waiting.set(statement.controller, record);
    }
  }

  #join(loop: Loop, record: number, isLate = false): void {
    this.#cycles.ofRecord[record] = loop.cycle;
    if (isLate) return;
    loop.lastRecord = record;
    if (!Number.isNaN(this.#log.time[record])) loop.lastTime = this.#log.time[record];
    if (loop.process.latest === loop) return;
    loop.process.earlier = loop.process.latest;
    loop.process.latest = loop;
    loop.process.latestOf.set(loop.controller, loop);
  }

  /** True too when either time is unknown. */
  #isWithin(loop: Loop, record: number, limit: number): boolean {
    return !(Math.abs(this.#log.time[record] - loop.lastTime) > limit);
  }

  #canTake(loop: Loop, record: number, object: number, mayTrail: boolean): boolean {
    if (!this.#cycles.has(loop.cycle, CycleFlag.Ended))
      return this.#isWithin(loop, record, loop.awaitsEnd ? BEFORE_END : WITHOUT_END);
    // Where nothing marks a start, an ordinary line after an end is the start of the next cycle.
    const hasStarts = this.#cycles.has(loop.cycle, CycleFlag.Started);
    return (hasStarts || mayTrail) && this.#waiting[object + 1] === NONE && this.#isWithin(loop, record, AFTER_END);
  }

  /** A cycle can end in several lines ("Finished syncing", "Successfully synced"), but in each only once. */
  #canEnd(loop: Loop, record: number, object: number, hasId: boolean): boolean {
    const cycles = this.#cycles;
    if (hasId && cycles.has(loop.cycle, CycleFlag.HasId)) return false;
    if (!cycles.has(loop.cycle, CycleFlag.Ended)) return this.#isWithin(loop, record, BEFORE_END);
    const isRepeated = this.#lastCycle[this.#log.statement[record]] === loop.cycle + 1;
    const isSameKind = this.#log.statementOf(loop.lastRecord).form.origin === this.#log.statementOf(record).form.origin;
    return !isRepeated && !isSameKind && this.#waiting[object + 1] === NONE && this.#isWithin(loop, record, AFTER_END);
  }

  #claimWaiting(cycle: number, end: number, { controller }: Statement, object: number, process: Process): void {
    const log = this.#log;
    const { ofRecord, nextRecord } = this.#cycles;
    const elapsed = log.elapsedOf(end);
    const earliest = log.time[end] - (elapsed === undefined ? WITHOUT_END : elapsed + SECOND);
    for (const last of [this.#waiting[object + 1], process.waiting.get(controller) ?? NONE]) {
      for (let record = last; record !== NONE && !(log.time[record] < earliest); record = nextRecord[record]) {
        const statement = log.statementOf(record);
        if (log.processOf(record, statement.pod) !== process.number || !this.#agree(controller, statement.controller))
          continue;
        // With no duration to go by, a line that comes twice shows an earlier cycle that had no end.
        if (elapsed === undefined && this.#lastCycle[log.statement[record]] === cycle + 1) break;
        this.#lastCycle[log.statement[record]] = cycle + 1;
        ofRecord[record] = cycle;
      }
    }
    this.#waiting[object + 1] = NONE;
    process.waiting.delete(controller);
  }

  #agree(loopController: number, controller: number): boolean {
    return loopController === controller || loopController === 0 || this.#boundaries.hasCycles[controller] === 0;
  }

  /** The object's loop under this controller, or else its latest that the controller may join. */
  #findLoop(object: number, controller: number, process: Process): Loop | undefined {
    let best: Loop | undefined;
    for (let loop = this.#loops[object + 1]; loop; loop = loop.next) {
      if (loop.process !== process) continue;
      if (loop.controller === controller && controller !== 0) return loop;
      if (this.#agree(loop.controller, controller) && loop.lastRecord > (best?.lastRecord ?? NONE)) best = loop;
    }
    return best;
  }

  #nearLoop(record: number, { controller, format }: Statement, process: Process): Loop | undefined {
    const loop = this.#boundaries.hasCycles[controller] === 1 ? process.latestOf.get(controller) : process.latest;
    return loop?.format === format && this.#isWithin(loop, record, loop.awaitsEnd ? NEARBY_BEFORE_END : NEARBY)
      ? loop
      : undefined;
  }

  /** The loop for a record whose object, if it has one, has no cycles. Names count for more than nearness. */
  #hostLoop(record: number, statement: Statement, object: number, process: Process): Loop | undefined {
    const near = this.#nearLoop(record, statement, process);
    if (!near) return undefined;
    const { list } = this.#objects;
    const host = list[this.#cycles.object[near.cycle]] as KubeObject | undefined;
    const parents = this.#parents.of(record);
    // What another controller made, any of this controller's objects may use.
    if (
      parents.length > 0 &&
      statement.controller !== 0 &&
      !this.#findLoop(parents[0].id, statement.controller, process) &&
      object === NONE
    )
      return near;
    for (const parent of parents) {
      if (parent === host && !this.#cycles.has(near.cycle, CycleFlag.Ended)) return near;
      const loop = this.#findLoop(parent.id, statement.controller, process);
      if (loop && this.#isAtWork(loop, record, NEARBY_BEFORE_END)) return loop;
    }
    if (host && parents.length > 0) return undefined;
    if (object !== NONE) return host && isStranger(list[object], host) ? undefined : near;
    // While two workers are at work, nothing tells whose failure it is.
    const { earlier } = process;
    const isContested =
      statement.problem &&
      earlier &&
      earlier !== near &&
      this.#agree(earlier.controller, statement.controller) &&
      this.#isAtWork(earlier, record, NEARBY);
    return isContested ? undefined : near;
  }

  /** Its cycle has begun and has its end still to come. */
  #isAtWork(loop: Loop, record: number, limit: number): boolean {
    return (
      loop.awaitsEnd &&
      !loop.skipsEnds &&
      !this.#cycles.has(loop.cycle, CycleFlag.Ended) &&
      this.#isWithin(loop, record, limit)
    );
  }

  #loopOf(object: number, controller: number, process: Process): Loop {
    for (let loop = this.#loops[object + 1]; loop; loop = loop.next) {
      if (loop.process === process && loop.controller === controller) return loop;
      // Loops of a process's earlier life would pile up in a log with many restarts.
      while (loop.next?.process.number === process.number && loop.next.process !== process) loop.next = loop.next.next;
    }
    const loop = (this.#loops[object + 1] = new Loop(process, controller, this.#loops[object + 1]));
    loop.awaitsEnd = (this.#boundaries.shown[object + 1] & Shown.Ends) !== 0;
    return loop;
  }
}

/** An object owns nothing in another namespace, and seldom one of its own kind, as one of no known kind may be. */
function isStranger(object: KubeObject, host: KubeObject): boolean {
  return (
    !object.kind ||
    object.kind === host.kind ||
    (!!object.namespace && !!host.namespace && object.namespace !== host.namespace)
  );
}
