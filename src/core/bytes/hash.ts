import type { Slab } from './slab';

/** A 64-bit hash in two halves, reused in place so that hashing allocates nothing. */
export class Hash {
  high = 0;
  low = 0;

  set(high: number, low: number): void {
    this.high = high;
    this.low = low;
  }

  mix(high: number, low: number): void {
    this.high = stirHigh(this.high, high);
    this.low = stirLow(this.low, low);
  }

  setBytes({ view, bytes }: Slab, at: number, end: number): void {
    let high = 0x2545f491 ^ (end - at);
    let low = 0x1b873593;
    for (; at + 4 <= end; at += 4) {
      const word = view.getInt32(at, true);
      high = stirHigh(high, word);
      low = stirLow(low, word);
    }
    let rest = 0;
    for (; at < end; at++) rest = (rest << 8) | bytes[at];
    this.high = stirHigh(high, rest);
    this.low = stirLow(low, rest);
  }

  setText(text: string): void {
    let high = text.length;
    let low = 0x27d4eb2f;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      high = stirHigh(high, unit);
      low = stirLow(low, unit);
    }
    this.set(high, low);
  }
}

export function stirHigh(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

export function stirLow(hash: number, word: number): number {
  const product = Math.imul((hash + word) | 0, 0x85ebca6b | 0);
  return (product << 13) | (product >>> 19);
}
