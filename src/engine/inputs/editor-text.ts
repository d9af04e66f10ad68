import { MemorySource } from '../../core/index/memory-source';
import type { Input } from './input';

/** A document's text, which the editor sends in pieces so that an edit resends only what follows it. */
export class EditorText implements Input {
  source = new MemorySource(new Uint8Array());
  readonly #pieces: Buffer[] = [];
  #isChanged = false;

  constructor(
    readonly name: string,
    readonly path: string | undefined,
  ) {}

  set(piece: number, text: string): void {
    this.#pieces.splice(piece, Infinity, Buffer.from(text));
  }

  /** Says that the pieces now make a whole text. */
  commit(): void {
    this.#isChanged = true;
  }

  refresh(): void {
    if (!this.#isChanged) return;
    this.#isChanged = false;
    const bytes = Buffer.concat(this.#pieces);
    if (bytes.subarray(0, this.source.size).equals(this.source.bytes)) this.source.bytes = bytes;
    else this.source = new MemorySource(bytes);
  }

  dispose(): void {
    this.#pieces.length = 0;
  }
}
