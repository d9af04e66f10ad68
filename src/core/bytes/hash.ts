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

  /** 52 of its bits, which a double holds exactly. */
  toNumber(): number {
    return (this.high >>> 12) * 2 ** 32 + (this.low >>> 0);
  }

  /** The last word overlaps the one before, since a loop over the odd bytes costs more than reading some twice. */
  setBytes({ view, bytes }: Slab, at: number, end: number): void {
    const length = end - at;
    let high = Math.imul(length, 0x2545f491);
    let low = Math.imul(length + 1, 0x1b873593);
    for (; at + 4 < end; at += 4) {
      const word = view.getInt32(at, true);
      high = stirHigh(high, word);
      low = stirLow(low, word);
    }
    let last = 0;
    if (length >= 4) last = view.getInt32(end - 4, true);
    else if (length > 0) last = bytes[at] | (bytes[at + (length >> 1)] << 8) | (bytes[end - 1] << 16);
    this.high = stirHigh(high, last);
    this.low = stirLow(low, last);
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
  return product ^ (product >>> 13);
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

export function hashOfNumber(value: number): number {
  double[0] = value;
  return stirHigh(stirHigh(0x2545f491, halves[0]), halves[1]);
}

const textHash = new Hash();

export function hashOfText(text: string): number {
  textHash.setText(text);
  return textHash.high;
}
