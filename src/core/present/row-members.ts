import { isRoutine, RowKind } from '../analysis/own-rows';
import type { Analysis } from '../analysis/analysis';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import type { RowSetting } from './words/point-text';
import type { Peers } from './words/spread';

/** A slot's values are listed from this many records at most, so that a page of huge rows opens at once. */
const MAX_PEERS = 5000;
/** Rows in which one line stands for all of its pattern, whatever their values. */
const VARIED_KINDS = [RowKind.Variations, RowKind.Outage, RowKind.Retelling];

/** The objects and records that one row stands for under a filter. */
export class RowMembers implements RowSetting {
  readonly objects: readonly KubeObject[];
  readonly #analysis: Analysis;
  readonly #records: Int32Array;
  readonly #peers = new Map<number, Peers>();

  constructor(
    analysis: Analysis,
    readonly record: number,
    isShown: ((record: number) => boolean) | undefined,
  ) {
    this.#analysis = analysis;
    const all = analysis.rows.recordsOf(analysis.rows.ofRecord[record]);
    const records = (this.#records = isShown ? all.filter(isShown) : all);
    const ids = new Set<number>();
    for (let i = 0, last = NONE; i < records.length; i++) {
      const id = analysis.objectIdOf(records[i]);
      if (id !== last && id !== NONE) ids.add((last = id));
    }
    this.objects = Array.from(ids, (id) => analysis.objects.list[id]);
  }

  /** How many pods wrote its records. */
  get podCount(): number {
    const { log } = this.#analysis;
    if (log.podCount <= 1) return log.podCount;
    const pods = new Set<number>();
    for (const record of this.#records) pods.add(log.statementOf(record).pod);
    return pods.size;
  }

  get hasSeveralObjects(): boolean {
    return this.objects.length > 1;
  }

  peersOf(record: number): Peers {
    const { sayings, rows } = this.#analysis;
    // One cycle can have several like steps, and each is told apart.
    const isOneLoop =
      [RowKind.Run, RowKind.Episode].includes(rows.kind[rows.ofRecord[record]]) && !this.hasSeveralObjects;
    const isVaried = VARIED_KINDS.includes(rows.kind[rows.ofRecord[record]]);
    const keyOf = (each: number): number =>
      isVaried ? sayings.patternOf(each) : isOneLoop ? sayings.ofRecord[each] : sayings.likenessOf(each);
    const key = keyOf(record);
    return ensure(this.#peers, key, () => {
      const all = isRoutine(rows.kind[rows.ofRecord[record]])
        ? Int32Array.of(record)
        : this.#records.filter((each) => keyOf(each) === key);
      const sample = (_: unknown, index: number): number =>
        all[Math.round((index * (all.length - 1)) / (MAX_PEERS - 1))];
      return {
        records: all,
        sample: all.length <= MAX_PEERS ? all : Int32Array.from({ length: MAX_PEERS }, sample),
        hasSeveralObjects: this.hasSeveralObjects,
      };
    });
  }
}
