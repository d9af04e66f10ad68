import { Hash } from '../../bytes/hash';
import { Slab } from '../../bytes/slab';
import type { ProfileKeys } from '../formats/keys';
import { Rank } from '../formats/levels';
import { type Line, Span } from '../formats/line';
import { Stamp } from '../formats/stamp';

/** What only a look at more of a file can tell, since no single line shows it. */
export interface Layout {
  /** How many words, as from stern, stand before each line. */
  readonly prefixWords: number;
  /** The indentation of JSON objects that are printed over many lines, or -1. */
  readonly prettyIndent: number;
  readonly newestFirst: boolean;
  /** The column at which a terminal broke long lines, or 0. */
  readonly wrapWidth: number;
  /** What was put before each line after it was broken: indentation or quote marks. */
  readonly margin: string;
  readonly hasNoBreakSpaces: boolean;
  /** By a pod's hash: its keys, if some profile's do not apply to it. Known only once the file has been read. */
  readonly keysOfPods?: Readonly<Partial<Record<number, ProfileKeys>>>;
}

export const PLAIN_LAYOUT: Layout = {
  prefixWords: 0,
  prettyIndent: -1,
  newestFirst: false,
  wrapWidth: 0,
  margin: '',
  hasNoBreakSpaces: false,
};

/** Something that a runtime, a tool or a paste puts around each line. */
export interface Wrapper {
  /** The characters that it can begin with. */
  readonly starts: string;
  /** Narrows the line to what is inside and returns true, or leaves it and returns false. */
  peel(line: Line, wrapping: Wrapping): boolean;
}

/** What the wrappers of one line said. Reused for every line. */
export class Wrapping {
  layout = PLAIN_LAYOUT;
  /** How many wrappers came off. */
  depth = 0;
  readonly stamp = new Stamp();
  /** A collector's guess, used only when the record has no level of its own. */
  level: number = Rank.None;
  podHash = 0;
  isStandardError = false;
  /** The wrapper is one that splits long lines. */
  canSplit = false;
  /** The line goes on in the stream's next one. */
  isPiece = false;
  /** It is a piece only by its width, so the stream's next line may as well start a record. */
  isFull = false;
  /** It was broken at a space, which was then trimmed. */
  hasLostSpace = false;
  /** A collector has taken the logger's header off. */
  isHeadless = false;
  /** The width of the blanks before the content. */
  indent = 0;

  readonly #pod = new Span();
  #podSlab = Slab.ofSize(0);
  readonly #hash = new Hash();
  #scratch = Slab.ofSize(1 << 12);

  clear(): void {
    this.depth = this.podHash = this.indent = 0;
    this.stamp.clear();
    this.level = Rank.None;
    this.isStandardError = this.canSplit = this.isPiece = this.isFull = this.hasLostSpace = this.isHeadless = false;
  }

  setPod(slab: Slab, start: number, end: number): void {
    this.#podSlab = slab;
    this.#pod.set(start, end);
    this.#hash.setBytes(slab, start, end);
    this.podHash = this.#hash.high | 1;
  }

  get pod(): string {
    return this.podHash === 0 ? '' : this.#podSlab.text(this.#pod.start, this.#pod.end);
  }

  /** Copies the pod's name out of bytes that are about to be reused. */
  keepPod(): void {
    if (this.podHash === 0) return;
    const { buffer } = this.#podSlab.bytes.slice(this.#pod.start, this.#pod.end);
    this.setPod(new Slab(buffer), 0, buffer.byteLength);
  }

  /** Room to rewrite a line. A rewrite only shortens, so a line that is already there is rewritten in place. */
  scratchFor(line: Line, length: number): Slab {
    if (line.slab !== this.#scratch && this.#scratch.bytes.length < length) this.#scratch = Slab.ofSize(length * 2);
    return this.#scratch;
  }
}

/** Steps past a prefix that ends at `end` and the one space after it. More would belong to the line. */
export function dropPrefix(line: Line, end: number): true {
  line.start = Math.min(end + 1, line.firstEnd);
  return true;
}
