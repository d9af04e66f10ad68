import { stirHigh } from '../bytes/hash';
import { ensure } from '../bytes/tables';
import type { Analysis } from './analysis';
import { type KubeObject, NONE } from './kube-object';
import { Stories, type Story } from './stories';

/** Two like things are easier to read apart. */
const MIN_MEMBERS = 3;

/** Objects of one kind and controller that went through the same story, in the order of their first records. */
export type Cohort = readonly KubeObject[];

/** All objects of one kind and controller. */
export interface Peers {
  readonly members: readonly KubeObject[];
  /** The largest first. */
  readonly cohorts: readonly Cohort[];
  storyOf(object: KubeObject): Story;
}

export class Cohorts {
  readonly stories: Stories;
  /** Only those with a cohort among them. */
  readonly peers: Peers[] = [];
  /** Those of a known kind first, then the largest. */
  readonly list: readonly Cohort[];

  constructor(analysis: Analysis) {
    const { states } = analysis;
    this.stories = new Stories(analysis);
    const hasStates = (object: KubeObject): boolean => states.stateOf(object) !== 'unknown';
    for (const members of byKindAndController(analysis)) {
      if (members.length < MIN_MEMBERS) continue;
      const withEveryStep = 2 * members.filter(hasStates).length < members.length;
      const storyOf = (object: KubeObject): Story => this.stories.of(object, withEveryStep);
      const byStory = new Map<string, KubeObject[]>();
      for (const object of members) {
        const story = storyOf(object);
        if (story.size > 0) ensure(byStory, `${states.stateOf(object)} ${hashOf(story)}`, () => []).push(object);
      }
      const cohorts = [...byStory.values()].filter(({ length }) => length >= MIN_MEMBERS).sort(bySize);
      if (cohorts.length > 0) this.peers.push({ members, cohorts, storyOf });
    }
    this.list = this.peers
      .flatMap(({ cohorts }) => cohorts)
      .sort((a, b) => Number(!a[0].kind) - Number(!b[0].kind) || bySize(a, b));
  }
}

function bySize(a: Cohort, b: Cohort): number {
  return b.length - a.length;
}

function hashOf(story: Story): number {
  let sum = 0;
  for (const [key, { times }] of story) sum = (sum + stirHigh(stirHigh(0x1b873593, key), times)) | 0;
  return sum;
}

/** An object's controller is the one that reconciles it most. A job's pods are part of the job's story. */
function byKindAndController({ objects, cycles }: Analysis): Iterable<KubeObject[]> {
  const controller = new Int32Array(objects.list.length).fill(NONE);
  const lead = new Int32Array(objects.list.length);
  // A majority vote, which needs no count for each pair.
  for (let cycle = 0; cycle < cycles.count; cycle++) {
    const id = cycles.object[cycle];
    if (id === NONE) continue;
    if (lead[id] === 0) controller[id] = cycles.controller[cycle];
    lead[id] += controller[id] === cycles.controller[cycle] ? 1 : -1;
  }
  const groups = new Map<string, KubeObject[]>();
  for (const object of objects.list.filter(({ first }) => first !== NONE).sort((a, b) => a.first - b.first))
    if (!object.isLease && !(object.kind === 'Pod' && object.owner))
      ensure(groups, `${controller[object.id]} ${object.distinctKind}`, () => []).push(object);
  return groups.values();
}
