import { PairTable } from '../bytes/tables';
import { NONE } from './kube-object';
import { SETTLED } from './runs';

/** After this many rows for the same thing, going back and forth is itself the loop. */
const MAX_ROWS_FOR_SIGNATURE = 4;

/** Successive cycles of one loop, or records of one series, that say the same. They are numbered by first records. */
export class Stretches {
  count = 0;
  readonly first: Int32Array;
  readonly kind: Uint8Array;
  readonly #signature: Int32Array;
  readonly #length: Int32Array;
  readonly #previous: Int32Array;
  readonly #hasChange: Uint8Array;
  /** By loop or series: its latest stretch plus one, and what that says. */
  readonly #latest: Int32Array;
  readonly #latestContent: Int32Array;
  readonly #signatures = new PairTable();

  constructor(room: number, sequenceCount: number) {
    this.first = new Int32Array(room);
    this.kind = new Uint8Array(room);
    this.#signature = new Int32Array(room);
    this.#length = new Int32Array(room);
    this.#previous = new Int32Array(room);
    this.#hasChange = new Uint8Array(room);
    this.#latest = new Int32Array(sequenceCount);
    this.#latestContent = new Int32Array(sequenceCount);
  }

  /** Whether a loop or series has yet to say this. */
  isNew(sequence: number, content: number): boolean {
    return (
      (this.#latest[sequence] === 0 || this.#latestContent[sequence] !== content) &&
      this.#signatures.find(sequence, content) < 0
    );
  }

  extend(record: number, kind: number, sequence: number, content: number, hasChange: boolean): number {
    const latest = this.#latest[sequence] - 1;
    if (latest !== NONE && this.#latestContent[sequence] === content && !hasChange) {
      this.#length[latest]++;
      return latest;
    }
    const stretch = this.add(record, kind);
    this.#latest[sequence] = stretch + 1;
    this.#latestContent[sequence] = content;
    this.#signature[stretch] = this.#signatures.add(sequence, content);
    this.#previous[stretch] = latest;
    this.#hasChange[stretch] = Number(hasChange);
    return stretch;
  }

  /** By stretch: a record of the one before it, if that had settled, or NONE. */
  replaced(): Int32Array {
    return this.#previous
      .subarray(0, this.count)
      .map((before) => (before !== NONE && this.#length[before] >= SETTLED ? this.first[before] : NONE));
  }

  /** A stretch that is compared with no other. */
  add(record: number, kind: number): number {
    const stretch = this.count++;
    this.first[stretch] = record;
    this.kind[stretch] = kind;
    this.#signature[stretch] = this.#previous[stretch] = NONE;
    this.#length[stretch] = 1;
    return stretch;
  }

  /**
   * By stretch: the one whose row it is in. In A, B, A, B the later stretches join the first ones. In A, A, A,
   * B, B, B, A the return is a row of its own, and however often that happens, so is the one that lasts.
   */
  absorbChurn(): Int32Array {
    const { count } = this;
    const [signature, length, previous, hasChange] = [this.#signature, this.#length, this.#previous, this.#hasChange];
    const rowsOfSignature = new Uint8Array(this.#signatures.size);
    const isFollowedByOld = new Uint8Array(count);
    for (let stretch = 0; stretch < count; stretch++) {
      if (signature[stretch] === NONE) continue;
      if (rowsOfSignature[signature[stretch]] === 1 && hasChange[stretch] === 0) isFollowedByOld[previous[stretch]] = 1;
      rowsOfSignature[signature[stretch]] = 1;
    }
    const isLast = new Uint8Array(count);
    for (const latest of this.#latest) if (latest > 0) isLast[latest - 1] = 1;
    const headOfSignature = new Int32Array(this.#signatures.size).fill(NONE);
    const head = new Int32Array(count);
    // By stretch: the last one of its sequence to change a state. Rows before that one are history.
    const lastChange = new Int32Array(count);
    for (let stretch = 0; stretch < count; stretch++) {
      const own = signature[stretch];
      const before = previous[stretch];
      head[stretch] = stretch;
      if (own === NONE) continue;
      lastChange[stretch] = before === NONE ? 0 : lastChange[before];
      if (headOfSignature[own] !== NONE) {
        const isChurn =
          head[before] !== before
            ? Math.min(length[stretch], length[before]) < SETTLED
            : isFollowedByOld[stretch] === 1 && length[stretch] < SETTLED;
        const isCurrent = hasChange[stretch] === 0 && headOfSignature[own] >= lastChange[stretch];
        const isOutcome = isLast[stretch] === 1 && (length[stretch] >= SETTLED || hasChange[stretch] === 1);
        if ((isChurn && isCurrent) || (rowsOfSignature[own] === MAX_ROWS_FOR_SIGNATURE && !isOutcome)) {
          head[stretch] = headOfSignature[own];
          continue;
        }
        rowsOfSignature[own]++;
      }
      headOfSignature[own] = stretch;
      if (hasChange[stretch] === 1) lastChange[stretch] = stretch;
    }
    return head;
  }
}
