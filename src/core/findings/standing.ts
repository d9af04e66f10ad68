import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { PIECE } from '../index/record-table';
import { networkCauseOf } from '../meaning/causes';
import { isGrave } from '../meaning/failures';
import type { Problem } from '../meaning/statement';
import type { Finding, Standing } from './finding';
import { oncePerAnalysis } from './once';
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

type Ruling = Pick<Judgement, 'standing'> & Partial<Pick<Judgement, 'recovered' | 'isReplaced'>>;

/** What is known of one failure. */
interface Evidence {
  readonly records: readonly number[];
  readonly last: number;
  readonly problem: Problem | undefined;
  readonly sequel: Sequel;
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
    const evidence = { records, last, problem: log.statementOf(last).problem, sequel, pace };
    const ruling =
      this.#byLaterCycles(evidence) ??
      this.#byLaterWords(evidence) ??
      byPeers(evidence, passedWithin) ??
      this.#byTiming(evidence);
    return { recovered: undefined, ...ruling, pace };
  }

  /** For a failure that a complete cycle follows. */
  #byLaterCycles({ last, problem, sequel, pace }: Evidence): Ruling | undefined {
    if (sequel !== Sequel.Recovered && sequel !== Sequel.Superseded) return undefined;
    if (recurs(pace) && pace.isRegular && this.#comesBack(pace)) return { standing: 'ongoing' };
    if (sequel === Sequel.Superseded) return { standing: 'over', isReplaced: true };
    // A handler or a queue runs beside the cycles, so no cycle shows that its failure has passed.
    const isBeside = this.#analysis.cycles.ofRecord[last] === NONE && !problem?.failsCycle;
    return { standing: 'over', recovered: isBeside ? undefined : true };
  }

  /** For one whose object the log says more of: that it has ended, succeeded, still waits or tries again. */
  #byLaterWords({ records, last, problem, sequel, pace }: Evidence): Ruling | undefined {
    if (this.hasEnded(last) || (sequel === Sequel.NoCycles && this.#succeedsAfter(records)))
      return { standing: 'over' };
    if (sequel === Sequel.Quoted || pace.quiet < (problem?.parkedFor ?? 0))
      return { standing: 'ongoing', recovered: false };
    return sequel === Sequel.Unfinished ? { standing: 'unsettled' } : undefined;
  }

  #byTiming(evidence: Evidence): Ruling {
    const standing = this.#whileRecurring(evidence) ?? this.#afterLast(evidence);
    return { standing, recovered: standing !== 'over' && evidence.sequel === Sequel.Nothing ? false : undefined };
  }

  #whileRecurring({ problem, pace }: Evidence): Standing | undefined {
    const isNetwork = problem !== undefined && networkCauseOf(problem.cause) !== undefined;
    if (!recurs(pace) || !(pace.isRegular || !isNetwork || pace.quiet < SETTLING)) return undefined;
    const isSporadic = !pace.isRegular && (pace.quiet >= SETTLING || pace.gap >= SETTLING);
    // Many programs log a few errors when something restarts, and nothing at all when it is back.
    const blip = isNetwork ? BLIP.network : BLIP.other;
    return isSporadic || (pace.lasted < blip && this.#span > 5 * blip) ? 'unsettled' : 'ongoing';
  }

  /** With no rhythm to go by, all depends on how much of the log is left. */
  #afterLast({ last, problem, sequel, pace }: Evidence): Standing {
    if (this.#analysis.log.count - 1 - last <= LAST_RECORDS && pace.quiet < SETTLING) {
      const isWholeStory = !(this.#span > SETTLING);
      return isGrave(problem) && isWholeStory ? 'ongoing' : 'unsettled';
    }
    if (this.#recovery.logsEveryCycle(last) && pace.quiet < LONGEST_BACK_OFF) return 'unsettled';
    // A failed cycle is retried at once, and many operators log nothing of one that passes.
    const isRetried = sequel === Sequel.Nothing && problem?.failsCycle === true;
    const isRecent = isRetried ? pace.isKeptUp : pace.occurrences.length < RECURRING && pace.quiet < SETTLING;
    return isRecent ? 'unsettled' : 'over';
  }

  get #span(): number {
    const { latestTime, earliestTime } = this.#analysis.log;
    return latestTime - earliestTime;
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

export const judgeOf = oncePerAnalysis((analysis) => new Judge(analysis));

/** For a failure that has lasted no longer than on other objects that got over it. */
function byPeers({ problem, pace }: Evidence, passedWithin: number): Ruling | undefined {
  if (!(pace.lasted <= passedWithin)) return undefined;
  return { standing: recurs(pace) && isGrave(problem) ? 'unsettled' : 'over' };
}

function recurs({ occurrences, isKeptUp }: Pace): boolean {
  return occurrences.length >= RECURRING && isKeptUp;
}

/** For what is no failure of a cycle, such as a slow one: it goes on if it keeps its rhythm. */
export function standingByPace(analysis: Analysis, records: readonly number[]): Standing {
  const pace = paceOf(analysis, records);
  return recurs(pace) && (pace.isRegular || pace.quiet < SETTLING) ? 'ongoing' : 'over';
}
