import { CycleFlag } from '../../analysis/cycle-table';
import { type KubeObject, NONE } from '../../analysis/kube-object';
import { inOrder } from '../../analysis/stories';
import type { Effort, Ending, Line, Mark, Portrait, Value } from '../../baseline/portrait';
import { kindOf, type Stretch } from '../../baseline/stretch';
import { ensure } from '../../bytes/tables';
import type { FindingGroup } from '../../findings';
import { PIECE } from '../../index/record-table';
import type { State } from '../../meaning/profiles/vocabulary';
import { oneLine } from '../../syntax/payloads/printable';
import type { Describer } from '../words/describer';
import { describeMilestone } from '../words/stories';
import { linesOf } from './portrait-lines';

/** A program lists its flags among its first lines. */
const SETTINGS_RECORDS = 600;
const FLAG = /(?<![\w-])--([a-z][\w.-]*)=(?:"([^"]*)"|(\S*))/g;
const MAX_NAMED_OBJECTS = 20;

const ROLES: Partial<Record<State, Mark['role']>> = {
  failed: 'bad',
  suspended: 'bad',
  running: 'goal',
  succeeded: 'goal',
};

type Successes = Map<number, { record: number; line: () => Line }[]>;

/** What a run is like. Its describer decides whether secrets are masked. */
export function portraitOf(stretch: Stretch, describer: Describer, findings: readonly FindingGroup[]): Portrait {
  const successes: Successes = new Map();
  const lines = linesOf(stretch, describer, findings, (subject, record, line) =>
    ensure(successes, subject, () => []).push({ record, line }),
  );
  const objects = stretch.analysis.objects.list.filter(
    ({ first, last, isLease }) => first !== NONE && first < stretch.to && last >= stretch.from && !isLease,
  );
  const fresh = objects.filter(({ first }) => stretch.has(first));
  const kinds = new Map<string, { kind: string; count: number; fresh: number }>();
  for (const object of objects) {
    const tally = ensure(kinds, kindOf(object), () => ({ kind: kindOf(object), count: 0, fresh: 0 }));
    tally.count++;
    tally.fresh += Number(stretch.has(object.first));
  }
  return {
    lines,
    settings: settingsOf(stretch, describer),
    endings: endingsOf(stretch, describer, fresh, successes),
    efforts: effortsOf(stretch),
    kinds: [...kinds.values()],
    records: stretch.to - stretch.from,
    length: stretch.length,
  };
}

/** The flags among the first lines of each start of the process. */
function settingsOf(stretch: Stretch, describer: Describer): Value[] {
  const { log, restarts, cycles } = stretch.analysis;
  const lastStart = restarts.findLast((record) => stretch.has(record));
  const from = Math.max(lastStart === undefined ? stretch.from : lastStart - SETTINGS_RECORDS / 2, stretch.from);
  const settings: Value[] = [];
  for (let record = from; record < Math.min(from + SETTINGS_RECORDS, stretch.to); record++) {
    if (log.statement[record] === PIECE) continue;
    if (cycles.ofRecord[record] !== NONE || log.statementOf(record).problem) continue;
    for (const [, name, quoted, bare] of describer.entry(record).message.matchAll(FLAG))
      settings.push({ slot: name, label: `--${name}`, text: oneLine(quoted ?? bare), spot: stretch.spotOf(record) });
  }
  return settings;
}

function endingsOf(
  stretch: Stretch,
  describer: Describer,
  objects: readonly KubeObject[],
  successes: Successes,
): Ending[] {
  const { cohorts, states } = stretch.analysis;
  const endings = new Map<string, { kind: string; marks: Mark[]; objects: Ending['objects'][0][]; count: number }>();
  for (const object of objects
    .filter(({ kind, owner }) => kind !== 'Pod' || !owner)
    .sort((a, b) => a.first - b.first)) {
    const timed = (record: number): Pick<Mark, 'after' | 'spot'> => ({
      after: Math.max(stretch.elapsedAt(record) - stretch.elapsedAt(object.first), 0),
      spot: stretch.spotOf(record),
    });
    const story = states.lifecycleOf(object) ? inOrder(cohorts.stories.of(object, false)) : [];
    const marks = [
      ...story.flatMap(([key, milestone]): Mark[] => {
        const { type, record, change, times } = milestone;
        if (!change || !stretch.has(record) || (type !== 'state' && type !== 'pods')) return [];
        const role = change.about === 'life' ? 'bad' : (ROLES[change.state] ?? 'way');
        return [
          {
            key: String(key),
            type,
            role,
            times,
            text: describer.phrase(describeMilestone(describer, milestone)),
            ...timed(record),
          },
        ];
      }),
      ...(successes.get(object.id) ?? []).map(({ record, line }): Mark => ({
        key: line().words.join(' '),
        type: 'step',
        role: 'goal',
        times: 1,
        text: `"${line().words.join(' ')}"`,
        ...timed(record),
      })),
    ].sort((a, b) => a.spot.record - b.spot.record);
    const signature = [kindOf(object), ...marks.map(({ key, times }) => `${key} ${times}`).sort()].join('\n');
    const ending = ensure(endings, signature, () => ({ kind: kindOf(object), marks, objects: [], count: 0 }));
    ending.marks = ending.marks.map((mark) => ({
      ...mark,
      after: Math.max(mark.after, marks.find(({ key }) => key === mark.key)!.after),
    }));
    if (ending.count++ < MAX_NAMED_OBJECTS)
      ending.objects.push({
        key: describer.phrase(object.key),
        age: stretch.ageOf(object),
        last: stretch.spotOf(Math.min(object.last, stretch.to - 1)),
      });
  }
  return [...endings.values()];
}

function effortsOf(stretch: Stretch): Effort[] {
  const { controllers, cycles, log, objects, runs } = stretch.analysis;
  const statesItsLength = (cycle: number): boolean => log.elapsedOf(cycles.last[cycle]) !== undefined;
  return controllers.list.flatMap(({ name, cycles: all }): Effort[] => {
    const own = all.filter((cycle) => stretch.has(cycles.first[cycle]) && !cycles.has(cycle, CycleFlag.Pass));
    if (own.length === 0) return [];
    const ids = [...new Set(own.map((cycle) => cycles.object[cycle]))];
    const lengths = Float64Array.from(own, (cycle) => controllers.lengthOf[cycle])
      .filter((length) => length >= 0)
      .sort();
    return [
      {
        controller: name,
        objects: ids.length,
        cycles: own.length,
        failedCycles: own.reduce((sum, cycle) => sum + runs.failed[cycle], 0),
        objectTime: ids.reduce((sum, id) => sum + (id === NONE ? stretch.length : stretch.ageOf(objects.list[id])), 0),
        timedCycles: lengths.length,
        tick: lengths.every((length) => length % 1000 === 0) && !own.some(statesItsLength) ? 1000 : 0,
        median: lengths[lengths.length >> 1] ?? NaN,
        spot: stretch.spotOf(cycles.first[own[own.length >> 1]]),
      },
    ];
  });
}
