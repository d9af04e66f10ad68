import type { Analysis } from './analysis';
import { pointsOfCycle } from './cycle-points';
import { NONE } from './kube-object';
import type { Change } from './lifecycle';
import { lineAt, mostTelling } from './lines';
import type { Point } from './points';
import { isRoutine, RowKind } from './own-rows';
import { tellsTransition } from './transitions';
import { worstOutlier } from './trends';

const MAX_EPISODE_CHANGES = 3;
const MAX_EPISODE_LINES = 2;
/** Besides its first. */
const MAX_PASSAGE_LINES = 3;

/** The points of the row that begins with `record`. Records that are not shown are left out. */
export function pointsOfRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { rows, sayings } = analysis;
  const row = rows.ofRecord[record];
  const points = newsOfRow(analysis, record, isShown).map((point) =>
    point.type === 'states' && changesOtherPods(analysis, row, point.changes, isShown)
      ? { ...point, isOnlyAtFirst: true }
      : point,
  );
  const outlier = isRoutine(rows.kind[row]) ? undefined : worstOutlier(analysis, rows.recordsOf(row), isShown);
  if (outlier === undefined) return points;
  // A line that is sure to be told sums up its own durations.
  const isLike = (point: Point): point is Point & { type: 'line' } =>
    point.type === 'line' && sayings.likenessOf(point.record) === sayings.likenessOf(outlier);
  return points.some(isLike)
    ? points.map((point) => (isLike(point) ? lineAt(point.record) : point))
    : [...points, { type: 'outlier', record: outlier }];
}

/** Whether a row's records change pods of the same objects besides those that are `told`. */
function changesOtherPods(
  { rows, states }: Analysis,
  row: number,
  told: readonly Change[],
  isShown: (record: number) => boolean,
): boolean {
  const ofPods = told.filter(({ pod }) => pod);
  const isOther = ({ object, pod }: Change): boolean =>
    pod !== undefined &&
    ofPods.some((each) => each.object === object) &&
    !ofPods.some((each) => each.pod!.name === pod.name);
  return (
    ofPods.length > 0 &&
    rows
      .recordsOf(row)
      .some((each) => states.isChange[each] === 1 && isShown(each) && states.changesAt(each).some(isOther))
  );
}

function newsOfRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { rows, ownRows, sayings, log } = analysis;
  const row = rows.ofRecord[record];
  const kind: RowKind = rows.kind[row];
  const firstsBy = (keyOf: (record: number) => number): number[] => {
    const seen = new Set<number>();
    return [...rows.recordsOf(row).filter((each) => isShown(each) && seen.size < seen.add(keyOf(each)).size)];
  };
  const firstsOfParts = (): number[] => firstsBy((each) => rows.waveOf[ownRows.ofRecord[each]]);
  switch (kind) {
    case RowKind.Episode:
    case RowKind.Block:
    case RowKind.Companions: {
      const members = firstsOfParts().map((first) => pointsOfOwnRow(analysis, first, isShown));
      return members.length === 1 ? members[0] : pointsOfEpisode(analysis, members);
    }
    case RowKind.Passage: {
      const [head, ...rest] = firstsOfParts();
      const next = rest.slice(0, MAX_PASSAGE_LINES).map((each, rank): Point => ({ type: 'line', record: each, rank }));
      return [...pointsOfOwnRow(analysis, head, isShown), ...next, ...moreOf(rest.length - next.length)];
    }
    case RowKind.Burst:
      return [lineAt(record), ...moreOf(firstsBy((each) => sayings.ofRecord[each]).length - 1)];
    case RowKind.Variations:
    case RowKind.Outage: {
      const firsts = firstsBy((each) => sayings.patternOf(each));
      const told = firsts.reduce((a, b) => (log.statementOf(b).rank > log.statementOf(a).rank ? b : a));
      const others = firsts.filter((each) => each !== told);
      const isOther = (each: number): boolean => isShown(each) && sayings.patternOf(each) !== sayings.patternOf(told);
      const count = rows.recordsOf(row).filter(isOther).length;
      return count > 0 ? [lineAt(told), { type: 'other-wordings', records: others, count, told }] : [lineAt(told)];
    }
    case RowKind.Retelling: {
      const points = pointsOfOwnRow(analysis, record, isShown);
      const shared = points.filter((point) =>
        'record' in point
          ? point.type !== 'gone' && log.statementOf(point.record).problem
          : point.type === 'states' || (point.type === 'more' && point.of === 'problems'),
      );
      return shared.length > 0 && firstsOfParts().length > 1 ? [...shared, { type: 'other-steps' }] : points;
    }
    default:
      return pointsOfOwnRow(analysis, record, isShown);
  }
}

function moreOf(count: number): Point[] {
  return count > 0 ? [{ type: 'more', count, of: 'lines' }] : [];
}

/** All changes of its members, and the most telling of their lines. */
function pointsOfEpisode(analysis: Analysis, members: readonly Point[][]): Point[] {
  const points = members.flat();
  const transitions = points
    .filter(
      (point) => (point.type === 'line' || point.type === 'values') && tellsTransition(analysis.log, point.record),
    )
    .slice(-MAX_EPISODE_CHANGES);
  const mustStay = (point: Point): boolean =>
    'record' in point &&
    (transitions.includes(point) ||
      analysis.sayings.breaks.has(point.record) ||
      analysis.log.statementOf(point.record).facts?.reason !== undefined);
  const changes = points.flatMap((point) => (point.type === 'states' ? point.changes : []));
  const values = points.filter((point) => ['values', 'other-values', 'times'].includes(point.type) && !mustStay(point));
  const lines = points.flatMap((point) => (point.type === 'line' && !mustStay(point) ? point.record : []));
  const untold = points.reduce((sum, point) => sum + (point.type === 'more' ? point.count : 0), 0);
  const told = [...points.filter(({ type }) => type === 'no-error')];
  if (changes.length > 0) told.push({ type: 'states', changes });
  const valueRoom = MAX_EPISODE_CHANGES - transitions.length;
  const unranked = (point: Point): Point =>
    point.type === 'line' && transitions.includes(point) ? lineAt(point.record) : point;
  told.push(...points.filter(mustStay).map(unranked), ...values.slice(0, valueRoom));
  if (values.length > valueRoom) told.push({ type: 'more', count: values.length - valueRoom, of: 'changes' });
  const room = Math.max(MAX_EPISODE_LINES - told.length - Number(changes.length > 0), 0);
  told.push(...mostTelling(analysis, lines, room, untold));
  return told.length > 0 ? told : members[0];
}

function pointsOfOwnRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { rows, ownRows, cycles, states, log, sayings } = analysis;
  const own = ownRows.ofRecord[record];
  if ((ownRows.kind[own] as RowKind) === RowKind.Run) return pointsOfCycle(analysis, cycles.ofRecord[record], isShown);
  const { problem, facts } = log.statementOf(record);
  const replaced = ownRows.replaced[own];
  const isSameThing = replaced !== NONE && log.statementOf(replaced).facts?.pod === facts?.pod;
  const line: Point = isSameThing ? { type: 'values', record, before: replaced, isAlone: false } : lineAt(record);
  if (states.isChange[record] === 0) return [line];
  const changes = { type: 'states', changes: states.changesAt(record) } as const;
  // The row counts lines, so it must not read as that many changes.
  const isRepeated = rows
    .recordsOf(rows.ofRecord[record])
    .some((each) => each !== record && ownRows.ofRecord[each] === own && states.isChange[each] === 0 && isShown(each));
  if (isRepeated) return [{ ...changes, isOnlyAtFirst: true }, line];
  if (problem || facts?.reason) return [changes, line];
  const before = sayings.breaks.get(record)?.from ?? (isSameThing ? replaced : undefined);
  return before === undefined ? [changes] : [changes, { type: 'other-values', record, before }];
}
