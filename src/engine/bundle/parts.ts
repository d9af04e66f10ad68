import { judgeAsPartOf } from '../../core/present/bundle/component-view';
import type { LogViews } from '../../core/present/log-views';
import type { Membership } from '../baseline-source';
import type { Input } from '../inputs/input';
import type { BundlePart } from '../protocol';
import type { SessionOptions } from '../session';
import { BundleReader } from './reader';
import { selectLogs } from './selection';

/** The share of a read that comes before the log's own, roughly. */
const OPENING = 0.3;
/** A pod's status is put into words once, so it has to be fit for a report. */
const FOR_A_COMPONENT = { masksSecrets: true, withLists: false, withPortrait: false };

/** Logs of a bundle, as the inputs of one ordinary log. */
export interface OpenedPart {
  readonly inputs: readonly Input[];
  readonly reading: SessionOptions;
  /** For a component: puts an analysis in the light of its pod's status. */
  readonly judge: ((views: LogViews) => LogViews) | undefined;
  readonly member: Membership | undefined;
  /** Lets go of what was unpacked. */
  readonly dispose: () => void;
}

export async function openPart(
  paths: readonly string[],
  part: BundlePart,
  profiles: readonly unknown[],
  onProgress: (fraction: number) => void,
): Promise<OpenedPart> {
  const names = typeof part === 'object' ? [part.component] : [];
  const reader = await BundleReader.open(paths, { profiles, threads: undefined }, (share) =>
    onProgress(OPENING * share),
  );
  try {
    const { inputs, ...reading } = await selectLogs(reader, names);
    const bundle = names.length > 0 ? await reader.read(FOR_A_COMPONENT, names[0]) : undefined;
    const component = bundle?.components.find(({ name }) => name === names[0]);
    return {
      inputs: bundle ? withoutSharedFolder(inputs) : inputs,
      reading: { ...reading, onProgress: (share) => onProgress(OPENING + (1 - OPENING) * share) },
      judge: bundle && component && ((views) => judgeAsPartOf(views, bundle, component)),
      member: component && { name: component.name, plans: (await reader.survey()).plans },
      dispose: reader.files.dispose,
    };
  } catch (error) {
    reader.files.dispose();
    throw error;
  } finally {
    await reader.rest();
  }
}

/** Each row names its file, and a component's files lie deep. */
function withoutSharedFolder(inputs: readonly Input[]): Input[] {
  let folder = inputs[0].name.replace(/#.*/, '').replace(/[^/]*$/, '');
  while (!inputs.every(({ name }) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return inputs.map((input) => ({ ...input, name: input.name.slice(folder.length) }));
}
