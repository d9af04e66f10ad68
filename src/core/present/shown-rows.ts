import { isWhole } from '../analysis/absences';
import { CycleFlag } from '../analysis/cycle-table';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { isOfCycles, isRoutine, RowKind } from '../analysis/own-rows';
import { durationOf } from '../analysis/durations';
import { endOfWait } from '../analysis/passes';
import { pointsOfRow } from '../analysis/row-points';
import type { RowText } from './row-layout';
import { toldApart } from './lookalikes';
import { RowMembers } from './row-members';
import { oneLine } from '../syntax/payloads/printable';
import type { Describer } from './words/describer';
import { describePace } from './words/pace';
import { describePoints } from './words/point-text';
import { counted, formatCount, formatDuration } from './words/units';

/** Times in whole seconds can put this much between records that are a moment apart. */
const MIN_DURATION = 1000;

/** How many characters the names of a wave's objects may take. */
const NAMES_LENGTH = 40;

/** Rows whose cycles may be those of several controllers. */
const MIXED_KINDS = [RowKind.Episode, RowKind.Companions, RowKind.Variations];

/** The rows that a filter leaves, with their counts and spans under that filter. */
export class ShownRows {
  /** In order of their first records. */
  readonly rows: Int32Array;
  shownRecords = 0;
  /** By row. */
  readonly records: Int32Array;
  readonly repeats: Int32Array;
  /** For a scheduler pass, the first record after its wait for work. */
  readonly first: Int32Array;
  /** The one with the latest time. */
  readonly #last: Int32Array;
  /** By record: for the first of a repeat, the first of the row's next repeat, or 0. */
  readonly #nextRepeat: Int32Array;
  readonly #shown: Uint8Array | undefined;
  #sharedObjects: Uint8Array | undefined;

  constructor(
    readonly describer: Describer,
    shown?: Uint8Array,
  ) {
    this.#shown = shown;
    const { count } = describer.analysis.rows;
    this.records = new Int32Array(count);
    this.repeats = new Int32Array(count);
    this.first = new Int32Array(count);
    this.#last = new Int32Array(count);
    this.#nextRepeat = new Int32Array(describer.analysis.log.count);
    this.rows = this.#count();
  }

  readonly isShown = (record: number): boolean => !this.#shown || this.#shown[record] === 1;

  /** The texts of rows that are shown together. No two of them look alike and yet differ. */
  texts(rows: Iterable<number>): RowText[] {
    return toldApart(
      this.describer,
      Array.from(rows, (row) => this.text(row)),
      (record) => this.#membersOf(record),
    );
  }

  text(row: number): RowText {
    const { describer } = this;
    const record = this.first[row];
    const members = this.#membersOf(record);
    const isWave =
      members.hasSeveralObjects &&
      !isRoutine(describer.analysis.rows.kind[row]) &&
      !describer.analysis.isInPass(record);
    const namesInPass = describer.analysis.isInPass(record) && members.objects.length > 0;
    const points = pointsOfRow(describer.analysis, record, this.isShown);
    const parts = [
      ...describePoints(describer, points, members),
      ...(isWave || namesInPass ? [{ text: `${isWave ? 'in' : 'about'} ${this.#namesOf(members.objects)}` }] : []),
    ];
    return {
      record,
      told: points.flatMap((point) => ('record' in point && point.type !== 'gone' ? point.record : [])),
      time: describer.times.of(record),
      place: oneLine(describer.placeOf(record)),
      subject: oneLine(this.subjectOf(record, isWave ? members.objects : undefined, members.podCount)),
      count: this.#countOf(row, isWave),
      parts: parts.map((part) => ({ ...part, text: oneLine(part.text) })),
    };
  }

  /** The object, with its controller where several reconcile it, and its pod where the log has several. */
  subjectOf(record: number, wave?: readonly KubeObject[], podCount = 1): string {
    const { analysis } = this.describer;
    const { cycles, log } = analysis;
    const isMixed = MIXED_KINDS.includes(analysis.rows.kind[analysis.rows.ofRecord[record]]);
    const cycle = isMixed ? NONE : cycles.ofRecord[record];
    const controller = cycle === NONE ? '' : log.tables.controllers[cycles.controller[cycle]];
    const object = analysis.isInPass(record) ? undefined : analysis.objectOf(record);
    const ownPod = log.podCount > 1 ? log.tables.pods.list[log.statementOf(record).pod] : '';
    const pod = podCount > 1 ? counted(podCount, 'pod') : ownPod;
    const name = object
      ? (wave ? describeWave(wave) : this.describer.nameOf(object)) +
        (controller && this.#isShared(object.id) ? ` [${controller}]` : '')
      : analysis.isInPass(record)
        ? 'scheduler pass'
        : controller && `[${controller}]`;
    return pod ? `${pod} › ${name}`.trimEnd() : name;
  }

  #membersOf(record: number): RowMembers {
    return new RowMembers(this.describer.analysis, record, this.#shown && this.isShown);
  }

  #namesOf(objects: readonly KubeObject[]): string {
    const first = objects.slice(0, 4);
    const isSameName = new Set(first.map(({ name }) => name)).size < first.length;
    const names = first.map((object) =>
      object.hasRival ? `${object.distinctKind} ${object.key}` : isSameName ? object.key : object.name,
    );
    let count = names.length === objects.length ? names.length : 2;
    while (count > 1 && names.slice(0, count).join(', ').length > NAMES_LENGTH * (count === objects.length ? 1.5 : 1))
      count--;
    return `${names.slice(0, count).join(', ')}${count < objects.length ? ` and ${formatCount(objects.length - count)} more` : ''}`;
  }

  #isShared(object: number): boolean {
    if (!this.#sharedObjects) {
      const { cycles, objects } = this.describer.analysis;
      const controllers = new Int32Array(objects.list.length).fill(NONE);
      this.#sharedObjects = new Uint8Array(objects.list.length);
      for (let cycle = 0; cycle < cycles.count; cycle++) {
        const id = cycles.object[cycle];
        if (id === NONE) continue;
        if (controllers[id] !== NONE && controllers[id] !== cycles.controller[cycle]) this.#sharedObjects[id] = 1;
        controllers[id] = cycles.controller[cycle];
      }
    }
    return this.#sharedObjects[object] === 1;
  }

  #countOf(row: number, isWave: boolean): string {
    const { analysis } = this.describer;
    const { rows, cycles } = analysis;
    const repeats = this.repeats[row];
    const kind: RowKind = rows.kind[row];
    const cycle = isOfCycles(kind) ? cycles.ofRecord[this.first[row]] : NONE;
    const words = repeats > 1 ? [`×${formatCount(repeats)}`] : [];
    if (cycle !== NONE && cycles.has(cycle, CycleFlag.Inferred)) words.push('inferred');
    if (kind === RowKind.Episode) return counted(this.records[row], 'record');
    if (kind === RowKind.Passage) return `${counted(this.records[row], 'line')} of text`;
    if (repeats === 1) {
      // A scheduler pass spends its time waiting for work.
      const isTimed = cycle !== NONE && !cycles.has(cycle, CycleFlag.Pass) && isWhole(analysis, cycle);
      const duration = !isTimed ? 0 : durationOf(analysis, cycle);
      return [...words, ...(duration > MIN_DURATION ? [`took ${formatDuration(duration)}`] : [])].join(' ');
    }
    if (kind === RowKind.StartUp) return `${words[0]} start-up lines`;
    if (kind === RowKind.SetUp) return `${words[0]} set-up lines`;
    if (kind === RowKind.Shutdown) return `${words[0]} shutdown lines`;
    const starts = [this.first[row]];
    while (starts.length < repeats) starts.push(this.#nextRepeat[starts[starts.length - 1]]);
    const isOneThing = ![RowKind.Companions, RowKind.Outage, RowKind.Burst].includes(kind);
    const endOf = cycle === NONE ? undefined : (start: number): number => cycles.last[cycles.ofRecord[start]];
    const pace = describePace(this.describer, starts, this.#last[row], isOneThing && !isWave, endOf);
    return [...(isOneThing ? words : [counted(this.records[row], 'record')]), pace].join(' ').trimEnd();
  }

  #count(): Int32Array {
    const { log, rows, ownRows, cycles } = this.describer.analysis;
    const { records, repeats, first } = this;
    const shown = this.#shown;
    const order = new Int32Array(rows.count);
    const isCounted = new Uint8Array(cycles.count);
    const lastRepeat = new Int32Array(rows.count);
    // By scheduler pass: the record that its row is dated by.
    const waitEnds = new Int32Array(cycles.count);
    let rowCount = 0;
    for (let record = 0; record < log.count; record++) {
      if (shown && shown[record] === 0) continue;
      const row = rows.ofRecord[record];
      if (row === NONE) continue;
      this.shownRecords++;
      records[row]++;
      const cycle = cycles.ofRecord[record];
      if (cycle !== NONE && cycles.has(cycle, CycleFlag.Pass)) {
        const end = (waitEnds[cycle] ||= endOfWait(this.describer.analysis, cycle));
        if (record < end && rows.ofRecord[end] === row && this.isShown(end)) continue;
      }
      if (repeats[row] === 0) {
        first[row] = this.#last[row] = record;
        order[rowCount++] = row;
      }
      if (!Number.isNaN(log.time[record]) && !(log.time[record] < log.time[this.#last[row]])) this.#last[row] = record;
      const kind: RowKind = rows.kind[row];
      if (kind === RowKind.Block && ownRows.ofRecord[record] !== ownRows.ofRecord[first[row]]) continue;
      if (isOfCycles(kind)) {
        if (isCounted[cycle] === 1) continue;
        isCounted[cycle] = 1;
      }
      if (repeats[row]++ > 0) this.#nextRepeat[lastRepeat[row]] = record;
      lastRepeat[row] = record;
    }
    return order.subarray(0, rowCount);
  }
}

/** `11 Pods`, or `11 objects` if they are not of one known kind. */
function describeWave(objects: readonly KubeObject[]): string {
  const { kind } = objects[0];
  const noun = kind && objects.every((object) => object.kind === kind) ? kind : 'object';
  return `${formatCount(objects.length)} ${noun
    .replace(/(?<![aeiou])y$/, 'ie')
    .replace(/(?<=ss|x|ch)$/, 'e')
    .replace(/s?$/, 's')}`;
}
