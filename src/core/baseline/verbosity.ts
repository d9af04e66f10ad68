import { type Difference, Weight } from './difference';
import type { Match } from './matching';
import type { Line, Portrait, Value } from './portrait';

/** Fewer lines of a level may be absent by chance. */
const MIN_LINES_FOR_A_LEVEL = 3;
const QUIET_TONES: readonly Line['tone'][] = ['plain', 'start-up', 'success'];

/** One run logs more than the other. */
export interface VerbosityGap {
  readonly louder: 'good' | 'bad';
  /** What the quieter run may have done without a word. */
  readonly unheard: ReadonlySet<Match>;
  readonly difference: Difference;
}

export function findVerbosityGap(matches: readonly Match[], good: Portrait, bad: Portrait): VerbosityGap | undefined {
  if (good.lines.length === 0 || bad.lines.length === 0) return undefined;
  const levels = { good: levelOf(good, bad), bad: levelOf(bad, good) };
  if (levels.good === undefined || levels.bad === undefined || levels.good === levels.bad) return undefined;
  const [louder, quieter] = levels.good > levels.bad ? (['good', 'bad'] as const) : (['bad', 'good'] as const);
  const loud = { good, bad }[louder];
  // klog's text does not say at which level a line was logged.
  const isAbove = ({ verbosity }: Line): boolean => mostVerbose(loud) === 0 || verbosity > levels[quieter]!;
  const unheard = matches.filter(
    (match) =>
      match[quieter].length === 0 &&
      match[louder].every((line) => line.cause === undefined && QUIET_TONES.includes(line.tone) && isAbove(line)),
  );
  if (unheard.length < (flagOf(loud) ? 1 : MIN_LINES_FOR_A_LEVEL)) return undefined;
  const [goodSpot, badSpot] = (['good', 'bad'] as const).map((side) => {
    const run = { good, bad }[side];
    return (flagOf(run) ?? unheard[0][side].at(0) ?? run.lines[0]).spot;
  });
  return {
    louder,
    unheard: new Set(unheard),
    difference: {
      details: {
        kind: 'value',
        label: 'verbosity',
        good: [String(levels.good)],
        bad: [String(levels.bad)],
        text: '',
        unheard: unheard.length,
      },
      weight: Weight.Slight,
      bad: badSpot,
      good: goodSpot,
      count: 1,
      baselineCount: 1,
    },
  };
}

function flagOf({ settings }: Portrait): Value | undefined {
  return settings.find(({ slot, text }) => slot === 'v' && /^\d+$/.test(text));
}

function mostVerbose({ lines }: Portrait): number {
  return lines.reduce((most, { verbosity }) => Math.max(most, verbosity), 0);
}

/** A program that lists its flags does so from level 1, so a start without them is at 0. With no start, it is unknown. */
function levelOf(run: Portrait, other: Portrait): number | undefined {
  const flag = flagOf(run);
  if (flag) return Number(flag.text);
  const isKnown = !flagOf(other) || mostVerbose(run) > 0 || run.lines.some(({ tone }) => tone === 'start-up');
  return isKnown ? mostVerbose(run) : undefined;
}
