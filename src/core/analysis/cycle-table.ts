import { NONE } from './kube-object';

export enum CycleFlag {
  Started = 1,
  Ended = 2,
  HasId = 4,
  Inferred = 8,
  /** A scheduler pass, which has no object of its own. */
  Pass = 16,
  /** Its records were gathered by its start or its end, and not by an id. */
  ByMarks = 32,
  /** A failure that names nothing came while it and another were open. */
  MayHaveFailed = 64,
}

/** What ties a record to its cycle. */
export enum Tie {
  /** Its id, its start or end, or the cycle's own object and controller. */
  Sure,
  /** It names the object or a child, but another goroutine may have written it. */
  Named,
  Near,
}

/** A log's cycles, numbered by their first records. */
export class CycleTable {
  count = 0;
  readonly object: Int32Array;
  readonly controller: Int32Array;
  readonly process: Int32Array;
  readonly flags: Uint8Array;
  readonly first: Int32Array;
  readonly last: Int32Array;
  /** By record: its cycle, or NONE. */
  readonly ofRecord: Int32Array;
  /** By record. */
  readonly tie: Uint8Array;
  /** By record: the next record of its cycle. */
  readonly nextRecord: Int32Array;

  /** There is room for a cycle in every record; the pages that stay unused cost nothing. */
  constructor(recordCount: number) {
    this.object = new Int32Array(recordCount);
    this.controller = new Int32Array(recordCount);
    this.process = new Int32Array(recordCount);
    this.flags = new Uint8Array(recordCount);
    this.first = new Int32Array(recordCount);
    this.last = new Int32Array(recordCount);
    this.ofRecord = new Int32Array(recordCount).fill(NONE);
    this.tie = new Uint8Array(recordCount);
    this.nextRecord = new Int32Array(recordCount);
  }

  add(object: number, controller: number, process: number, flags: number): number {
    this.object[this.count] = object;
    this.controller[this.count] = controller;
    this.process[this.count] = process;
    this.flags[this.count] = flags;
    return this.count++;
  }

  has(cycle: number, flags: number): boolean {
    return (this.flags[cycle] & flags) !== 0;
  }

  /** Up to `limit` records, following the links from `first`. */
  recordsFrom(first: number, limit = Infinity): number[] {
    const records: number[] = [];
    for (let record = first; record !== NONE && records.length < limit; record = this.nextRecord[record])
      records.push(record);
    return records;
  }

  /** Links each cycle's records, and renumbers the cycles, since an end can claim records from before other cycles. */
  finish(): void {
    const { ofRecord, nextRecord, first, last } = this;
    const renumbered = new Int32Array(this.count).fill(NONE);
    let count = 0;
    for (let record = 0; record < ofRecord.length; record++) {
      nextRecord[record] = NONE;
      const old = ofRecord[record];
      if (old === NONE) continue;
      if (renumbered[old] === NONE) first[(renumbered[old] = count++)] = record;
      else nextRecord[last[renumbered[old]]] = record;
      last[(ofRecord[record] = renumbered[old])] = record;
    }
    for (const column of [this.object, this.controller, this.process, this.flags]) {
      const old = column.slice(0, this.count);
      for (let cycle = 0; cycle < this.count; cycle++) column[renumbered[cycle]] = old[cycle];
    }
  }
}
