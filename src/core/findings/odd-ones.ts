import type { Analysis } from '../analysis/analysis';
import type { Peers } from '../analysis/cohorts';
import type { KubeObject } from '../analysis/kube-object';
import { inOrder, type Milestone, type Story } from '../analysis/stories';
import type { Finding } from './finding';
import { isAtRest, laggardsOf } from './laggards';

/** It takes a cohort this large, and this share of its kind, to make the others odd. */
const MIN_COHORT = 5;
const MIN_SHARE = 0.75;
/** Objects that are only mentioned have no story to part from. */
const MIN_MILESTONES = 2;

/** Where an object parts from the rest: what only it did, what only they did, or both if it is a matter of number. */
export interface Parting {
  readonly own: Milestone | undefined;
  readonly usual: Milestone | undefined;
  readonly others: number;
}

/** To differ is no fault in itself. A failure or a stop has a finding of its own, which comes first. */
export function findOddOnes(analysis: Analysis): Finding<Parting>[] {
  const stuck = new Set(laggardsOf(analysis).map(({ object }) => object));
  return analysis.cohorts.peers.flatMap((peers) => oddOnesAmong(analysis, peers, stuck));
}

function oddOnesAmong(analysis: Analysis, peers: Peers, stuck: ReadonlySet<KubeObject>): Finding<Parting>[] {
  const [cohort] = peers.cohorts;
  if (cohort.length < Math.max(MIN_COHORT, MIN_SHARE * peers.members.length)) return [];
  const usual = peers.storyOf(cohort[0]);
  if (usual.size < MIN_MILESTONES) return [];
  const alike = new Set(cohort);
  return peers.members.flatMap((object): Finding<Parting>[] => {
    if (alike.has(object) || stuck.has(object)) return [];
    const story = peers.storyOf(object);
    const key = partingOf(story, usual, isAtRest(analysis, object));
    if (key === undefined) return [];
    const hasFailed = analysis.states.stateOf(object) === 'failed';
    return [
      {
        kind: 'odd-one-out',
        severity: 'info',
        standing: hasFailed ? 'ongoing' : isAtRest(analysis, object) ? 'over' : 'unsettled',
        isSymptom: true,
        object,
        cause: `${cohort[0].id} ${key} ${story.get(key)?.times}`,
        records: [story.get(key)?.record ?? object.last],
        count: 1,
        recovered: undefined,
        details: { own: story.get(key), usual: usual.get(key), others: cohort.length },
      },
    ];
  });
}

/** The first milestone in which a story differs. What it lacks counts only if it has ended, and may else yet come. */
function partingOf(story: Story, usual: Story, hasEnded: boolean): number | undefined {
  const added = inOrder(story).find(([key, { times }]) => times > (usual.get(key)?.times ?? 0));
  if (added || !hasEnded) return added?.[0];
  // The log may have begun in the middle of its story.
  const steps = inOrder(usual);
  return story.has(steps[0][0])
    ? steps.find(([key, { times }]) => times > (story.get(key)?.times ?? 0))?.[0]
    : undefined;
}
