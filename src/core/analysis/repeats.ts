import { ensure, PairTable } from '../bytes/tables';
import { Mark, type Statement } from '../statements/statement';
import { NONE } from './kube-object';
import type { Log } from './log';
import type { Objects } from './objects';

/** This many different lines from one place in the code are a list (of flags, of caches), not separate news. */
const MIN_VARIANTS = 6;
/** Prose repeats a line now and then. More often than this, it is a program's output. */
const MIN_TEXT_REPEATS = 5;
/** The family that an object's watch and queue lines share. */
const CHATTER = 1 << 30;

/** Says which records outside cycles are compared with each other (a lane) and which are the same (a signature). */
export class Repeats {
  lane = NONE;
  signature = NONE;
  /** The signature stands for several statements. */
  hasVariants = false;
  readonly #log: Log;
  readonly #lists = new Set<number>();
  readonly #places = new PairTable();
  readonly #lanes = new PairTable();
  readonly #signatures = new PairTable();
  /** By statement: the last answer, and the object and process that it was for. */
  readonly #cache: Int32Array;

  constructor(log: Log, objects: Objects) {
    this.#log = log;
    const { list } = log.statements;
    this.#cache = new Int32Array(list.length * 4);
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
