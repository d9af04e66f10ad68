import { CycleFlag } from '../analysis/cycle-table';
import { NONE } from '../analysis/kube-object';
import { isOfCycles } from '../analysis/own-rows';
import { addsSomething } from '../analysis/steps';
import { kindOf } from './words/finding-kinds';
import { describeFinding, severityAccent } from './words/findings';
import { firstOf } from '../findings/finding';
import { isLate } from '../meaning/statement';
import type { CondensedLine } from './condensed';
import { alignRows, type RowText } from './row-layout';
import type { View } from './view';

/** After this many rows of one thing, its coming back is the loop and not news. */
const MAX_TELLINGS = 3;

/** Tells what is new each time that a growing log is analysed, and nothing while it only repeats itself. */
export class LiveUpdates {
  /** By the place of a row's first record: the last record and the phrases that were told of it. */
  readonly #told = new Map<string, { last: number; parts: Set<string> }>();
  readonly #tellings = new Map<string, number>();
  readonly #findings = new Set<string>();

  /** With `isOver`, no more will come, so cycles that are still open are told as they stand. */
  since(view: View, isOver: boolean): CondensedLine[] {
    const { shownRows, describer } = view;
    const { log, cycles, rows } = describer.analysis;
    const texts: RowText[] = [];
    for (const row of shownRows.rows) {
      const record = shownRows.first[row];
      const cycle = isOfCycles(rows.kind[row]) ? cycles.ofRecord[record] : NONE;
      const last = log.segmentOf(cycle === NONE ? record : cycles.last[cycle]);
      const key = `${log.fileNumberOf(record)}:${log.segmentOf(record)}`;
      const told = this.#told.get(key);
      if (told?.last === last || (cycle !== NONE && !isOver && mayStillRepeat(view, cycle))) continue;
      const text = shownRows.text(row);
      const parts = text.parts.filter((part) => !told?.parts.has(part.text) && !part.isStandIn);
      this.#told.set(key, { last, parts: new Set([...(told?.parts ?? []), ...parts.map((part) => part.text)]) });
      if (parts.length > 0 && (told || this.#isStillNews(view, record, cycle))) texts.push({ ...text, parts });
    }
    const lines = alignRows(texts).map((aligned, index) =>
      view.alarms.colour({ ...aligned, record: texts[index].record, role: 'row' }),
    );
    return [...lines, ...this.#newFindings(view)];
  }

  /** The latest turn of an A, B, A, B loop always has a row of its own, until the next turn shows it for what it is. */
  #isStillNews({ describer: { analysis } }: View, record: number, cycle: number): boolean {
    const { cycles, log, states } = analysis;
    const records = cycle === NONE ? [record] : cycles.recordsFrom(record, 1000);
    if (records.some((each) => states.isChange[each] === 1)) return true;
    const key = [...new Set(records.map((each) => log.statement[each]))].sort().join();
    const tellings = (this.#tellings.get(key) ?? 0) + 1;
    this.#tellings.set(key, tellings);
    return tellings < MAX_TELLINGS;
  }

  #newFindings({ findings, describer }: View): CondensedLine[] {
    return findings.flat().flatMap((finding): CondensedLine[] => {
      if (!kindOf(finding).isInNoRow) return [];
      const key = `${finding.kind} ${describer.placeOf(firstOf(finding))}`;
      if (this.#findings.size === this.#findings.add(key).size) return [];
      return [
        {
          text: `${finding.severity.padEnd(8)}  ${finding.kind}: ${describeFinding(describer, finding)}`,
          record: firstOf(finding),
          role: 'finding',
          accents: [severityAccent(finding)],
        },
      ];
    });
  }
}

/** An object's latest cycle that has not ended and has said nothing that the one before it did not. */
function mayStillRepeat({ describer: { analysis } }: View, cycle: number): boolean {
  const { cycles, loops, log, objects } = analysis;
  const previous = loops.previous[cycle];
  if (previous === NONE || cycles.has(cycle, CycleFlag.Ended)) return false;
  const later = cycles.object[cycle] === NONE ? log.count - 1 : objects.list[cycles.object[cycle]].last;
  if (cycles.ofRecord[later] > cycle && loops.ofCycle[cycles.ofRecord[later]] === loops.ofCycle[cycle]) return false;
  return !addsSomething(analysis, previous, cycle, (record) => !isLate(log.statementOf(record).mark));
}
