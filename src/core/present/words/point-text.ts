import { TokenKind } from '../../syntax/tokens';
import type { Point } from '../../analysis/points';
import { countsLabel, describeChanges } from './changes';
import { briefValue, type Describer } from './describer';
import { type Difference, differencesOf, readable } from './differences';
import { isOneThingChanging, MAX_DIFFERENCES } from './sameness';
import { flagged, type Phrase, sayRecord, standsForOthers } from './record-text';
import type { Peers } from './spread';
import { counted, formatCount, shortened } from './units';

/** The length of a row's only record, of its first problem, and of each record among several. */
const LENGTH = { alone: 120, problem: 160, amongOthers: 90 };
/** A row takes no more of its optional lines once it is this long. */
const FULL_ROW = 125;
const MAX_VALUE_LENGTH = 72;
const MAX_WHOLE_PATH = 40;
const OPENING_LENGTH = 80;
const MAX_WORDINGS_READ = 20;

/** What the words of one row depend on besides its points. */
export interface RowSetting {
  /** The row's first record. */
  readonly record: number;
  readonly hasSeveralObjects: boolean;
  /** The records of the row that are like this one. */
  peersOf(record: number): Peers | undefined;
}

export function describePoints(describer: Describer, points: readonly Point[], row: RowSetting): Phrase[] {
  const { log } = describer.analysis;
  const rankOf = (point: Point): number => (point.type === 'line' ? (point.rank ?? -1) : -1);
  const lines = points.filter((point) => 'record' in point && rankOf(point) <= 0).length;
  const firstProblem = points.find((point) => 'record' in point && log.statementOf(point.record).problem);
  const told = points.flatMap((point) =>
    point.type === 'states' && !point.isOnlyAtFirst ? point.changes.map(({ to }) => to) : [],
  );
  const phrases = new Map<Point, Phrase[]>();
  const changed = new Set<string>();
  let [rowLength, untold] = [0, 0];
  for (const point of points.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    if (point.type === 'more' && point.of === 'lines') {
      untold += point.count;
      continue;
    }
    const length = point === firstProblem ? LENGTH.problem : lines === 1 ? LENGTH.alone : LENGTH.amongOthers;
    const own = describePoint(describer, point, { row, length, told, changed });
    const added = own.reduce((sum, { text }) => sum + text.length, 0);
    // One line is hardly longer than saying that it was left out.
    const isOnlyLine = points.filter((other) => rankOf(other) >= 0 || other.type === 'more').length === 1;
    if (rankOf(point) >= 0 && rowLength > 0 && rowLength + added > FULL_ROW && !isOnlyLine) untold++;
    else {
      phrases.set(point, own);
      rowLength += added;
    }
  }
  const all = [...points.flatMap((point) => phrases.get(point) ?? []), ...(untold > 0 ? [more(untold, 'lines')] : [])];
  return [...new Map(all.map((phrase) => [phrase.text, phrase])).values()];
}

function more(count: number, of: (Point & { type: 'more' })['of']): Phrase {
  const noun = of === 'lines' ? '' : ` ${count === 1 ? of.slice(0, -1) : of}`;
  return { text: `+${formatCount(count)} more${noun}`, isStandIn: true };
}

interface PointSetting {
  readonly row: RowSetting;
  readonly length: number;
  /** The states that the row tells as such, in lower case. */
  readonly told: readonly string[];
  /** The changes of value that the row has told so far. */
  readonly changed: Set<string>;
}

function describePoint(describer: Describer, point: Point, { row, length, told, changed }: PointSetting): Phrase[] {
  const say = (record: number, before?: number): Phrase =>
    flagged(describer, record, { length, before, peers: row.peersOf(record) });
  switch (point.type) {
    case 'states':
      return describeChanges(point.changes, describer.analysis.objectOf(row.record), row.hasSeveralObjects).map(
        (phrase) => (point.isOnlyAtFirst ? { ...phrase, text: `the first: ${phrase.text}` } : phrase),
      );
    case 'line':
      return [say(point.record)];
    case 'values': {
      const differences = differencesOf(describer, point.before, point.record);
      if (differences.length > 0 && differences.every(({ now }) => told.includes(now?.toLowerCase() ?? ''))) return [];
      // One value that changed in every line of a cycle is one change.
      const keys = differences.map(({ key, old, now }) => `${key}\0${old}\0${now}`);
      const isEcho = differences.length > 0 && differences.every(({ key }, at) => key !== '' && changed.has(keys[at]));
      for (const key of keys) changed.add(key);
      if (isEcho && !describer.analysis.log.statementOf(point.record).problem) return [];
      if (!isOneThingChanging(describer, point.before, point.record, differences))
        return [say(point.record, point.before)];
      if (point.isAlone) return [{ text: differences.map(describeDifference).join(', ') }];
      const { text, flag } = say(point.record, point.before);
      return [
        {
          text:
            differences.length === 1 &&
            differences[0].old &&
            differences[0].now &&
            !standsForOthers(describer, point.record, row.peersOf(point.record)) &&
            !differences[0].pieces.some(({ kind }) => kind === TokenKind.Name)
              ? `${text} ${describeFormer(differences[0], text)}`
              : text,
          flag,
        },
      ];
    }
    case 'other-values': {
      const differences = otherDifferences(describer, point.before, point.record).slice(0, MAX_DIFFERENCES);
      if (differences.some(({ key }) => key === '')) return [say(point.record, point.before)];
      return differences.length === 0 ? [] : [{ text: differences.map(describeValue).join(' ') }];
    }
    case 'times':
      return [
        {
          text: `${formatCount(point.now)}× instead of ${formatCount(point.before)}×: ${sayRecord(describer, point.record, { length: LENGTH.amongOthers, peers: row.peersOf(point.record) })}`,
        },
      ];
    case 'gone':
      return [
        {
          text: `${point.staysAway ? 'no longer' : 'for now without'}: ${sayRecord(describer, point.record, { length: LENGTH.amongOthers, peers: row.peersOf(point.record) })}`,
        },
      ];
    case 'outlier':
      return [{ text: `slowest: ${sayRecord(describer, point.record, { length: LENGTH.amongOthers })}` }];
    case 'other-wordings':
      return [{ text: describeWordings(describer, point, row) }];
    case 'more':
      return [more(point.count, point.of)];
    case 'still-short':
      return [
        {
          text: `still ${point.counts
            .map((facts) => `${facts.replicaType} ${countsLabel(facts)}`)
            .sort()
            .join(', ')}`,
        },
      ];
    case 'unchanged':
      return [{ text: 'nothing changes' }];
    case 'no-error':
      return [{ text: 'no error this time' }];
    case 'other-steps':
      return [{ text: 'other lines vary', isStandIn: true }];
    case 'cut-off':
      return [{ text: 'cut off by the end of the log', isStandIn: true }];
  }
}

/** How many of a row's records are in other wordings, and how one that reads differently begins. */
function describeWordings(
  describer: Describer,
  { records, count, told }: Point & { type: 'other-wordings' },
  row: RowSetting,
): string {
  const openingOf = (record: number): string =>
    shortened(
      sayRecord(describer, record, { length: Infinity, peers: row.peersOf(record) }).split(': ')[0],
      OPENING_LENGTH,
    );
  const own = openingOf(told);
  const other = records.slice(0, MAX_WORDINGS_READ).find((record) => openingOf(record) !== own);
  const example = other === undefined ? '' : `${records.length > 1 ? ', such as' : ':'} ${openingOf(other)}`;
  return `${formatCount(count)} of its records in ${counted(records.length, 'other wording')}${example}`;
}

/** What a record that changes a state has new besides that state. */
function otherDifferences(describer: Describer, before: number, record: number): Difference[] {
  const { log, sayings } = describer.analysis;
  const told = [before, record].flatMap((each) =>
    Object.values(log.statementOf(each).facts ?? {}).map((value) => String(value).toLowerCase()),
  );
  const isBreak = sayings.breaks.has(record);
  return differencesOf(describer, before, record).filter(({ old, now, pieces }, index) => {
    if (!now || pieces.every(({ text }) => text === '' || told.includes(text.toLowerCase()))) return false;
    return (
      (isBreak && index === 0) ||
      (old !== undefined && !pieces.some(({ slot }) => sayings.noise.identifies[slot] === 1))
    );
  });
}

/** Where the line does not end in the new value, "was" alone would be read as about its last one. */
function describeFormer(difference: Difference, line: string): string {
  const isLast = line.replace(/\W+$/, '').endsWith(brief(difference.now!).replace(/\W+$/, ''));
  const what = isLast ? '' : `${difference.label ? brief(difference.now!) : difference.key || brief(difference.now!)} `;
  return `(${what}was ${brief(difference.old!)})`;
}

function brief(value: string): string {
  return shortened(briefValue(readable(value)), MAX_VALUE_LENGTH) || '""';
}

function nameOf({ key, label }: Difference): string {
  return [key, label].filter(Boolean).join(': ');
}

function describeValue(difference: Difference): string {
  const name = nameOf(difference);
  return `${name}${name && (difference.label ? ' ' : '=')}${brief(difference.now!)}`;
}

function describeDifference(difference: Difference): string {
  const { key, old, now, value, isMove } = difference;
  if (isMove) return `${key} in another order`.trimStart();
  if (old === '' && now && now !== value) return `${key} now has ${brief(now)}`.trimStart();
  if (now === undefined) return `no ${nameOf(difference) || 'further lines'} any more`;
  return old === undefined
    ? describeValue(difference)
    : `${nameOf(difference)} ${withoutSharedParts(old, now).map(brief).join('→')}`.trimStart();
}

/** Two URLs or long paths, with `…` for the parts that both begin or end with. */
function withoutSharedParts(old: string, now: string): string[] {
  const isLong = (value: string): boolean =>
    /^\S*\/\S*$/.test(value) && (value.includes('//') || value.length > MAX_WHOLE_PATH);
  if (!isLong(old) || !isLong(now)) return [old, now];
  const [a, b] = [old, now].map((value) => value.split(/(?<=[/?&@])(?!\/)/));
  const most = Math.min(a.length, b.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [a, b].map(
    (parts) => `${head > 0 ? '…' : ''}${parts.slice(head, parts.length - tail).join('')}${tail > 0 ? '…' : ''}`,
  );
}
