import { ensure, PairTable } from '../bytes/tables';
import { Mark, type Statement } from '../meaning/statement';
import type { CycleTable } from './cycle-table';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** This many different lines from one place in the code are a list (of flags, of caches), not separate news. */
const MIN_VARIANTS = 6;
/** Prose repeats a line now and then. More often than this, it is a program's output. */
const MIN_TEXT_REPEATS = 5;
/** The family that an object's watch and queue lines share. */
const CHATTER = 1 << 30;
const START_UP = CHATTER + 1;
const MIN_START_UP_LINES = 10;
/** Caches sync and leases are won within this time of the first line. */
const MAX_START_UP_TIME = 300_000;

/** Says which records outside cycles are compared with each other (a lane) and which are the same (a signature). */
export class Repeats {
  lane = NONE;
  signature = NONE;
  /** The signature stands for several statements. */
  hasVariants = false;
  isStartUp = false;
  /** Routine records before this one are the operator starting up. */
  readonly #startUpEnd: number;
  readonly #log: Log;
  readonly #lists = new Set<number>();
  readonly #places = new PairTable();
  readonly #lanes = new PairTable();
  readonly #signatures = new PairTable();
  /** By statement: the last answer, and the object and process that it was for. */
  readonly #cache: Int32Array;

  constructor(log: Log, objects: Objects, cycles: CycleTable) {
    this.#log = log;
    const { list } = log.statements;
    this.#cache = new Int32Array(list.length * 4);
    this.#startUpEnd = findStartUpEnd(log, cycles);
    const topics = new Map<number, Set<number>>();
    for (const number of log.used) {
      const { family, topic } = list[number];
      if (topic === 0 || objects.ofStatement[number] !== NONE || this.#lists.has(family)) continue;
      if (ensure(topics, family, () => new Set()).add(topic).size >= MIN_VARIANTS) this.#lists.add(family);
    }
  }

  /** Whether a line of text stays where it is, however often it occurs. */
  isProse(number: number): boolean {
    const statement = this.#log.statements.list[number];
    return (
      statement.format === 'text' &&
      this.#log.occurrences[number] < MIN_TEXT_REPEATS &&
      !this.#isListed(statement, NONE)
    );
  }

  classify(record: number, object: number, isChange: boolean): void {
    const number = this.#log.statement[record];
    const statement = this.#log.statements.list[number];
    const process = this.#log.processOf(record, statement.pod);
    this.isStartUp = record < this.#startUpEnd && !isChange && isRoutine(statement);
    if (this.isStartUp) {
      this.lane = this.#lanes.add(this.#places.add(NONE, process), START_UP);
      this.signature = this.#signatures.add(this.lane, NONE);
      return;
    }
    const cache = this.#cache;
    const at = number * 4;
    const key = object + 2;
    if (isChange || cache[at] !== key || cache[at + 1] !== process) {
      const isChatter = !isChange && object !== NONE && statement.mark === Mark.Outside && !statement.problem;
      const hasVariants = isChatter || this.#isListed(statement, object);
      const lane = this.#lanes.add(
        this.#places.add(object, process),
        isChatter ? CHATTER : hasVariants ? ~statement.family : statement.family,
      );
      cache[at] = isChange ? 0 : key;
      cache[at + 1] = process;
      cache[at + 2] = lane;
      cache[at + 3] = this.#signatures.add(lane, hasVariants ? NONE : number) * 2 + (hasVariants ? 1 : 0);
    }
    this.lane = cache[at + 2];
    this.signature = cache[at + 3] >> 1;
    this.hasVariants = (cache[at + 3] & 1) === 1;
  }

  #isListed({ family, topic, format }: Statement, object: number): boolean {
    return topic !== 0 && object === NONE && this.#lists.has(family) && (format !== 'text' || this.#log.count > 1000);
  }
}

function isRoutine({ format, problem, facts, subject, mark }: Statement): boolean {
  return format !== 'text' && !problem && !facts && (!subject || mark === Mark.Outside);
}

/** The first cycle's first record, if what comes before it is plainly a start-up; else 0. */
function findStartUpEnd(log: Log, cycles: CycleTable): number {
  if (cycles.count === 0) return 0;
  const early = log.used.filter((number) => log.firstRecord[number] < cycles.first[0]);
  const routine = early.filter((number) => isRoutine(log.statements.list[number]));
  const isStartUp =
    routine.length >= MIN_START_UP_LINES && routine.some((number) => log.statements.list[number].mark === Mark.Outside);
  if (!isStartUp) return 0;
  const start = log.time[log.firstRecord[routine[0]]];
  let end = 0;
  while (end < cycles.first[0] && !(log.time[end] - start > MAX_START_UP_TIME)) end++;
  return end;
}
