import * as z from 'zod/mini';
import { readApiDocuments } from './api-documents';
import {
  type ApiObject,
  type ClusterState,
  type Condition,
  type ContainerState,
  earliestOf,
  type Ending,
  latestOf,
  type PodState,
  type WarningEvent,
} from './cluster-state';
import { withoutPreface } from './contents';

const MAX_TEXT_LENGTH = 4000;

/** Collectors drop and blank fields at will, and one writes the word "null" for an empty one. */
const text = z.pipe(
  z.catch(z.string(), ''),
  z.transform((value) => (value === 'null' ? '' : value.slice(0, MAX_TEXT_LENGTH))),
);
const time = z.pipe(text, z.transform(Date.parse));
const count = z.catch(z.number(), 0);
const maybe = <Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniCatch<z.ZodMiniOptional<z.ZodMiniObject<Shape>>> => z.catch(z.optional(z.object(shape)), undefined);
const list = <Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniCatch<z.ZodMiniArray<z.ZodMiniObject<Shape>>> =>
  z.catch(z.array(z.object(shape)), []);

const state = maybe({
  waiting: maybe({ reason: text, message: text }),
  running: maybe({ startedAt: time }),
  terminated: maybe({ exitCode: count, reason: text, message: text, finishedAt: time }),
});
const containers = list({
  name: text,
  image: text,
  ready: z.catch(z.boolean(), false),
  restartCount: count,
  state,
  lastState: state,
});
const subject = maybe({ kind: text, namespace: text, name: text, fieldPath: text });

const itemSchema = z.object({
  kind: text,
  metadata: z.object({
    uid: text,
    namespace: text,
    name: text,
    creationTimestamp: time,
    deletionTimestamp: time,
    ownerReferences: list({ kind: text, name: text }),
  }),
  status: maybe({
    phase: text,
    reason: text,
    message: text,
    podIP: text,
    qosClass: text,
    nodeInfo: maybe({}),
    conditions: list({
      type: text,
      status: text,
      reason: text,
      message: text,
      lastTransitionTime: time,
      lastHeartbeatTime: time,
    }),
    initContainerStatuses: containers,
    containerStatuses: containers,
  }),
  type: text,
  reason: text,
  involvedObject: subject,
  regarding: subject,
  message: text,
  note: text,
  count,
  deprecatedCount: count,
  series: maybe({ count, lastObservedTime: time }),
  eventTime: time,
  firstTimestamp: time,
  lastTimestamp: time,
  deprecatedFirstTimestamp: time,
  deprecatedLastTimestamp: time,
});
type Item = z.infer<typeof itemSchema>;
type Status = NonNullable<Item['status']>;

/** The pods, Warning events and health reports in one file. Items may lack a kind, so they are known by shape. */
export function readClusterState(file: string, content: string, firstLine = 0): ClusterState & { damaged: number } {
  const { items, damaged } = readApiDocuments(withoutPreface(content));
  const found: ClusterState = { pods: [], warnings: [], reports: [] };
  const lineOf = lineFinder(content, firstLine);
  for (const raw of items) {
    const item = itemSchema.safeParse(raw).data;
    if (!item) continue;
    const { kind, status, metadata } = item;
    const { uid, namespace, name } = metadata;
    const base = (): ApiObject => ({ uid, namespace, name, file, line: lineOf(uid || name), seen: seenOf(item) });
    if ((item.involvedObject ?? item.regarding) && item.type === 'Warning')
      found.warnings.push(toWarning(item, base()));
    else if (status?.nodeInfo || (status && kind === 'ClusterOperator'))
      found.reports.push({ ...base(), kind: kind || 'Node', conditions: conditionsOf(status) });
    else if (status && (kind === 'Pod' || (!kind && (status.qosClass || status.containerStatuses.length > 0))))
      found.pods.push(toPod(item, status, base()));
  }
  return { ...found, damaged };
}

/** Finds the lines of texts that come in order. */
function lineFinder(content: string, firstLine: number): (text: string) => number {
  let [position, line] = [0, firstLine + 1];
  return (text) => {
    const found = content.indexOf(text, position);
    for (let end; (end = content.indexOf('\n', position)) >= 0 && end < found; position = end + 1) line++;
    return line;
  };
}

function seenOf({ metadata, status }: Item): number {
  return latestOf([
    metadata.creationTimestamp,
    ...(status?.conditions.flatMap((each) => [each.lastTransitionTime, each.lastHeartbeatTime]) ?? []),
    ...(status?.containerStatuses.flatMap(({ lastState }) => lastState?.terminated?.finishedAt ?? []) ?? []),
  ]);
}

function conditionsOf({ conditions }: Status): Condition[] {
  return conditions.map(({ type, status, reason, message, lastTransitionTime: since }) => ({
    type,
    status,
    reason,
    message,
    since,
  }));
}

function toPod({ metadata }: Item, status: Status, base: ApiObject): PodState {
  const [owner] = metadata.ownerReferences;
  return {
    ...base,
    created: metadata.creationTimestamp,
    deleted: metadata.deletionTimestamp,
    owner: owner ? `${owner.kind}/${owner.name}` : '',
    address: status.podIP,
    phase: status.phase,
    reason: status.reason,
    message: status.message,
    conditions: conditionsOf(status),
    containers: [...status.initContainerStatuses, ...status.containerStatuses].map(toContainer),
  };
}

function toContainer({
  name,
  image,
  ready,
  restartCount,
  state,
  lastState,
}: Status['containerStatuses'][0]): ContainerState {
  const endingOf = (each: typeof state): Ending | undefined =>
    each?.terminated && { ...each.terminated, time: each.terminated.finishedAt };
  return {
    name,
    image,
    isReady: ready,
    isRunning: state?.running !== undefined,
    restarts: restartCount,
    waiting: state?.waiting,
    ended: endingOf(state),
    endedBefore: endingOf(lastState),
  };
}

/** The writer of an Event decides which of its counts and times are filled. */
function toWarning(item: Item, base: ApiObject): WarningEvent {
  const { kind, namespace, name, fieldPath } = (item.involvedObject ?? item.regarding)!;
  const stated = earliestOf([item.firstTimestamp, item.deprecatedFirstTimestamp, item.eventTime]);
  const first = Number.isNaN(stated) ? item.metadata.creationTimestamp : stated;
  return {
    ...base,
    kind,
    namespace,
    name,
    container: /\{(.+)\}/.exec(fieldPath)?.[1] ?? '',
    reason: item.reason,
    message: item.message || item.note,
    count: item.series?.count || item.count || item.deprecatedCount || 1,
    first,
    seen: latestOf([first, item.series?.lastObservedTime ?? NaN, item.lastTimestamp, item.deprecatedLastTimestamp]),
  };
}
