type Column = Uint8Array | Uint16Array | Int32Array | Float64Array;

/** A longer copy of a column. Pages that are never written cost no memory, so room is cheap. */
export function grown<T extends Column>(column: T, length = column.length * 2): T {
  const longer = new (column.constructor as new (length: number) => T)(length);
  longer.set(column);
  return longer;
}

/** Doubles in one growing array. */
export class NumberList {
  count = 0;
  values = new Float64Array(256);

  push(value: number): void {
    if (this.count === this.values.length) this.values = grown(this.values);
    this.values[this.count++] = value;
  }

  /** Returns the index of the first that it added. */
  append(source: Float64Array, from: number, count: number): number {
    for (let i = 0; i < count; i++) this.push(source[from + i]);
    return this.count - count;
  }

  toArray(): Float64Array {
    return this.values.slice(0, this.count);
  }
}

/** The last index below `count` whose value is at most `target`, or -1. Values must not decrease. */
export function lastAtMost(count: number, valueAt: (index: number) => number, target: number): number {
  let low = -1;
  let high = count;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) <= target) low = middle;
    else high = middle;
  }
  return low;
}

/** Numbers pairs of integers from 0, in order of first sight, without an object for each. */
export class PairTable {
  size = 0;
  #pairs = new Int32Array(512);
  /** Open addressing; a bucket holds a pair's number plus one. */
  #buckets = new Int32Array(512);

  /** The pair's number. A new pair gets the current `size`. */
  add(first: number, second: number): number {
    const bucket = this.#bucketOf(first, second);
    if (this.#buckets[bucket] !== 0) return this.#buckets[bucket] - 1;
    this.#pairs[this.size * 2] = first;
    this.#pairs[this.size * 2 + 1] = second;
    this.#buckets[bucket] = ++this.size;
    if (this.size * 2 === this.#buckets.length) this.#grow();
    return this.size - 1;
  }

  /** Adds the pair, and says whether it was new. */
  isNew(first: number, second: number): boolean {
    const { size } = this;
    return this.add(first, second) === size;
  }

  secondOf(pair: number): number {
    return this.#pairs[pair * 2 + 1];
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.#buckets[this.#bucketOf(first, second)] - 1;
  }

  #bucketOf(first: number, second: number): number {
    const buckets = this.#buckets;
    const pairs = this.#pairs;
    const mask = buckets.length - 1;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1 | 0) ^ second, 0x85ebca6b | 0);
    for (let bucket = (hash ^ (hash >>> 16)) & mask; ; bucket = (bucket + 1) & mask) {
      const at = buckets[bucket] * 2;
      if (at === 0 || (pairs[at - 2] === first && pairs[at - 1] === second)) return bucket;
    }
  }

  #grow(): void {
    const pairs = (this.#pairs = grown(this.#pairs));
    this.#buckets = new Int32Array(pairs.length);
    for (let pair = 0; pair < this.size; pair++)
      this.#buckets[this.#bucketOf(pairs[pair * 2], pairs[pair * 2 + 1])] = pair + 1;
  }
}

/** Numbers strings from 0, which is the empty string. */
export class Names {
  readonly list: string[] = [''];
  readonly #numbers = new Map<string, number>([['', 0]]);

  add(name: string): number {
    let number = name === '' ? 0 : this.#numbers.get(name);
    if (number === undefined) {
      // A slice keeps its whole line alive in V8; joining and slicing again makes a copy.
      const copy = ` ${name}`.slice(1);
      number = this.list.push(copy) - 1;
      this.#numbers.set(copy, number);
    }
    return number;
  }

  /** The name's number, or -1. */
  find(name: string): number {
    return this.#numbers.get(name) ?? -1;
  }

  /** The one stored copy of a string. */
  keep(name: string): string {
    return this.list[this.add(name)];
  }
}

/** The first place in a rising list of integers whose value is at least `target`; its length if there is none. */
export function firstAtLeast(values: ArrayLike<number>, target: number): number {
  return values.length === 0 || values[0] >= target ? 0 : lastAtMost(values.length, (at) => values[at], target - 1) + 1;
}

export function ensure<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** The numbers below `count`, sorted into groups without an array for each. A negative group is left out. */
export class Groups {
  readonly #starts: Int32Array;
  readonly #members: Int32Array;

  constructor(count: number, groupCount: number, groupOf: (member: number) => number) {
    const starts = (this.#starts = new Int32Array(groupCount + 2));
    for (let member = 0; member < count; member++) {
      const group = groupOf(member);
      if (group >= 0) starts[group + 2]++;
    }
    for (let group = 2; group < starts.length; group++) starts[group] += starts[group - 1];
    this.#members = new Int32Array(starts[groupCount + 1]);
    for (let member = 0; member < count; member++) {
      const group = groupOf(member);
      if (group >= 0) this.#members[starts[group + 1]++] = member;
    }
  }

  /** In rising order. */
  of(group: number): Int32Array {
    return this.#members.subarray(this.#starts[group], this.#starts[group + 1]);
  }
}
