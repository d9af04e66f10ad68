import type { Analysis } from '../analysis/analysis';
import { controllerOf } from '../analysis/controllers';
import { NONE } from '../analysis/kube-object';
import { rhythmOf } from '../analysis/rhythm';
import { ensure, firstAtLeast, Groups } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import { Routine } from '../meaning/routine';
import type { Finding } from './finding';
import { type Gap, Gaps, WHOLE_PROCESS } from './gaps';

/** A rhythm supports a claim once it has held for this many beats and this long. */
const LONG_RHYTHM = { beats: 15, time: 180_000 };
/** A silence misses this many beats and lasts this long; twice as long if nothing shows that it was a pause. */
const SILENCE = { beats: 5, time: 60_000 };
/** Records this close are one beat. */
const TOGETHER = 500;
/** The share of a pause in a rhythm that the voice must be silent for. */
const SILENT_SHARE = 0.75;
/** What ends a loop is logged within this many periods of its last beat. */
const AFTERMATH = 2;
/** So many rhythms are weighed for one gap, which bounds the work when thousands of loops pause together. */
const MAX_WITNESSES = 20;
const WAITING = /\b(?:wait|poll|pending|not (?:yet|ready)|still|in progress|retry|until|deleting|terminating)/i;

export interface SilenceDetails {
  /** Undefined if the whole process was silent, and empty for a controller that the log does not name. */
  readonly controller: string | undefined;
  /** Of the longest silence, in milliseconds. */
  readonly lasted: number;
  /** The last beat before it, and the time between beats. */
  readonly beat: number;
  readonly period: number;
  readonly times: number;
  readonly gaps: readonly Gap[];
}

interface Silence {
  readonly gap: Gap;
  readonly controller: number;
  readonly beat: number;
  readonly period: number;
}

/** A process or a controller that kept a rhythm for long, and then wrote nothing at all. */
export function findSilences(analysis: Analysis): Finding<SilenceDetails>[] {
  const gaps = new Gaps(analysis, SILENCE.time);
  if (gaps.isEmpty) return [];
  const byVoice = new Map<string, Map<Gap, Silence>>();
  const witnesses = new Map<Gap, number>();
  for (const beats of recurrences(analysis)) {
    for (const silence of silencesIn(analysis, gaps, beats, witnesses)) {
      const { gap, controller, beat, period } = silence;
      const known = ensure(
        byVoice,
        `${gaps.processOf(beat)} ${controller} ${gap.isOpen}`,
        () => new Map<Gap, Silence>(),
      );
      if (period < (known.get(gap)?.period ?? Infinity)) known.set(gap, silence);
    }
  }
  return [...byVoice].map(([cause, silences]): Finding<SilenceDetails> => {
    const all = [...silences.values()].sort((a, b) => a.gap.before - b.gap.before);
    const { gap, controller, beat, period } = all.reduce((a, b) => (b.gap.length > a.gap.length ? b : a));
    const records = gap.isOpen ? [gap.before] : [...new Set(all.flatMap(({ gap }) => [gap.before, gap.after]))];
    return {
      kind: 'silence',
      severity: 'warning',
      standing: gap.isOpen ? 'ongoing' : 'over',
      isSymptom: true,
      object: undefined,
      cause,
      records,
      count: records.length,
      recovered: undefined,
      details: {
        controller: controller === WHOLE_PROCESS ? undefined : analysis.log.tables.controllers[controller],
        lasted: gap.length,
        beat,
        period,
        times: all.length,
        gaps: all.map(({ gap }) => gap),
      },
    };
  });
}

/** The first record of each beat, for each loop, and for each series outside cycles. */
function* recurrences({ log, cycles, loops, sayings: { series } }: Analysis): Generator<number[]> {
  const { time, statement } = log;
  const count = loops.count + series.count;
  const groups = new Groups(log.count, count, (record) => {
    if (statement[record] === PIECE || Number.isNaN(time[record])) return NONE;
    const cycle = cycles.ofRecord[record];
    if (cycle === NONE) return loops.count + series.ofRecord[record];
    return cycles.first[cycle] === record ? loops.ofCycle[cycle] : NONE;
  });
  for (let group = 0; group < count; group++) {
    const records = groups.of(group);
    if (records.length < LONG_RHYTHM.beats) continue;
    const beats = [records[0]];
    for (let at = 1; at < records.length; at++)
      if (time[records[at]] - time[records[at - 1]] > TOGETHER) beats.push(records[at]);
    yield beats;
  }
}

function* silencesIn(
  analysis: Analysis,
  gaps: Gaps,
  beats: readonly number[],
  witnesses: Map<Gap, number>,
): Generator<Silence> {
  const { log, restarts } = analysis;
  const { time } = log;
  for (let at = LONG_RHYTHM.beats - 1; at < beats.length; at++) {
    const previous = beats[at - 1];
    const beat = beats[at];
    const next = beats.at(at + 1);
    const pause = (next === undefined ? log.latestTime : time[next]) - time[beat];
    if (pause < Math.max(SILENCE.time, SILENCE.beats * (time[beat] - time[previous]))) continue;
    // Most beats are no rhythm's, which the last two gaps show at no cost.
    const [earlier, latest] = [time[previous] - time[beats[at - 2]], time[beat] - time[previous]];
    if (Math.max(earlier, latest) > SILENCE.beats * Math.min(earlier, latest)) continue;
    const controller = gaps.controllerOf(beat);
    const longestOf = (voice: number): Gap | undefined => gaps.longestBetween(voice, beat, next ?? log.count);
    const own = longestOf(controller);
    if (!own || own.length < SILENCE.beats * (time[beat] - time[previous]) * SILENT_SHARE) continue;
    const period = periodUpTo(time, beats, at);
    if (!period || own.length < SILENCE.beats * period) continue;
    witnesses.set(own, (witnesses.get(own) ?? 0) + 1);
    if (witnesses.get(own)! > MAX_WITNESSES) continue;
    const restart = restarts.at(firstAtLeast(restarts, beat));
    const isRestarted =
      restart !== undefined && restart <= own.after && gaps.processOf(restart) === gaps.processOf(beat);
    const news = newsAround(analysis, gaps, previous, time[beat] + AFTERMATH * period);
    if (isRestarted || news.some((record) => log.statementOf(record).traits.routine === Routine.Shutdown)) continue;

    const whole = longestOf(WHOLE_PROCESS);
    if (next !== undefined) {
      if (whole && whole.length >= SILENT_SHARE * pause) yield { gap: whole, controller: WHOLE_PROCESS, beat, period };
      else if (own.length >= SILENT_SHARE * pause) yield { gap: own, controller, beat, period };
      continue;
    }
    // While the whole process says nothing, a controller's silence is not its own.
    const missed = own.length - (whole?.length ?? 0);
    const isLong = missed >= Math.max(2 * SILENCE.time, SILENCE.beats * period);
    const stopsWithBeat = own.isOpen && time[own.before] - time[beat] <= AFTERMATH * period;
    if (isLong && stopsWithBeat && !hadReasonToEnd(analysis, beat, news)) yield { gap: own, controller, beat, period };
  }
}

/** The period of a long, unbroken rhythm that ends with the beat at `last`. */
function periodUpTo(time: Float64Array, beats: readonly number[], last: number): number | undefined {
  let first = last - LONG_RHYTHM.beats + 1;
  while (first >= 0 && time[beats[last]] - time[beats[first]] < LONG_RHYTHM.time) first--;
  const rhythm = first < 0 ? undefined : rhythmOf(time, beats.slice(first, last + 1));
  return rhythm?.pauses.length === 0 ? rhythm.period : undefined;
}

/** The records of a process, after one and up to a time, that say what their subject had not been saying. */
function newsAround({ log, sayings, states }: Analysis, gaps: Gaps, after: number, until: number): number[] {
  const news: number[] = [];
  for (let record = after + 1; record < log.count && !(log.time[record] > until); record++) {
    if (log.statement[record] === PIECE || gaps.processOf(record) !== gaps.processOf(after)) continue;
    const first = Math.max(
      sayings.firstRecord[sayings.ofRecord[record]],
      sayings.series.first[sayings.series.ofRecord[record]],
    );
    if (first === record || states.isChange[record] === 1) news.push(record);
  }
  return news;
}

/** A loop may end when its object does, when something changes, and at any time if it was a wait or a retry. */
function hadReasonToEnd(analysis: Analysis, beat: number, news: readonly number[]): boolean {
  const { log, cycles, states, runs, loops } = analysis;
  const object = analysis.objectOf(beat);
  if (object && ['succeeded', 'failed', 'deleted', 'suspended'].includes(states.stateOf(object))) return true;
  const isAboutIt = (record: number): boolean => {
    const other = analysis.objectOf(record);
    return other
      ? other.name === object?.name || (!!object && other.owner === object)
      : controllerOf(analysis, record) === controllerOf(analysis, beat);
  };
  if (news.some(isAboutIt)) return true;
  const cycle = cycles.ofRecord[beat];
  const before = cycle === NONE ? NONE : loops.previous[cycle];
  // The last cycle may be cut short by whatever holds the controller up, but other values in it are a change.
  const [usual, last] =
    before === NONE ? [[beat], [beat]] : [before, cycle].map((each) => cycles.recordsFrom(cycles.first[each]));
  if (before !== NONE && runs.signature[before] !== runs.signature[cycle] && last.length >= usual.length) return true;
  return usual.some((record) => {
    const { problem, traits } = log.statementOf(record);
    return problem !== undefined || traits.isSetback || WAITING.test(log.entry(record).message);
  });
}
