import { PairTable } from '../bytes/tables';
import { Role } from '../syntax/formats/keys';
import { PIECE } from '../index/record-table';
import { Mark, type Statement } from '../meaning/statement';
import { CycleFlag, CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import { AFTER_END, OpenCycles } from './open-cycles';
import { Process } from './process';
import { reviewNearRecords } from './near-records';
import type { Log } from './log';
import { CycleBoundaries, Shown } from './cycle-boundaries';
import type { Objects } from './objects';

/** The several start-up lines of one start come within this time. */
const START_UP_TIME = 60_000;
const CLOSING_TIME = 5000;

interface StartUp {
  readonly time: number;
  readonly cycleCount: number;
  readonly statements: Set<number>;
}

/** Puts each record in its cycle: by id where there is one, else by start and end messages. */
export class CycleFinder {
  readonly cycles: CycleTable;
  readonly boundaries: CycleBoundaries;
  /** The records at which a process started again. */
  readonly restarts: number[] = [];
  readonly #log: Log;
  readonly #openCycles: OpenCycles;
  readonly #processes = new Map<number, Process>();
  readonly #startUps = new Map<number, StartUp>();
  readonly #cycleCounts = new Map<number, number>();
  /** By object: the controller that last logged a counter for it. */
  readonly #countingControllers = new Map<number, number>();
  /** By object: its latest record with a cycle id. */
  readonly #lastWithId: Int32Array;
  #lives = 0;
  /** By token: its cycle plus one, and the scope that it was first seen in. */
  readonly #cycleOfToken: Int32Array;
  readonly #scopeOfToken: Int32Array;
  /** The same for the rare token that occurs in several scopes. */
  readonly #scopedTokens = new PairTable();
  readonly #cycleOfScopedToken: number[] = [];

  constructor(log: Log, objects: Objects) {
    this.#log = log;
    this.boundaries = new CycleBoundaries(log, objects);
    this.cycles = new CycleTable(log.count);
    this.#openCycles = new OpenCycles(log, objects, this.boundaries, this.cycles);
    this.#cycleOfToken = new Int32Array(log.tables.tokens.size);
    this.#scopeOfToken = new Int32Array(log.tables.tokens.size);
    this.#lastWithId = new Int32Array(objects.list.length).fill(NONE);
    this.#placeRecords(objects);
    reviewNearRecords(log, this.cycles);
    this.cycles.finish();
  }

  #placeRecords(objects: Objects): void {
    const log = this.#log;
    const list = log.statements;
    const { marks, namesCycle } = this.boundaries;
    const startsUp = log.flagsOf(({ notice }) => notice === 'startup');
    let process: Process | undefined;
    for (let record = 0; record < log.count; record++) {
      const number = log.statement[record];
      if (number === PIECE) continue;
      const statement = list[number];
      const processNumber = log.hasOneProcess ? 0 : log.processOf(record, statement.pod);
      if (process?.number !== processNumber)
        process = this.#processes.get(processNumber) ?? this.#newProcess(processNumber);
      if (startsUp[number] === 1) process = this.#startUp(record, process);
      if (statement.isElision) process.lastElision = record;
      const object = objects.ofRecord[record];
      const mark: Mark = marks[number];
      if (namesCycle[number] === 1) this.#placeById(record, statement, mark, object, process);
      else if (mark !== Mark.Outside) this.#placeByMark(record, statement, mark, object, process);
    }
  }

  #placeByMark(record: number, statement: Statement, mark: Mark, object: number, process: Process): void {
    const { cycles } = this;
    if (mark === Mark.PassStart || (mark === Mark.PassEnd && process.pass === NONE)) {
      process.pass = cycles.add(NONE, statement.controller, process.number, CycleFlag.Pass | flagOf(mark));
    }
    if (mark === Mark.Start) this.#openCycles.start(record, statement, object, process, CycleFlag.Started);
    else if (mark === Mark.InferredStart)
      this.#openCycles.start(record, statement, object, process, CycleFlag.Started | CycleFlag.Inferred);
    else if (mark === Mark.End) this.#openCycles.end(record, statement, object, process, false);
    else if (process.pass === NONE || statement.format === 'text')
      this.#openCycles.place(record, statement, mark, object, process);
    else {
      cycles.ofRecord[record] = process.pass;
      cycles.flags[process.pass] |= flagOf(mark);
      if (mark === Mark.PassEnd) process.pass = NONE;
    }
  }

  #placeById(record: number, statement: Statement, mark: Mark, object: number, process: Process): void {
    const { cycles } = this;
    const token = this.#log.token[record];
    const { isIdCounted, idRole } = statement;
    // A controller's helpers log its counter under names of their own.
    const isCounter = idRole === Role.ControllerCounter;
    if (isCounter && statement.controller !== 0) this.#countingControllers.set(object, statement.controller);
    const controller = statement.controller || (isCounter ? (this.#countingControllers.get(object) ?? 0) : 0);
    // A count starts again with each life of a process, and some controllers keep one each.
    const life = isIdCounted ? -1 - process.life : process.number;
    const scope = isCounter && isIdCounted ? life - controller * 0x10000 : life;
    const isFirstScope = this.#cycleOfToken[token] === 0 || this.#scopeOfToken[token] === scope;
    const scoped = isFirstScope ? NONE : this.#scopedTokens.add(token, scope);
    let cycle = isFirstScope ? this.#cycleOfToken[token] - 1 : (this.#cycleOfScopedToken[scoped] ?? NONE);
    if (cycle !== NONE && isIdCounted && flagOf(mark) === CycleFlag.Started && cycles.has(cycle, CycleFlag.Ended))
      cycle = NONE;

    if (cycle === NONE) {
      const isPass = idRole === Role.PassId;
      if (mark === Mark.End && !(this.boundaries.shown[object + 1] & Shown.Ids)) {
        this.#openCycles.end(record, statement, object, process, true);
        cycle = cycles.ofRecord[record];
      } else if (mark === Mark.End && this.#closesRun(record, object))
        cycle = cycles.ofRecord[this.#lastWithId[object]];
      else cycle = cycles.add(NONE, controller, process.number, CycleFlag.HasId | (isPass ? CycleFlag.Pass : 0));
      if (isFirstScope) {
        this.#cycleOfToken[token] = cycle + 1;
        this.#scopeOfToken[token] = scope;
      } else this.#cycleOfScopedToken[scoped] = cycle;
    }
    cycles.ofRecord[record] = cycle;
    if (object !== NONE) this.#lastWithId[object] = record;
    cycles.flags[cycle] |= flagOf(mark);
    if (cycles.object[cycle] === NONE && !cycles.has(cycle, CycleFlag.Pass)) cycles.object[cycle] = object;
  }

  /** A framework's closing line has an id of its own kind, which the work that it wraps does not log. */
  #closesRun(record: number, object: number): boolean {
    const log = this.#log;
    const last = object === NONE ? NONE : this.#lastWithId[object];
    if (last === NONE || !(log.time[record] - log.time[last] <= CLOSING_TIME)) return false;
    const { idKey, controller } = log.statementOf(record);
    const { cycles } = this;
    const cycle = cycles.ofRecord[last];
    // The framework may have a name of its own for the controller, under which it logs nothing else.
    const isOwn = [controller, 0].includes(cycles.controller[cycle]) || this.boundaries.hasCycles[controller] === 0;
    const isOver = cycles.has(cycle, CycleFlag.Ended) && log.timeBetween(last, record) > AFTER_END;
    return isOwn && !isOver && log.statementOf(last).idKey !== idKey && !cycles.has(cycle, CycleFlag.Pass);
  }

  #newProcess(number: number): Process {
    const process = new Process(number, this.#lives++);
    this.#processes.set(number, process);
    this.#cycleCounts.set(number, this.cycles.count);
    return process;
  }

  /** A start-up line is a restart if the process has said it before, or has long been at work. */
  #startUp(record: number, process: Process): Process {
    const { cycles } = this;
    const number = this.#log.statement[record];
    const time = this.#log.time[record];
    const previous = this.#startUps.get(process.number);
    const since = previous?.cycleCount ?? this.#cycleCounts.get(process.number) ?? 0;
    const hasWorked = cycles.process.subarray(since, cycles.count).includes(process.number);
    const isRestart =
      previous?.statements.has(number) || (hasWorked && !(time - (previous?.time ?? -Infinity) < START_UP_TIME));
    if (isRestart || !previous)
      this.#startUps.set(process.number, { time, cycleCount: cycles.count, statements: new Set([number]) });
    else previous.statements.add(number);
    if (!isRestart) return process;
    this.restarts.push(record);
    return this.#newProcess(process.number);
  }
}

function flagOf(mark: Mark): number {
  if (mark === Mark.Start || mark === Mark.PassStart) return CycleFlag.Started;
  return mark === Mark.End || mark === Mark.PassEnd ? CycleFlag.Ended : 0;
}
