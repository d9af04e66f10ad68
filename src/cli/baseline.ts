import { basename } from 'node:path';
import { Refusal } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import { Baseline } from '../core/present/baseline/baseline';
import type { LogViews } from '../core/present/log-views';
import type { OpenedPaths } from '../engine/inputs/paths';
import { Session } from '../engine/session';
import { masksFor, type Options } from './options';

/** The log compared with the good run that the options name, if any. `open` opens that run's logs. */
export async function applyBaseline(
  views: LogViews,
  options: Options,
  rulebook: Rulebook,
  open: (path: string) => Promise<OpenedPaths>,
): Promise<LogViews> {
  const { baseline, baselineUntil, threads, zone } = options;
  if (baseline !== undefined) {
    const { inputs } = await open(baseline);
    const session = new Session(inputs, rulebook, { threads });
    const good = new Baseline(basename(baseline), (await session.update())!);
    const compared = views.comparedWith(good, masksFor(options));
    session.dispose();
    return compared;
  }
  if (baselineUntil === undefined) return views;
  const time = views.whole(zone).describer.times.parse(baselineUntil);
  if (Number.isNaN(time)) throw new Refusal(`--baseline-until takes a time such as 18:25, not ${baselineUntil}`);
  const split = views.analysis.log.timeOrNearest.findIndex((each) => each >= time);
  return views.comparedWith(Baseline.before(views, split), masksFor(options));
}
