import type { Analysis } from '../analysis/analysis';
import type { KubeObject } from '../analysis/kube-object';
import type { Change, Pod } from '../analysis/lifecycle';
import { lastAtMost } from '../bytes/tables';
import { describeFinding } from './words/findings';
import { firstOf } from '../findings/finding';
import { Rank } from '../syntax/formats/levels';
import { oneLine } from '../syntax/payloads/printable';
import { PIECE } from '../index/record-table';
import { describeChange, podLabel } from './words/changes';
import type { Describer } from './words/describer';
import type { ObjectIndex } from './object-index';
import type {
  TimelineBar,
  TimelineData,
  TimelineLane,
  TimelinePoint,
  TimelineQuery,
  TimelineSlice,
  TimeRange,
} from './timeline-data';

const BLOCK = 256;
const MAX_MARKS_A_LANE = 30;

/** Running totals at every BLOCK records, so that any range is counted without reading all of it. */
class Histogram {
  readonly #analysis: Analysis;
  /** By statement: 0 for debug and info, 1 for warnings, 2 for errors. */
  readonly #classes: Uint8Array;
  readonly #totals: Int32Array;
  /** The latest time before each block. */
  readonly #latest: Float64Array;
  readonly whole: TimeRange | undefined;

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    const { statements, statement, time, count } = analysis.log;
    this.#classes = Uint8Array.from(statements, ({ rank }) => (rank >= Rank.Error ? 2 : rank === Rank.Warning ? 1 : 0));
    this.#latest = new Float64Array(Math.ceil(count / BLOCK));
    this.#totals = new Int32Array(this.#latest.length * 3);
    const totals = new Int32Array(3);
    let [from, to] = [Infinity, -Infinity];
    for (let record = 0; record < count; record++) {
      if (record % BLOCK === 0) {
        this.#latest[record / BLOCK] = to;
        this.#totals.set(totals, (record / BLOCK) * 3);
      }
      if (statement[record] !== PIECE) totals[this.#classes[statement[record]]]++;
      if (time[record] > to) to = time[record];
      if (time[record] < from) from = time[record];
    }
    this.whole = from <= to ? { from, to: Math.max(to + 1, from + 1000) } : undefined;
  }

  /** The first record at or after a time, and the totals before it. */
  before(moment: number): { record: number; totals: Int32Array } {
    const { statement, time, count } = this.#analysis.log;
    const block = Math.max(
      lastAtMost(this.#latest.length, (index) => (this.#latest[index] < moment ? 0 : 1), 0),
      0,
    );
    const totals = this.#totals.slice(block * 3, block * 3 + 3);
    let record = block * BLOCK;
    for (; record < count && !(time[record] >= moment); record++)
      if (statement[record] !== PIECE) totals[this.#classes[statement[record]]]++;
    return { record, totals };
  }
}

/** Answers the timeline with only what fits on its screen. */
export class Timeline {
  readonly #describer: Describer;
  readonly #objectIndex: ObjectIndex;
  readonly #histogram: Histogram;
  readonly #lanes: (KubeObject | readonly [KubeObject, Pod])[] = [];

  constructor(describer: Describer, objectIndex: ObjectIndex) {
    this.#describer = describer;
    this.#objectIndex = objectIndex;
    this.#histogram = new Histogram(describer.analysis);
    const add = (object: KubeObject): void => {
      this.#lanes.push(object);
      for (const pod of describer.analysis.states.lifecycleOf(object)?.pods.values() ?? [])
        this.#lanes.push([object, pod]);
      for (const id of objectIndex.children.of(object.id))
        if (describer.analysis.objects.list[id].kind !== 'Pod') add(describer.analysis.objects.list[id]);
    };
    for (const objects of [objectIndex.jobs, ...objectIndex.others.values()]) objects.forEach(add);
  }

  answer({ range: asked, slices, firstLane, laneCount }: TimelineQuery): TimelineData {
    const { whole } = this.#histogram;
    const range = asked ?? whole ?? { from: 0, to: 1 };
    const edges = Array.from({ length: whole ? slices + 1 : 0 }, (_, edge) =>
      this.#histogram.before(range.from + ((range.to - range.from) * edge) / slices),
    );
    const histogram = edges.slice(1).map(({ record, totals }, slice): TimelineSlice => {
      const [other, warning, error] = totals.map((total, index) => total - edges[slice].totals[index]);
      return { other, warning, error, record: record > edges[slice].record ? edges[slice].record : -1 };
    });
    const starts = edges.map(({ record }) => record);
    const lanes = whole ? this.#lanes.slice(firstLane, firstLane + laneCount) : [];
    return {
      whole,
      range,
      clockNote: this.#describer.times.clockNote('utc').replace(/[()]/g, ''),
      histogram,
      totalLanes: this.#lanes.length,
      firstLane,
      lanes: lanes.map((lane) =>
        'id' in lane ? this.#objectLane(lane, starts) : this.#podLane(lane[0], lane[1], starts),
      ),
    };
  }

  #objectLane(object: KubeObject, starts: readonly number[]): TimelineLane {
    const describer = this.#describer;
    const { cycles, log } = describer.analysis;
    const own = this.#objectIndex.cycles.of(object.id);
    const ticks = onePerSlice(own.length, (index) => cycles.first[own[index]], starts).map((index): TimelinePoint => ({
      time: log.time[cycles.first[own[index]]],
      label: `cycle ${index + 1} of ${own.length}`,
      record: cycles.first[own[index]],
    }));
    const findings = (this.#objectIndex.findings.get(object) ?? [])
      .filter((finding) => firstOf(finding) >= starts[0] && firstOf(finding) < starts[starts.length - 1])
      .slice(0, MAX_MARKS_A_LANE)
      .map((finding) => ({
        time: log.time[firstOf(finding)],
        label: describeFinding(describer, finding),
        record: firstOf(finding),
        severity: finding.severity,
      }));
    const changes =
      describer.analysis.states.lifecycleOf(object)?.history.filter(({ about }) => about !== 'replicas') ?? [];
    const isTimed = ({ time }: TimelinePoint): boolean => !Number.isNaN(time);
    return {
      label: oneLine(describer.nameOf(object)),
      depth: 0,
      record: object.first,
      states: this.#bars(changes, object, starts),
      cycles: ticks.filter(isTimed),
      // The worst is drawn last, and so on top.
      findings: findings.filter(isTimed).reverse(),
    };
  }

  #podLane(job: KubeObject, pod: Pod, starts: readonly number[]): TimelineLane {
    const reconciled = pod.object && this.#objectLane(pod.object, starts);
    const states = pod.history.length > 0 ? this.#bars(pod.history, job, starts) : (reconciled?.states ?? []);
    return {
      label: oneLine(podLabel(pod, job)),
      depth: 1,
      record: pod.first,
      states,
      cycles: reconciled?.cycles ?? [],
      findings: reconciled?.findings ?? [],
    };
  }

  /** A state lasts until the next one, or as long as the log speaks of the object. */
  #bars(changes: readonly Change[], object: KubeObject, starts: readonly number[]): TimelineBar[] {
    const { time } = this.#describer.analysis.log;
    const recordOf = (index: number): number => changes[index].record;
    const lastOfEachSlice = starts.map((start) => lastAtMost(changes.length, recordOf, start - 1));
    const shown = [...new Set([...lastOfEachSlice, ...onePerSlice(changes.length, recordOf, starts)])]
      .filter((index) => index >= 0)
      .sort((a, b) => a - b);
    return shown
      .map((index): TimelineBar => {
        const change = changes[index];
        const until = time[changes[index + 1]?.record ?? Math.max(object.last, change.record)];
        const label = oneLine(change.pod || !change.from ? describeChange(change) : change.to);
        return { time: time[change.record], until, label, record: change.record, state: change.state };
      })
      .filter((bar) => bar.until >= bar.time);
  }
}

/** The index of the first item in each slice that has one. Items are in the order of their records. */
function onePerSlice(count: number, recordOf: (index: number) => number, starts: readonly number[]): number[] {
  const indexes: number[] = [];
  for (
    let index = lastAtMost(count, recordOf, starts[0] - 1) + 1;
    index < count && recordOf(index) < starts[starts.length - 1];
  ) {
    indexes.push(index);
    const sliceEnd = starts[lastAtMost(starts.length, (slice) => starts[slice], recordOf(index)) + 1];
    index = lastAtMost(count, recordOf, sliceEnd - 1) + 1;
  }
  return indexes;
}
