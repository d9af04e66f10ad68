import type { Analysis } from '../analysis/analysis';
import type { Cohort } from '../analysis/cohorts';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { ensure, Groups } from '../bytes/tables';
import type { FindingGroup } from '../findings';
import { type Finding, isWrong, SEVERITIES } from '../findings/finding';

/** Fewer like objects than this fit on a screen one by one. */
const MIN_FOLDED = 5;

/** What belongs to each object, for the views that go by object. The command line never needs it. */
export class ObjectIndex {
  readonly cycles: Groups;
  readonly children: Groups;
  readonly findings = new Map<KubeObject, Finding[]>();
  /** Objects with no owner, the most troubled first. */
  readonly jobs: KubeObject[] = [];
  readonly others = new Map<string, KubeObject[]>();
  readonly #cohortOf: Int32Array;

  constructor({ objects, cycles, log, states, cohorts }: Analysis, findings: readonly FindingGroup[]) {
    const { list } = objects;
    this.#cohortOf = new Int32Array(list.length).fill(NONE);
    for (const [number, cohort] of cohorts.list.entries()) for (const { id } of cohort) this.#cohortOf[id] = number;
    this.cycles = new Groups(cycles.count, list.length, (cycle) => cycles.object[cycle]);
    this.children = new Groups(list.length, list.length, (id) =>
      list[id].first === NONE ? NONE : (list[id].owner?.id ?? NONE),
    );
    const concern = new Uint8Array(list.length).fill(SEVERITIES.indexOf('info'));
    for (const group of findings) {
      for (const finding of group) {
        if (!finding.object) continue;
        ensure(this.findings, finding.object, () => []).push(finding);
        if (!isWrong(finding)) continue;
        for (let object: KubeObject | undefined = finding.object; object; object = object.owner) {
          concern[object.id] = Math.min(concern[object.id], SEVERITIES.indexOf(finding.severity));
        }
      }
    }
    const roots = list.filter(({ owner, first }) => !owner && first !== NONE);
    roots.sort(
      (a, b) =>
        concern[a.id] - concern[b.id] ||
        Number(!states.lifecycleOf(a)) - Number(!states.lifecycleOf(b)) ||
        a.first - b.first,
    );
    for (const object of roots) {
      const ownsWorkload = this.children
        .of(object.id)
        .some((child) => list[child].kind !== 'Pod' && !list[child].kind.endsWith('Set'));
      if (log.rulebook.jobKinds.has(object.kind) || ownsWorkload) this.jobs.push(object);
      else ensure(this.others, object.kind, () => []).push(object);
    }
  }

  /** The objects in their order, with each cohort once. One whose findings differ from its cohort's stays in sight. */
  folded(objects: readonly KubeObject[]): (KubeObject | Cohort)[] {
    const alike = new Map<string, KubeObject[]>();
    const groups = objects.map((object) => {
      if (this.#cohortOf[object.id] === NONE) return undefined;
      const kinds = new Set(this.findings.get(object)?.map(({ kind, severity }) => `${kind} ${severity}`));
      const group = ensure(alike, `${this.#cohortOf[object.id]} ${[...kinds].sort().join()}`, () => []);
      group.push(object);
      return group;
    });
    return objects.flatMap((object, index): (KubeObject | Cohort)[] => {
      const group = groups[index];
      return !group || group.length < MIN_FOLDED ? [object] : group[0] === object ? [group] : [];
    });
  }
}
