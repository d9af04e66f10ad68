import { Hash } from './hash';
import type { Slab } from './slab';

const BUCKET_SIZE = 4;

/**
 * Remembers two integers worked out from a piece of text, by the hash of its bytes. A log reuses few
 * keys and values, so rules can be written as patterns over strings yet cost a hash for each use.
 * The size is fixed. Captures go in pairs, so that two common texts cannot keep turning each other out.
 */
export class Memo {
  /** The hash of the bytes last looked up. */
  readonly hash = new Hash();
  /** The second integer of the last look-up. */
  second = 0;
  readonly #buckets: Int32Array;
  readonly #mask: number;
  readonly #compute: (text: string, hash: Hash) => number | Hash;

  constructor(bucketCount: number, compute: (text: string, hash: Hash) => number | Hash) {
    this.#buckets = new Int32Array(bucketCount * BUCKET_SIZE);
    this.#mask = bucketCount - 2;
    this.#compute = compute;
  }

  get(slab: Slab, start: number, end: number): number {
    const { hash } = this;
    hash.setBytes(slab, start, end);
    const buckets = this.#buckets;
    let bucket = (hash.high & this.#mask) * BUCKET_SIZE;
    if (buckets[bucket] !== hash.high || buckets[bucket + 1] !== hash.low) {
      if (buckets[bucket + BUCKET_SIZE] === hash.high && buckets[bucket + BUCKET_SIZE + 1] === hash.low)
        bucket += BUCKET_SIZE;
      else this.#fill(bucket, slab.text(start, end));
    }
    this.second = buckets[bucket + 3];
    return buckets[bucket + 2];
  }

  #fill(bucket: number, text: string): void {
    const buckets = this.#buckets;
    const result = this.#compute(text, this.hash);
    for (let at = bucket; at < bucket + BUCKET_SIZE; at++) buckets[at + BUCKET_SIZE] = buckets[at];
    buckets[bucket] = this.hash.high;
    buckets[bucket + 1] = this.hash.low;
    buckets[bucket + 2] = typeof result === 'number' ? result : result.high;
    buckets[bucket + 3] = typeof result === 'number' ? 0 : result.low;
  }
}
