import { comparedWith } from '../core/present/bundle/bundle';
import { bundleJson } from '../core/present/bundle/json';
import { allBundleFindings, bundleOverviewOf } from '../core/present/bundle/overview';
import { bundleReportOf } from '../core/present/bundle/report';
import { BundleWords } from '../core/present/bundle/words';
import type { Origin } from '../engine/bundle/bundle-files';
import { BundleReader, readBundle } from '../engine/bundle/reader';
import { type Selection, selectLogs } from '../engine/bundle/selection';
import { masksFor, type Options } from './options';
import { jsonOf } from './outputs';
import { painted, print, type Progress } from './terminal';

/** Prints a bundle's own outputs. For those that list rows or records, it gives the logs to be merged instead. */
export async function runBundle(
  origins: readonly Origin[],
  profiles: readonly unknown[],
  options: Options,
  progress: Progress,
): Promise<Selection | undefined> {
  const { output, detail, conditions, components, threads, zone, baseline, baselineUntil } = options;
  const reader = await BundleReader.open(origins, { profiles, threads }, progress.show);
  try {
    const listsRecords = output === 'rows' || output === 'records' || (output === 'condensed' && detail !== 'rows');
    if (listsRecords || conditions.length > 0 || components.length > 0 || baselineUntil !== undefined)
      return await selectLogs(reader, components);
    const wanted = {
      masksSecrets: masksFor(options),
      withLists: output === 'json',
      withPortrait: baseline !== undefined,
    };
    let bundle = await reader.read(wanted);
    if (baseline !== undefined)
      bundle = comparedWith(
        bundle,
        await readBundle(baseline, { profiles, threads }, { ...wanted, withLists: false }, progress.show),
      );
    progress.end();
    if (options.checks && bundle.verdict === 'failing') process.exitCode = 1;
    const words = new BundleWords(bundle, zone);
    if (output === 'json') await print(jsonOf(bundleJson(words)));
    else if (output === 'markdown') await print([bundleReportOf(words, detail !== 'rows')]);
    else
      await print(
        (output === 'findings' ? allBundleFindings(words) : bundleOverviewOf(words, 'with --findings')).map(painted),
      );
    return undefined;
  } finally {
    await reader.rest();
  }
}
