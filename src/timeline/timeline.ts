import type { TimeRange, TimelineQuery } from '../core/present/timeline-data';
import { html } from './dom';
import { Host, type ViewState } from './host';
import { MAX_LANES_PER_QUERY, MAX_SLICES } from './limits';
import type { BookmarkedData } from './messages';
import { type Action, Page, setText } from './page';
import { type Item, LANE_HEIGHT, type Row, drawAxis, drawHistogram, drawLane, drawLegend } from './plots';
import { TimeScale, clamp, rangeWithin, zoomed } from './time-scale';

const SLICE_WIDTH = 5;
/** Browsers cap an element's height. Past this, a pixel of scrolling covers more lanes. */
const MAX_SCROLL_HEIGHT = 8_000_000;
const ZOOM_STEP = 2;
const PAN_STEP = 0.25;
/** The keyboard treats the histogram as the lane above the first. */
const HISTOGRAM_LANE = -1;

const NO_TIMES = 'No record in this log has a time, so there is no timeline to draw.';
const NO_OBJECTS = 'This log shows no state, cycle or finding of an object, so there are no lanes.';

/** What is in view, selected and filtered, and the drawing of it. */
export class Timeline {
  readonly page: Page;
  readonly #host = new Host(this);
  readonly #view: ViewState = this.#host.api.getState() ?? { firstLane: 0 };
  #data: BookmarkedData | undefined;
  #rows = new Map<number, Row>();
  #lane = 0;
  #item: Item | undefined;
  #scrollTop = 0;

  constructor(root: HTMLElement) {
    this.page = new Page(root, (action) => this.run(action));
    this.page.scroller.addEventListener('scroll', () => this.#followScrollBar());
    new ResizeObserver(() => this.#host.refresh()).observe(this.page.scroller);
  }

  get scale(): TimeScale {
    return new TimeScale(
      this.#data?.range ?? { from: 0, to: 0 },
      Math.max(1, this.page.plotArea.clientWidth),
      this.#data?.offsets ?? [],
    );
  }

  get lanesInView(): number {
    return clamp(Math.floor(this.page.scroller.clientHeight / LANE_HEIGHT), 1, MAX_LANES_PER_QUERY);
  }

  query(): TimelineQuery {
    const { range, firstLane } = this.#view;
    const slices = clamp(Math.floor(this.scale.width / SLICE_WIDTH), 1, MAX_SLICES);
    return { range, slices, firstLane, laneCount: this.lanesInView };
  }

  show(data: BookmarkedData): void {
    const { page } = this;
    if (data.isOfBundle && !this.#data) page.legend.replaceChildren(drawLegend(true));
    this.#data = data;
    page.root.classList.toggle('no-times', !data.whole);
    setText(page.notice, data.whole ? '' : NO_TIMES);
    if (!data.whole) return;

    const { scale } = this;
    const histogram = drawHistogram(data, scale);
    const lanes = data.lanes.map((lane) => drawLane(lane, scale));
    this.#rows = new Map(lanes.map((row, index) => [data.firstLane + index, row])).set(HISTOGRAM_LANE, histogram);
    page.summary.replaceChildren(histogram.element, drawAxis(data, scale));
    page.lanes.replaceChildren(...lanes.map(({ element }) => element));
    if (data.totalLanes === 0 && !data.filter.words) page.lanes.append(html('p', { class: 'empty' }, NO_OBJECTS));
    const overflow = Math.min(this.#lastFirstLane * LANE_HEIGHT, MAX_SCROLL_HEIGHT);
    page.spacer.style.height = `calc(100% + ${overflow}px)`;
    this.#scrollTo(this.#view.firstLane);

    setText(page.rangeLabel, `${scale.format(data.range)} (${data.clockNote})`);
    page.enable('zoom-out', !!this.#view.range);
    page.enable('zoom-fit', !!this.#view.range);
    page.enable('pan-left', data.range.from > data.whole.from);
    page.enable('pan-right', data.range.to < data.whole.to);
    this.showBrush();
    this.#lane = Math.min(this.#lane, data.totalLanes - 1);
    const isSame = ({ record, time }: Item): boolean => record === this.#item?.record && time === this.#item.time;
    this.#select(this.#rows.get(this.#lane)?.items.find(isSame));
  }

  showError(message: string): void {
    setText(this.page.notice, message);
  }

  run(action: Action): void {
    const { range } = this.scale;
    const anchor = clamp(this.#item?.time ?? (range.from + range.to) / 2, range.from, range.to);
    const actions: Record<Action, () => void> = {
      'zoom-in': () => this.zoom(1 / ZOOM_STEP, anchor),
      'zoom-out': () => this.zoom(ZOOM_STEP, anchor),
      'zoom-fit': () => this.#update({ range: undefined }),
      'pan-left': () => this.pan(-PAN_STEP),
      'pan-right': () => this.pan(PAN_STEP),
      'filter-view': () => this.filter(range),
      'clear-filter': () => this.#data?.filter.words && this.filter(undefined),
    };
    if (this.#data?.whole) actions[action]();
  }

  zoom(factor: number, anchor: number): void {
    const whole = this.#data?.whole;
    if (whole) this.#update({ range: zoomed(whole, this.#view.range ?? whole, factor, anchor) });
  }

  /** Moves by a share of the range in view. */
  pan(share: number): void {
    const { range } = this.#view;
    if (!range || !this.#data?.whole) return;
    const span = range.to - range.from;
    this.#update({ range: rangeWithin(this.#data.whole, range.from + span * share, span) });
  }

  filter(range: TimeRange | undefined): void {
    const rounded = range && { from: Math.floor(range.from), to: Math.ceil(range.to) };
    this.#host.api.postMessage({ type: 'filter', range: rounded });
  }

  /** Moves one edge of the filter to the selected item. */
  filterAtSelection(edge: keyof TimeRange): void {
    const whole = this.#data?.whole;
    if (!whole || !this.#item) return;
    const { time, until } = this.#item;
    const { from, to } = this.#data?.filter.range ?? whole;
    if (edge === 'from') this.filter({ from: time, to: to >= time ? to : whole.to });
    else this.filter({ from: from <= until ? from : whole.from, to: until });
  }

  /** Shows the range being dragged out, or else the filter. */
  showBrush(dragged?: TimeRange): void {
    const { scale, page } = this;
    const range = dragged ?? this.#data?.filter.range;
    const words = dragged ? scale.format(dragged) : this.#data?.filter.words;
    page.brush.hidden = !range || range.to < scale.range.from || range.from > scale.range.to;
    page.enable('clear-filter', !!words);
    setText(page.filterLabel, words ? `Filter: ${words}` : '');
    if (!range) return;
    page.brush.style.left = `${scale.x(range.from)}px`;
    page.brush.style.width = `${scale.x(range.to) - scale.x(range.from)}px`;
  }

  /** Keeps the wheel's speed the same when the scroll bar is compressed, so that it skips no lanes. */
  scrollBy(pixels: number): void {
    this.page.scroller.scrollTop += pixels * Math.min(1, MAX_SCROLL_HEIGHT / (this.#lastFirstLane * LANE_HEIGHT));
  }

  moveLane(by: number): void {
    this.#lane = clamp(this.#lane + by, HISTOGRAM_LANE, (this.#data?.totalLanes ?? 0) - 1);
    this.#scrollTo(clamp(this.#view.firstLane, this.#lane - this.lanesInView + 1, this.#lane));
    this.#select(undefined);
  }

  moveItem(by: 1 | -1): void {
    const items = this.#rows.get(this.#lane)?.items ?? [];
    const next = this.#item ? items[items.indexOf(this.#item) + by] : items.at(by > 0 ? 0 : -1);
    if (next) this.#select(next);
    else this.pan(by * PAN_STEP);
  }

  /** Selects what was clicked, or the nearest item in its row, and reveals it. */
  revealAt(target: Element, time: number): void {
    const [lane, row] = [...this.#rows].find(([, { element }]) => element.contains(target)) ?? [];
    if (lane === undefined || !row) return;
    const distance = (item: Item): number => (item.element.contains(target) ? -1 : Math.abs(item.time - time));
    this.#lane = lane;
    this.#select(target.closest('.label') ? undefined : row.items.toSorted((a, b) => distance(a) - distance(b))[0]);
    // Each bar of the histogram leads to a record of its own level.
    this.revealSelection(
      target.matches('.slice > [data-record]') ? Number(target.getAttribute('data-record')) : undefined,
    );
  }

  revealSelection(record = this.#item?.record ?? this.#rows.get(this.#lane)?.record ?? -1): void {
    const bookmark = this.#data?.bookmarks[record];
    if (bookmark) this.#host.api.postMessage({ type: 'reveal', bookmark });
  }

  #select(item: Item | undefined): void {
    const row = this.#rows.get(this.#lane);
    this.#item = item;
    for (const element of this.page.chart.querySelectorAll('.selected')) element.classList.remove('selected');
    row?.element.classList.add('selected');
    item?.element.classList.add('selected');
    setText(this.page.status, item ? `${row?.label} · ${item.description}` : (row?.element.ariaLabel ?? ''));
  }

  #update(change: Partial<ViewState>): void {
    this.#host.api.setState(Object.assign(this.#view, change));
    this.#host.refresh();
  }

  get #lastFirstLane(): number {
    return Math.max(0, (this.#data?.totalLanes ?? 0) - this.lanesInView);
  }

  get #laneAtScrollBar(): number {
    const { scrollTop, scrollHeight, clientHeight } = this.page.scroller;
    return Math.round((scrollTop / Math.max(1, scrollHeight - clientHeight)) * this.#lastFirstLane);
  }

  #followScrollBar(): void {
    this.#scrollTop = this.page.scroller.scrollTop;
    const firstLane = clamp(this.#laneAtScrollBar, 0, this.#lastFirstLane);
    if (firstLane !== this.#view.firstLane) this.#update({ firstLane });
  }

  #scrollTo(lane: number): void {
    const { scroller } = this.page;
    const firstLane = clamp(lane, 0, this.#lastFirstLane);
    if (firstLane !== this.#view.firstLane) this.#update({ firstLane });
    // A scroll that the user has made and that is not reported yet must not be undone.
    if (firstLane === this.#laneAtScrollBar || scroller.scrollTop !== this.#scrollTop) return;
    scroller.scrollTop =
      (firstLane / Math.max(1, this.#lastFirstLane)) * (scroller.scrollHeight - scroller.clientHeight);
    this.#scrollTop = scroller.scrollTop;
  }
}
