import type { Analysis } from './analysis';
import { pointsOfCycle } from './cycle-points';
import { NONE } from './kube-object';
import { lineAt, mostTelling } from './lines';
import type { Point } from './points';
import { isRoutine, RowKind } from './own-rows';
import { worstOutlier } from './trends';

const MAX_EPISODE_CHANGES = 3;
const MAX_EPISODE_LINES = 2;

/** The points of the row that begins with `record`. Records that are not shown are left out. */
export function pointsOfRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { rows, sayings } = analysis;
  const row = rows.ofRecord[record];
  const points = newsOfRow(analysis, record, isShown);
  const outlier = isRoutine(rows.kind[row]) ? undefined : worstOutlier(analysis, rows.recordsOf(row), isShown);
  if (outlier === undefined) return points;
  // A line that is sure to be told sums up its own durations.
  const isLike = (point: Point): point is Point & { type: 'line' } =>
    point.type === 'line' && sayings.likenessOf(point.record) === sayings.likenessOf(outlier);
  return points.some(isLike)
    ? points.map((point) => (isLike(point) ? lineAt(point.record) : point))
    : [...points, { type: 'outlier', record: outlier }];
}

function newsOfRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { rows, ownRows } = analysis;
  const row = rows.ofRecord[record];
  if ((rows.kind[row] as RowKind) !== RowKind.Episode) return pointsOfOwnRow(analysis, record, isShown);
  const seen = new Set<number>();
  const firsts = [...rows.recordsOf(row)].filter(
    (each) => isShown(each) && seen.size < seen.add(ownRows.ofRecord[each]).size,
  );
  const members = firsts.map((first) => pointsOfOwnRow(analysis, first, isShown));
  return members.length === 1 ? members[0] : pointsOfEpisode(analysis, members);
}

/** All changes of its members, and the most telling of their lines. */
function pointsOfEpisode(analysis: Analysis, members: readonly Point[][]): Point[] {
  const points = members.flat();
  const mustStay = (point: Point): boolean =>
    'record' in point &&
    (analysis.sayings.breaks.has(point.record) || analysis.log.statementOf(point.record).facts?.reason !== undefined);
  const changes = points.flatMap((point) => (point.type === 'states' ? point.changes : []));
  const values = points.filter((point) => ['values', 'other-values', 'times'].includes(point.type) && !mustStay(point));
  const lines = points.flatMap((point) => (point.type === 'line' && !mustStay(point) ? point.record : []));
  const untold = points.reduce((sum, point) => sum + (point.type === 'more' ? point.count : 0), 0);
  const told = [...points.filter(({ type }) => type === 'no-error')];
  if (changes.length > 0) told.push({ type: 'states', changes });
  told.push(...points.filter(mustStay), ...values.slice(0, MAX_EPISODE_CHANGES));
  if (values.length > MAX_EPISODE_CHANGES)
    told.push({ type: 'more', count: values.length - MAX_EPISODE_CHANGES, of: 'changes' });
  const room = Math.max(MAX_EPISODE_LINES - told.length - Number(changes.length > 0), 0);
  told.push(...mostTelling(analysis, lines, room, untold));
  return told.length > 0 ? told : members[0];
}

function pointsOfOwnRow(analysis: Analysis, record: number, isShown: (record: number) => boolean): Point[] {
  const { ownRows, cycles, states, log, sayings } = analysis;
  const own = ownRows.ofRecord[record];
  if ((ownRows.kind[own] as RowKind) === RowKind.Run) return pointsOfCycle(analysis, cycles.ofRecord[record], isShown);
  const { problem, facts } = log.statementOf(record);
  const replaced = ownRows.replaced[own];
  const isSameThing = replaced !== NONE && log.statementOf(replaced).facts?.pod === facts?.pod;
  const line: Point = isSameThing ? { type: 'values', record, before: replaced, isAlone: false } : lineAt(record);
  if (states.isChange[record] === 0) return [line];
  const changes: Point = { type: 'states', changes: states.changesAt(record) };
  if (problem || facts?.reason) return [changes, line];
  const before = sayings.breaks.get(record)?.from ?? (isSameThing ? replaced : undefined);
  return before === undefined ? [changes] : [changes, { type: 'other-values', record, before }];
}
