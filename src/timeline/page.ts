import { html } from './dom';
import { drawLegend } from './plots';

export type Action = 'zoom-in' | 'zoom-out' | 'zoom-fit' | 'pan-left' | 'pan-right' | 'filter-view' | 'clear-filter';

const BUTTONS: readonly (readonly [Action, text: string, label: string])[] = [
  ['zoom-in', '+', 'Zoom in (+)'],
  ['zoom-out', '−', 'Zoom out (-)'],
  ['pan-left', '←', 'Earlier (Shift+Left)'],
  ['pan-right', '→', 'Later (Shift+Right)'],
  ['zoom-fit', 'Whole log', 'Whole log (0)'],
  ['filter-view', 'Filter to view', 'Filter to view (F)'],
  ['clear-filter', 'Clear filter', 'Clear filter (Escape)'],
];
const HINT =
  'Arrows select · Enter or click reveals · + − 0 or Ctrl+wheel zoom · Shift+←/→ pan · drag, [ ] or F filters · Esc clears';

/** The parts of the page that outlive a redraw. */
export class Page {
  readonly rangeLabel = html('span', { class: 'range-label' });
  readonly filterLabel = html('span', { class: 'filter-label', role: 'status' });
  readonly notice = html('p', { class: 'notice', role: 'alert' });
  readonly summary = html('div', { class: 'summary' });
  readonly lanes = html('div', { class: 'lanes' });
  readonly spacer = html('div', { class: 'spacer' }, this.lanes);
  readonly scroller = html('div', { class: 'scroller', tabindex: -1 }, this.spacer);
  readonly brush = html('div', { class: 'brush', hidden: '' });
  /** Covers the plots, and so measures them. */
  readonly plotArea = html('div', { class: 'plot-area' }, this.brush);
  readonly chart = html(
    'div',
    { class: 'chart', tabindex: 0, role: 'application', 'aria-label': 'Timeline', 'aria-describedby': 'hint' },
    this.summary,
    this.scroller,
    this.plotArea,
  );
  readonly status = html('p', { class: 'status', role: 'status' });
  readonly legend = html('div', {}, drawLegend());
  readonly #buttons = new Map<Action, HTMLElement>();

  constructor(
    readonly root: HTMLElement,
    run: (action: Action) => void,
  ) {
    for (const [action, text, label] of BUTTONS) {
      const button = html('button', { class: action, type: 'button', title: label, 'aria-label': label }, text);
      button.addEventListener('click', () => run(action));
      this.#buttons.set(action, button);
    }
    root.append(
      html('div', { class: 'toolbar' }, ...this.#buttons.values(), this.rangeLabel, this.filterLabel),
      this.notice,
      this.chart,
      html('footer', {}, this.status, this.legend, html('p', { class: 'hint', id: 'hint' }, HINT)),
    );
  }

  /** A button stays focusable, or pressing it for the last time would drop the keyboard focus. */
  enable(action: Action, isEnabled: boolean): void {
    this.#buttons.get(action)?.setAttribute('aria-disabled', String(!isEnabled));
  }
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
