import type { Analysis } from '../analysis/analysis';
import { CycleFlag } from '../analysis/cycle-table';
import { type Level, LEVELS } from '../syntax/entry';
import { Rank } from '../syntax/formats/levels';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import { counted, formatCount } from './words/units';

export interface Totals {
  readonly lines: number;
  readonly records: number;
  readonly cycles: number;
  readonly inferredCycles: number;
  readonly runs: number;
  readonly levels: Record<Level, number>;
  /** Records by format, most frequent first. */
  readonly formats: Record<string, number>;
  /** Blank lines and the like, which no row holds. */
  readonly blanks: number;
}

export function totalsOf({ log, cycles, runs }: Analysis): Totals {
  const levels = { debug: 0, info: 0, warning: 0, error: 0, fatal: 0 };
  const formats = new Map<string, number>();
  let records = 0;
  let blanks = 0;
  for (const number of log.used) {
    const { rank, format, isFiller } = log.statements[number];
    const count = log.occurrences[number];
    records += count;
    if (isFiller) blanks += count;
    if (rank !== Rank.None) levels[LEVELS[rank]] += count;
    formats.set(format, (formats.get(format) ?? 0) + count);
  }
  let inferredCycles = 0;
  for (let cycle = 0; cycle < cycles.count; cycle++) if (cycles.has(cycle, CycleFlag.Inferred)) inferredCycles++;
  const byFrequency = Object.fromEntries([...formats].sort((a, b) => b[1] - a[1]));
  return {
    lines: log.lineCount,
    records,
    cycles: cycles.count,
    inferredCycles,
    runs: runs.count,
    levels,
    formats: byFrequency,
    blanks,
  };
}

export function describeCycles({ cycles, inferredCycles, runs }: Omit<Totals, 'blanks'>): string {
  if (cycles === 0) return 'no cycles';
  return `${counted(cycles, 'cycle')}${inferredCycles > 0 ? ` (${formatCount(inferredCycles)} inferred)` : ''} in ${counted(runs, 'run')}`;
}

export function titleOf({ log: { files } }: Analysis): string {
  return oneLine(files.length > 3 ? counted(files.length, 'file') : files.map(({ name }) => name).join(' + '));
}

/** The first line of the condensed view and of a report. */
export function headerOf(describer: Describer, totals: Totals): string {
  const lines = counted(totals.lines, 'line') + (totals.blanks > 0 ? ` (${formatCount(totals.blanks)} blank)` : '');
  return [titleOf(describer.analysis), lines, describeCycles(totals), describer.times.whole()].join('   ');
}
