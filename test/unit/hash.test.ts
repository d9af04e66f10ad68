import assert from 'node:assert/strict';
import { Hash } from '../../src/core/bytes/hash';
import { Slab } from '../../src/core/bytes/slab';

describe('the hash of bytes', () => {
  it('tells apart near-identical texts of any length, and spreads them over both halves', () => {
    const slab = Slab.ofSize(64);
    const hash = new Hash();
    const [texts, whole, highs, lows] = [new Set(), new Set(), new Set(), new Set()];
    for (const shape of ['#', '#-name', 'name-#', 'a-long-#-name-of-a-pod', '#-in-two-places-#', 'namespace/name-#']) {
      for (let n = 0; n < 20_000; n++) {
        const text = shape.replaceAll('#', String(n));
        hash.setBytes(slab, 0, new TextEncoder().encodeInto(text, slab.bytes).written);
        texts.add(text);
        whole.add(`${hash.high} ${hash.low}`);
        highs.add(hash.high);
        lows.add(hash.low);
      }
    }
    assert.equal(whole.size, texts.size);
    // Chance alone gives about two collisions in 32 bits.
    assert.ok(texts.size - Math.min(highs.size, lows.size) < 20);
  });
});
