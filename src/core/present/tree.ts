import { ShownRows } from './shown-rows';
import type { Cohort } from '../analysis/cohorts';
import type { KubeObject } from '../analysis/kube-object';
import type { Change, Lifecycle, Pod } from '../analysis/lifecycle';
import { ensure } from '../bytes/tables';
import type { FindingGroup } from '../findings';
import { comparedLog, differencesNode } from './baseline/in-editor';
import { controllersNode } from './controller-nodes';
import { describeFilter } from './filter-line';
import { joinPhrases } from './row-layout';
import { kindOf } from './words/finding-kinds';
import { describeFinding, extentOf, kindInWords, pointOf } from './words/findings';
import { alarmOf, type Finding, firstOf, isWrong } from '../findings/finding';
import { oneLine } from '../syntax/payloads/printable';
import type { State } from '../meaning/profiles/vocabulary';
import { countsLabel, describeChange, podLabel } from './words/changes';
import type { Describer } from './words/describer';
import { cohortLabel } from './words/stories';
import { counted, formatCount } from './words/units';
import type { ObjectIndex } from './object-index';
import { SECTIONS } from './overview';
import { fixed, listOf, type NodeList, type TreeIcon, type TreeNode } from './tree-node';
import type { View } from './view';

/** More jobs than this are grouped by kind like other objects. */
const MAX_JOBS_AT_TOP = 30;
const MAX_OPEN_JOBS = 3;
const MAX_OPEN_FINDINGS = 10;
/** A sidebar shows only the start of a label, so an error's root cause has to come early. */
const LABEL = { usual: 60, most: 240 };

/** The job explorer: what is still wrong and what is over, then job → replica type → pod, then other objects by kind. */
export class Tree {
  readonly #view: View;
  readonly #describer: Describer;
  readonly #objectIndex: ObjectIndex;

  constructor(view: View, objectIndex: ObjectIndex) {
    this.#view = view;
    this.#describer = view.describer;
    this.#objectIndex = objectIndex;
  }

  root(): NodeList {
    const { jobs, others } = this.#objectIndex;
    const { findings } = this.#view;
    const jobsByKind = new Map<string, KubeObject[]>();
    const topJobs = this.#objectIndex.folded(jobs);
    if (topJobs.length > MAX_JOBS_AT_TOP) for (const job of jobs) ensure(jobsByKind, job.kind, () => []).push(job);
    const kindNode = (prefix: string, [kind, objects]: [string, KubeObject[]]): TreeNode => {
      const troubled = objects.filter((object) => this.#troubleOf(object)).length;
      return {
        key: prefix + kind,
        label: kind || 'Kind not logged',
        description: counted(objects.length, 'object') + (troubled > 0 ? `, ${formatCount(troubled)} in trouble` : ''),
        icon: 'kind',
        isOpen: jobs.length === 0 && others.size === 1,
        children: () => listOf(this.#objectIndex.folded(objects), (entry) => this.#entryNode(entry, false, false)),
      };
    };
    const { conditions, summary } = this.#view;
    return fixed([
      conditions.length > 0 && {
        key: 'filter',
        label: `Filter hides ${counted(summary.findings.length - findings.length, 'finding')}`,
        description: describeFilter(conditions),
        icon: 'info',
      },
      differencesNode(comparedLog(this.#view)),
      ...SECTIONS.map(({ title, takes }): TreeNode | false => {
        const groups = findings.filter(([first]) => takes(first));
        return (
          groups.length > 0 && {
            key: title,
            label: title,
            description: isWrong(groups[0][0]) ? describeSeverities(groups) : counted(groups.length, 'finding'),
            icon: 'findings',
            isOpen: (isWrong(groups[0][0]) && groups.length <= MAX_OPEN_FINDINGS) || jobs.length === 0,
            children: () => listOf(groups, (group) => this.#groupNode(group)),
          }
        );
      }),
      ...(jobsByKind.size > 0 ? [] : topJobs.map((job) => this.#entryNode(job, true, jobs.length <= MAX_OPEN_JOBS))),
      ...[...jobsByKind].map((kind) => kindNode('jobs ', kind)),
      ...[...others].map((kind) => kindNode('kind ', kind)),
      controllersNode(this.#describer),
    ]);
  }

  #groupNode(group: FindingGroup): TreeNode {
    const worst = this.#findingNode(group[0]);
    if (group.length === 1) return worst;
    const unit = kindOf(group[0]).isAboutPods ? 'pod' : 'object';
    return {
      ...worst,
      key: `${group[0].kind} ${isWrong(group[0])} ${group[0].cause}`,
      description: `${counted(group.length, unit)} · ${alarmOf(group[0])}`,
      object: undefined,
      children: () => listOf(group, (finding) => this.#findingNode(finding)),
    };
  }

  #findingNode(finding: Finding): TreeNode {
    const describer = this.#describer;
    const { kind, severity, object, records } = finding;
    return {
      key: `${kind} ${object?.key} ${describer.placeOf(firstOf(finding))}`,
      label: pointOf(describer, finding, LABEL.usual, LABEL.most) + extentOf(describer, [finding]),
      description: [
        object && describer.nameOf(object),
        kindOf(finding).when?.(finding) ?? describer.times.of(firstOf(finding)),
        alarmOf(finding),
      ]
        .filter(Boolean)
        .join(' · '),
      tooltip: `${severity}, ${kind}\n${describeFinding(describer, finding)}`,
      icon: alarmOf(finding),
      record: firstOf(finding),
      object: object && filterValue(object),
      children:
        records.length < 2
          ? undefined
          : () =>
              listOf(records, (record) => ({
                key: describer.placeOf(record),
                label: describer.placeOf(record),
                description: describer.times.of(record),
                icon: 'line',
                record,
              })),
    };
  }

  #entryNode(entry: KubeObject | Cohort, withKind: boolean, isOpen: boolean): TreeNode {
    if ('id' in entry) return this.#objectNode(entry, withKind, isOpen);
    const { states } = this.#describer.analysis;
    const [first] = entry;
    const statuses = new Set(entry.map((member) => states.lifecycleOf(member)?.status));
    return {
      key: `like ${filterValue(first)}`,
      label: cohortLabel(entry),
      description: [...this.#marksOf(first), statuses.size === 1 && [...statuses][0], `${first.name}, …`]
        .filter(Boolean)
        .join(' · '),
      icon: this.#objectIcon(first),
      record: first.first,
      children: () => listOf(entry, (member) => this.#objectNode(member, false, false)),
    };
  }

  #objectNode(object: KubeObject, withKind: boolean, isOpen: boolean): TreeNode {
    const { states, runs, errorsOf } = this.#describer.analysis;
    const { id, distinctKind: kind } = object;
    const [lifecycle, errors, cycles] = [states.lifecycleOf(object), errorsOf[id], runs.cyclesOf[id]];
    const summary = [
      ...this.#marksOf(object),
      lifecycle && describeState(lifecycle),
      errors > 0 && counted(errors, 'error line'),
      cycles > 0 && counted(cycles, 'cycle'),
    ].filter(Boolean);
    const hasChildren =
      !!lifecycle ||
      cycles > 0 ||
      this.#objectIndex.findings.has(object) ||
      this.#objectIndex.children.of(object.id).length > 0;
    return {
      key: filterValue(object),
      label: object.name,
      description: [...summary, [(withKind || object.hasRival) && kind, object.namespace].filter(Boolean).join(' in ')]
        .filter(Boolean)
        .join(' · '),
      tooltip: [`${kind} ${object.key}`.trim(), `State: ${states.stateOf(object)}`, lifecycle?.reason, ...summary]
        .filter((line) => !!line)
        .map((line) => oneLine(line as string))
        .join('\n'),
      icon: this.#objectIcon(object),
      record:
        lifecycle?.history.findLast(({ about, isImplied }) => about === 'object' && !isImplied)?.record ?? object.first,
      object: filterValue(object),
      isOpen,
      children: hasChildren ? () => this.#partsOf(object) : undefined,
    };
  }

  #partsOf(object: KubeObject): NodeList {
    const { objects, states, runs } = this.#describer.analysis;
    const lifecycle = states.lifecycleOf(object);
    const owned = Array.from(this.#objectIndex.children.of(object.id), (id) => objects.list[id]).filter(
      ({ kind }) => kind !== 'Pod',
    );
    const findings = this.#objectIndex.findings.get(object) ?? [];
    const ownCycles = this.#objectIndex.cycles.of(object.id);
    const history = lifecycle ? historyOf(lifecycle) : [];
    return fixed([
      ...(lifecycle ? this.#replicaNodes(object, lifecycle) : []),
      ...owned.map((child) => this.#objectNode(child, true, false)),
      findings.length > 0 && {
        key: 'findings',
        label: 'Findings',
        description: String(findings.length),
        icon: 'findings',
        children: () => listOf(findings, (finding) => this.#findingNode(finding)),
      },
      lifecycle &&
        lifecycle.lives.length > 1 && {
          key: 'lives',
          label: 'Lives',
          description: `created ${counted(lifecycle.lives.length, 'time')} under this name`,
          icon: 'history',
          children: () =>
            listOf(lifecycle.lives, ({ uid, first, state }, index) => ({
              key: `${index}`,
              label: `From ${this.#describer.times.of(first) || this.#describer.placeOf(first)}`,
              description: `${state} · UID ${uid}`,
              icon: pastIcon(state),
              record: first,
            })),
        },
      history.length > 0 && {
        key: 'history',
        label: 'History',
        description: counted(history.length, 'change'),
        icon: 'history',
        children: () => this.#changeNodes(history),
      },
      ownCycles.length > 0 && {
        key: 'runs',
        label: 'Runs',
        description: `${counted(ownCycles.length, 'cycle')} in ${counted(runs.runsOf[object.id], 'run')}`,
        icon: 'runs',
        children: () => this.#runNodes(ownCycles),
      },
    ]);
  }

  /** An object's own share of each row that its cycles are in. */
  #runNodes(ownCycles: Int32Array): NodeList {
    const { analysis } = this.#describer;
    const shown = new Uint8Array(analysis.log.count);
    for (const cycle of ownCycles)
      for (const record of analysis.cycles.recordsFrom(analysis.cycles.first[cycle])) shown[record] = 1;
    const shownRows = new ShownRows(this.#describer, shown);
    return listOf(shownRows.rows, (row) => {
      const { time, count, parts, record } = shownRows.text(row);
      return {
        key: this.#describer.placeOf(record),
        label: `${time} ${joinPhrases(parts)}`.trim(),
        description: count,
        icon: 'line',
        record,
      };
    });
  }

  #replicaNodes(object: KubeObject, lifecycle: Lifecycle): TreeNode[] {
    const pods = new Map<string, Pod[]>();
    const counts = new Map([...lifecycle.replicas.values()].map((replicas) => [replicas.type.toLowerCase(), replicas]));
    const untyped = counts.size === 1 ? [...counts.keys()][0] : '';
    for (const pod of lifecycle.pods.values()) ensure(pods, pod.replicaType ?? untyped, () => []).push(pod);
    return [...new Set([...counts.keys(), ...pods.keys()])].sort().map((type): TreeNode => {
      const members = (pods.get(type) ?? []).sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
      const replicas = counts.get(type);
      const { running = 0, expected = 0, failed } = replicas?.counts ?? {};
      const shared =
        members.length > 0 && members.every(({ state }) => state === members[0].state) ? members[0].state : 'unknown';
      const state: State = !replicas
        ? shared
        : failed
          ? 'failed'
          : running < expected
            ? 'pending'
            : running > 0
              ? 'running'
              : shared;
      const amount = replicas ? countsLabel(replicas.counts) : counted(members.length, 'pod');
      return {
        key: `replicas ${type}`,
        label: replicas?.type ?? (type || 'Pods'),
        description: state === 'succeeded' ? `${counted(members.length, 'pod')} succeeded` : amount,
        icon: this.#iconOf(state, object),
        record: replicas?.last ?? members[0].first,
        isOpen: lifecycle.pods.size <= 8,
        children: members.length > 0 ? () => listOf(members, (pod) => this.#podNode(pod, object)) : undefined,
      };
    });
  }

  #podNode(pod: Pod, job: KubeObject): TreeNode {
    const { history, state, exitCode, status, object } = pod;
    const creations = history.filter(({ after }) => after).length;
    const words = [
      state === 'unknown' && status ? `last seen ${status}` : state,
      exitCode !== undefined && `exit code ${exitCode}`,
      creations > 0 && `created again ${creations}×`,
    ];
    return {
      key: pod.name,
      label: podLabel(pod, job),
      description: words.filter(Boolean).join(' · '),
      icon: this.#iconOf(state, job),
      record: history.at(-1)?.record ?? pod.first,
      object: object && filterValue(object),
      children:
        object && this.#describer.analysis.runs.cyclesOf[object.id] > 0
          ? () => this.#partsOf(object)
          : history.length > 1
            ? () => this.#changeNodes(history)
            : undefined,
    };
  }

  /** The worst that is still wrong with an object. */
  #troubleOf(object: KubeObject): Finding | undefined {
    return this.#objectIndex.findings.get(object)?.find(isWrong);
  }

  /** What sets an object apart, where neither its state nor its count of errors would show it. */
  #marksOf(object: KubeObject): string[] {
    const findings = this.#objectIndex.findings.get(object) ?? [];
    const marking = findings.filter((each) => each.kind === 'odd-one-out' || (isWrong(each) && kindOf(each).isInNoRow));
    return [...new Set(marking.map(kindInWords))];
  }

  /** A known state has its own icon. Without one, an object shows its trouble. */
  #objectIcon(object: KubeObject): TreeIcon {
    const state = this.#describer.analysis.states.stateOf(object);
    return (state === 'unknown' && this.#troubleOf(object)?.severity) || this.#iconOf(state, object);
  }

  /** A failed state is no alarm once all that was found about its object is over. */
  #iconOf(state: State, object: KubeObject): TreeIcon {
    const isOver = this.#objectIndex.findings.get(object)?.every((finding) => !isWrong(finding));
    return isOver ? pastIcon(state) : state;
  }

  #changeNodes(changes: readonly Change[]): NodeList {
    return listOf(changes, (change, index) => ({
      key: `${index}`,
      label: `${this.#describer.times.of(change.record)} ${describeChange(change)}`.trim(),
      icon: change.counts ? 'line' : pastIcon(change.state),
      record: change.record,
    }));
  }
}

export function filterValue({ distinctKind: kind, key }: KubeObject): string {
  return kind ? `${kind}/${key}` : key;
}

function pastIcon(state: State): TreeIcon {
  return state === 'failed' ? 'failed-before' : state;
}

function historyOf({ history, pods, formerPods }: Lifecycle): Change[] {
  const ofPods = [...formerPods, ...pods.values()].flatMap((pod) => pod.history.filter(({ isImplied }) => !isImplied));
  return [...history, ...ofPods].sort((a, b) => a.record - b.record);
}

/** Names the replica types that still run once others have finished: the usual reason that a job never ends. */
function describeState({ status, state, replicas }: Lifecycle): string {
  const all = [...replicas.values()];
  const running = all.filter(({ counts }) => counts.running! > 0).map(({ type }) => type);
  const isPartlyDone = state === 'running' && running.length > 0 && all.some(({ counts }) => counts.expected === 0);
  return isPartlyDone ? `only ${running.sort().join(' and ')} still running` : status;
}

function describeSeverities(groups: readonly FindingGroup[]): string {
  const count = (severity: string): number => groups.filter(([worst]) => worst.severity === severity).length;
  const [errors, warnings] = [count('error'), count('warning')];
  return [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')]
    .filter(Boolean)
    .join(', ');
}
