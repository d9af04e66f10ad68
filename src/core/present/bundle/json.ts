import { differencesJson } from '../baseline/differences';
import { testJson } from '../json';
import type { Totals } from '../totals';
import { isoOf } from '../words/times';
import type { Bundle, Component } from './bundle';
import type { BundleWords } from './words';

const MESSAGE_LENGTH = 400;

/** `--json` for a bundle: the keys of a log's, summed over its components, and its own. */
export function bundleJson(words: BundleWords): { totals: object; lists: Record<string, Iterable<object>> } {
  const { bundle } = words;
  const { verdict, components, incidents, tests, leftOut, collection, pods } = bundle;
  const nameOf = (component: number): string => components[component].name;
  const iso = (time: number): string | null => {
    const text = isoOf(time);
    return text && !bundle.hasDates ? `-${text.slice(4, -1)}` : text;
  };
  const ofAll = (key: 'objects' | 'controllers' | 'cohorts'): object[] =>
    components.flatMap(({ name, digest }) =>
      (digest?.lists?.[key] ?? []).map((item) => ({ ...item, component: name })),
    );
  return {
    totals: {
      verdict,
      ...sumOf(components.flatMap(({ digest }) => digest?.totals ?? [])),
      notes: words.notes(),
      collected: collection.isStated ? isoOf(collection.time) : null,
      pods,
    },
    lists: {
      differences: differencesJson(bundle.comparison),
      failedTests: tests.map((test) => ({
        ...testJson(test),
        loggedOnlyThen: test.novelties.map(({ component, text, time, file, line, count }) => ({
          ...{ component: nameOf(component), message: text, time: iso(time), file, line, count },
        })),
      })),
      incidents: incidents.map((incident) => ({
        message: words.incident(incident, MESSAGE_LENGTH),
        time: iso(incident.from),
        lastTime: iso(incident.to),
        components: incident.components.map(nameOf),
        ongoing: incident.isOngoing,
        count: incident.count,
        example: incident.text,
        ...incident.source,
      })),
      findings: findingsJson(words),
      components: worstFirst(bundle).map(({ name, label, parts, digest, verdict }) => ({
        ...{
          name,
          label,
          files: [...new Set(parts.map(({ file }) => file))],
          records: digest?.totals.records ?? 0,
          verdict,
        },
      })),
      controllers: ofAll('controllers'),
      cohorts: ofAll('cohorts'),
      objects: ofAll('objects'),
      leftOut,
    },
  };
}

export function worstFirst({ components, groups }: Bundle): Bundle['components'] {
  const ranks = new Map(
    groups
      .flat()
      .map(({ component }, rank) => [components[component ?? -1], rank] as const)
      .reverse(),
  );
  const rankOf = (component: Component): number =>
    component.verdict === 'quiet' ? Number.MAX_VALUE : ranks.get(component)!;
  return components.toSorted(
    (a, b) => Number(b.verdict === 'failing') - Number(a.verdict === 'failing') || rankOf(a) - rankOf(b),
  );
}

export function sumOf(totals: readonly Totals[]): Omit<Totals, 'blanks'> {
  const sum = (key: Exclude<keyof Totals, 'levels' | 'formats'>): number =>
    totals.reduce((all, each) => all + each[key], 0);
  const merged = (key: 'levels' | 'formats', start: Record<string, number>): Record<string, number> => {
    for (const each of totals)
      for (const [name, count] of Object.entries(each[key])) start[name] = (start[name] ?? 0) + count;
    return start;
  };
  return {
    ...{ lines: sum('lines'), records: sum('records'), cycles: sum('cycles'), runs: sum('runs') },
    inferredCycles: sum('inferredCycles'),
    levels: merged('levels', { debug: 0, info: 0, warning: 0, error: 0, fatal: 0 }),
    formats: merged('formats', {}),
  };
}

function* findingsJson(words: BundleWords): Generator<object> {
  const { groups, components } = words.bundle;
  for (const [group, members] of groups.entries()) {
    const names = [
      ...new Set(members.flatMap(({ component }) => (component === undefined ? [] : components[component].name))),
    ];
    for (const finding of members) {
      const { kind, severity, object, count, standing, recovered, lastLine, time, lastTime, component } = finding;
      const { file, line } = finding.first ?? finding;
      yield {
        ...{ kind, severity, object: object?.key ?? null, objectGroup: object?.group ?? null, line, count },
        message: words.finding([finding]),
        group,
        ongoing: standing === 'unsettled' ? null : standing === 'ongoing',
        ...{ recovered: recovered ?? null, lastLine, time, lastTime, file },
        component: component === undefined ? null : components[component].name,
        usual: finding.isUsual,
        components: finding === members[0] ? names : undefined,
      };
    }
  }
}
