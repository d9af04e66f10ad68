import { Refusal } from '../../core/limits';
import { labelsOf } from '../../core/bundle/components';
import { describeLeftOut } from '../../core/present/bundle/words';
import { counted, listed } from '../../core/present/words/units';
import { MAX_FILES, type OpenedPaths } from '../inputs/paths';
import { inputOf } from './bundle-files';
import type { BundleReader } from './reader';

const MAX_OFFERED = 5;

export interface Selection extends OpenedPaths {
  /** How far the logs are known to reach. */
  readonly logsReach: number;
}

/** Logs of a bundle as the inputs of one ordinary log: those of the components named, or else all. */
export async function selectLogs(reader: BundleReader, names: readonly string[]): Promise<Selection> {
  const { files } = reader;
  const { plans, state, collection } = await reader.survey();
  const labels = labelsOf(plans, state);
  const chosen = names.flatMap((name) => {
    const exact = plans.filter((plan, index) => plan.name === name || labels[index] === name);
    const matches = exact.length > 0 ? exact : plans.filter((plan) => plan.name.includes(name));
    if (matches.length === 0)
      throw new Refusal(
        `${files.name} has no log of a component named ${name}; it has ${listed(labels, MAX_OFFERED) || 'none'}`,
      );
    return matches;
  });
  const parts = [...new Set(names.length > 0 ? chosen : plans)].flatMap((plan) => plan.parts);
  if (parts.length === 0) files.refuse();
  if (parts.length > MAX_FILES)
    throw new Refusal(`${counted(parts.length, 'log')} is over the limit of ${MAX_FILES} files in one merged log`);
  return {
    inputs: parts.map(inputOf),
    notes: describeLeftOut(names.length > 0 ? [] : files.leftOut, files.damages),
    logsReach: collection.logsReach,
  };
}
