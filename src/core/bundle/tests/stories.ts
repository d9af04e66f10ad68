import type { Digest, Novelty } from '../digest';
import type { FailedTest } from './failed-test';

const MAX_NOVELTIES = 20;

export interface TestStory extends FailedTest {
  /** How many components were logging while it ran. */
  readonly witnesses: number;
  /** What they logged then that no component logged at any other time. Failures come first, then the latest. */
  readonly novelties: readonly (Novelty & { readonly component: number })[];
}

/** `digests` are by component, and their spans are those of the first tests. Tests that the logs cover come first. */
export function explainTests(tests: readonly FailedTest[], digests: readonly (Digest | undefined)[]): TestStory[] {
  return tests
    .map((test, index): TestStory => {
      const usual = new Set(digests.flatMap((digest) => digest?.spans[index]?.usual ?? []));
      const seen = new Set<number>();
      const novelties = digests
        .flatMap((digest, component) =>
          (digest?.spans[index]?.novelties ?? []).map((novelty) => ({ ...novelty, component })),
        )
        .filter(({ key, file }) => file !== test.file && !usual.has(key))
        .sort((a, b) => Number(b.isProblem) - Number(a.isProblem) || b.time - a.time);
      return {
        ...test,
        witnesses: digests.filter(
          (digest) => digest?.activity && digest.activity.from <= test.to && digest.activity.to >= test.from,
        ).length,
        novelties: novelties.filter(({ key }) => seen.size < seen.add(key).size).slice(0, MAX_NOVELTIES),
      };
    })
    .sort((a, b) => Number(b.witnesses > 0) - Number(a.witnesses > 0));
}
