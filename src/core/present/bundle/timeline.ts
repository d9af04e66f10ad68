import { earliestOf, latestOf } from '../../bundle/cluster-state';
import type { Activity } from '../../bundle/digest';
import { type Incident, shareIn } from '../../bundle/incidents';
import { ensure } from '../../bytes/tables';
import { alarmOf } from '../../findings/finding';
import { oneLine } from '../../syntax/payloads/printable';
import { sliceAt } from '../histogram';
import { offsetsIn } from '../timeline-clock';
import type {
  TimelineBar,
  TimelineData,
  TimelineLane,
  TimelinePoint,
  TimelineQuery,
  TimelineSlice,
  TimeRange,
} from '../timeline-data';
import { counted, formatCount } from '../words/units';
import type { Leads } from './leads';
import { targetOf } from './overview';
import { componentOrder } from './page';
import type { BundleWords } from './words';

const MAX_MARKS_A_LANE = 30;
/** As many as the overview tells. */
const MAX_INCIDENT_LANES = 4;
const LABEL_LENGTH = 200;

/** What a component logged in one slice of the screen. `time` is the middle of the first stretch that is counted. */
interface Tally {
  readonly time: number;
  readonly start: number;
  records: number;
  errors: number;
}

/** The timeline of a bundle: lanes of failed tests and incidents, and one for each component, the worst first. */
export class BundleTimeline {
  readonly #words: BundleWords;
  readonly #leads: Leads;

  constructor(words: BundleWords, leads: Leads) {
    this.#words = words;
    this.#leads = leads;
  }

  answer({ range: asked, slices, firstLane, laneCount }: TimelineQuery): TimelineData {
    const words = this.#words;
    const whole = this.#whole();
    const range = asked ?? whole ?? { from: 0, to: 1 };
    const lanes = [...this.#summaryLanes(), ...componentOrder(words)];
    return {
      isOfBundle: true,
      whole,
      range,
      clockNote: words.clockNote().replace(/[()]/g, ''),
      offsets: whole ? offsetsIn(words, range) : [],
      filter: { words: '', range: undefined },
      histogram: whole ? this.#histogram(range, slices) : [],
      totalLanes: lanes.length,
      firstLane,
      lanes: lanes
        .slice(firstLane, firstLane + laneCount)
        .map((lane) => (typeof lane === 'number' ? this.#componentLane(lane, range, slices) : lane)),
    };
  }

  #whole(): TimeRange | undefined {
    const { span, components } = this.#words.bundle;
    const ofStatus = Number.isNaN(span.from) ? components.flatMap(({ findings }) => findings) : [];
    const from = earliestOf([span.from, ...ofStatus.map((finding) => finding.from)]);
    const to = latestOf([span.to, ...ofStatus.map((finding) => finding.to)]);
    return from <= to ? { from, to: Math.max(to + 1, from + 1000) } : undefined;
  }

  #summaryLanes(): TimelineLane[] {
    const { tests, incidents } = this.#words.bundle;
    const ofTests = tests
      .filter(({ from, to }) => from <= to)
      .map((test) => barOf(test, 'test failed', oneLine(test.name), this.#leads.numberOf(targetOf(test))));
    const ofIncidents = incidents.map((incident) => this.#incidentBar(incident, incident.components[0], incident));
    const lanes = [
      { label: 'Failed tests', bars: ofTests },
      ...incidents.slice(0, MAX_INCIDENT_LANES).map((incident, index) => ({
        label: this.#words.incident(incident, LABEL_LENGTH),
        bars: [ofIncidents[index]],
      })),
      { label: 'Other incidents', bars: ofIncidents.slice(MAX_INCIDENT_LANES) },
    ];
    return lanes
      .filter(({ bars }) => bars.length > 0)
      .map(({ label, bars }) => ({
        label,
        depth: 0,
        record: bars[0].record,
        states: joined(bars),
        cycles: [],
        findings: [],
      }));
  }

  #incidentBar(incident: Incident, component: number, share: ReturnType<typeof shareIn>): TimelineBar {
    const text = this.#words.incident(incident, LABEL_LENGTH);
    return barOf(share, 'incident', text, this.#leads.numberOf({ component, source: share.source }));
  }

  #componentLane(component: number, range: TimeRange, slices: number): TimelineLane {
    const { components, incidents } = this.#words.bundle;
    const { digest, findings } = components[component];
    const start = this.#whole()?.from ?? NaN;
    return {
      label: this.#words.label(component),
      depth: 0,
      record: this.#leads.numberOf({ component }),
      states: joined(
        incidents
          .filter((incident) => incident.components.includes(component))
          .map((incident) => this.#incidentBar(incident, component, shareIn(digest!, incident))),
      ),
      cycles: [...talliesOf(digest?.activity, range, slices).values()].map((tally): TimelinePoint => ({
        time: tally.time,
        label: counted(tally.records, 'record') + (tally.errors > 0 ? `, ${formatCount(tally.errors)} failing` : ''),
        record: this.#leads.numberOf({ component, time: tally.start }),
      })),
      // A pod can have been in trouble since before any log begins. The worst is drawn last, and so on top.
      findings: findings
        .map((finding) => ({ finding, time: finding.to >= start ? Math.max(finding.from, start) : NaN }))
        .filter(({ time }) => time >= range.from && time < range.to)
        .slice(0, MAX_MARKS_A_LANE)
        .map(({ finding, time }) => ({
          time,
          label: this.#words.finding([finding]),
          record: this.#leads.numberOf(targetOf(finding)),
          alarm: alarmOf(finding),
        }))
        .reverse(),
    };
  }

  /** A column leads to the component that has the most in it. */
  #histogram(range: TimeRange, slices: number): TimelineSlice[] {
    const columns = Array.from({ length: slices }, (): (Tally & { component: number })[] => []);
    for (const [component, { digest }] of this.#words.bundle.components.entries())
      for (const [slice, tally] of talliesOf(digest?.activity, range, slices))
        columns[slice].push({ ...tally, component });
    return columns.map((tallies) => {
      const band = (countOf: (tally: Tally) => number): [total: number, record?: number] => {
        const total = tallies.reduce((sum, tally) => sum + countOf(tally), 0);
        if (total === 0) return [0];
        const { component, start } = tallies.reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
        return [total, this.#leads.numberOf({ component, time: start })];
      };
      const [error, firstError] = band(({ errors }) => errors);
      const [other, firstOther] = band(({ records, errors }) => records - errors);
      return { other, warning: 0, error, firsts: { other: firstOther, error: firstError } };
    });
  }
}

function barOf({ from, to }: TimeRange, caption: string, text: string, record: number): TimelineBar {
  return { time: from, until: to, caption, label: `${caption}: ${text}`, record, state: 'failed' };
}

/** Bars that overlap become one, which is told as the one that was given first. */
function joined(bars: readonly TimelineBar[]): TimelineBar[] {
  const groups: { time: number; until: number; members: TimelineBar[] }[] = [];
  for (const bar of bars.toSorted((a, b) => a.time - b.time)) {
    const last = groups.at(-1);
    if (last && bar.time <= last.until) {
      last.until = Math.max(last.until, bar.until);
      last.members.push(bar);
    } else groups.push({ time: bar.time, until: bar.until, members: [bar] });
  }
  return groups.map(({ time, until, members }) => {
    const first = bars.find((bar) => members.includes(bar))!;
    const rest = members.length > 1 ? ` (+${formatCount(members.length - 1)} more in this span)` : '';
    return { ...first, time, until, label: first.label + rest };
  });
}

/** By slice of the screen. Each stretch of the activity counts where its middle is. */
function talliesOf(activity: Activity | undefined, range: TimeRange, slices: number): Map<number, Tally> {
  const tallies = new Map<number, Tally>();
  if (!activity) return tallies;
  const length = (activity.to - activity.from + 1) / activity.records.length;
  for (const [index, records] of activity.records.entries()) {
    const start = activity.from + index * length;
    const time = Math.floor(start + length / 2);
    const slice = sliceAt(time, range, slices);
    if (records === 0 || slice < 0 || slice >= slices) continue;
    const tally = ensure(tallies, slice, () => ({ time, start, records: 0, errors: 0 }));
    tally.records += records;
    tally.errors += activity.errors[index];
  }
  return tallies;
}
