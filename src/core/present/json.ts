import type { FailedTest, Found } from '../bundle/tests/failed-test';
import { ensure } from '../bytes/tables';
import { fieldOf } from '../syntax/entry';
import { patternTextOf } from './words/pieces';
import type { Analysis } from '../analysis/analysis';
import { controllerOf } from '../analysis/controllers';
import { CycleFlag } from '../analysis/cycle-table';
import { type KubeObject, NONE } from '../analysis/kube-object';
import { timeSpanOf } from '../analysis/time-span';
import { describeFinding } from './words/findings';
import { firstOf, lastOf } from '../findings/finding';
import { PIECE } from '../index/record-table';
import { isoOf, isoTime } from './words/times';
import { differencesJson } from './baseline/differences';
import { titleOf } from './totals';
import type { View } from './view';

/** The keys of `--json` whose values are lists, which can be long enough to need writing bit by bit. */
export function summaryJson(view: View): { totals: object; objects: Iterable<object>; findings: Iterable<object> } {
  const { lines, records, cycles, runs, levels, inferredCycles, formats } = view.summary.totals;
  const filtered = view.conditions.length > 0 ? { shownRecords: view.shownRows.shownRecords } : {};
  const totals = {
    verdict: view.verdict,
    lines,
    records,
    cycles,
    runs,
    levels,
    inferredCycles,
    formats,
    notes: view.summary.notes,
    controllers: controllersJson(view.describer.analysis),
    ...filtered,
    cohorts: cohortsJson(view),
    components: [
      {
        name: componentOf(view),
        files: view.describer.analysis.log.files.map(({ name }) => name),
        records,
        verdict: view.verdict,
      },
    ],
    incidents: [],
    failedTests: failedTestsJson(view),
    differences: differencesJson(view.summary.comparison),
  };
  return { totals, objects: objectsJson(view), findings: findingsJson(view) };
}

function failedTestsJson({ findings, describer }: View): object[] {
  return findings
    .flat()
    .flatMap((finding) =>
      finding.kind === 'test-failed'
        ? testJson({ ...(finding.details as Found), file: describer.analysis.log.fileOf(firstOf(finding)).name })
        : [],
    );
}

export function testJson({ name, message, from, to, hasZone, file, line }: FailedTest): object {
  const iso = (time: number): string | null => isoOf(time)?.slice(0, hasZone ? undefined : -1) ?? null;
  return { name, message, time: iso(from), lastTime: iso(to), file, line };
}

/** A log, merged or not, is one component. */
function componentOf(view: View): string {
  return titleOf(view.describer.analysis);
}

export function listsJson(view: View): Record<'objects' | 'controllers' | 'cohorts', object[]> {
  return {
    objects: [...objectsJson(view)],
    controllers: controllersJson(view.describer.analysis),
    cohorts: cohortsJson(view),
  };
}

function controllersJson({ controllers }: Analysis): object[] {
  const rounded = (milliseconds?: number): number | null =>
    milliseconds === undefined ? null : Number(milliseconds.toFixed(3));
  return controllers.list.map(({ name, cycles, errors, lengths }) => ({
    name: name || null,
    cycles: cycles.length,
    errors: errors.length,
    timedCycles: lengths?.count ?? 0,
    medianMs: rounded(lengths?.median),
    maxMs: rounded(lengths?.longest),
  }));
}

/** Whether the filter leaves any record of an object. */
function shownObjects(view: View): (object: KubeObject) => boolean {
  const { analysis } = view.describer;
  if (view.conditions.length === 0) return ({ first }) => first !== NONE;
  const shown = new Set<number>();
  for (let record = 0; record < analysis.log.count; record++)
    if (view.isShown(record)) shown.add(analysis.objectIdOf(record));
  return ({ id, first }) => first !== NONE && shown.has(id);
}

function* objectsJson(view: View): Generator<object> {
  const { analysis } = view.describer;
  for (const object of analysis.objects.list.filter(shownObjects(view)).sort((a, b) => a.first - b.first))
    yield objectJson(analysis, object);
}

function cohortsJson(view: View): object[] {
  const { cohorts, states } = view.describer.analysis;
  const isShown = shownObjects(view);
  return cohorts.list
    .map((cohort) => cohort.filter(isShown))
    .filter(({ length }) => length > 0)
    .map((members) => ({
      kind: members[0].kind || null,
      count: members.length,
      state: states.stateOf(members[0]),
      objects: members.map(({ key }) => key),
    }));
}

function objectJson({ log, states, runs, errorsOf }: Analysis, object: KubeObject): object {
  const { id, kind, namespace, name, owner } = object;
  const lifecycle = states.lifecycleOf(object);
  const pods = lifecycle
    ? Array.from(lifecycle.pods.values(), (pod) => ({
        name: pod.name,
        replicaType: pod.replicaType ?? null,
        state: pod.state,
        exitCode: pod.exitCode ?? null,
      }))
    : [];
  return {
    kind: kind || null,
    group: object.group ?? null,
    namespace: namespace || null,
    name,
    state: states.stateOf(object),
    cycles: runs.cyclesOf[id],
    runs: runs.runsOf[id],
    pods,
    status: lifecycle?.status || null,
    errors: errorsOf[id],
    owner: owner ? `${owner.kind}/${owner.key}` : null,
    replicas: lifecycle
      ? Array.from(lifecycle.replicas.values(), ({ type, counts }) => ({
          replicaType: type.toLowerCase(),
          running: counts.running,
          expected: counts.expected ?? null,
        }))
      : [],
    lives: lifecycle?.lives.map(({ uid, first, state }) => ({ uid, line: log.lineOf(first) + 1, state })) ?? [],
  };
}

function* findingsJson(view: View): Generator<object> {
  const { findings, describer } = view;
  const { log } = describer.analysis;
  for (const [group, members] of findings.entries()) {
    for (const finding of members) {
      const [first, last] = [firstOf(finding), lastOf(finding)];
      const { earliest, latest } = timeSpanOf(log.time, finding.records);
      yield {
        kind: finding.kind,
        severity: finding.severity,
        object: finding.object?.key ?? null,
        objectGroup: finding.object?.group ?? null,
        line: log.lineOf(first) + 1,
        count: finding.count,
        message: describeFinding(describer, finding),
        group,
        ongoing: finding.standing === 'unsettled' ? null : finding.standing === 'ongoing',
        recovered: finding.recovered ?? null,
        lastLine: log.lineOf(last) + 1,
        time: isoTime(log, earliest),
        lastTime: isoTime(log, latest),
        file: log.fileOf(first).name,
        component: componentOf(view),
        usual: finding.isUsual,
      };
    }
  }
}

/** One file's records come in the order of its lines; several files' in the order of time. */
export function* recordsJson(view: View, hiddenFields: readonly string[] = []): Generator<object> {
  const { analysis } = view.describer;
  const { log, cycles } = analysis;
  const patterns = new Map<number, string>();
  const isReversed = log.files.length === 1 && log.files[0].layout.newestFirst;
  for (let step = 0; step < log.count; step++) {
    const record = isReversed ? log.count - 1 - step : step;
    if (log.statement[record] === PIECE || !view.isShown(record)) continue;
    const entry = log.entry(record);
    const { format, level, message, pod, isCut } = entry;
    const { form } = log.statementOf(record);
    const [first, last] = log.linesOf(record);
    const cycle = cycles.ofRecord[record];
    yield {
      line: first + 1,
      endLine: last + 1,
      format,
      time: isoTime(log, record),
      level: level ?? null,
      message,
      object: analysis.objectOf(record)?.key ?? null,
      kind: analysis.objectOf(record)?.kind || null,
      group: analysis.objectOf(record)?.group ?? null,
      controller: log.tables.controllers[controllerOf(analysis, record)] || null,
      cycle: cycle === NONE ? null : cycle,
      pattern: ensure(patterns, form.wording, () => patternTextOf(analysis, record, entry)),
      // Of two equal keys, the first is the record's own.
      fields: Object.fromEntries(
        entry.fields
          .filter(({ key, value }) => fieldOf(entry, key) === value && !hiddenFields.includes(key))
          .map(({ key, value }) => [key, value]),
      ),
      file: log.fileOf(record).name,
      pod: pod || undefined,
      inferred: (cycle !== NONE && cycles.has(cycle, CycleFlag.Inferred)) || undefined,
      cut: isCut || undefined,
    };
  }
}
