import type { Analysis } from '../analysis/analysis';

/** For what several finders need: it is made when first asked for, and kept as long as its analysis. */
export function oncePerAnalysis<T extends object>(make: (analysis: Analysis) => T): (analysis: Analysis) => T {
  const made = new WeakMap<Analysis, T>();
  return (analysis) => {
    if (!made.has(analysis)) made.set(analysis, make(analysis));
    return made.get(analysis)!;
  };
}
