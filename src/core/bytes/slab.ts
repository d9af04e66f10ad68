import { Byte } from './ascii';

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** Bytes with a view that reads them four at a time, which is where the readers get their speed. */
export class Slab {
  readonly bytes: Uint8Array;
  readonly view: DataView;

  constructor(buffer: ArrayBufferLike) {
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  static ofSize(size: number): Slab {
    return new Slab(new ArrayBuffer(size));
  }

  static ofCopy(bytes: Uint8Array): Slab {
    return new Slab(new Uint8Array(bytes).buffer);
  }

  static ofText(text: string): Slab {
    return new Slab(encoder.encode(text).buffer);
  }

  /** Cuts the text that this slab was made from by byte positions, without decoding where those are its own. */
  slicerOf(text: string): (start: number, end: number) => string {
    return text.length === this.bytes.length
      ? (start, end) => text.slice(start, end)
      : (start, end) => this.text(start, end);
  }

  text(start: number, end: number): string {
    return start < end ? utf8.decode(this.bytes.subarray(start, end)) : '';
  }

  /** The position of the first control character (tabs and line breaks included), or `end`. */
  findControl(at: number, end: number): number {
    const { view, bytes } = this;
    for (; at + 8 <= end; at += 8) {
      const low = view.getInt32(at, true);
      const high = view.getInt32(at + 4, true);
      if (((((low - 0x20202020) & ~low) | ((high - 0x20202020) & ~high)) & 0x80808080) !== 0) break;
    }
    while (at < end && bytes[at] >= Byte.Space) at++;
    return at;
  }

  /** The position of the quote that closes a string whose text begins at `at`, or `end`. */
  findClosingQuote(at: number, end: number): number {
    const { view, bytes } = this;
    while (at + 4 <= end) {
      const word = view.getInt32(at, true);
      const quotes = word ^ 0x22222222;
      const backslashes = word ^ 0x5c5c5c5c;
      const hits = (((quotes - 0x01010101) & ~quotes) | ((backslashes - 0x01010101) & ~backslashes)) & 0x80808080;
      if (hits === 0) {
        at += 4;
        continue;
      }
      at += (31 - Math.clz32(hits & -hits)) >> 3;
      if (bytes[at] === Byte.Quote) return at;
      at += 2;
    }
    while (at < end && bytes[at] !== Byte.Quote) at += bytes[at] === Byte.Backslash ? 2 : 1;
    return at < end ? at : end;
  }
}
