import type { Analysis } from '../analysis/analysis';
import type { Peers } from '../analysis/cohorts';
import type { KubeObject } from '../analysis/kube-object';
import { inOrder, type Milestone, type Story } from '../analysis/stories';
import { Routine } from '../meaning/routine';

/** Fewer than this set no standard. */
const MIN_ARRIVED = 4;
/** Where more than one in three stop short, there is more than one way to go. */
const ARRIVED_FOR_EACH_LAGGARD = 2;
/** One is late once it has had this many times as long as the slowest of its peers needed. */
const LATE = 1.25;
const MIN_LATE = 30_000;
/** What follows at once is a branch that one may take or not. What takes time is progress. */
const MIN_PROGRESS = 1000;

/** An object that stopped short of where its peers got to. Times are in milliseconds. */
export interface Laggard {
  readonly object: KubeObject;
  /** The last thing that it did get to, and what it did not, as one of its peers did. */
  readonly reached: Milestone;
  readonly goal: Milestone;
  readonly arrived: number;
  /** What the slowest of those needed, and what it has had. */
  readonly needed: number;
  readonly lasted: number;
}

const known = new WeakMap<Analysis, Laggard[]>();

export function laggardsOf(analysis: Analysis): Laggard[] {
  const laggards = known.get(analysis) ?? analysis.cohorts.peers.flatMap((peers) => laggardsAmong(analysis, peers));
  known.set(analysis, laggards);
  return laggards;
}

/** Whether an object has ended or been put on hold, so that nothing is expected of it. */
export function isAtRest({ states }: Analysis, object: KubeObject): boolean {
  return ['succeeded', 'failed', 'deleted', 'suspended'].includes(states.stateOf(object));
}

function laggardsAmong(analysis: Analysis, peers: Peers): Laggard[] {
  const { log, states } = analysis;
  const usual = peers.storyOf(peers.cohorts[0][0]);
  const [key, goal] = goalOf(analysis, usual) ?? [];
  if (key === undefined || !goal || peers.cohorts[0].length === peers.members.length) return [];
  const startOf = (object: KubeObject): number =>
    log.time[Math.max(object.first, states.lifecycleOf(object)?.born ?? 0)];
  const [[opening]] = inOrder(usual);
  const durations: number[] = [];
  const short: [KubeObject, Story][] = [];
  for (const object of peers.members) {
    const story = peers.storyOf(object);
    const arrival = story.get(key);
    if (arrival) durations.push(Math.max(log.time[arrival.record] - startOf(object), 0));
    else if (story.has(opening) && !isAtRest(analysis, object) && isOnTheWay(analysis, story, usual))
      short.push([object, story]);
  }
  const needed = durations.reduce((longest, each) => Math.max(longest, each), 0);
  if (durations.length < MIN_ARRIVED || !(needed >= MIN_PROGRESS)) return [];
  const laggards = short.flatMap(([object, story]): Laggard[] => {
    const lasted = log.latestTime - startOf(object);
    const reached = inOrder(story).findLast(([, { type }]) => type !== 'trouble')?.[1];
    if (!reached || !(lasted >= Math.max(LATE * needed, MIN_LATE))) return [];
    // Without states, one report of a success is as good an end as another.
    if (goal.type === 'step' && log.statementOf(reached.record).traits.isSuccess) return [];
    return [{ object, reached, goal, arrived: durations.length, needed, lasted }];
  });
  return laggards.length * ARRIVED_FOR_EACH_LAGGARD <= durations.length ? laggards : [];
}

/** Where a story leads: its last good state or, without one, its last report of a success. */
function goalOf({ log }: Analysis, story: Story): [number, Milestone] | undefined {
  const milestones = inOrder(story).reverse();
  const isSuccess = ({ type, record }: Milestone): boolean => {
    const { isSuccess, routine } = log.statementOf(record).traits;
    return type === 'step' && isSuccess && routine !== Routine.Work;
  };
  return (
    milestones.find(([, { type, change }]) => type === 'state' && ['succeeded', 'running'].includes(change!.state)) ??
    milestones.find(([, milestone]) => isSuccess(milestone))
  );
}

/** Whether a story has taken no other turn than the usual one, but to wait or to go wrong. */
function isOnTheWay({ log }: Analysis, story: Story, usual: Story): boolean {
  return [...story].every(([key, { type, record, change }]) => {
    if (usual.has(key) || type === 'pods' || type === 'trouble') return true;
    return type === 'state' ? change!.state === 'pending' : log.statementOf(record).traits.isWait;
  });
}
