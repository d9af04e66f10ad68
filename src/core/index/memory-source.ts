import type { ByteSource } from './record-reader';

/** Bytes that are already in memory. To append, assign longer ones. */
export class MemorySource implements ByteSource {
  constructor(public bytes: Uint8Array) {}

  get size(): number {
    return this.bytes.length;
  }

  read(into: Uint8Array, position: number): void {
    into.set(this.bytes.subarray(position, position + into.length));
  }
}
