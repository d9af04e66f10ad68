import { analyse, type LogInput, rowsOf } from './analyse';
import { klog, reconcile, times } from './lines';

/** Logs that repeat every 30 s, and their rows without the columns' padding. */

type Step = Parameters<typeof reconcile>[2];

export const NAMES = ['apple', 'birch', 'cedar', 'daisy', 'elder', 'fern', 'grape', 'hazel'];

/** One widget's cycles. */
export const cycles = (count: number, steps: (n: number) => Step[]) =>
  times(count, (n) => reconcile(n * 30, 'alpha', ...steps(n), 'Reconcile successful'));

/** Cycles of one step, with these fields. */
export const probes = (count: number, fields: (n: number) => object) => cycles(count, (n) => [['probe', fields(n)]]);

/** Rounds in which each of several widgets is reconciled. */
export const rounds = (count: number, fields: (n: number, name: string) => object) =>
  times(count, (n) => NAMES.flatMap((name, k) => reconcile(n * 30 + k, name, ['probe', fields(n, name)])));

/** Lines outside cycles. */
export const loose = (count: number, body: (n: number) => string) => times(count, (n) => klog(n * 30, body(n)));

export const latency = (n: number) => `${10 + ((n * 37) % 23)}.${(n * 7919) % 1000}ms`;

export const hex = (n: number) => ((n + 1) * 2654435761).toString(16).padEnd(16, 'a');

/** Each row from its subject on. */
export const told = (input: LogInput) =>
  rowsOf(analyse(input)).map((row) => row.replace(/^.*?\bL\d+ +/, '').replace(/ {2,}/g, '  '));

const COUNT = / {2}(?:×|took |inferred|[\d,]+ (?:records?|lines? of text)\b).*$/;

/** Each row's point. */
export const news = (input: LogInput) => told(input).map((row) => row.replace(COUNT, '').split('  ').at(-1)!);
