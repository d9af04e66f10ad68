import { once } from 'node:events';
import { createColors } from 'picocolors';
import type { CondensedLine } from '../core/present/condensed';
import type { Accent } from '../core/present/row-layout';

const BATCH_LENGTH = 1 << 16;
const PROGRESS_DELAY = 300;
const CLEAR_LINE = '\r\x1b[K';

const colours = createColors(process.stdout.isTTY === true && process.stdout.hasColors());
const STYLES: Record<Accent['style'], (text: string) => string> = {
  error: colours.red,
  warning: colours.yellow,
  plain: String,
  count: colours.cyan,
  place: colours.dim,
};

/** Writes to standard output in batches, no faster than it is read. */
export async function print(texts: Iterable<string>): Promise<void> {
  let batch = '';
  for (const text of texts) {
    batch += text;
    if (batch.length < BATCH_LENGTH) continue;
    if (!process.stdout.write(batch)) await once(process.stdout, 'drain');
    batch = '';
  }
  if (batch) process.stdout.write(batch);
}

export function warn(reason: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}loopfold: ${reason}\n`);
}

/** The line and its line break, in colour on a terminal. */
export function painted({ text, role, accents = [] }: CondensedLine): string {
  if (!colours.isColorSupported) return `${text}\n`;
  if (role === 'heading') return `${colours.bold(text)}\n`;
  const paint = (rest: string, { start, end, style }: Accent): string =>
    rest.slice(0, start) + STYLES[style](rest.slice(start, end)) + rest.slice(end);
  return `${accents.reduceRight(paint, text)}\n`;
}

/** Shows how far a long read is, on a terminal only. */
export class Progress {
  readonly #start = Date.now();
  #percent = -1;
  #isOver = false;

  readonly show = (fraction: number): void => {
    const percent = Math.floor(fraction * 100);
    if (this.#isOver || !process.stderr.isTTY || percent === this.#percent || Date.now() - this.#start < PROGRESS_DELAY)
      return;
    this.#percent = percent;
    process.stderr.write(`${CLEAR_LINE}Reading ${percent}%`);
  };

  end(): void {
    if (!this.#isOver && this.#percent >= 0) process.stderr.write(CLEAR_LINE);
    this.#isOver = true;
  }
}
