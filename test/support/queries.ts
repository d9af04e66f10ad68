import type { LogViews } from '../../src/core/present/log-views';
import { Queries, type ViewOptions } from '../../src/engine/queries';
import { compilePattern } from '../../src/engine/rules';

export const PLAIN_VIEW: ViewOptions = { conditions: [], zone: 'utc', detail: 'examples', hiddenFields: [] };

/** What the editor could ask of a log in memory. */
export function queriesOf(views: LogViews): Queries {
  const files = views.analysis.log.files.map(({ size }) => ({ path: undefined, size }));
  return new Queries({ views, edition: 'test', files }, () => ({ compilePattern, pause: () => undefined }));
}
