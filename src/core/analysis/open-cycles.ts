import { Mark, type Statement } from '../meaning/statement';
import { CycleFlag, type CycleTable, Tie } from './cycle-table';
import { type KubeObject, NONE } from './kube-object';
import type { Log } from './log';
import { type CycleBoundaries, Shown } from './cycle-boundaries';
import type { Objects } from './objects';
import { Parents } from './parents';
import { Loop, type Process } from './process';

const SECOND = 1000;
/** How long after its last record a cycle can still take one: after its end, with no end to come, and with one to come. */
export const AFTER_END = SECOND;
const WITHOUT_END = 120 * SECOND;
const BEFORE_END = 3600 * SECOND;
/** The same for a record that names no object and joins only by being near. */
const NEARBY = 5 * SECOND;
const NEARBY_BEFORE_END = 30 * SECOND;
/** How much earlier than its stated length allows a cycle's first line may be, on a clock with fractions of a second. */
const ROUNDING = 2;
const THREAD_KEY = /^thread(?:[-_.]?(?:id|name))?$/i;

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
    loop.cycle = this.#cycles.add(object, statement.controller, process.number, flags | CycleFlag.ByMarks);
    loop.format = statement.format;
    loop.startRecord = record;
    this.#waiting[object + 1] = NONE;
    this.#join(loop, record);
  }

  /** `hasId` is set for an end that brings the only id of its cycle. */
  end(record: number, statement: Statement, object: number, process: Process, hasId: boolean): void {
    const cycles = this.#cycles;
    const number = this.#log.statement[record];
    let loop =
      object === NONE
        ? this.#loopToEnd(record, statement, process)
        : this.#findLoop(object, statement.controller, process);
    if (!loop || !this.#canEnd(loop, record, object, hasId)) {
      if (!hasId && (statement.needsStart || (object === NONE && !(statement.isMarkSure && !loop))))
        return this.place(record, statement, Mark.None, object, process);
      loop = this.#loopOf(object, loop?.controller ?? statement.controller, process);
      loop.cycle = cycles.add(object, loop.controller, process.number, CycleFlag.ByMarks);
      loop.startRecord = NONE;
      process.inPause.length = 0;
      if (object !== NONE) this.#claimWaiting(loop.cycle, record, statement, object, process);
    }
    cycles.flags[loop.cycle] |= CycleFlag.Ended | (hasId ? CycleFlag.HasId : 0);
    this.#lastCycle[number] = loop.cycle + 1;
    this.#join(loop, record, object === NONE ? Tie.Near : Tie.Sure);
  }

  /** An end with no object closes only what its own controller began. */
  #loopToEnd(record: number, statement: Statement, process: Process): Loop | undefined {
    const loop = this.#latestLoop(statement, process);
    const isOwn =
      loop &&
      (loop.controller === 0 ||
        (statement.controller !== 0 && !this.#log.tables.areStrangers(loop.controller, statement.controller)) ||
        statement.idKey !== '');
    return isOwn && this.#isNear(loop, record) ? loop : undefined;
  }

  /** Puts a record with no mark and no id in the cycle that it belongs to, or lets it wait for an end. */
  place(record: number, statement: Statement, mark: Mark, object: number, process: Process): void {
    const shown = object === NONE ? 0 : this.#boundaries.shown[object + 1];
    if (shown & Shown.Ids) return;
    const isLate = mark !== Mark.None;
    const own = object === NONE ? undefined : this.#findLoop(object, isLate ? 0 : statement.controller, process);
    if (
      own &&
      this.#isOwnWork(own, record, statement, isLate) &&
      this.#canTake(own, record, object, isLate || statement.problem !== undefined)
    ) {
      if (statement.problem) this.#lastCycle[this.#log.statement[record]] = own.cycle + 1;
      const isSure = own.controller === statement.controller || own.controller === 0;
      return this.#join(own, record, isSure ? Tie.Sure : Tie.Named, isLate);
    }
    // A line about a child, or about nothing, belongs with the lines around it. A failure that names its own object
    // must not be laid at another's door.
    const mayJoin =
      shown === 0 && !own && !isLate && statement.format !== 'text' && !(object !== NONE && statement.problem);
    if (mayJoin && this.#joinHost(record, statement, object, process)) return;

    const { nextRecord } = this.#cycles;
    if (object !== NONE) {
      nextRecord[record] = this.#waiting[object + 1];
      this.#waiting[object + 1] = record;
    } else if (this.#boundaries.hasCycles[statement.controller] === 1) {
      nextRecord[record] = process.waiting.get(statement.controller) ?? NONE;
      process.waiting.set(statement.controller, record);
    }
  }

  /** Whether a record that names a loop's object is the work of that loop, and not of something else that watches it. */
  #isOwnWork(loop: Loop, record: number, { controller, problem, subject }: Statement, isLate: boolean): boolean {
    if (isLate) return true;
    if (this.#log.tables.areStrangers(loop.controller, controller)) return false;
    if (loop.awaitsEnd || subject) return true;
    // With no end to go by, a failure that only mentions the object and comes again is a retry that logged no start.
    if (problem && this.#lastCycle[this.#log.statement[record]] === loop.cycle + 1) return false;
    return controller !== 0 || loop.controller === 0 || this.#isWithin(loop, record, NEARBY_BEFORE_END);
  }

  #join(loop: Loop, record: number, tie = Tie.Sure, isLate = false): void {
    const { process } = loop;
    this.#put(record, loop.cycle, tie);
    if (isLate) return;
    if (process.inPause.length > 0) {
      const goesOn = process.latest === loop && loop.startRecord < process.inPause[0] && tie === Tie.Sure;
      if (goesOn && this.#isWithin(loop, record, NEARBY_BEFORE_END))
        for (const paused of process.inPause) this.#put(paused, loop.cycle, Tie.Near);
      process.inPause.length = 0;
    }
    loop.lastRecord = record;
    if (!Number.isNaN(this.#log.time[record])) loop.lastTime = this.#log.time[record];
    if (process.latest === loop) return;
    process.earlier = process.latest;
    process.latest = loop;
    process.latestOf.set(loop.controller, loop);
  }

  #put(record: number, cycle: number, tie: Tie): void {
    this.#cycles.ofRecord[record] = cycle;
    this.#cycles.tie[record] = tie;
  }

  /** True too when either time is unknown. Lines that were left out of a pause may hold other cycles. */
  #isWithin(loop: Loop, record: number, limit: number): boolean {
    const isCut = loop.process.lastElision > loop.lastRecord;
    return !(Math.abs(this.#log.time[record] - loop.lastTime) > (isCut ? Math.min(limit, NEARBY) : limit));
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
    if (!cycles.has(loop.cycle, CycleFlag.Ended))
      return this.#isWithin(loop, record, BEFORE_END) && !this.#hasChangedThread(loop, record);
    const isRepeated = this.#lastCycle[this.#log.statement[record]] === loop.cycle + 1;
    const isSameKind = this.#log.statementOf(loop.lastRecord).form.origin === this.#log.statementOf(record).form.origin;
    return !isRepeated && !isSameKind && this.#waiting[object + 1] === NONE && this.#isWithin(loop, record, AFTER_END);
  }

  #claimWaiting(cycle: number, end: number, { controller }: Statement, object: number, process: Process): void {
    const log = this.#log;
    const { ofRecord, nextRecord } = this.#cycles;
    const elapsed = log.elapsedOf(end);
    for (const tie of [Tie.Sure, Tie.Near]) {
      const last = tie === Tie.Sure ? this.#waiting[object + 1] : (process.waiting.get(controller) ?? NONE);
      const slack = tie === Tie.Sure || log.time[end] % SECOND === 0 ? SECOND : ROUNDING;
      const earliest = log.time[end] - (elapsed === undefined ? WITHOUT_END : elapsed + slack);
      for (let record = last; record !== NONE && !(log.time[record] < earliest); record = nextRecord[record]) {
        const statement = log.statementOf(record);
        if (
          log.processOf(record, statement.pod) !== process.number ||
          !this.#agree(controller, statement.controller) ||
          ofRecord[record] !== NONE
        )
          continue;
        // With no duration to go by, a line that comes twice shows an earlier cycle that had no end.
        if (elapsed === undefined && this.#lastCycle[log.statement[record]] === cycle + 1) break;
        this.#lastCycle[log.statement[record]] = cycle + 1;
        this.#put(record, cycle, tie);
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

  /** The loop that was last active, of those that a record with no object of its own could belong to. */
  #latestLoop({ controller, format }: Statement, process: Process): Loop | undefined {
    const loop = this.#boundaries.hasCycles[controller] === 1 ? process.latestOf.get(controller) : process.latest;
    return loop?.format === format ? loop : undefined;
  }

  #isNear(loop: Loop, record: number): boolean {
    return this.#isWithin(loop, record, loop.awaitsEnd ? NEARBY_BEFORE_END : NEARBY);
  }

  /** Places a record whose object, if it has one, has no cycles. Names count for more than nearness. */
  #joinHost(record: number, statement: Statement, object: number, process: Process): boolean {
    const { controller, problem } = statement;
    const latest = this.#latestLoop(statement, process);
    if (!latest) return false;
    const isOpen = (loop: Loop): boolean =>
      !this.#cycles.has(loop.cycle, CycleFlag.Ended | CycleFlag.Inferred) &&
      !this.#log.tables.areStrangers(loop.controller, controller);
    const isNear = this.#isNear(latest, record);
    const { list } = this.#objects;
    const host = list[this.#cycles.object[latest.cycle]] as KubeObject | undefined;
    const parents = this.#parents.of(record);
    // What another controller made, any of this controller's objects may use.
    const isShared =
      parents.length > 0 && controller !== 0 && object === NONE && !this.#findLoop(parents[0].id, controller, process);
    for (const parent of isShared || !isNear ? [] : parents) {
      const loop: Loop | undefined =
        parent === host && isOpen(latest) ? latest : this.#findLoop(parent.id, controller, process);
      if (loop && isOpen(loop) && (loop === latest || this.#isAtWork(loop, record))) {
        this.#join(loop, record, Tie.Named);
        return true;
      }
    }
    const isOthers = host && ((parents.length > 0 && !isShared) || (object !== NONE && isStranger(list[object], host)));
    if (isOthers || !isOpen(latest) || (problem && isNear && this.#isFailureContested(latest, record, controller)))
      return false;
    if (!host && controller === 0 && this.#hasInterrupted(latest, record)) return false;
    if (isNear) this.#join(latest, record, Tie.Near);
    else if (!problem && latest === process.latest && this.#isWithin(latest, record, NEARBY_BEFORE_END))
      process.inPause.push(record);
    return isNear;
  }

  /** A controller that speaks up while another is busy does not take over that one's lines. */
  #hasInterrupted(loop: Loop, record: number): boolean {
    const { earlier } = loop.process;
    return (
      earlier !== undefined &&
      this.#log.tables.areStrangers(earlier.controller, loop.controller) &&
      !this.#cycles.has(earlier.cycle, CycleFlag.Ended) &&
      this.#isWithin(earlier, record, NEARBY)
    );
  }

  /** A cycle that the log cuts off never shows that it was still open, and a failure is too grave to guess at. */
  #isFailureContested(near: Loop, record: number, controller: number): boolean {
    const { earlier } = near.process;
    if (!earlier || earlier === near || !this.#agree(earlier.controller, controller)) return false;
    if (!this.#isAtWork(earlier, record) || !this.#isWithin(earlier, record, NEARBY)) return false;
    for (const { cycle } of [near, earlier]) this.#cycles.flags[cycle] |= CycleFlag.MayHaveFailed;
    return true;
  }

  /** Its cycle has begun and has its end still to come. */
  #isAtWork(loop: Loop, record: number): boolean {
    return (
      loop.awaitsEnd &&
      !loop.skipsEnds &&
      !this.#cycles.has(loop.cycle, CycleFlag.Ended) &&
      this.#isWithin(loop, record, NEARBY_BEFORE_END)
    );
  }

  /** A reconcile ends on the thread that it began on. Only an end after a pause is worth decoding for that. */
  #hasChangedThread(loop: Loop, end: number): boolean {
    if (loop.startRecord === NONE || this.#isWithin(loop, end, NEARBY)) return false;
    const [first, last] = [loop.startRecord, end].map(
      (record) => this.#log.entry(record).fields.find(({ key }) => THREAD_KEY.test(key))?.value,
    );
    return first !== undefined && last !== undefined && first !== last;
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
