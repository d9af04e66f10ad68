import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { PIECE } from '../index/record-table';
import { networkCauseOf } from '../meaning/causes';
import { isGrave } from '../meaning/failures';
import type { Finding, Standing } from './finding';
import { LONGEST_BACK_OFF, type Pace, paceOf } from './pace';
import { Recovery, Sequel } from './recovery';

/** With fewer occurrences, there is no rhythm. */
const RECURRING = 3;
/** A failure with no rhythm is over once the log has gone on this long without it. */
const SETTLING = 60_000;
/** A retry this soon that passes is the failure's end, however often that happens. */
const PROMPT_RETRY = 2000;
/** A failure this brief, at the end of a log five times as long, is not yet known to last. */
const BLIP = { network: 120_000, other: 10_000 };
/** The log ends with a record if no more than this many follow it. */
const LAST_RECORDS = 3;

export interface Judgement extends Pick<Finding, 'standing' | 'recovered' | 'isReplaced'> {
  readonly pace: Pace;
}

/** Says whether a failure is still going on when the log ends: by cycles where there are any, and by its rhythm. */
class Judge {
  readonly #analysis: Analysis;
  readonly #recovery: Recovery;
  #lastSuccess: Int32Array | undefined;

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
    this.#recovery = new Recovery(analysis);
  }

  /** `passedWithin` is how long the same failure has lasted on other objects that got over it. */
  judge(records: readonly number[], passedWithin = -1): Judgement {
    const { log } = this.#analysis;
    const last = records[records.length - 1];
    const sequel = this.#recovery.after(last);
    const pace = paceOf(
      this.#analysis,
      sequel === Sequel.Quoted ? [...records, this.#recovery.latestCycleAfter(last)] : records,
    );
    const is = (standing: Standing, recovered?: boolean): Judgement => ({ standing, recovered, pace });
    const recurs = pace.occurrences.length >= RECURRING && pace.isKeptUp;

    if (sequel === Sequel.Recovered || sequel === Sequel.Superseded) {
      if (recurs && pace.isRegular && this.#comesBack(pace)) return is('ongoing');
      if (sequel === Sequel.Superseded) return { ...is('over'), isReplaced: true };
      // A handler or a queue runs beside the cycles, so no cycle shows that its failure has passed.
      const isBeside = this.#analysis.cycles.ofRecord[last] === NONE && !log.statementOf(last).problem?.failsCycle;
      return is('over', isBeside ? undefined : true);
    }
    if (this.hasEnded(last)) return is('over');
    if (sequel === Sequel.NoCycles && this.#succeedsAfter(records)) return is('over');
    const { problem } = log.statementOf(last);
    if (sequel === Sequel.Quoted || pace.quiet < (problem?.parkedFor ?? 0)) return is('ongoing', false);
    if (sequel === Sequel.Unfinished) return is('unsettled');

    const unrecovered = sequel === Sequel.Nothing ? false : undefined;
    if (pace.lasted <= passedWithin) return is(recurs && isGrave(problem) ? 'unsettled' : 'over');
    const isNetwork = problem !== undefined && networkCauseOf(problem.cause) !== undefined;
    const span = log.latestTime - log.earliestTime;
    if (recurs && (pace.isRegular || !isNetwork || pace.quiet < SETTLING)) {
      const isSporadic = !pace.isRegular && (pace.quiet >= SETTLING || pace.gap >= SETTLING);
      // Many programs log a few errors when something restarts, and nothing at all when it is back.
      const blip = isNetwork ? BLIP.network : BLIP.other;
      return is(isSporadic || (pace.lasted < blip && span > 5 * blip) ? 'unsettled' : 'ongoing', unrecovered);
    }
    if (log.count - 1 - last <= LAST_RECORDS && pace.quiet < SETTLING) {
      const isWholeStory = !(span > SETTLING);
      return is(isGrave(problem) && isWholeStory ? 'ongoing' : 'unsettled', unrecovered);
    }
    if (this.#recovery.logsEveryCycle(last) && pace.quiet < LONGEST_BACK_OFF) return is('unsettled', unrecovered);
    // A failed cycle is retried at once, and many operators log nothing of one that passes.
    const isRetried = sequel === Sequel.Nothing && problem?.failsCycle === true;
    const isRecent = isRetried ? pace.isKeptUp : pace.occurrences.length < RECURRING && pace.quiet < SETTLING;
    return isRecent ? is('unsettled', unrecovered) : is('over');
  }

  /** Whether other cycles came between its last occurrences too, so that one more proves nothing. */
  #comesBack({ occurrences }: Pace): boolean {
    const { log } = this.#analysis;
    return occurrences.slice(-RECURRING, -1).every((record, index, earlier) => {
      const passed = this.#recovery.firstPassAfter(record);
      const next = earlier[index + 1] ?? occurrences.at(-1)!;
      return passed !== NONE && passed < next && !(log.time[passed] - log.time[record] <= PROMPT_RETRY);
    });
  }

  /** Whether the object was deleted, or succeeded, after a record. */
  hasEnded(record: number): boolean {
    const object = this.#analysis.objectOf(record);
    const lifecycle = object && this.#analysis.states.lifecycleOf(object);
    const change = lifecycle?.history.findLast(({ about }) => about === 'object');
    return (change?.state === 'deleted' || change?.state === 'succeeded') && change.record > record;
  }

  /** Whether the object's last record reports a success that it never did while it was failing. */
  #succeedsAfter(records: readonly number[]): boolean {
    const object = this.#analysis.objectIdOf(records[0]);
    return object !== NONE && (this.#lastSuccess ??= this.#findLastSuccesses())[object] > records[records.length - 1];
  }

  /** By object: the last record to report a success in a way that is new to it. */
  #findLastSuccesses(): Int32Array {
    const { log, objects, sayings } = this.#analysis;
    const { series } = sayings;
    const isSuccess = log.flagsOf(({ traits, problem }) => traits.isSuccess && !problem);
    const last = new Int32Array(objects.list.length).fill(NONE);
    for (let own = 0; own < series.count; own++) {
      const record = series.first[own];
      const object = this.#analysis.objectIdOf(record);
      if (object !== NONE && log.statement[record] !== PIECE && isSuccess[log.statement[record]] === 1)
        last[object] = Math.max(last[object], record);
    }
    return last;
  }
}

const judges = new WeakMap<Analysis, Judge>();

export function judgeOf(analysis: Analysis): Judge {
  const judge = judges.get(analysis) ?? new Judge(analysis);
  judges.set(analysis, judge);
  return judge;
}

/** For what is no failure of a cycle, such as a slow one: it goes on if it keeps its rhythm. */
export function standingByPace(analysis: Analysis, records: readonly number[]): Standing {
  const { occurrences, isKeptUp, isRegular, quiet } = paceOf(analysis, records);
  return occurrences.length >= RECURRING && isKeptUp && (isRegular || quiet < SETTLING) ? 'ongoing' : 'over';
}
