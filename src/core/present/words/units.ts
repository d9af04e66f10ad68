export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** `1 line`, `2,662 lines`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** At most two units: `250ms`, `1.5s`, `4m48s`, `2h5m`, `3d4h`. */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 0.95) return '<1ms';
  if (milliseconds < 999.5) return `${Math.round(milliseconds)}ms`;
  if (milliseconds < 9950) return `${Number((milliseconds / 1000).toFixed(1))}s`;
  const seconds = Math.round(milliseconds / 1000);
  const pair = (big: number, bigUnit: string, small: number, smallUnit: string): string =>
    `${Math.floor(big)}${bigUnit}${Math.floor(small) > 0 ? Math.floor(small) + smallUnit : ''}`;
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return pair(seconds / 60, 'm', seconds % 60, 's');
  if (seconds < 86_400) return pair(seconds / 3600, 'h', (seconds % 3600) / 60, 'm');
  return pair(seconds / 86_400, 'd', (seconds % 86_400) / 3600, 'h');
}

/** How far a cut moves to fall between words. */
const MAX_WORD_LENGTH = 24;

/** The start of a text, up to the end of a word if one is near, or else of a part of a long name. */
export function headOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = text.slice(0, length + 1);
  const end = [/[\s,;/"{[(]+[^\s,;/"{[(]*$/, /[^\p{L}\p{N}]+[\p{L}\p{N}]*$/u]
    .map((boundary) => head.search(boundary))
    .find((at) => at > 0 && at >= length - MAX_WORD_LENGTH);
  return head.slice(0, end ?? length).toWellFormed();
}

function tailOf(text: string, length: number): string {
  const tail = text.slice(-length - 1);
  const start = [/(?<=[\s,;/])\S/, /(?<=[^\p{L}\p{N}])[\p{L}\p{N}]/u]
    .map((boundary) => tail.search(boundary))
    .find((at) => at > 0 && at <= MAX_WORD_LENGTH);
  return tail.slice(start ?? 1).toWellFormed();
}

/** The values of several records in one place: `{a, b, +4}`. */
const VALUE_LIST = /\{(?:[^{},"]|"(?!:))*, [^{}]*\}/g;

/** Cuts words out of the middle, since the point of a line is at one end or the other. No list is left half open. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = headOf(text, Math.floor(length * 0.55));
  const tail = tailOf(text, length - head.length - ' … '.length);
  const lists = [...text.matchAll(VALUE_LIST)].map(({ index, 0: list }) => [index, index + list.length]);
  const endOfListAt = (at: number): number | undefined => lists.find(([start, end]) => start < at && at < end)?.[1];
  const rest = text.slice(endOfListAt(text.length - tail.length) ?? text.length - tail.length).replace(/^[\s,;]+/, '');
  if (endOfListAt(head.length) === undefined) return `${head} … ${rest}`.trimEnd();
  return `${head}${text[head.length] === ',' ? ', ' : ''}…}${rest && ` … ${rest}`}`;
}

/** `a, b, c and 4 more`. */
export function listed(items: readonly string[], limit: number): string {
  const shown = items.length > limit + 1 ? items.slice(0, limit) : items;
  return shown.join(', ') + (shown === items ? '' : ` and ${formatCount(items.length - limit)} more`);
}
