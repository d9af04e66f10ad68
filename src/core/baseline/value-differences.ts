import { ensure } from '../bytes/tables';
import { type Difference, Weight } from './difference';
import type { Match } from './matching';
import { type Line, type Portrait, sumOf, type Value } from './portrait';

const RECURRING = 3;
/** What someone sets, and so can have set wrongly. */
const SETTING =
  /version|image|revision|commit|limit|quota|timeout|interval|period|replicas|workers?|concurren|qps|burst|max|min(?![ug])|mode|policy|strategy|gate|enabled?|level|class|region/i;
/** What differs between any two processes. */
const PLACE =
  /host|addr|port|\bip\b|ip$|path|file|dir|kubeconfig|identity|holder|node|name(?:space)?$|id$|pid|time(?:stamp)?$|date|resource.?version|uid|secret|token/i;
/** A path, an address, or a period with jitter. */
const ACCIDENTAL = /^\/|\d+(?:\.\d+){3}|\.\d{5,}m?s$/;
/** These change only what is logged. */
const LOGGING = /^--(?:v$|vmodule|log|zap)/;

/** Steady values that the good run never has. `told` are the objects whose outcome says it already. */
export function findValues(
  matches: readonly Match[],
  good: Portrait,
  bad: Portrait,
  told: ReadonlySet<string>,
): Difference[] {
  const valuesOf = (lines: readonly Line[]): Value[] =>
    lines.flatMap(({ values }) => values).filter(({ subject }) => !told.has(subject!));
  const countOf = (lines: readonly Line[]): number => sumOf(lines, ({ count }) => count);
  const ofLines = matches.flatMap(({ good, bad }) =>
    good.length === 0 || bad.length === 0 || bad[0].cause !== undefined || bad[0].tone === 'aside'
      ? []
      : compare(
          good.flatMap(({ values }) => values),
          valuesOf(bad),
          bad[0].text,
          countOf(good),
          countOf(bad),
        ),
  );
  const seen = new Set<string>();
  // A version is often on every line, and a flag's value in a line too.
  const distinct = [...compare(good.settings, bad.settings, '', RECURRING, RECURRING), ...ofLines].filter(
    ({ details }) => {
      const change =
        details.kind === 'value'
          ? `${details.good.join()} ${details.bad.join()} ${details.bad[0].length > 3 || details.label.replace('--', '')}`
          : '';
      return seen.size < seen.add(change).size;
    },
  );
  // Where many settings differ, one of them stands for the rest beside the failures.
  const first = distinct.find(({ weight }) => weight === Weight.Grave);
  return distinct.map((each) => (each === first ? each : { ...each, weight: Math.min(each.weight, Weight.Notable) }));
}

function compare(
  good: readonly Value[],
  bad: readonly Value[],
  text: string,
  baselineCount: number,
  count: number,
): Difference[] {
  const slots = new Map<string, { good: Value[]; bad: Value[] }>();
  for (const [side, values] of [
    ['good', good],
    ['bad', bad],
  ] as const)
    for (const value of values) ensure(slots, value.slot, () => ({ good: [], bad: [] }))[side].push(value);
  return [...slots.values()].flatMap(({ good, bad }): Difference[] => {
    const usual = new Set(good.map((value) => value.text));
    const changed = bad.filter((value) => !usual.has(value.text));
    if (usual.size !== 1 || changed.length === 0) return [];
    const { label, spot } = changed[0];
    const isSetting = text === '' || SETTING.test(label);
    const texts = [...new Set(changed.map((value) => value.text))];
    if (
      PLACE.test(label) ||
      texts.every((each) => ACCIDENTAL.test(each)) ||
      (!isSetting && (baselineCount < RECURRING || texts.length > 1))
    )
      return [];
    return [
      {
        details: { kind: 'value', label, good: [...usual], bad: texts, text },
        weight: isSetting && !LOGGING.test(label) ? Weight.Grave : Weight.Slight,
        bad: spot,
        good: good[0].spot,
        ...(text === '' ? { count: 1, baselineCount: 1 } : { count, baselineCount }),
      },
    ];
  });
}
