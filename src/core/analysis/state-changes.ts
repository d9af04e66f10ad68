import { lastAtMost } from '../bytes/tables';
import type { State } from '../meaning/profiles/vocabulary';
import { PIECE } from '../index/record-table';
import { type Facts, isLate, Mark } from '../meaning/statement';
import { type KubeObject, NONE } from './kube-object';
import { type Change, Lifecycle, type Pod, type Replicas, type Shortfall } from './lifecycle';
import type { Log } from './log';
import type { Objects } from './objects';
import { Uids } from './uids';

/** Within this time of a pod's creation, a second report of it is an echo and a report of its end is stale. */
const ECHO_TIME = 2000;
/** How far back an old UID is looked for, in case a late line is about an earlier life. */
const RECENT_LIVES = 4;

export function isFinished(state: State): boolean {
  return state === 'succeeded' || state === 'failed' || state === 'deleted';
}

/** Follows the states of objects, replicas and pods through the log. It records only what the log shows. */
export class StateChanges {
  /** In the order of their records. */
  readonly changes: Change[] = [];
  /** The changes by which objects failed. A second word for the same failure is not among them. */
  readonly failures: Change[] = [];
  /** By record: 1 if it changes something that is worth a mention. */
  readonly isChange: Uint8Array;
  readonly #lifecycles: (Lifecycle | undefined)[];
  readonly #log: Log;
  readonly #objects: Objects;
  readonly #uids: Uids;

  constructor(log: Log, objects: Objects) {
    this.#log = log;
    this.#objects = objects;
    this.#uids = new Uids(log, objects);
    this.#lifecycles = new Array<undefined>(objects.list.length).fill(undefined);
    this.isChange = new Uint8Array(log.count);
    const list = log.statements;
    const tells = log.flagsOf(({ facts, uid }) => facts !== undefined || uid !== '');
    for (let record = 0; record < log.count; record++) {
      const number = log.statement[record];
      if (number === PIECE || tells[number] === 0 || objects.ofRecord[record] === NONE) continue;
      const object = objects.list[objects.ofRecord[record]];
      const lifecycle = (this.#lifecycles[object.id] ??= new Lifecycle());
      const { facts, uid } = list[number];
      if ((!uid || this.#isCurrentLife(record, object, lifecycle, uid)) && facts)
        this.#apply(record, object, lifecycle, facts);
    }
    for (const object of objects.list) this.#conclude(object);
  }

  /** Undefined for an object whose state the log never shows. */
  lifecycleOf(object: KubeObject): Lifecycle | undefined {
    return this.#lifecycles[object.id];
  }

  stateOf(object: KubeObject): State {
    return this.lifecycleOf(object)?.state ?? 'unknown';
  }

  changesAt(record: number): Change[] {
    const { changes } = this;
    const end = lastAtMost(changes.length, (index) => changes[index].record, record) + 1;
    let start = end;
    while (start > 0 && changes[start - 1].record === record) start--;
    return changes.slice(start, end);
  }

  #note(lifecycle: Lifecycle, change: Change): void {
    this.changes.push(change);
    (change.pod?.history ?? lifecycle.history).push(change);
    if (!change.isImplied) this.isChange[change.record] = 1;
  }

  #isCurrentLife(record: number, object: KubeObject, lifecycle: Lifecycle, uid: string): boolean {
    const { lives } = lifecycle;
    const current = lives.at(-1);
    if (current?.uid === uid) return true;
    if (this.#uids.isForeign(object.id, uid)) return false;
    if (!this.#uids.areSuccessive(object.id)) return true;
    if (lives.slice(-RECENT_LIVES).some((life) => life.uid === uid)) return false;
    lives.push({ uid, first: current ? record : object.first, state: 'unknown' });
    if (!current) return true;
    current.state = lifecycle.state;
    this.#note(lifecycle, {
      record,
      object,
      about: 'life',
      from: lifecycle.status,
      to: 'created again',
      state: 'unknown',
    });
    lifecycle.beginLife(record);
    return true;
  }

  #apply(record: number, object: KubeObject, lifecycle: Lifecycle, facts: Facts): void {
    if (facts.status) this.#setStatus(record, object, lifecycle, { status: facts.status, previous: facts.previous });
    if (facts.reason && !facts.pod) {
      lifecycle.reason = facts.reason;
      if (lifecycle.failure) lifecycle.failure.reason ??= facts.reason;
    }
    if (facts.running !== undefined && facts.replicaType)
      this.#setCounts(record, object, lifecycle, facts, facts.replicaType);
    else if ((facts.pod ?? facts.index) && facts.podStatus !== 'refused')
      this.#setPod(record, object, lifecycle, facts);
  }

  #setStatus(
    record: number,
    object: KubeObject,
    lifecycle: Lifecycle,
    { status: word, previous }: { status: string; previous?: string },
    isImplied = false,
  ): void {
    const status = word.toLowerCase();
    // What had no status before is not the object that ran under this name, though no UID says so.
    const hasRun = lifecycle.state === 'running' || (isFinished(lifecycle.state) && status !== lifecycle.status);
    if (previous === '' && hasRun) lifecycle.beginLife(record);
    // An operator that restarts announces every object as created again.
    const isAnnouncement =
      status === 'created' && !previous && lifecycle.status !== '' && lifecycle.state !== 'deleted';
    if (
      status === lifecycle.status ||
      isAnnouncement ||
      (previous === undefined && this.#isStale(record, lifecycle, status))
    )
      return;
    const state = this.#log.rulebook.stateOf(status);
    // The log may have missed a step, so the record's own word on what came before is the better one.
    const from = lifecycle.status && previous && previous !== status ? previous : lifecycle.status;
    const change: Change = { record, object, about: 'object', from, to: status, state, isImplied };
    this.#note(lifecycle, change);
    lifecycle.failure = state === 'failed' ? (lifecycle.failure ?? change) : undefined;
    if (lifecycle.failure === change) this.failures.push(change);
    // A reason that came before any status is this one's.
    if (lifecycle.failure && lifecycle.status === '') change.reason = lifecycle.reason || undefined;
    lifecycle.status = status;
    lifecycle.reason = lifecycle.failure?.reason ?? '';
    lifecycle.state = state;
    if (isFinished(state)) for (const replicas of lifecycle.replicas.values()) endShortfall(replicas, record, state);
  }

  /** A pass that had begun before a change was announced still reports the status from before it. */
  #isStale(record: number, { history }: Lifecycle, status: string): boolean {
    const last = history.findLast(({ about }) => about === 'object');
    const { time } = this.#log;
    return (
      last !== undefined &&
      this.#log.statementOf(last.record).facts?.previous === status &&
      time[record] - time[last.record] <= ECHO_TIME
    );
  }

  #setCounts(record: number, object: KubeObject, lifecycle: Lifecycle, counts: Facts, type: string): void {
    let replicas = lifecycle.replicas.get(type);
    const before = replicas?.counts;
    if (!replicas) lifecycle.replicas.set(type, (replicas = { type, counts, last: record, shortfalls: [] }));
    replicas.counts = counts;
    replicas.last = record;
    const { running = 0, expected = 0 } = counts;
    if (running >= expected || isFinished(lifecycle.state)) endShortfall(replicas, record, 'filled');
    else extendShortfall(replicas, record);
    if (counts.podStatus) this.#setEveryPod(record, object, lifecycle, counts.podStatus);
    if (before === counts || (before && haveSameCounts(before, counts))) return;

    this.#note(lifecycle, {
      record,
      object,
      about: 'replicas',
      from: type,
      to: type,
      state: 'unknown',
      counts: [before, counts],
    });
    if (running > 0 && (lifecycle.status === '' || lifecycle.state === 'pending'))
      this.#setStatus(record, object, lifecycle, { status: 'running' }, true);
    const replicaType = type.toLowerCase();
    const live = [...lifecycle.pods.values()].filter(
      (pod) => pod.replicaType === replicaType && !isFinished(pod.state),
    );
    // Counts tell a pod's state only when they leave no choice.
    if (running < live.length && running === live.filter((pod) => pod.state === 'running').length) return;
    const state = running >= live.length ? 'running' : undefined;
    for (const pod of live) {
      const next = state ?? (pod.state === 'running' || running > 0 ? 'unknown' : pod.state);
      if (next !== pod.state) this.#movePod(record, object, lifecycle, pod, next, next, { isImplied: true });
    }
  }

  #setPod(record: number, object: KubeObject, lifecycle: Lifecycle, facts: Facts): void {
    const { exitCode } = facts;
    const name = facts.pod ?? `${object.name}-${facts.replicaType?.toLowerCase()}-${facts.index}`;
    const pod = lifecycle.pods.get(name) ?? this.#addPod(record, object, lifecycle, name, facts.replicaType);
    const ending = exitCode === undefined ? undefined : exitCode === 0 ? 'succeeded' : 'failed';
    const status = ending ?? facts.podStatus;
    if (status) this.#setPodStatus(record, object, lifecycle, pod, status, exitCode);
    const last = pod.history.at(-1);
    if (last?.state === 'failed') last.reason ??= facts.reason;
    if (ending && facts.podStatus === 'deleted') this.#setPodStatus(record, object, lifecycle, pod, 'deleted');
  }

  #setEveryPod(record: number, object: KubeObject, lifecycle: Lifecycle, status: string): void {
    const state = this.#log.rulebook.stateOf(status);
    for (const pod of lifecycle.pods.values())
      if (pod.state !== state) this.#movePod(record, object, lifecycle, pod, status, state, { isImplied: true });
  }

  #setPodStatus(
    record: number,
    object: KubeObject,
    lifecycle: Lifecycle,
    pod: Pod,
    status: string,
    exitCode?: number,
  ): void {
    const { time } = this.#log;
    const isFresh = pod.created !== NONE && !(time[record] - time[pod.created] > ECHO_TIME);
    if (status === 'requested' || status === 'created') {
      const isEcho = pod.status === 'requested' || (pod.status === 'created' && (isFresh || status === 'requested'));
      if (!isEcho)
        this.#movePod(record, object, lifecycle, pod, status, 'pending', {
          after: pod.history.length > 0 ? (pod.outcome ?? 'unknown') : undefined,
        });
      else if (status === 'created') pod.history.at(-1)!.to = status;
      if (!isEcho || status === 'created') pod.created = record;
      if (pod.status !== 'created' || !isEcho) pod.status = status;
      pod.outcome = undefined;
      return;
    }
    const state = this.#log.rulebook.stateOf(status);
    if (state === pod.state && (exitCode === undefined || exitCode === pod.exitCode)) return;
    const { mark } = this.#log.statementOf(record);
    if (isFresh && pod.history.length > 1 && isLate(mark) && pod.history.at(-1)?.after === state) return;
    const last = pod.history.at(-1);
    if (last && state === pod.state && pod.exitCode === undefined) pod.exitCode = last.exitCode = exitCode;
    else this.#movePod(record, object, lifecycle, pod, status, state, { exitCode });
    if (state === 'succeeded' || state === 'failed') pod.outcome = state;
  }

  #movePod(
    record: number,
    object: KubeObject,
    lifecycle: Lifecycle,
    pod: Pod,
    status: string,
    state: State,
    more: Partial<Change>,
  ): void {
    this.#note(lifecycle, { record, object, about: 'pod', pod, from: pod.status, to: status, state, ...more });
    pod.status = status;
    pod.state = state;
    if (state !== 'deleted') pod.exitCode = more.exitCode;
  }

  #addPod(record: number, object: KubeObject, lifecycle: Lifecycle, name: string, stated: string | undefined): Pod {
    const ownership = stated ? undefined : this.#objects.resolver.ownerOf('Pod', object.namespace, name);
    const replicaType = (stated ?? ownership?.replicaType)?.toLowerCase();
    const pod: Pod = {
      name,
      replicaType,
      state: 'unknown',
      status: '',
      exitCode: undefined,
      first: record,
      created: NONE,
      outcome: undefined,
      history: [],
      object: undefined,
    };
    lifecycle.pods.set(name, pod);
    return pod;
  }

  #conclude(object: KubeObject): void {
    const { owner } = object;
    const lifecycle = this.lifecycleOf(object);
    if (owner && object.kind === 'Pod') {
      const ofOwner = (this.#lifecycles[owner.id] ??= new Lifecycle());
      const pod =
        ofOwner.pods.get(object.name) ?? this.#addPod(object.first, owner, ofOwner, object.name, object.replicaType);
      pod.object = object;
      if (pod.state === 'unknown') pod.state = this.stateOf(object);
    }
    if (!lifecycle) return;
    const life = lifecycle.lives.at(-1);
    if (life) life.state = lifecycle.state;
    // An event is sent when something changes, so its counts hold for as long as the log goes on with the object.
    for (const { shortfalls, last } of lifecycle.replicas.values()) {
      const open = shortfalls.at(-1);
      if (open && !open.end && this.#log.statementOf(last).mark === Mark.Event) open.last = object.last;
    }
    // That a pod was created says nothing of its state later, unless the operator goes on counting it.
    const isCounted = lifecycle.replicas.size > 0 && !isFinished(lifecycle.state);
    for (const pod of lifecycle.pods.values()) {
      const isJustCreated = pod.status === 'created' || pod.status === 'requested';
      if ((isJustCreated && !isCounted) || (isFinished(lifecycle.state) && !isFinished(pod.state)))
        pod.state = 'unknown';
    }
  }
}

function haveSameCounts(a: Facts, b: Facts): boolean {
  return a.running === b.running && a.expected === b.expected && a.failed === b.failed && a.succeeded === b.succeeded;
}

function extendShortfall({ shortfalls, counts }: Replicas, record: number): void {
  const current = shortfalls.at(-1);
  if (!current || current.end) {
    shortfalls.push({ first: record, last: record, count: 1, lowest: counts, end: undefined });
    return;
  }
  current.last = record;
  current.count++;
  if (counts.running! < current.lowest.running!) current.lowest = counts;
}

function endShortfall({ shortfalls }: Replicas, record: number, end: Shortfall['end']): void {
  const current = shortfalls.at(-1);
  if (!current || current.end) return;
  current.last = record;
  current.end = end;
}
