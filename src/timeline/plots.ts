import type { Band, TimelineBar, TimelineData, TimelineLane, TimelineMark } from '../core/present/timeline-data';
import { html, svg } from './dom';
import type { TimeScale } from './time-scale';

/** Something drawn that can be selected and revealed. */
export interface Item {
  readonly time: number;
  readonly until: number;
  readonly record: number;
  readonly description: string;
  readonly element: SVGElement;
}

export interface Row {
  readonly label: string;
  readonly record: number | undefined;
  /** In time order. */
  readonly items: readonly Item[];
  readonly element: HTMLElement;
}

export const LANE_HEIGHT = 30;
const BAR = { y: 3, height: 17, minWidth: 3 };
const CHARACTER_WIDTH = 6.5;
const TICK = { y: 22, height: 6, width: 2 };
const BAND_HEIGHT = 20;
const AXIS_HEIGHT = 20;

const LEVEL_BANDS = [
  ['error', 'errors'],
  ['warning', 'warnings'],
  ['other', 'info and debug'],
] as const;
const BUNDLE_BANDS = [
  ['error', 'failures'],
  ['other', 'other records'],
] as const;
const STATE_GLYPHS: Readonly<Record<TimelineBar['state'], string>> = {
  created: '+',
  pending: '○',
  running: '▸',
  suspended: '‖',
  succeeded: '✓',
  failed: '✕',
  deleted: '–',
  unknown: '?',
};
const MARK_SHAPES: Readonly<Record<TimelineMark['alarm'], string>> = {
  error: 'M0-7 7 0 0 7-7 0Z',
  warning: 'M0-7 7 6H-7Z',
  info: 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z',
  over: 'M-4-4H4V4H-4Z',
};

function item(scale: TimeScale, element: SVGElement, time: number, until: number, record: number, text: string): Item {
  const description = `${scale.format({ from: time, to: until })} · ${text}`;
  element.append(svg('title', {}, description));
  element.dataset.record = String(record);
  return { time, until, record, description, element };
}

function plot(scale: TimeScale, height: number, children: readonly SVGElement[]): SVGElement {
  return svg('svg', { class: 'plot', width: scale.width, height, 'aria-hidden': 'true' }, ...children);
}

function drawBar(state: TimelineBar['state'], x: number, width: number, caption: string = state): SVGElement {
  const glyph = STATE_GLYPHS[state];
  const text = [`${glyph} ${caption}`, glyph].find(({ length }) => (length + 1) * CHARACTER_WIDTH <= width) ?? '';
  return svg(
    'g',
    { class: `bar ${state}`, transform: `translate(${x} ${BAR.y})` },
    svg('rect', { width, height: BAR.height, rx: 2 }),
    svg('text', { x: width / 2, y: BAR.height / 2 }, text),
  );
}

function drawTick(x: number, y: number): SVGElement {
  return svg('rect', { class: 'cycle', x: x - TICK.width / 2, y, width: TICK.width, height: TICK.height });
}

function drawMark(alarm: TimelineMark['alarm'], x: number): SVGElement {
  const transform = `translate(${x} ${BAR.y + BAR.height / 2})`;
  return svg('path', { class: `mark ${alarm}`, d: MARK_SHAPES[alarm], transform });
}

/** A finding that lasts has a line from its mark to its end. */
function drawFinding({ alarm, time, until = time }: TimelineMark, scale: TimeScale): SVGElement {
  const mark = drawMark(alarm, scale.x(time));
  if (until === time) return mark;
  const line = `M${scale.x(time)} ${BAR.y + BAR.height / 2}H${scale.x(until)}m0-5v10`;
  return svg('g', {}, svg('path', { class: `span ${alarm}`, d: line }), mark);
}

export function drawLane(lane: TimelineLane, scale: TimeScale): Row {
  const { from, to } = scale.range;
  const isInRange = ({ time, until = time }: { time: number; until?: number }): boolean => until >= from && time <= to;
  const bars = lane.states.filter(isInRange);
  const items = [
    ...bars.map(({ state, caption = state, time, until, record, label }) => {
      const width = Math.max(BAR.minWidth, scale.x(until) - scale.x(time));
      return item(
        scale,
        drawBar(state, scale.x(time), width, caption),
        time,
        until,
        record,
        label.includes(caption) ? label : `${caption} ${label}`,
      );
    }),
    ...lane.cycles
      .filter(isInRange)
      .map(({ time, record, label }) => item(scale, drawTick(scale.x(time), TICK.y), time, time, record, label)),
    ...lane.findings
      .filter(isInRange)
      .map((mark) =>
        item(
          scale,
          drawFinding(mark, scale),
          mark.time,
          mark.until ?? mark.time,
          mark.record,
          `${mark.alarm}: ${mark.label}`,
        ),
      ),
  ];
  const name = `${lane.label}: ${bars.at(-1)?.caption ?? bars.at(-1)?.state ?? 'no state'}, findings in view: ${lane.findings.length}`;
  const element = html(
    'div',
    { class: lane.depth > 0 ? 'row lane pod' : 'row lane', role: 'group', 'aria-label': name },
    html('div', { class: 'label', title: lane.label, 'data-record': lane.record }, lane.label),
    plot(
      scale,
      LANE_HEIGHT,
      items.map(({ element }) => element),
    ),
  );
  return { label: lane.label, record: lane.record, items: items.sort((a, b) => a.time - b.time), element };
}

/** Each level has its own band and scale, so that one error shows among a million other records. */
export function drawHistogram({ histogram, isOfBundle }: TimelineData, scale: TimeScale): Row {
  const bands: readonly (readonly [Band, string])[] = isOfBundle ? BUNDLE_BANDS : LEVEL_BANDS;
  const width = scale.width / histogram.length;
  const height = BAND_HEIGHT * bands.length;
  const peaks = bands.map(([level]) => Math.max(...histogram.map((slice) => slice[level])));
  const items = histogram.flatMap((slice, index) => {
    const worst = bands.map(([level]) => slice.firsts[level]).find((record) => record !== undefined);
    if (worst === undefined) return [];
    const x = index * width;
    const columns = bands.flatMap(([level], band) => {
      if (slice[level] === 0) return [];
      const height = 2 + (slice[level] / peaks[band]) * (BAND_HEIGHT - 5);
      return svg('rect', {
        class: level,
        'data-record': slice.firsts[level]!,
        x,
        y: (band + 1) * BAND_HEIGHT - height,
        width: Math.max(1, width - 1),
        height,
      });
    });
    const element = svg('g', { class: 'slice' }, svg('rect', { class: 'backdrop', x, width, height }), ...columns);
    const counts = bands.map(([level, name]) => `${name}: ${slice[level].toLocaleString()}`).join(', ');
    return item(scale, element, Math.floor(scale.time(x)), Math.ceil(scale.time(x + width)), worst, counts);
  });
  const labels = bands.map(([level, name]) => {
    const total = histogram.reduce((sum, slice) => sum + slice[level], 0);
    return html('div', { class: 'band' }, name, html('span', { class: 'count' }, total.toLocaleString()));
  });
  const baselines = bands.map((_, band) =>
    svg('path', { class: 'rule', d: `M0 ${(band + 1) * BAND_HEIGHT}H${scale.width}` }),
  );
  const element = html(
    'div',
    { class: 'row histogram', role: 'group', 'aria-label': 'Records by level' },
    html('div', { class: 'label' }, ...labels),
    plot(scale, height, [...baselines, ...items.map(({ element }) => element)]),
  );
  return { label: 'Records', record: undefined, items, element };
}

export function drawAxis({ totalLanes, firstLane, lanes }: TimelineData, scale: TimeScale): HTMLElement {
  const ticks = scale.ticks().flatMap(({ time, label }) => {
    const x = scale.x(time);
    const rule = svg('path', { class: 'rule', d: `M${x} 4V${AXIS_HEIGHT}` });
    return x + label.length * CHARACTER_WIDTH > scale.width
      ? rule
      : [rule, svg('text', { x: x + 4, y: AXIS_HEIGHT / 2 + 2 }, label)];
  });
  const [first, last, total] = [firstLane + 1, firstLane + lanes.length, totalLanes].map((count) =>
    count.toLocaleString(),
  );
  const position = lanes.length < totalLanes ? `${first}–${last} of ${total}` : '';
  return html('div', { class: 'row axis' }, html('div', { class: 'label' }, position), plot(scale, AXIS_HEIGHT, ticks));
}

export function drawLegend(isOfBundle = false): HTMLElement {
  const entry = (shape: SVGElement, name: string): HTMLElement =>
    html('li', {}, svg('svg', { width: 18, height: 22, 'aria-hidden': 'true' }, shape), name);
  const states = Object.keys(STATE_GLYPHS) as TimelineBar['state'][];
  const alarms = Object.keys(MARK_SHAPES) as TimelineMark['alarm'][];
  return html(
    'ul',
    { class: 'legend', 'aria-label': 'Legend' },
    ...(isOfBundle
      ? [entry(drawBar('failed', 1, 16), 'incident or failed test')]
      : states.map((state) => entry(drawBar(state, 1, 16), state))),
    entry(drawTick(12, 8), isOfBundle ? 'logging' : 'cycle'),
    ...alarms.map((alarm) => entry(drawMark(alarm, 9), alarm === 'over' ? 'finding that is over' : `${alarm} finding`)),
  );
}
