import { Hash } from './hash';
import type { Slab } from './slab';

const SLOT_SIZE = 4;

/**
 * Remembers two integers worked out from a piece of text, by the hash of its bytes. A log reuses few
 * keys and values, so rules can be written as patterns over strings yet cost a hash for each use.
 * The size is fixed. Slots go in pairs, so that two common texts cannot keep turning each other out.
 */
export class Memo {
  /** The hash of the bytes last looked up. */
  readonly hash = new Hash();
  /** The second integer of the last look-up. */
  second = 0;
  readonly #slots: Int32Array;
  readonly #mask: number;
  readonly #compute: (text: string, hash: Hash) => number | Hash;

  constructor(slotCount: number, compute: (text: string, hash: Hash) => number | Hash) {
    this.#slots = new Int32Array(slotCount * SLOT_SIZE);
    this.#mask = slotCount - 2;
    this.#compute = compute;
  }

  get(slab: Slab, start: number, end: number): number {
    const { hash } = this;
    hash.setBytes(slab, start, end);
    const slots = this.#slots;
    let slot = (hash.high & this.#mask) * SLOT_SIZE;
    if (slots[slot] !== hash.high || slots[slot + 1] !== hash.low) {
      if (slots[slot + SLOT_SIZE] === hash.high && slots[slot + SLOT_SIZE + 1] === hash.low) slot += SLOT_SIZE;
      else this.#fill(slot, slab.text(start, end));
    }
    this.second = slots[slot + 3];
    return slots[slot + 2];
  }

  #fill(slot: number, text: string): void {
    const slots = this.#slots;
    const result = this.#compute(text, this.hash);
    for (let at = slot; at < slot + SLOT_SIZE; at++) slots[at + SLOT_SIZE] = slots[at];
    slots[slot] = this.hash.high;
    slots[slot + 1] = this.hash.low;
    slots[slot + 2] = typeof result === 'number' ? result : result.high;
    slots[slot + 3] = typeof result === 'number' ? 0 : result.low;
  }
}
