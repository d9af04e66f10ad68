import { countOf, type Finder } from '../../findings';
import { findCrashes, findRestarts } from '../../findings/crashes';
import { findFailedTests } from '../../findings/failed-tests';
import { type FailureDetails, findFailures } from '../../findings/failures';
import type { Finding } from '../../findings/finding';
import { findFlapping } from '../../findings/flapping';
import { findHotLoops } from '../../findings/hot-loops';
import { findFailedJobs, findFailedPods, findRecreatedPods } from '../../findings/jobs';
import { findOddOnes } from '../../findings/odd-ones';
import { findShortfalls } from '../../findings/shortfalls';
import { findSilences } from '../../findings/silences';
import { findSlowCycles } from '../../findings/slow-cycles';
import { findStuck } from '../../findings/stuck';
import { podLabel } from './changes';
import type { Describer } from './describer';
import { describeFlapping, describeSilence } from './quiet-trouble';
import { flagged } from './record-text';
import { describeParting, describeStuck } from './stories';
import { describeVariety, describeWordings } from './variety';
import { counted, formatCount, formatDuration } from './units';

const SIGNALS: Readonly<Record<number, string>> = { 134: 'SIGABRT', 137: 'SIGKILL', 139: 'SIGSEGV', 143: 'SIGTERM' };
const EXCUSES = {
  'namespace-ending': '; expected while a namespace is deleted',
  shutdown: '; part of a shutdown',
  harmless: '',
};

/** A finder, with the words for what it finds. */
interface FindingKind<Details = unknown> {
  readonly names: readonly string[];
  /** Undefined for a status, which is not read from the log. */
  readonly find?: Finder<Details>;
  /** Only for a status, whose times are not those of its records. */
  when?(finding: Finding<Details>): string;
  /** What happened, without the object, the time and the recovery. */
  describe(finding: Finding<Details>, describer: Describer): string;
  /** How often, and to what, for one finding or several together, where that is not part of what happened. It begins with its own punctuation. */
  extent?(group: readonly Finding<Details>[], describer: Describer): string;
  /** The record to quote as its evidence, if not its first. */
  tellingRecord?(finding: Finding<Details>): number;
  /** It is about time passing or about a count, so no row shows it and `--follow` must. */
  readonly isInNoRow?: boolean;
  /** Its words before the first colon are its point, and the rest only quotes a line. */
  readonly leadsWithPoint?: boolean;
  /** Each finding is about one pod of its object. */
  readonly isAboutPods?: boolean;
}

/** What a bundle's pods and Events say of the log's container. */
export interface StatusDetails {
  readonly text: string;
  readonly extent: string;
  readonly when: string;
}

const kind = <Details>(entry: FindingKind<Details>): FindingKind => entry;
const times = (count: number, lead: string, tail = ''): string =>
  count > 1 ? `${lead}${counted(count, 'time')}${tail}` : '';

/** Every kind of finding. Among equally urgent ones, an earlier kind comes first. */
export const FINDING_KINDS: readonly FindingKind[] = [
  kind<StatusDetails>({
    names: ['pod-status'],
    describe: ({ details }) => details.text,
    extent: ([{ details }]) => details.extent,
    leadsWithPoint: true,
    when: ({ details }) => details.when,
  }),
  kind({
    names: ['test-failed'],
    find: findFailedTests,
    describe: ({ details: { name, message } }, describer) =>
      describer.quote(`test "${name}" failed${message && `: ${message}`}`),
  }),
  kind({
    names: ['crash'],
    find: findCrashes,
    tellingRecord: ({ details }) => details.worst,
    describe: ({ details }, describer) => describer.headline(describer.entry(details.worst)),
    extent: (group, describer) =>
      times(
        sumOf(group, ({ details }) => details.times),
        '; ',
        inAll(group),
      ) + varietyOf(group, describer),
  }),
  kind({
    names: ['error', 'conflict', 'warning-event'],
    find: findFailures,
    tellingRecord: ({ details }) => details.worst,
    describe: ({ kind, object, details }, describer) =>
      kind === 'conflict'
        ? 'a write lost to a newer version of the object'
        : describer.headline(describer.entry(details.worst), object),
    extent: extentOfFailure,
  }),
  kind({
    names: ['job-failed'],
    find: findFailedJobs,
    describe: ({ details: { reason } }, describer) => (reason ? `failed: ${describer.quote(reason)}` : 'failed'),
  }),
  kind({
    names: ['pod-failed'],
    find: findFailedPods,
    isAboutPods: true,
    describe({ details: { pod, exitCode, reason }, object, count }, describer) {
      const signal = exitCode !== undefined && SIGNALS[exitCode] ? ` (${SIGNALS[exitCode]})` : '';
      const outcome = exitCode === undefined ? 'failed' : `exited with code ${exitCode}${signal}`;
      return `${podLabel(pod, object!)} ${outcome}${reason ? `: ${describer.quote(reason)}` : ''}${times(count, '; it failed ')}`;
    },
  }),
  kind({
    names: ['pod-recreated'],
    find: findRecreatedPods,
    isAboutPods: true,
    isInNoRow: true,
    describe: ({ details: { pod, afterSuccess }, object, count }) =>
      `${podLabel(pod, object!)} was created ${afterSuccess ? 'again after it had succeeded' : 'over and over'}${times(count, '; ', ' after the first')}`,
  }),
  kind({
    names: ['replica-shortfall'],
    find: findShortfalls,
    isInNoRow: true,
    describe: ({ details: { replicaType, lasted, lowest } }) =>
      `${replicaType} short for ${formatDuration(lasted)}, down to ${lowest.running} of ${lowest.expected} running`,
  }),
  kind({
    names: ['restart'],
    find: findRestarts,
    isInNoRow: true,
    describe: ({ count }) => `the operator started again${times(count, ', ')}`,
  }),
  kind({ names: ['flapping'], find: findFlapping, isInNoRow: true, describe: describeFlapping }),
  kind({
    names: ['hot-loop'],
    find: findHotLoops,
    leadsWithPoint: true,
    isInNoRow: true,
    describe({ details: { record, times, lasted, lines } }, describer) {
      const pace = `${formatCount(times)} times in ${roughly(lasted)}`;
      if (lines === 0) return `reconciled ${pace} with nothing changing`;
      return `${lines > 1 ? `a block of ${lines} lines` : 'a line'} repeated ${pace}: ${flagged(describer, record, { length: 160 }).text}`;
    },
  }),
  kind({ names: ['stuck'], find: findStuck, isInNoRow: true, describe: describeStuck }),
  kind({ names: ['odd-one-out'], find: findOddOnes, describe: describeParting }),
  kind({ names: ['silence'], find: findSilences, isInNoRow: true, describe: describeSilence }),
  kind({
    names: ['slow-cycle'],
    find: findSlowCycles,
    isInNoRow: true,
    describe: ({ details: { longest, usual }, count }) =>
      `${count > 1 ? `${counted(count, 'cycle')} took up to` : 'a cycle took'} ${formatDuration(longest)}, where the controller usually takes ${roughly(usual)}`,
  }),
];

export function kindOf(finding: Finding): FindingKind {
  return FINDING_KINDS.find(({ names }) => names.includes(finding.kind))!;
}

function roughly(milliseconds: number): string {
  return milliseconds < 1000 ? 'under a second' : formatDuration(milliseconds);
}

function sumOf<Details>(group: readonly Finding<Details>[], amountOf: (finding: Finding<Details>) => number): number {
  return group.reduce((sum, finding) => sum + amountOf(finding), 0);
}

function inAll(group: readonly Finding[]): string {
  return group.some(({ object }) => object !== group[0].object) ? ' in all' : '';
}

/** Objects are named beside it, so only the records of the first object's findings count. */
function varietyOf(group: readonly Finding<{ worst: number }>[], describer: Describer): string {
  const records = group.flatMap(({ object, records }) => (object === group[0].object ? records : []));
  return describeWordings(describer, group) || describeVariety(describer, records, group[0].details.worst);
}

function extentOfFailure(group: readonly Finding<FailureDetails>[], describer: Describer): string {
  const { backOff, excuse, endsCycles } = group[0].details;
  const cycles = sumOf(group, ({ details }) => details.failedCycles);
  const waits =
    backOff && group.length === 1
      ? `, backing off from ${formatDuration(backOff[0])} to ${formatDuration(backOff[1])}`
      : '';
  const retries = group.some(({ details }) => details.failedCycles === 0)
    ? times(countOf(group), '; ', inAll(group))
    : cycles === group.length
      ? ''
      : `; ${endsCycles ? `${counted(cycles, 'cycle')} failed` : `in ${counted(cycles, 'cycle')}`}${inAll(group)}${waits}`;
  // A conflict's words quote no record, so they hold for whatever its object wrote to.
  const variety = group[0].kind === 'conflict' && group[0].object ? '' : varietyOf(group, describer);
  return retries + variety + (excuse ? EXCUSES[excuse] : '');
}
