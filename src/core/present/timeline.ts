import type { Cohort } from '../analysis/cohorts';
import { type KubeObject, NONE } from '../analysis/kube-object';
import type { Change, Pod } from '../analysis/lifecycle';
import { isFinished } from '../analysis/state-changes';
import { timeSpanOf } from '../analysis/time-span';
import { ensure } from '../bytes/tables';
import { alarmOf, type Finding, firstOf } from '../findings/finding';
import type { SilenceDetails } from '../findings/silences';
import { describeFinding } from './words/findings';
import { oneLine } from '../syntax/payloads/printable';
import { describeFilter } from './filter-line';
import { Histogram, sliceAt } from './histogram';
import { describeChange, podLabel } from './words/changes';
import type { Describer } from './words/describer';
import { cohortLabel } from './words/stories';
import type { ObjectIndex } from './object-index';
import type {
  TimelineBar,
  TimelineData,
  TimelineLane,
  TimelineMark,
  TimelinePoint,
  TimelineQuery,
  TimeRange,
} from './timeline-data';
import { filterRange, offsetsIn } from './timeline-clock';
import type { View } from './view';

const MAX_MARKS_A_LANE = 30;

/** The last is for the findings that are about no object, such as a crash or a silence. */
type Lane = KubeObject | Cohort | { job: KubeObject; pod: Pod } | { findings: readonly Finding[] };

/** The stretch of time on the screen. */
interface Screen {
  readonly range: TimeRange;
  readonly slices: number;
}

/** Answers the timeline of a view with only what fits on its screen. */
export class Timeline {
  readonly #view: View;
  readonly #findings: ReadonlySet<Finding>;
  /** By cycle: 1 if the filter shows some of it. Undefined with no filter. */
  readonly #shownCycles: Uint8Array | undefined;
  readonly #describer: Describer;
  readonly #objectIndex: ObjectIndex;
  readonly #histogram: Histogram;
  readonly #lanes: Lane[] = [];

  constructor(view: View, objectIndex: ObjectIndex) {
    const { describer } = (this.#view = view);
    this.#findings = new Set(view.findings.flat());
    const shown = view.conditions.length > 0 ? shownParts(view) : undefined;
    this.#shownCycles = shown?.cycles;
    const isShown = ({ id }: KubeObject): boolean => !shown || shown.objects[id] === 1;
    this.#describer = describer;
    this.#objectIndex = objectIndex;
    this.#histogram = new Histogram(view);
    const add = (object: KubeObject): void => {
      if (!isShown(object)) return;
      const pods = [...(describer.analysis.states.lifecycleOf(object)?.pods.values() ?? [])].filter(
        (pod) => pod.history.length > 0 || (pod.object && this.#hasDrawing(pod.object)),
      );
      if (pods.length > 0 || this.#hasDrawing(object)) this.#lanes.push(object);
      for (const pod of pods) this.#lanes.push({ job: object, pod });
      for (const id of objectIndex.children.of(object.id))
        if (describer.analysis.objects.list[id].kind !== 'Pod') add(describer.analysis.objects.list[id]);
    };
    const findings = [...this.#findings].filter(({ object }) => !object);
    if (findings.length > 0) this.#lanes.push({ findings });
    for (const objects of [objectIndex.jobs, ...objectIndex.others.values()])
      for (const entry of objectIndex.folded(objects.filter(isShown))) {
        if ('id' in entry) add(entry);
        else if (entry.some((member) => this.#hasDrawing(member))) this.#lanes.push(entry);
      }
  }

  answer({ range: asked, slices, firstLane, laneCount }: TimelineQuery): TimelineData {
    const { earliestTime: from, latestTime: to } = this.#describer.analysis.log;
    const whole = from <= to ? { from, to: Math.max(to + 1, from + 1000) } : undefined;
    const range = asked ?? whole ?? { from: 0, to: 1 };
    const screen = { range, slices };
    const lanes = whole ? this.#lanes.slice(firstLane, firstLane + laneCount) : [];
    return {
      whole,
      range,
      clockNote: this.#describer.times.clockNote().replace(/[()]/g, ''),
      offsets: whole ? offsetsIn(this.#describer.times, range) : [],
      filter: { words: oneLine(describeFilter(this.#view.conditions)), range: whole && filterRange(this.#view, whole) },
      histogram: whole ? this.#histogram.slices(range, slices) : [],
      totalLanes: this.#lanes.length,
      firstLane,
      lanes: lanes.map((lane) => this.#lane(lane, screen)),
    };
  }

  #hasDrawing(object: KubeObject): boolean {
    const { cycles, findings } = this.#objectIndex;
    return cycles.of(object.id).length > 0 || findings.has(object) || this.#changesOf(object).length > 0;
  }

  #lane(lane: Lane, screen: Screen): TimelineLane {
    if ('pod' in lane) return this.#podLane(lane.job, lane.pod, screen);
    if ('id' in lane) return this.#objectLane(lane, screen);
    if (!('findings' in lane)) return this.#cohortLane(lane, screen);
    const findings = this.#findingMarks(lane.findings, screen);
    return { label: 'The log itself', depth: 0, record: firstOf(lane.findings[0]), states: [], cycles: [], findings };
  }

  #objectLane(object: KubeObject, screen: Screen): TimelineLane {
    return {
      label: oneLine(this.#describer.nameOf(object)),
      depth: 0,
      record: object.first,
      states: this.#bars(this.#changesOf(object), object.last, screen),
      ...this.#marks([object], this.#objectIndex.cycles.of(object.id), screen),
    };
  }

  /** All its members' cycles and findings, and each state from when the first of them got there. */
  #cohortLane(cohort: Cohort, screen: Screen): TimelineLane {
    const firsts = new Map<string, Change>();
    for (const change of cohort.flatMap((member) => this.#changesOf(member)).sort((a, b) => a.record - b.record))
      ensure(firsts, change.to, () => change);
    const latest = cohort.reduce((a, b) => (b.last > a.last ? b : a));
    const cycles = Int32Array.from(cohort.flatMap(({ id }) => [...this.#objectIndex.cycles.of(id)])).sort();
    return {
      label: oneLine(cohortLabel(cohort)),
      depth: 0,
      record: cohort[0].first,
      states: this.#bars([...firsts.values()], latest.last, screen).map((bar) => ({
        ...bar,
        label: `first ${bar.label}`,
      })),
      ...this.#marks(cohort, cycles, screen),
    };
  }

  #changesOf(object: KubeObject): Change[] {
    return (
      this.#describer.analysis.states.lifecycleOf(object)?.history.filter(({ about }) => about !== 'replicas') ?? []
    );
  }

  #marks(objects: readonly KubeObject[], own: Int32Array, screen: Screen): Pick<TimelineLane, 'cycles' | 'findings'> {
    const describer = this.#describer;
    const { cycles, log } = describer.analysis;
    const time = log.timeOrNearest;
    const ticks = onePerSlice(
      own.length,
      (index) => (this.#shownCycles?.[own[index]] === 0 ? NaN : time[cycles.first[own[index]]]),
      screen,
    ).map((index): TimelinePoint => ({
      time: time[cycles.first[own[index]]],
      label: `cycle ${index + 1} of ${own.length}`,
      record: cycles.first[own[index]],
    }));
    const findings = objects
      .flatMap((object) => this.#objectIndex.findings.get(object) ?? [])
      .filter((finding) => this.#findings.has(finding));
    return { cycles: ticks, findings: this.#findingMarks(findings, screen) };
  }

  /** The worst is drawn last, and so on top. */
  #findingMarks(findings: readonly Finding[], { range }: Screen): TimelineMark[] {
    const time = this.#describer.analysis.log.timeOrNearest;
    return findings
      .flatMap((finding) => {
        const spans =
          finding.kind === 'silence'
            ? (finding.details as SilenceDetails).gaps
            : [{ before: timeSpanOf(time, this.#shownOf(finding.records)).earliest, length: 0 }];
        return spans.map(({ before: record, length }) => ({ finding, record, until: time[record] + length }));
      })
      .filter(({ record, until }) => until >= range.from && time[record] < range.to)
      .slice(0, MAX_MARKS_A_LANE)
      .map(({ finding, record, until }) => ({
        time: time[record],
        until,
        label: describeFinding(this.#describer, finding),
        record,
        alarm: alarmOf(finding),
      }))
      .reverse();
  }

  #shownOf(records: readonly number[]): readonly number[] {
    return this.#shownCycles ? records.filter((record) => this.#view.isShown(record)) : records;
  }

  #podLane(job: KubeObject, pod: Pod, screen: Screen): TimelineLane {
    const reconciled = pod.object && this.#objectLane(pod.object, screen);
    const latest = pod.history.at(-1);
    const states = latest ? this.#bars(pod.history, this.#endOf(latest), screen) : (reconciled?.states ?? []);
    return {
      label: oneLine(podLabel(pod, job)),
      depth: 1,
      record: pod.first,
      states,
      cycles: reconciled?.cycles ?? [],
      findings: reconciled?.findings ?? [],
    };
  }

  /** The record up to which a pod's last state is known. One that had not ended is not known past the end of its job. */
  #endOf({ object: job, record, state }: Change): number {
    if (isFinished(state)) return job.last;
    return (
      this.#changesOf(job).find((change) => change.record >= record && isFinished(change.state))?.record ?? job.last
    );
  }

  /** That something was created says nothing of its state later, unless the operator goes on counting its replicas. */
  #stateAfter({ object, record, to, state }: Change): TimelineBar['state'] {
    if (to !== 'created' && to !== 'requested') return state;
    const replicas = [...this.#describer.analysis.states.lifecycleOf(object)!.replicas.values()];
    return replicas.some(({ last }) => last > record) ? state : to === 'created' ? to : 'unknown';
  }

  /** A state lasts until the next one, and the last one until the record `end`. */
  #bars(changes: readonly Change[], end: number, screen: Screen): TimelineBar[] {
    const time = this.#describer.analysis.log.timeOrNearest;
    const { from, to } = screen.range;
    const bars = changes
      .map((change, index) => ({
        change,
        start: time[change.record],
        until: time[changes[index + 1]?.record ?? Math.max(end, change.record)],
      }))
      // Where the clock steps back, the log does not show how long a state lasted.
      .map((bar) => ({ ...bar, until: Math.max(bar.start, bar.until) }))
      .filter(({ start, until }) => start < to && until >= from);
    const firsts = new Set(onePerSlice(bars.length, (index) => bars[index].start, screen));
    const slice = (moment: number): number => sliceAt(moment, screen.range, screen.slices);
    return bars
      .filter(
        ({ start, until }, index) => firsts.has(index) || index === bars.length - 1 || slice(start) < slice(until),
      )
      .map(({ change, start, until }): TimelineBar => {
        const label = oneLine(change.pod || !change.from ? describeChange(change) : change.to);
        return { time: start, until, label, record: change.record, state: this.#stateAfter(change) };
      });
  }
}

/** By cycle and by object: 1 if a filter shows a record of it. An object counts for its owners. */
function shownParts(view: View): { cycles: Uint8Array; objects: Uint8Array } {
  const { analysis } = view.describer;
  const { cycles, objects, log } = analysis;
  const shown = { cycles: new Uint8Array(cycles.count), objects: new Uint8Array(objects.list.length) };
  for (let record = 0; record < log.count; record++) {
    if (!view.isShown(record)) continue;
    if (cycles.ofRecord[record] !== NONE) shown.cycles[cycles.ofRecord[record]] = 1;
    for (let object = analysis.objectOf(record); object && !shown.objects[object.id]; object = object.owner)
      shown.objects[object.id] = 1;
  }
  return shown;
}

/** The index of the first item in each slice that has one. */
function onePerSlice(count: number, timeOf: (index: number) => number, { range, slices }: Screen): number[] {
  const firsts = new Array<number>(slices).fill(-1);
  for (let index = 0; index < count; index++) {
    const slice = sliceAt(timeOf(index), range, slices);
    if (slice >= 0 && slice < slices && firsts[slice] < 0) firsts[slice] = index;
  }
  return firsts.filter((index) => index >= 0);
}
