const INTERVAL = 200;

/** Passes progress on only as often as it is worth drawing. */
export function throttled(report: (fraction: number) => void): (fraction: number) => void {
  let shown = 0;
  return (fraction) => {
    if (performance.now() - shown < INTERVAL) return;
    shown = performance.now();
    report(fraction);
  };
}
