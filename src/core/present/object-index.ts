import type { Analysis } from '../analysis/analysis';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { ensure, Groups } from '../bytes/tables';
import type { FindingGroup } from '../findings';
import { type Finding, SEVERITIES } from '../findings/finding';

/** What belongs to each object, for the views that go by object. The command line never needs it. */
export class ObjectIndex {
  readonly cycles: Groups;
  readonly children: Groups;
  readonly findings = new Map<KubeObject, Finding[]>();
  /** Objects with no owner, the most troubled first. */
  readonly jobs: KubeObject[] = [];
  readonly others = new Map<string, KubeObject[]>();

  constructor({ objects, cycles, log, states }: Analysis, findings: readonly FindingGroup[]) {
    const { list } = objects;
    this.cycles = new Groups(cycles.count, list.length, (cycle) => cycles.object[cycle]);
    this.children = new Groups(list.length, list.length, (id) =>
      list[id].first === NONE ? NONE : (list[id].owner?.id ?? NONE),
    );
    const concern = new Uint8Array(list.length).fill(SEVERITIES.indexOf('info'));
    for (const group of findings) {
      for (const finding of group) {
        if (!finding.object) continue;
        ensure(this.findings, finding.object, () => []).push(finding);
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
}
