import type { TimeRange } from '../core/present/timeline-data';
import type { Timeline } from './timeline';

/** A shorter drag is a click. */
const MIN_DRAG = 4;
const WHEEL_PIXELS_PER_DOUBLING = 250;
const WHEEL_LINE_PIXELS = 30;

export function listenToKeys(timeline: Timeline): void {
  const anywhere: Readonly<Record<string, () => void>> = {
    '+': () => timeline.run('zoom-in'),
    '=': () => timeline.run('zoom-in'),
    '-': () => timeline.run('zoom-out'),
    '0': () => timeline.run('zoom-fit'),
    'Shift+ArrowLeft': () => timeline.run('pan-left'),
    'Shift+ArrowRight': () => timeline.run('pan-right'),
    f: () => timeline.run('filter-view'),
    Escape: () => timeline.run('clear-filter'),
  };
  const inChart: typeof anywhere = {
    ArrowUp: () => timeline.moveLane(-1),
    ArrowDown: () => timeline.moveLane(1),
    PageUp: () => timeline.moveLane(-timeline.lanesInView),
    PageDown: () => timeline.moveLane(timeline.lanesInView),
    Home: () => timeline.moveLane(-Infinity),
    End: () => timeline.moveLane(Infinity),
    ArrowLeft: () => timeline.moveItem(-1),
    ArrowRight: () => timeline.moveItem(1),
    Enter: () => timeline.revealSelection(),
    ' ': () => timeline.revealSelection(),
    '[': () => timeline.filterAtSelection('from'),
    ']': () => timeline.filterAtSelection('to'),
  };
  document.addEventListener('keydown', (event) => {
    // Chords belong to the editor, but some layouts need AltGr for brackets.
    if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph')) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
    const handler = anywhere[key] ?? (event.target instanceof HTMLButtonElement ? undefined : inChart[key]);
    if (!handler) return;
    event.preventDefault();
    if (key in inChart) timeline.page.chart.focus();
    handler();
  });
}

export function listenToPointer(timeline: Timeline): void {
  const { chart, summary, plotArea } = timeline.page;
  const timeAt = ({ clientX }: MouseEvent): number =>
    timeline.scale.time(clientX - plotArea.getBoundingClientRect().left);
  let press: { readonly event: PointerEvent; readonly time: number; isDrag: boolean } | undefined;
  const between = (a: number, b: number): TimeRange => ({ from: Math.min(a, b), to: Math.max(a, b) });

  chart.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || !(event.target as Element).closest('.row')) return;
    press = { event, time: timeAt(event), isDrag: false };
    chart.setPointerCapture(event.pointerId);
  });
  chart.addEventListener('pointermove', (event) => {
    if (!press) return;
    press.isDrag ||= Math.abs(event.clientX - press.event.clientX) >= MIN_DRAG;
    if (press.isDrag) timeline.showBrush(between(press.time, timeAt(event)));
  });
  chart.addEventListener('pointerup', (event) => {
    if (!press) return;
    // A redraw since the press may have replaced its target.
    const target = document.elementFromPoint(press.event.clientX, press.event.clientY);
    if (!press.isDrag && target) timeline.revealAt(target, press.time);
    else if (timeAt(event) !== press.time) timeline.filter(between(press.time, timeAt(event)));
  });
  chart.addEventListener('lostpointercapture', () => {
    press = undefined;
    timeline.showBrush();
  });
  chart.addEventListener(
    'wheel',
    (event) => {
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        timeline.pan(((event.deltaX || event.deltaY) * unit) / timeline.scale.width);
      } else if (event.ctrlKey || event.metaKey || summary.contains(event.target as Node)) {
        timeline.zoom(2 ** ((event.deltaY * unit) / WHEEL_PIXELS_PER_DOUBLING), timeAt(event));
      } else {
        timeline.scrollBy(event.deltaY * unit);
      }
      event.preventDefault();
    },
    { passive: false },
  );
}
