import { Mark, type Statement } from '../statements/statement';
import { CycleFlag, type CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import { type Markers, Shown } from './markers';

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
  /** The lanes that were last active, overall and by controller. */
  latest: Lane | undefined = undefined;
  readonly latestOf = new Map<number, Lane>();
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
class Lane {
  cycle = NONE;
  lastRecord = NONE;
  lastTime = NaN;
  format = '';
  awaitsEnd = false;

  constructor(
    readonly process: Process,
    readonly controller: number,
    public next: Lane | undefined,
  ) {}
}

/** Makes cycles from start and end messages, either of which may be missing, and places the records between them. */
export class Lanes {
  readonly #log: Log;
  readonly #markers: Markers;
  readonly #cycles: CycleTable;
  /** By object id plus one. */
  readonly #lanes: (Lane | undefined)[];
  /** The last record that waits for an end to claim it. `nextRecord` links back to the one before. */
  readonly #waiting: Int32Array;
  /** By statement: the last cycle that it ended or was claimed by, plus one. */
  readonly #lastCycle: Int32Array;

  constructor(log: Log, markers: Markers, cycles: CycleTable) {
    this.#log = log;
    this.#markers = markers;
    this.#cycles = cycles;
    this.#lanes = new Array<undefined>(markers.shown.length).fill(undefined);
    this.#waiting = new Int32Array(markers.shown.length).fill(NONE);
    this.#lastCycle = new Int32Array(markers.marks.length);
  }

  start(record: number, statement: Statement, object: number, process: Process, flags: number): void {
    const lane = this.#laneOf(object, statement.controller, process);
    lane.cycle = this.#cycles.add(object, statement.controller, process.number, flags);
    lane.format = statement.format;
    this.#waiting[object + 1] = NONE;
    this.#join(lane, record);
  }

  /** `hasId` is set for an end that brings the only id of its cycle. */
  end(record: number, statement: Statement, object: number, process: Process, hasId: boolean): void {
    const cycles = this.#cycles;
    const number = this.#log.statement[record];
    let lane =
      object === NONE
        ? this.#nearLane(record, statement, process)
        : this.#findLane(object, statement.controller, process);
    if (!lane || !this.#canEnd(lane, record, object, hasId)) {
      if (!hasId && (statement.needsStart || (object === NONE && !(statement.isMarkSure && !lane))))
        return this.place(record, statement, Mark.None, object, process);
      lane = this.#laneOf(object, lane?.controller ?? statement.controller, process);
      lane.cycle = cycles.add(object, lane.controller, process.number, 0);
      if (object !== NONE) this.#claimWaiting(lane.cycle, record, statement, object, process);
    }
    cycles.flags[lane.cycle] |= CycleFlag.Ended | (hasId ? CycleFlag.HasId : 0);
    this.#lastCycle[number] = lane.cycle + 1;
    this.#join(lane, record);
  }

  /** Puts a record with no mark and no id in the cycle that it belongs to, or lets it wait for an end. */
  place(record: number, statement: Statement, mark: Mark, object: number, process: Process): void {
    const shown = object === NONE ? 0 : this.#markers.shown[object + 1];
    if (shown & Shown.Ids) return;
    const isLate = mark !== Mark.None;
    const own = object === NONE ? undefined : this.#findLane(object, isLate ? 0 : statement.controller, process);
    if (own && this.#canTake(own, record, object, isLate || statement.problem !== undefined))
      return this.#join(own, record, isLate);
    // A line about a child, or about nothing, belongs with the lines around it.
    const near =
      shown === 0 && !own && !isLate && statement.format !== 'text'
        ? this.#nearLane(record, statement, process)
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
    } else if (this.#markers.hasCycles[statement.controller] === 1) {
      nextRecord[record] = process.waiting.get(statement.controller) ?? NONE;
      process.waiting.set(statement.controller, record);
    }
  }

  #join(lane: Lane, record: number, isLate = false): void {
    this.#cycles.ofRecord[record] = lane.cycle;
    if (isLate) return;
    lane.lastRecord = record;
    if (!Number.isNaN(this.#log.time[record])) lane.lastTime = this.#log.time[record];
    if (lane.process.latest === lane) return;
    lane.process.latest = lane;
    lane.process.latestOf.set(lane.controller, lane);
  }

  /** True too when either time is unknown. */
  #isWithin(lane: Lane, record: number, limit: number): boolean {
    return !(this.#log.time[record] - lane.lastTime > limit);
  }

  #canTake(lane: Lane, record: number, object: number, mayTrail: boolean): boolean {
    if (!this.#cycles.has(lane.cycle, CycleFlag.Ended))
      return this.#isWithin(lane, record, lane.awaitsEnd ? BEFORE_END : WITHOUT_END);
    // Where nothing marks a start, an ordinary line after an end is the start of the next cycle.
    const hasStarts = this.#cycles.has(lane.cycle, CycleFlag.Started);
    return (hasStarts || mayTrail) && this.#waiting[object + 1] === NONE && this.#isWithin(lane, record, AFTER_END);
  }

  /** A cycle can end in several lines ("Finished syncing", "Successfully synced"), but in each only once. */
  #canEnd(lane: Lane, record: number, object: number, hasId: boolean): boolean {
    const cycles = this.#cycles;
    if (hasId && cycles.has(lane.cycle, CycleFlag.HasId)) return false;
    if (!cycles.has(lane.cycle, CycleFlag.Ended)) return this.#isWithin(lane, record, BEFORE_END);
    const isRepeated = this.#lastCycle[this.#log.statement[record]] === lane.cycle + 1;
    const isSameKind = this.#log.statementOf(lane.lastRecord).family === this.#log.statementOf(record).family;
    return !isRepeated && !isSameKind && this.#waiting[object + 1] === NONE && this.#isWithin(lane, record, AFTER_END);
  }

  #claimWaiting(
    cycle: number,
    end: number,
    { isTimed, controller }: Statement,
    object: number,
    process: Process,
  ): void {
    const log = this.#log;
    const { ofRecord, nextRecord } = this.#cycles;
    const earliest = log.time[end] - (isTimed ? log.elapsedOf(end) + SECOND : WITHOUT_END);
    for (const last of [this.#waiting[object + 1], process.waiting.get(controller) ?? NONE]) {
      for (let record = last; record !== NONE && !(log.time[record] < earliest); record = nextRecord[record]) {
        const statement = log.statementOf(record);
        if (log.processOf(record, statement.pod) !== process.number || !this.#agree(controller, statement.controller))
          continue;
        // With no duration to go by, a line that comes twice shows an earlier cycle that had no end.
        if (!isTimed && this.#lastCycle[log.statement[record]] === cycle + 1) break;
        this.#lastCycle[log.statement[record]] = cycle + 1;
        ofRecord[record] = cycle;
      }
    }
    this.#waiting[object + 1] = NONE;
    process.waiting.delete(controller);
  }

  #agree(laneController: number, controller: number): boolean {
    return laneController === controller || laneController === 0 || this.#markers.hasCycles[controller] === 0;
  }

  /** The object's lane under this controller, or else its latest that the controller may join. */
  #findLane(object: number, controller: number, process: Process): Lane | undefined {
    let best: Lane | undefined;
    for (let lane = this.#lanes[object + 1]; lane; lane = lane.next) {
      if (lane.process !== process) continue;
      if (lane.controller === controller && controller !== 0) return lane;
      if (this.#agree(lane.controller, controller) && lane.lastRecord > (best?.lastRecord ?? NONE)) best = lane;
    }
    return best;
  }

  #nearLane(record: number, { controller, format }: Statement, process: Process): Lane | undefined {
    const lane = this.#markers.hasCycles[controller] === 1 ? process.latestOf.get(controller) : process.latest;
    return lane?.format === format && this.#isWithin(lane, record, lane.awaitsEnd ? NEARBY_BEFORE_END : NEARBY)
      ? lane
      : undefined;
  }

  #laneOf(object: number, controller: number, process: Process): Lane {
    for (let lane = this.#lanes[object + 1]; lane; lane = lane.next) {
      if (lane.process === process && lane.controller === controller) return lane;
      // Lanes of a process's earlier life would pile up in a log with many restarts.
      while (lane.next?.process.number === process.number && lane.next.process !== process) lane.next = lane.next.next;
    }
    const lane = (this.#lanes[object + 1] = new Lane(process, controller, this.#lanes[object + 1]));
    lane.awaitsEnd = (this.#markers.shown[object + 1] & Shown.Ends) !== 0;
    return lane;
  }
}
