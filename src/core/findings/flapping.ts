import type { Analysis } from '../analysis/analysis';
import { controllerOf } from '../analysis/controllers';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { Outcome } from '../analysis/outcomes';
import { ensure, Groups } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { replacesValue, steadyPartOf, undoing, type Write, writeOf } from '../meaning/writes';
import type { Finding } from './finding';
import { paceOf } from './pace';

/** It takes this many writes each way. */
const MIN_ROUNDS = 4;
/** A value that holds this long was meant to, as when load or a schedule changes it. */
const HOLDS = 600_000;
/** A fight that has lasted this long will not settle by itself. */
const LASTING = 120_000;
/** One writer that says two things this close together is going through a list. */
const TOGETHER = 500;
/** Only an object's most frequent writes are compared with each other, which bounds the work. */
const MAX_WRITES = 40;

export interface FlappingDetails {
  /** The object comes and goes, rather than a value. */
  readonly isExistence: boolean;
  /** The latest record of each side, which is one record if the other side is not in the log; and the fields that hold the value. */
  readonly sides: readonly [number, number];
  readonly keys: readonly string[];
  readonly rounds: number;
  /** In milliseconds. NaN in a log without times. */
  readonly lasted: number;
}

/** One write that an object gets again and again. */
interface Side {
  readonly write: Write;
  readonly records: readonly number[];
}

/** Two writes to one thing that keep undoing each other, or one that keeps being undone. */
export function findFlapping(analysis: Analysis): Finding<FlappingDetails>[] {
  const findings: Finding<FlappingDetails>[] = [];
  // Like objects share their writes.
  const compared = new Map<Write, Map<Write, boolean>>();
  const undoes = (one: Write, other: Write): boolean =>
    ensure(
      ensure(compared, one, () => new Map<Write, boolean>()),
      other,
      () => undoing(one, other) !== undefined,
    );
  for (const sides of recurringWrites(analysis)) {
    const rivals = sides.map((side) => sides.filter((other) => other !== side && undoes(side.write, other.write)));
    const ofObject = sides.flatMap((side, at) =>
      rivals[at].flatMap((other) => {
        // A value that takes a third as well is following something, as a gauge does.
        const isPair =
          side.write.action !== 'set' || (rivals[at].length === 1 && rivals[sides.indexOf(other)].length === 1);
        return (isPair && side.records[0] < other.records[0] && flappingOf(analysis, side, other)) || [];
      }),
    );
    // "Creating", "Created" and an event tell of one write.
    const targets = new Set<string>();
    for (const finding of ofObject) if (targets.size < targets.add(finding.cause).size) findings.push(finding);
    if (ofObject.length === 0) findings.push(...oneSided(analysis, sides));
  }
  return findings;
}

/** For each object that has any, and for the records that name none. */
function* recurringWrites(analysis: Analysis): Generator<Side[]> {
  const { log, sayings, objects } = analysis;
  const { statement } = log;
  const times = new Int32Array(sayings.count);
  for (let record = 0; record < log.count; record++) if (statement[record] !== PIECE) times[sayings.ofRecord[record]]++;
  const read = (record: number): Write | undefined => writeOf(log.entry(record), log.statementOf(record).subject?.name);
  const wordings = new Map<number, boolean>();
  const isWrite = new Uint8Array(sayings.count);
  for (let saying = 0; saying < sayings.count; saying++) {
    if (times[saying] < MIN_ROUNDS) continue;
    const record = sayings.firstRecord[saying];
    const { form, problem, format } = log.statementOf(record);
    if (!problem && format !== 'text') isWrite[saying] = Number(ensure(wordings, form.wording, () => !!read(record)));
  }
  if (!isWrite.includes(1)) return;

  const byObject = new Groups(log.count, objects.list.length + 1, (record) =>
    statement[record] === PIECE || isWrite[sayings.ofRecord[record]] === 0 ? NONE : writtenTo(analysis, record) + 1,
  );
  const writes = new Map<number, Write | undefined>();
  for (let group = 0; group <= objects.list.length; group++) {
    if (byObject.of(group).length < 2 * MIN_ROUNDS) continue;
    const bySaying = new Map<number, number[]>();
    for (const record of byObject.of(group)) ensure(bySaying, sayings.ofRecord[record], () => []).push(record);
    const recurring = [...bySaying].filter(([, { length }]) => length >= MIN_ROUNDS);
    if (recurring.length === 0) continue;
    yield recurring
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MAX_WRITES)
      .flatMap(([saying, records]) => {
        const write = ensure(writes, saying, () => {
          const [first, last] = [read(records[0]), read(records[records.length - 1])];
          return first && last && steadyPartOf(first, last);
        });
        return write ? { write, records } : [];
      });
  }
}

/** The object that a record names, since two controllers may each reach it from an object of their own. */
function writtenTo(analysis: Analysis, record: number): number {
  const own = analysis.objects.ofRecord[record];
  return own === NONE ? analysis.objectIdOf(record) : own;
}

function flappingOf(analysis: Analysis, one: Side, other: Side): Finding<FlappingDetails> | undefined {
  const { log, sayings, objects } = analysis;
  const flips = latestFlips(analysis, one, other);
  if (!flips) return undefined;
  const isExistence = one.write.action !== 'set';
  const actionOf = (record: number): Write['action'] =>
    (sayings.ofRecord[record] === sayings.ofRecord[one.records[0]] ? one : other).write.action;
  // Deleting something to create it again is flapping even within one cycle. The other way round, it was scaffolding.
  const steps = flips.filter(
    (record, at) => at > 0 && actionOf(record) !== 'create' && isOneStep(analysis, flips[at - 1], record, isExistence),
  );
  if (steps.length * 4 >= flips.length) return undefined;

  const last = flips[flips.length - 1];
  const lasted = log.timeBetween(flips[0], last);
  const { isKeptUp } = paceOf(analysis, flips);
  const isStatus = !isExistence && (one.write.isStatus || other.write.isStatus);
  const keys = undoing(one.write, other.write)!;
  return {
    kind: 'flapping',
    severity: isKeptUp && !isStatus && lasted >= LASTING ? 'error' : 'warning',
    standing: isKeptUp ? 'ongoing' : 'over',
    isSymptom: isStatus,
    object: objects.list[writtenTo(analysis, last)],
    cause: `${isExistence} ${one.write.target.filter((word) => !/^(?:up|down)$/.test(word)).join(' ')} ${keys.join()}`,
    records: flips,
    count: flips.length,
    recovered: undefined,
    details: { isExistence, sides: [flips[flips.length - 2], last], keys, rounds: flips.length >> 1, lasted },
  };
}

/** A controller's own log shows only its side of a fight. */
function oneSided(analysis: Analysis, sides: readonly Side[]): Finding<FlappingDetails>[] {
  const { log, sayings, objects, cycles, outcomes } = analysis;
  const isOnlyOfItsPattern = (side: Side): boolean =>
    sides.every(
      (other) => other === side || sayings.patternOf(other.records[0]) !== sayings.patternOf(side.records[0]),
    );
  const side = sides.find((each) => replacesValue(each.write) && isOnlyOfItsPattern(each));
  if (!side) return [];
  const { occurrences, isKeptUp, gap } = paceOf(analysis, side.records);
  const last = occurrences[occurrences.length - 1];
  const object = objects.list[writtenTo(analysis, last)] as KubeObject | undefined;
  // A write that fails is tried again without having been undone.
  const fails =
    cycles.ofRecord[last] === NONE
      ? object && analysis.errorsOf[object.id] > 0
      : outcomes.is(cycles.ofRecord[last], Outcome.Failed);
  if (!object || fails || occurrences.length < 2 * MIN_ROUNDS || gap >= HOLDS) return [];
  return [
    {
      kind: 'flapping',
      severity: 'warning',
      standing: isKeptUp ? 'ongoing' : 'over',
      isSymptom: false,
      object,
      cause: `${sayings.patternOf(last)}`,
      records: occurrences,
      count: occurrences.length,
      recovered: undefined,
      details: {
        isExistence: false,
        sides: [last, last],
        keys: [...side.write.fields.keys()].filter((key) => /^(?:old|new|previous|from$|to$)/.test(key)),
        rounds: occurrences.length,
        lasted: log.timeBetween(occurrences[0], last),
      },
    },
  ];
}

/** The records at which one side takes over from the other, in the latest stretch that has enough of them. */
function latestFlips({ log, sayings }: Analysis, one: Side, other: Side): number[] | undefined {
  const stretches: number[][] = [];
  let latest = NONE;
  for (const record of Int32Array.from([...one.records, ...other.records]).sort()) {
    if (latest !== NONE && sayings.ofRecord[record] === sayings.ofRecord[latest]) continue;
    if (latest === NONE || log.timeBetween(latest, record) >= HOLDS) stretches.push([]);
    stretches[stretches.length - 1].push((latest = record));
  }
  return stretches.findLast(({ length }) => length >= 2 * MIN_ROUNDS);
}

/** Whether two writes are parts of one piece of work, rather than an answer to each other. */
function isOneStep(analysis: Analysis, earlier: number, record: number, isExistence: boolean): boolean {
  const { log, cycles, sayings } = analysis;
  if (cycles.ofRecord[record] !== NONE) return cycles.ofRecord[record] === cycles.ofRecord[earlier];
  const isOneWriter =
    sayings.patternOf(record) === sayings.patternOf(earlier) &&
    controllerOf(analysis, record) === controllerOf(analysis, earlier);
  return !isExistence && isOneWriter && !(log.timeBetween(earlier, record) > TOGETHER);
}
