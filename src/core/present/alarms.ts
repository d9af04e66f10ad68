import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import type { FindingGroup } from '../findings';
import { type Finding, isWrong, SEVERITIES } from '../findings/finding';
import type { CondensedLine } from './condensed';
import type { Accent, Tone } from './row-layout';

/** Which records and rows are part of something that is still wrong. Only they get a colour. */
export class Alarms {
  /** The worst first. */
  readonly findings: readonly Finding[];
  /** By record and by row: the place in `findings` of the worst that it is part of, or NONE. */
  readonly ofRecord: Int32Array;
  readonly ofRow: Int32Array;
  readonly #rowOfRecord: Int32Array;

  constructor({ log, rows, cycles }: Analysis, groups: readonly FindingGroup[]) {
    this.#rowOfRecord = rows.ofRecord;
    this.findings = groups
      .flat()
      .filter(isWrong)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    this.ofRecord = new Int32Array(log.count).fill(NONE);
    this.ofRow = new Int32Array(rows.first.length).fill(NONE);
    const turnOf = (record: number): number =>
      cycles.ofRecord[record] === NONE ? record : cycles.first[cycles.ofRecord[record]];
    for (let rank = this.findings.length - 1; rank >= 0; rank--) {
      for (const record of this.findings[rank].records) {
        this.ofRecord[record] = rank;
        const row = rows.ofRecord[record];
        if (row === NONE) continue;
        // An ordinary line of one stuck job does not taint the row that it shares with sixty others.
        if (log.statementOf(record).problem || turnOf(record) === turnOf(rows.first[row])) this.ofRow[row] = rank;
      }
    }
  }

  /** For a place in `findings`, or NONE. */
  toneOf(rank: number): Tone {
    return rank === NONE ? 'plain' : this.findings[rank].severity === 'error' ? 'error' : 'warning';
  }

  /** A row that is still wrong has its failures in its finding's colour, or with no failure, all that follows its place. */
  colour(line: CondensedLine): CondensedLine {
    const { role, record, text, accents = [] } = line;
    if (role !== 'row') return line;
    const style = this.toneOf(this.ofRow[this.#rowOfRecord[record]]);
    if (style === 'plain') return { ...line, accents: accents.filter((accent) => !isFlag(accent)) };
    if (!accents.some(isFlag)) {
      const place = accents.filter((accent) => accent.style === 'place');
      return { ...line, accents: [...place, { start: place.at(0)?.end ?? 0, end: text.length, style }] };
    }
    // A warning beside an error stays a warning.
    const worst = accents.some((accent) => accent.style === 'error') ? 'error' : 'warning';
    return { ...line, accents: accents.map((accent) => (accent.style === worst ? { ...accent, style } : accent)) };
  }
}

function isFlag({ style }: Accent): boolean {
  return style === 'error' || style === 'warning';
}
