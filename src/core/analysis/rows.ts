import { Groups } from '../bytes/tables';
import { gatherCompanions } from './companions';
import { Drafts, Holds } from './drafts';
import { Episodes } from './episodes';
import { NONE } from './kube-object';
import { gatherOutages } from './outages';
import { isRoutine, type OwnRows, type RowInputs, RowKind } from './own-rows';
import { gatherPassages } from './passages';
import { gatherRetellings } from './retellings';
import { gatherVariations } from './variations';
import { Waves } from './waves';

/** The things that happened, numbered by their first records. */
export class Rows {
  readonly count: number;
  /** By record. NONE for blank lines and for pieces. */
  readonly ofRecord: Int32Array;
  readonly kind: Uint8Array;
  readonly first: Int32Array;
  /** By own row: the first one of its wave, or else itself. */
  readonly waveOf: Int32Array;
  #records: Groups | undefined;

  constructor(inputs: RowInputs, ownRows: OwnRows) {
    const { waveOf, isInWave } = findWaves(inputs, ownRows);
    this.waveOf = waveOf;
    const drafts = new Drafts(inputs, ownRows, waveOf);
    gatherEpisodes(inputs, drafts, isInWave);
    gatherPassages(inputs, ownRows, drafts, waveOf);
    gatherOutages(inputs, drafts);
    gatherRetellings(inputs, ownRows, drafts);
    gatherVariations(inputs, drafts);
    gatherCompanions(inputs, drafts);
    this.kind = new Uint8Array(ownRows.count);
    this.first = new Int32Array(ownRows.count);
    const rowOfOwn = new Int32Array(ownRows.count);
    let count = 0;
    for (let own = 0; own < ownRows.count; own++) {
      const leader = drafts.joinedBy(own);
      if (leader === NONE) continue;
      rowOfOwn[own] = leader === own ? count++ : rowOfOwn[leader];
      if (leader !== own) continue;
      this.kind[count - 1] = drafts.kind[own];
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

function findWaves(inputs: RowInputs, ownRows: OwnRows): { waveOf: Int32Array; isInWave: (own: number) => boolean } {
  const { cycles } = inputs;
  const { count, kind, first, earlier } = ownRows;
  const canGather = (row: number): boolean =>
    ownRows.isUsed(row) && !isRoutine(kind[row]) && (kind[row] as RowKind) !== RowKind.Prose;
  const waves = new Waves(inputs, count);
  for (let row = 0; row < count; row++) {
    if (!canGather(row)) continue;
    if ((kind[row] as RowKind) === RowKind.Run) waves.addCycles(row, cycles.ofRecord[first[row]]);
    else waves.addRecords(row, first[row], earlier[row]);
  }
  return {
    waveOf: new Int32Array(count).map((_, own) => waves.leaderOf(own) ?? own),
    isInWave: (own) => waves.leaderOf(own) !== undefined,
  };
}

function gatherEpisodes(inputs: RowInputs, drafts: Drafts, isInWave: (own: number) => boolean): void {
  const episodes = new Episodes(inputs);
  for (const draft of drafts.ofKind(RowKind.Run, RowKind.Repeat, RowKind.Late)) {
    if (isInWave(draft)) continue;
    const leader = episodes.add(draft, {
      first: drafts.first[draft],
      last: drafts.last[draft],
      count: drafts.repeats[draft],
      hasProblem: drafts.holds(draft, Holds.Problem),
    });
    if (leader !== draft) drafts.gather([leader, draft], RowKind.Episode);
  }
}
