import type { LogViews } from '../../src/core/present/log-views';
import { Queries, type ViewOptions } from '../../src/engine/queries';
import { compilePattern } from '../../src/engine/rules';

export const PLAIN_VIEW: ViewOptions = { conditions: [], zone: 'utc', detail: 'examples', hiddenFields: [] };

/** What the editor could ask of a log in memory. */
export function queriesOf(views: LogViews): Queries {
  const files = views.analysis.log.files.map(({ size }) => ({ path: undefined, size }));
  return new Queries({ views, edition: 'test', files }, () => ({ compilePattern, pause: () => undefined }));
}

/** The summaries on a screen that is tall enough for the whole collapsed log. */
export function collapsedSummaries(queries: Queries) {
  const { stretches } = queries.folds(5000);
  const tops = [0, ...stretches.map(([, end]) => end + 1)];
  const visible = tops.map((top, index) => [top, stretches[index]?.[0] ?? Infinity] as const);
  return queries.summaries('utc', visible, true).sort((a, b) => a.line - b.line);
}
