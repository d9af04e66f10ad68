import { stirHigh } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { Routine } from '../meaning/routine';
import { NONE } from './kube-object';
import { type OwnRows, type RowInputs, RowKind } from './own-rows';

/** What some record of a draft has. Each is a reason to keep the draft in sight. */
export enum Holds {
  Problem = 1,
  /** Words of things not going well, or of a change to the cluster or to data. */
  Notable = 2,
  StateChange = 4,
  Break = 8,
  /** Another value where one had settled. */
  ChangedValue = 16,
  /** Records from several lines of code. */
  SeveralOrigins = 32,
  SeveralSubjects = 64,
}

export const NEWS = Holds.StateChange | Holds.Break | Holds.ChangedValue;

/** Rows while they are being gathered. Each has the number of the first own row in it. */
export class Drafts {
  readonly kind: Uint8Array;
  readonly first: Int32Array;
  readonly last: Int32Array;
  /** Of its cycles, or of its records outside cycles. */
  readonly repeats: Int32Array;
  /** Equal for drafts about the same objects. */
  readonly subjects: Int32Array;
  readonly #holds: Uint8Array;
  /** By own row: an earlier one that it has joined, itself, or NONE if it is unused. */
  readonly #joined: Int32Array;

  /** `waveOf` gives, by own row, the first one of its wave, or else itself. */
  constructor({ log, cycles, loops, states, sayings }: RowInputs, ownRows: OwnRows, waveOf: Int32Array) {
    const { count, first } = ownRows;
    this.kind = ownRows.kind.slice(0, count);
    this.first = first;
    const last = (this.last = new Int32Array(count));
    const repeats = (this.repeats = new Int32Array(count));
    const holds = (this.#holds = new Uint8Array(count));
    this.subjects = new Int32Array(count);
    this.#joined = waveOf.map((wave, own) => (ownRows.isUsed(own) ? wave : NONE));

    const holdsOf = new Uint8Array(log.statements.length);
    const originOf = new Int32Array(log.statements.length);
    for (const number of log.used) {
      const { problem, traits, form } = log.statements[number];
      const isNotable = traits.isSetback || traits.routine === Routine.Work;
      holdsOf[number] = (problem ? Holds.Problem : 0) | (isNotable ? Holds.Notable : 0);
      originOf[number] = form.origin;
    }
    for (let record = 0; record < log.count; record++) {
      if (ownRows.ofRecord[record] === NONE) continue;
      const draft = waveOf[ownRows.ofRecord[record]];
      const number = log.statement[record];
      last[draft] = record;
      holds[draft] |= holdsOf[number];
      if (states.isChange[record] === 1) holds[draft] |= Holds.StateChange;
      if (originOf[number] !== originOf[log.statement[first[draft]]]) holds[draft] |= Holds.SeveralOrigins;
      if (cycles.ofRecord[record] === NONE || cycles.first[cycles.ofRecord[record]] === record) repeats[draft]++;
    }
    for (const record of sayings.breaks.keys())
      if (ownRows.ofRecord[record] !== NONE) holds[waveOf[ownRows.ofRecord[record]]] |= Holds.Break;
    const members = new PairTable();
    for (let own = 0; own < count; own++) {
      if (!ownRows.isUsed(own)) continue;
      const [draft, subject] = [waveOf[own], loops.subjectOf[first[own]]];
      if (ownRows.replaced[own] !== NONE) holds[draft] |= Holds.ChangedValue;
      if (subject !== loops.subjectOf[first[draft]]) holds[draft] |= Holds.SeveralSubjects;
      if (draft === own || members.isNew(draft, subject)) this.subjects[draft] += stirHigh(1, subject);
      if (draft === own) members.add(draft, subject);
    }
  }

  /** Whether it holds any of these. */
  holds(draft: number, any: number): boolean {
    return (this.#holds[draft] & any) !== 0;
  }

  /** The drafts of these kinds that have joined no other, in order. */
  *ofKind(...kinds: RowKind[]): Generator<number> {
    for (let draft = 0; draft < this.#joined.length; draft++)
      if (this.#joined[draft] === draft && kinds.includes(this.kind[draft])) yield draft;
  }

  /** Makes one row of several drafts, which are in order. */
  gather(members: readonly number[], kind: RowKind): void {
    for (const member of members) this.#joined[member] = members[0];
    this.kind[members[0]] = kind;
  }

  /** An earlier own row with which this one shares its row, itself if it is the first, or NONE if it is unused. */
  joinedBy(own: number): number {
    return this.#joined[own];
  }
}
