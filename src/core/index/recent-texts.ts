import type { Hash } from '../bytes/hash';
import type { NumberList } from '../bytes/tables';

const BUCKETS = 1 << 14;
const MAX_MEASURES = 4;

enum Field {
  High,
  Low,
  RestHigh,
  RestLow,
  MeasureCount,
  Size = 8,
}

/** How recent texts split into measures and the rest, by their hash. Most texts recur, and hashing is faster than tokenizing. */
export class RecentTexts {
  readonly #buckets = new Int32Array(BUCKETS * Field.Size);
  readonly #measures = new Float64Array(BUCKETS * MAX_MEASURES);

  /** If the text with this hash is known: adds its measures, and turns the hash into that of the rest. */
  recall(hash: Hash, measures: NumberList): boolean {
    const buckets = this.#buckets;
    const bucket = hash.high & (BUCKETS - 1);
    const at = bucket * Field.Size;
    if (buckets[at + Field.High] !== hash.high || buckets[at + Field.Low] !== hash.low) return false;
    const count = buckets[at + Field.MeasureCount];
    if (count === 0) return true;
    hash.set(buckets[at + Field.RestHigh], buckets[at + Field.RestLow]);
    measures.append(this.#measures, bucket * MAX_MEASURES, count);
    return true;
  }

  /** The text's measures are those from `first` on. */
  remember(high: number, low: number, rest: Hash, { values, count }: NumberList, first: number): void {
    if (count - first > MAX_MEASURES) return;
    const buckets = this.#buckets;
    const bucket = high & (BUCKETS - 1);
    const at = bucket * Field.Size;
    buckets[at + Field.High] = high;
    buckets[at + Field.Low] = low;
    buckets[at + Field.RestHigh] = rest.high;
    buckets[at + Field.RestLow] = rest.low;
    buckets[at + Field.MeasureCount] = count - first;
    for (let i = first; i < count; i++) this.#measures[bucket * MAX_MEASURES + i - first] = values[i];
  }
}
