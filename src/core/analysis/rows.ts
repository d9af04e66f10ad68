import { Groups } from '../bytes/tables';
import { Episodes } from './episodes';
import { NONE } from './kube-object';
import { isRoutine, type OwnRows, type RowInputs, RowKind } from './own-rows';
import { Waves } from './waves';

/** The things that happened, numbered by their first records. */
export class Rows {
  readonly count: number;
  /** By record. NONE for blank lines and for pieces. */
  readonly ofRecord: Int32Array;
  readonly kind: Uint8Array;
  readonly first: Int32Array;
  #records: Groups | undefined;

  constructor(inputs: RowInputs, ownRows: OwnRows) {
    const { leader, isEpisode } = gather(inputs, ownRows);
    this.kind = new Uint8Array(ownRows.count);
    this.first = new Int32Array(ownRows.count);
    const rowOfOwn = new Int32Array(ownRows.count);
    let count = 0;
    for (let own = 0; own < ownRows.count; own++) {
      if (!ownRows.isUsed(own)) continue;
      rowOfOwn[own] = leader[own] === own ? count++ : rowOfOwn[leader[own]];
      if (leader[own] !== own) continue;
      this.kind[count - 1] = isEpisode[own] === 1 ? RowKind.Episode : ownRows.kind[own];
      this.first[count - 1] = ownRows.first[own];
    }
    this.count = count;
    this.ofRecord = ownRows.ofRecord.map((own) => (own === NONE ? NONE : rowOfOwn[own]));
  }

  /** In order. */
  recordsOf(row: number): Int32Array {
    return (this.#records ??= new Groups(this.ofRecord.length, this.count, (record) => this.ofRecord[record])).of(row);
  }
}

/** Gathers rows into waves, and those that are in none into episodes. `leader` is the row that each one joins. */
function gather(inputs: RowInputs, ownRows: OwnRows): { leader: Int32Array; isEpisode: Uint8Array } {
  const { log, cycles } = inputs;
  const { count, kind, first, earlier, ofRecord: ownRowOf } = ownRows;
  const canGather = (row: number): boolean =>
    ownRows.isUsed(row) && !isRoutine(kind[row]) && (kind[row] as RowKind) !== RowKind.Prose;
  const waves = new Waves(inputs, count);
  for (let row = 0; row < count; row++) {
    if (!canGather(row)) continue;
    if ((kind[row] as RowKind) === RowKind.Run) waves.addCycles(row, cycles.ofRecord[first[row]]);
    else waves.addRecords(row, first[row], earlier[row]);
  }

  const [last, repeats, hasProblem] = [new Int32Array(count), new Int32Array(count), new Uint8Array(count)];
  const isProblem = log.flagsOf(({ problem }) => problem !== undefined);
  for (let record = 0; record < log.count; record++) {
    const row = ownRowOf[record];
    if (row === NONE) continue;
    last[row] = record;
    hasProblem[row] |= isProblem[log.statement[record]];
    if (cycles.ofRecord[record] === NONE || cycles.first[cycles.ofRecord[record]] === record) repeats[row]++;
  }
  const episodes = new Episodes(inputs);
  const [leader, isEpisode] = [new Int32Array(count), new Uint8Array(count)];
  for (let row = 0; row < count; row++) {
    leader[row] = waves.leaderOf(row) ?? row;
    if (!canGather(row) || waves.leaderOf(row) !== undefined) continue;
    leader[row] = episodes.add(row, {
      first: first[row],
      last: last[row],
      count: repeats[row],
      hasProblem: hasProblem[row] === 1,
    });
    if (leader[row] !== row) isEpisode[leader[row]] = 1;
  }
  return { leader, isEpisode };
}
