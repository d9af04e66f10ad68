import { CondensedRows } from '../core/present/condensed';
import { recordsJson, summaryJson } from '../core/present/json';
import type { LogViews } from '../core/present/log-views';
import { overviewOf, verdictLine } from '../core/present/overview';
import type { View } from '../core/present/view';
import { oneLine } from '../core/syntax/payloads/printable';
import type { Options } from './options';
import { painted, warn } from './terminal';

export const ELSEWHERE = { notes: 'with --findings', findings: 'with --findings' };

/** JSON leaves these raw, and a terminal would act on them. */
const TERMINAL_CONTROLS = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

function toJson(value: object): string {
  return JSON.stringify(value).replace(
    TERMINAL_CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** What the chosen output prints for a finished log, piece by piece. */
export function* outputOf(views: LogViews, view: View, options: Options): Generator<string> {
  switch (options.output) {
    case 'markdown':
      yield views.report(view, options.zone, options.masksSecrets, {
        isWhole: options.detail !== 'rows',
        hiddenFields: options.hiddenFields,
      });
      break;
    case 'records':
      filterNotes(views, view).forEach(warn);
      for (const record of recordsJson(view, options.hiddenFields)) yield `${toJson(record)}\n`;
      break;
    case 'json': {
      const { totals, ...lists } = summaryJson(view);
      yield* jsonOf({ totals, lists });
      break;
    }
    case 'findings':
      yield* [verdictLine(view), ...view.allFindings()].map(painted);
      break;
    case 'overview':
      yield* overviewOf(view, ELSEWHERE).map(painted);
      break;
    default: {
      if (options.output === 'condensed') yield* [...overviewOf(view, ELSEWHERE).map(painted), '\n'];
      else filterNotes(views, view).forEach(warn);
      const rows = new CondensedRows(view.shownRows, options.detail);
      for (const line of rows.allLines(options.hiddenFields)) yield painted(view.alarms.colour(line));
    }
  }
}

/** What the filter has to say, for outputs that have no place for it. */
export function filterNotes(views: LogViews, view: View): string[] {
  return view.summary.notes.filter((note) => !views.summary.notes.includes(note)).map((note) => oneLine(note));
}

/** One JSON object, with an item of each list on a line. */
export function* jsonOf({
  totals,
  lists,
}: {
  totals: object;
  lists: Record<string, Iterable<object>>;
}): Generator<string> {
  yield toJson(totals).slice(0, -1);
  for (const [key, items] of Object.entries(lists)) yield* listJson(key, items);
  yield '}\n';
}

function* listJson(key: string, items: Iterable<object>): Generator<string> {
  yield `,\n"${key}":[`;
  let separator = '\n';
  for (const item of items) {
    yield separator + toJson(item);
    separator = ',\n';
  }
  yield ']';
}
