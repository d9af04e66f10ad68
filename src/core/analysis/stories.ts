import { hashOfText, stirHigh } from '../bytes/hash';
import { ensure, Groups } from '../bytes/tables';
import { Routine } from '../meaning/routine';
import { Mark } from '../meaning/statement';
import type { Analysis } from './analysis';
import type { KubeObject } from './kube-object';
import type { Change } from './lifecycle';

/** One thing that happened to an object, in a form that is the same for like objects. */
export interface Milestone {
  readonly type: 'state' | 'pods' | 'trouble' | 'step';
  /** Where it first happened; for pods, where it last did. */
  record: number;
  change?: Change;
  /** How many pods it happened to. Everything else counts once, since repeats are a matter of timing. */
  times: number;
}

/** Milestones by a hash of what they are, without names. Their order does not count. */
export type Story = ReadonlyMap<number, Milestone>;

/** A story's milestones with their keys, as they happened. */
export function inOrder(story: Story): [key: number, milestone: Milestone][] {
  return [...story].sort(([, a], [, b]) => a.record - b.record);
}

/** Tells what happened to an object. Stories are made on demand, as a log can have a million objects. */
export class Stories {
  readonly #analysis: Analysis;
  readonly #series: Groups;
  readonly #troubles: Groups;

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    const { objects, sayings, troubled } = analysis;
    const { count, first } = sayings.series;
    this.#series = new Groups(count, objects.list.length, (series) => analysis.objectIdOf(first[series]));
    this.#troubles = new Groups(troubled.length, objects.list.length, (index) => analysis.objectIdOf(troubled[index]));
  }

  /** Where the log shows states, they are the story, and of its lines only those that report work or a success. */
  of(object: KubeObject, withEveryStep: boolean): Story {
    const { log, sayings, states } = this.#analysis;
    const story = new Map<number, Milestone>();
    const note = (key: number, type: Milestone['type'], record: number, change?: Change): Milestone =>
      ensure(story, key, () => ({ type, record, change, times: type === 'pods' ? 0 : 1 }));
    const lifecycle = states.lifecycleOf(object);
    for (const change of lifecycle?.history ?? [])
      if (change.about !== 'replicas') note(hashOfText(`${change.about} ${change.to}`), 'state', change.record, change);
    for (const { history } of lifecycle ? [...lifecycle.formerPods, ...lifecycle.pods.values()] : []) {
      for (const change of history) {
        if (change.isImplied || (change.to !== 'created' && change.state !== 'failed')) continue;
        const pods = note(hashOfText(`pod ${change.to} ${change.exitCode}`), 'pods', change.record, change);
        pods.times++;
        if (change.record > pods.record) Object.assign(pods, { record: change.record, change });
      }
    }
    for (const record of this.troublesOf(object)) {
      const { kind, cause } = log.statementOf(record).problem!;
      // A conflict is a race, which any object may lose.
      if (kind !== 'conflict') note(hashOfText(`trouble ${cause}`), 'trouble', record);
    }
    for (const series of this.#series.of(object.id)) {
      const record = sayings.series.first[series];
      const { mark, problem, facts, traits } = log.statementOf(record);
      if (problem || facts || (mark !== Mark.None && mark !== Mark.Event)) continue;
      if (withEveryStep || traits.isSuccess || traits.routine === Routine.Work)
        note(stirHigh(1, sayings.series.pattern[series]), 'step', record);
    }
    return story;
  }

  /** An object's records that have a problem, in order. */
  troublesOf({ id }: KubeObject): number[] {
    return Array.from(this.#troubles.of(id), (index) => this.#analysis.troubled[index]);
  }
}
