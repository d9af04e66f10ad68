import { Byte, byteSet, skipWhile } from '../bytes/ascii';
import type { Slab } from '../bytes/slab';

const SPACE = byteSet(' ');

/**
 * Steps through lines as VS Code counts them: LF, CRLF and a lone CR each end one. Where JSON objects are
 * printed over many lines, a whole object is one step.
 */
export class LineSplitter {
  start = 0;
  /** Before the line break. */
  end = 0;
  /** After the line break. */
  next = 0;
  lineCount = 1;
  hasColour = false;
  readonly #slab: Slab;
  readonly #limit: number;
  readonly #prettyIndent: number;

  constructor(slab: Slab, start: number, limit: number, prettyIndent = -1) {
    this.#slab = slab;
    this.next = start;
    this.#limit = limit;
    this.#prettyIndent = prettyIndent;
  }

  step(): boolean {
    if (this.next >= this.#limit) return false;
    this.start = this.next;
    this.lineCount = 1;
    this.hasColour = false;
    this.#takeLine();
    if (this.#prettyIndent >= 0 && this.opensObject()) this.#takeObject();
    return true;
  }

  /** Whether the current line is nothing but the opening brace of a printed object. */
  opensObject(): boolean {
    const brace = this.start + this.#prettyIndent;
    const { bytes } = this.#slab;
    return (
      this.end === brace + 1 && bytes[brace] === Byte.OpenBrace && skipWhile(bytes, this.start, brace, SPACE) === brace
    );
  }

  #takeLine(): void {
    const slab = this.#slab;
    const { bytes } = slab;
    const limit = this.#limit;
    let at = slab.findControl(this.next, limit);
    while (at < limit && bytes[at] !== Byte.LineFeed && bytes[at] !== Byte.Return) {
      if (bytes[at] === Byte.Escape) this.hasColour = true;
      at = slab.findControl(at + 1, limit);
    }
    this.end = at;
    if (at + 1 < limit && bytes[at] === Byte.Return && bytes[at + 1] === Byte.LineFeed) at++;
    this.next = Math.min(at + 1, limit);
  }

  #takeObject(): void {
    const { bytes } = this.#slab;
    while (this.next < this.#limit) {
      const content = skipWhile(bytes, this.next, this.#limit, SPACE);
      const isInside = content - this.next > this.#prettyIndent || bytes[content] === Byte.Tab;
      if (!isInside && bytes[content] !== Byte.CloseBrace) return;
      this.#takeLine();
      this.lineCount++;
      if (!isInside) return;
    }
  }
}
