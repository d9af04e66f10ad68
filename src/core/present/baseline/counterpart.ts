import type { Analysis } from '../../analysis/analysis';
import { NONE } from '../../analysis/kube-object';
import type { Difference } from '../../baseline/difference';
import { kindOf } from '../../baseline/stretch';
import { hashOfNumber } from '../../bytes/hash';
import { ensure } from '../../bytes/tables';
import { oneLine } from '../../syntax/payloads/printable';
import { type CycleDiff, diffOf, labelOf, type Said, saidIn, sideOf } from '../comparison';
import type { Describer } from '../words/describer';
import type { Piece, PiecedPart } from '../words/pieces';

/** Bounds on the search: cycles with other patterns, cycles with other values for each, and the records read of one. */
const MAX = { shapes: 100, variants: 4, records: 100 };
const HEADING = 'Names, and values that change nearly every time, shown above as <*>:';

/** The records of one run, from `from` up to `to`. */
export interface Run {
  readonly describer: Describer;
  readonly from: number;
  readonly to: number;
}

export interface Runs {
  readonly good: Run;
  readonly bad: Run;
}

/** The cycle of a record in one run, beside the other run's likest. */
export function compareWithLikest(runs: Runs, side: keyof Runs, record: number): CycleDiff | string {
  const otherSide = side === 'good' ? 'bad' : 'good';
  const [own, other] = [runs[side], runs[otherSide]];
  const cycle = cycleAt(own, record);
  if (cycle === NONE) return 'This line is in no reconcile cycle.';
  const likest = likestCycle(own, cycle, other);
  if (likest === undefined) return `The ${otherSide} run has no cycle of this controller and kind.`;
  return side === 'good' ? besideEachOther(runs, cycle, likest) : besideEachOther(runs, likest, cycle);
}

/** The cycles in which a difference shows. The likest might have neither the other value nor the step that is lacking. */
export function compareAtDifference(runs: Runs, { details, good, bad }: Difference): CycleDiff | string {
  const [goodCycle, badCycle] = [cycleAt(runs.good, good?.record), cycleAt(runs.bad, bad?.record)];
  const namesBoth = details.kind === 'value' || (details.kind === 'outcome' && details.lacking);
  if (namesBoth && goodCycle !== NONE && badCycle !== NONE) return besideEachOther(runs, goodCycle, badCycle);
  return bad ? compareWithLikest(runs, 'bad', bad.record) : compareWithLikest(runs, 'good', good!.record);
}

function cycleAt({ describer }: Run, record = NONE): number {
  return describer.analysis.cycles.ofRecord[record] ?? NONE;
}

function besideEachOther({ good, bad }: Runs, goodCycle: number, badCycle: number): CycleDiff {
  const said = [saidIn(good.describer, goodCycle), saidIn(bad.describer, badCycle)];
  const [before, after] = withoutNames([good, bad], said).map((each) => sideOf(each));
  const [goodLabel, badLabel] = (
    [
      [good.describer, goodCycle],
      [bad.describer, badCycle],
    ] as const
  ).map(([describer, cycle]) => {
    const object = describer.analysis.objectOf(describer.analysis.cycles.first[cycle]);
    return oneLine(`${object?.name ?? 'cycle'} ${labelOf(describer, cycle)}`);
  });
  return diffOf(`good ${goodLabel} ↔ ${badLabel}`, before, after, HEADING);
}

/** Marks names as noise. Each log has judged its own slots, so what is noise on one side is noise on both. */
function withoutNames(runs: readonly Run[], sides: readonly (readonly Said[])[]): Said[][] {
  const slotOf = ({ parts }: Said, { key, pieces }: PiecedPart, index: number): string =>
    `${parts[0].pieces[0]?.text} ${parts[0].pieces.length} ${key} ${pieces.length} ${index}`;
  const noisy = new Set<string>();
  for (const [side, all] of sides.entries())
    for (const said of all)
      for (const part of said.parts)
        for (const [index, piece] of part.pieces.entries())
          if (isNameOrNoise(runs[side].describer.analysis, said, piece)) noisy.add(slotOf(said, part, index));
  return sides.map((all) =>
    all.map((said) => ({
      ...said,
      parts: said.parts.map((part) => ({
        ...part,
        pieces: part.pieces.map((piece, index) => ({ ...piece, isNoisy: noisy.has(slotOf(said, part, index)) })),
      })),
    })),
  );
}

function isNameOrNoise(analysis: Analysis, { record }: Said, { isNoisy, hasOwnName, slot, text }: Piece): boolean {
  const object = analysis.objectOf(record);
  return (
    isNoisy ||
    hasOwnName ||
    (slot !== NONE && analysis.sayings.namesThings(slot)) ||
    (!!object && [object.name, object.namespace].includes(text))
  );
}

/** Of the same controller and kind, the one that shares the most wordings, and then the most whole lines. */
function likestCycle(own: Run, cycle: number, other: Run): number | undefined {
  const said = saidIn(own.describer, cycle, MAX.records);
  const scored = candidatesFor(own.describer.analysis, cycle, other).map((candidate) => {
    const sides = withoutNames([own, other], [said, saidIn(other.describer, candidate, MAX.records)]);
    const messages = sides.map((side) => sideOf(side.map((each) => ({ ...each, parts: each.parts.slice(0, 1) }))));
    const [a, b] = sides.map((side) => sideOf(side));
    return { candidate, score: 2 * overlap(messages[0].wordings, messages[1].wordings) + overlap(a.lines, b.lines) };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.candidate;
}

function overlap(a: readonly string[], b: readonly string[]): number {
  const all = new Set([...a, ...b]).size;
  return (a.length + b.length - all) / all;
}

/** One cycle for each different thing that the run's cycles of that controller and kind say. */
function candidatesFor(analysis: Analysis, cycle: number, { describer, from, to }: Run): number[] {
  const kindIn = ({ cycles, objects }: Analysis, each: number): string | undefined =>
    cycles.object[each] === NONE ? undefined : kindOf(objects.list[cycles.object[each]]);
  const controller = analysis.log.tables.controllers[analysis.cycles.controller[cycle]];
  const { controllers, cycles, sayings } = describer.analysis;
  const [shapeOf, variantOf] = [new Int32Array(cycles.count), new Int32Array(cycles.count)];
  for (let record = from; record < to; record++) {
    const each = cycles.ofRecord[record];
    if (each === NONE) continue;
    shapeOf[each] += hashOfNumber(sayings.patternOf(record));
    variantOf[each] += hashOfNumber(sayings.likenessOf(record));
  }
  const kind = kindIn(analysis, cycle);
  const shapes = new Map<number, Map<number, number>>();
  for (const each of controllers.list.find(({ name }) => name === controller)?.cycles ?? []) {
    if (cycles.first[each] < from || cycles.first[each] >= to || kindIn(describer.analysis, each) !== kind) continue;
    if (shapes.size === MAX.shapes && !shapes.has(shapeOf[each])) continue;
    const variants = ensure(shapes, shapeOf[each], () => new Map<number, number>());
    if (variants.size < MAX.variants) ensure(variants, variantOf[each], () => each);
  }
  return [...shapes.values()].flatMap((variants) => [...variants.values()]);
}
