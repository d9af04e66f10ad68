import { basename } from 'node:path';
import { Refusal } from '../core/limits';
import type { Rulebook } from '../core/meaning/profiles/rulebook';
import type { LogViews } from '../core/present/log-views';
import type { OpenedPaths } from '../engine/inputs/paths';
import { Session } from '../engine/session';
import { masksFor, type Options } from './options';

/** Compares a log with the good run that the options name, if any. `open` opens that run's logs. */
export async function applyBaseline(
  views: LogViews,
  options: Options,
  rulebook: Rulebook,
  open: (path: string) => Promise<OpenedPaths>,
): Promise<void> {
  const { baseline, baselineUntil, threads, zone } = options;
  if (baseline !== undefined) {
    const { inputs } = await open(baseline);
    const session = new Session(inputs, rulebook, { threads });
    views.compareWith(basename(baseline), (await session.update())!.portrait(masksFor(options)), masksFor(options));
    session.dispose();
  } else if (baselineUntil !== undefined) {
    const time = views.whole(zone).describer.times.parse(baselineUntil);
    if (Number.isNaN(time)) throw new Refusal(`--baseline-until takes a time such as 18:25, not ${baselineUntil}`);
    views.compareWithStart(
      views.analysis.log.timeOrNearest.findIndex((each) => each >= time),
      masksFor(options),
    );
  }
}
