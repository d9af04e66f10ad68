import type { Log } from '../../analysis/log';
import { timeSpanOf } from '../../analysis/time-span';
import type { Source } from '../../bundle/cluster-state';
import type { ComponentPlan } from '../../bundle/components';
import type { Activity, Digest, Quote, ToldFinding } from '../../bundle/digest';
import { impactOf } from '../../bundle/impact';
import { symptomsOf } from '../../bundle/symptoms';
import { compareSpan, lastWordsOf } from '../../bundle/telling-lines';
import { type Finding, firstOf, lastOf } from '../../findings/finding';
import { PIECE } from '../../index/record-table';
import { isGrave } from '../../meaning/failures';
import { Clock, inNearestYear } from '../../syntax/formats/stamp';
import { oneLine } from '../../syntax/payloads/printable';
import { listsJson } from '../json';
import type { LogViews } from '../log-views';
import type { TimeRange } from '../timeline-data';
import { Describer } from '../words/describer';
import { shortenedError } from '../words/error-text';
import { extentOf, nameInFinding, pointOf, quotedRecordOf } from '../words/findings';
import { isoTime } from '../words/times';

const QUOTE_LENGTH = 400;
const MAX_SLICES = 120;
/** Of each component. Failures come first. */
const MAX_NOVELTIES = 40;

export interface DigestOptions {
  /** How far the log is known to reach, though it may have been quiet. NaN leaves that to its last line. */
  readonly logsReach: number;
  /** A time in the bundle, which gives times without a year theirs. */
  readonly near: number;
  readonly spans: readonly TimeRange[];
  readonly masksSecrets: boolean;
  readonly withLists: boolean;
  readonly withPortrait: boolean;
}

/** Puts what a bundle needs of one component into words and plain data. */
export function digestOf(
  views: LogViews,
  { name: component, parts }: Pick<ComponentPlan, 'name' | 'parts'>,
  options: DigestOptions,
): Digest {
  const { analysis, summary } = views;
  const { log } = analysis;
  const describer = new Describer(analysis, 'utc', options.masksSecrets);
  const timeOf = clockOf(log, options.near);
  const inFile = ({ file, line }: Source): Source => {
    const part = parts.find(({ name }) => name === file)!;
    return { file: part.file, line: part.firstLine + line };
  };
  const sourceOf = (record: number): Source => inFile({ file: log.fileOf(record).name, line: log.lineOf(record) + 1 });
  const quote = (record: number): Quote => ({
    ...sourceOf(record),
    time: timeOf(record),
    text: shortenedError(oneLine(describer.phrase(describer.headline(describer.entry(record)))), QUOTE_LENGTH),
  });
  const tell = (finding: Finding): ToldFinding => {
    const { kind, severity, standing, isSymptom, cause, count, recovered, object, records } = finding;
    const { earliest, latest } = timeSpanOf(log.time, records);
    const [first, source, last] = [firstOf(finding), quotedRecordOf(describer, finding), lastOf(finding)].map(sourceOf);
    return {
      ...{ kind, severity, standing, isSymptom, cause, count, recovered, ...source },
      object: object && { label: nameInFinding(describer, object), key: object.key, group: object.group },
      impact: impactOf(analysis, finding),
      first,
      point: pointOf(describer, finding),
      extent: extentOf(describer, [finding]),
      lastLine: last.line,
      from: timeOf(earliest),
      to: timeOf(latest),
      time: isoTime(log, earliest),
      lastTime: isoTime(log, latest),
    };
  };
  return {
    totals: summary.totals,
    activity: activityOf(log, timeOf),
    // A bundle has read its failed tests already.
    findings: summary.findings
      .flat()
      .filter(({ kind }) => kind !== 'test-failed')
      .map(tell),
    symptoms: symptomsOf(analysis, timeOf, quote).map((symptom) => ({
      ...symptom,
      minutes: symptom.minutes.map((minute) => ({ ...minute, source: inFile(minute.source) })),
    })),
    lastWords: lastWordsOf(log).map(quote),
    spans: options.spans.map(({ from, to }) => {
      const { novelties, usual } = compareSpan(log, (record) => timeOf(record) >= from && timeOf(record) <= to);
      const isProblem = (record: number): boolean => log.statementOf(record).problem !== undefined;
      return {
        usual,
        novelties: novelties
          .toSorted((a, b) => Number(isProblem(b.record)) - Number(isProblem(a.record)) || b.record - a.record)
          .slice(0, MAX_NOVELTIES)
          .map(({ key, count, record }) => ({ ...quote(record), key, count, isProblem: isProblem(record) })),
      };
    }),
    portrait: options.withPortrait
      ? views.portrait(options.masksSecrets, 0, log.count, (spot) => ({ ...spot, ...inFile(spot), component }))
      : undefined,
    lists: options.withLists ? listsJson(views.whole()) : undefined,
  };
}

function clockOf(log: Log, near: number): (record: number) => number {
  const clock: Clock = log.clock[log.span.latest];
  if (clock === Clock.Elapsed) return () => NaN;
  const hasYear = clock !== Clock.NoYear || log.clock.includes(Clock.Exact) || Number.isNaN(near);
  const shift = hasYear ? 0 : Math.round(inNearestYear(log.latestTime, near) - log.latestTime);
  return (record) => log.time[record] + shift;
}

function activityOf(log: Log, timeOf: (record: number) => number): Activity | undefined {
  const [from, to] = [timeOf(log.span.earliest), timeOf(log.span.latest)];
  if (Number.isNaN(from)) return undefined;
  const length = Math.min(Math.ceil((to - from + 1) / 1000), MAX_SLICES);
  const [records, errors] = [new Array<number>(length).fill(0), new Array<number>(length).fill(0)];
  const isError = log.flagsOf(({ problem }) => isGrave(problem));
  for (let record = 0; record < log.count; record++) {
    const slice = Math.floor(((timeOf(record) - from) / (to - from + 1)) * length);
    if (log.statement[record] === PIECE || !(slice >= 0 && slice < length)) continue;
    records[slice]++;
    errors[slice] += isError[log.statement[record]];
  }
  return { from, to, records, errors };
}
