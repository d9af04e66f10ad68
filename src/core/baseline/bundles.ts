import type { ComponentPlan, LogPart } from '../bundle/components';
import { workloadOf } from '../bundle/layouts';
import type { BundleFinding } from '../bundle/ranking';
import { ensure } from '../bytes/tables';
import { isFailing, isWrong } from '../findings/finding';
import type { Bundle, Component } from '../present/bundle/bundle';
import { comparePortraits, type Comparison } from './compare';
import { byLikelihood, type Difference, Weight } from './difference';
import { joinPortraits, type Portrait, type Spot, sumOf } from './portrait';

/** What a component is, whichever pod, node or namespace it runs in. */
function roleOf({ place, name }: ComponentPlan): string {
  if (!place)
    return workloadOf(name.slice(name.lastIndexOf('/') + 1))
      .replace(/[\d_.-]+|good|bad|pass(?:ed)?|fail(?:ed)?/gi, ' ')
      .trim();
  // A static pod is named after its container and then its node.
  return place.container && place.pod.startsWith(`${place.container}-`)
    ? place.container
    : `${workloadOf(place.pod).replace(/-?\d+\b/g, '')}/${place.container}`;
}

/** The good bundle's component in the role of the bad one's of that name. Of replicas, the one that logs the most. */
export function counterpartOf<Plan extends ComponentPlan<LogPart & { range: { size: number } }>>(
  name: string,
  bad: readonly ComponentPlan[],
  good: readonly Plan[],
): Plan | undefined {
  const own = bad.find((plan) => plan.name === name);
  const isOnlyOne = [good, bad].every((plans) => new Set(plans.map(roleOf)).size === 1);
  const sizeOf = ({ parts }: Plan): number => sumOf(parts, ({ range }) => range.size);
  return good
    .filter((plan) => isOnlyOne || (own && roleOf(plan) === roleOf(own)))
    .sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function byRole({ components }: Bundle, isOnlyOne: boolean): Map<string, Component[]> {
  const roles = new Map<string, Component[]>();
  for (const component of components)
    if (component.digest?.portrait) ensure(roles, isOnlyOne ? '' : roleOf(component), () => []).push(component);
  return roles;
}

/** Compares components that have the same role, all replicas together, and what pods and Events show. */
export function compareBundles(good: Bundle, bad: Bundle): Comparison {
  const isOnlyOne = [good, bad].every((bundle) => byRole(bundle, false).size === 1);
  const [before, now] = [good, bad].map((bundle) => byRole(bundle, isOnlyOne));
  const portraitOf = (components: readonly Component[] = []): Portrait =>
    joinPortraits(components.map(({ digest }) => digest!.portrait!));
  const usualCauses = new Set(good.groups.map(([{ cause }]) => cause));
  const differences = [...now].flatMap(([role, components]) => {
    const comparison = comparePortraits('', portraitOf(before.get(role)), portraitOf(components));
    for (const cause of comparison.usualCauses) usualCauses.add(cause);
    // In a component that is new or well, only what is grave for the whole bundle is.
    const isTroubled = components.some(({ verdict }) => verdict !== 'quiet');
    return comparison.differences
      .filter(({ weight }) => before.has(role) || weight === Weight.Grave)
      .map((each) =>
        isTroubled || each.details.kind === 'value'
          ? each
          : { ...each, weight: Math.max(each.weight - 1, Weight.Slight) },
      );
  });
  const ofStatus = bad.groups.filter(
    ([first]) =>
      first.isStatus && isWrong(first) && !good.groups.some(([each]) => isWrong(each) && each.cause === first.cause),
  );
  return {
    name: good.name,
    usualCauses,
    differences: [
      ...ofStatus.map((group) => newStatus(bad, group)),
      ...differences,
      ...imageChanges(before, now),
      ...absentRoles(before, bad, isOnlyOne),
    ].sort(byLikelihood),
  };
}

function spotIn(component: Component | undefined, { file, line }: Pick<Spot, 'file' | 'line'>): Spot {
  return { file, line, record: -1, elapsed: 0, component: component?.name ?? '' };
}

function newStatus({ components }: Bundle, group: readonly BundleFinding[]): Difference {
  const [first] = group;
  return {
    details: { kind: 'new', text: first.point, others: 0, subjects: group.length, subjectKind: '' },
    weight: isFailing(first) ? Weight.Grave : Weight.Notable,
    bad: spotIn(components[first.component ?? -1], first),
    good: undefined,
    count: first.count,
    baselineCount: 0,
  };
}

function imageChanges(before: ReadonlyMap<string, Component[]>, now: ReadonlyMap<string, Component[]>): Difference[] {
  const imageOf = ({ pod, place }: Component): string | undefined =>
    pod?.containers.find(({ name }) => name === place?.container)?.image || undefined;
  return [...now].flatMap(([role, components]): Difference[] => {
    const old = (before.get(role) ?? []).filter(imageOf);
    const changed = components.find(
      (component) => imageOf(component) && !old.some((each) => imageOf(each) === imageOf(component)),
    );
    if (!changed || old.length === 0) return [];
    return [
      {
        details: { kind: 'value', label: 'image', good: [imageOf(old[0])!], bad: [imageOf(changed)!], text: '' },
        weight: changed.verdict === 'quiet' ? Weight.Slight : Weight.Grave,
        bad: spotIn(changed, changed.pod!),
        good: spotIn(old[0], old[0].pod!),
        count: 1,
        baselineCount: 1,
      },
    ];
  });
}

function absentRoles(before: ReadonlyMap<string, Component[]>, bad: Bundle, isOnlyOne: boolean): Difference[] {
  const present = new Set(bad.components.map(roleOf));
  const absent = isOnlyOne
    ? []
    : [...before].filter(([role]) => !present.has(role)).map(([, [component]]) => component);
  if (absent.length === 0) return [];
  const [{ label, parts }, ...others] = absent;
  const text = `the log of ${label}${others.length > 0 ? `, and of ${others.length} more` : ''}`;
  return [
    {
      details: { kind: 'missing', text, others: 0, subjects: 0, subjectKind: '' },
      weight: Weight.Slight,
      bad: undefined,
      good: spotIn(absent[0], { file: parts[0].file, line: parts[0].firstLine + 1 }),
      count: 0,
      baselineCount: 1,
    },
  ];
}
