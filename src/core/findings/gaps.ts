import type { Analysis } from '../analysis/analysis';
import { NONE } from '../analysis/kube-object';
import { ensure, lastAtMost, PairTable } from '../bytes/tables';
import { PIECE } from '../index/record-table';

/** A time in which a voice wrote nothing. */
export interface Gap {
  readonly before: number;
  /** The voice's next record, or for a controller that has none, the last of its process. */
  readonly after: number;
  readonly length: number;
  readonly isOpen: boolean;
}

/** Stands for all controllers of a process, and for what it writes beside them. */
export const WHOLE_PROCESS = -1;

/** The long gaps of each voice: of a process as a whole, and of each of its controllers. */
export class Gaps {
  readonly #analysis: Analysis;
  readonly #voices = new PairTable();
  readonly #byVoice = new Map<number, Gap[]>();
  readonly #controllerOfStatement: Int32Array;

  constructor(analysis: Analysis, minLength: number) {
    this.#analysis = analysis;
    const { log } = analysis;
    const { time, statement } = log;
    this.#controllerOfStatement = new Int32Array(log.statements.length);
    for (const number of log.used) this.#controllerOfStatement[number] = log.statements[number].controller;
    const latest: number[] = [];
    const processVoiceOf: number[] = [];
    const add = (voice: number, before: number, after: number, isOpen: boolean): void => {
      const length = time[after] - time[before];
      if (length >= minLength) ensure(this.#byVoice, voice, () => []).push({ before, after, length, isOpen });
    };
    const hear = (voice: number, record: number): void => {
      const before = latest[voice] ?? record;
      add(voice, before, record, false);
      if (time[record] >= time[before]) latest[voice] = record;
    };
    for (let record = 0; record < log.count; record++) {
      if (statement[record] === PIECE || Number.isNaN(time[record])) continue;
      const process = this.processOf(record);
      const whole = this.#voices.add(process, WHOLE_PROCESS);
      processVoiceOf[whole] = whole;
      hear(whole, record);
      const controller = this.controllerOf(record);
      if (controller === WHOLE_PROCESS) continue;
      const voice = this.#voices.add(process, controller);
      processVoiceOf[voice] = whole;
      hear(voice, record);
    }
    for (const [voice, record] of latest.entries()) add(voice, record, latest[processVoiceOf[voice]], true);
  }

  get isEmpty(): boolean {
    return this.#byVoice.size === 0;
  }

  processOf(record: number): number {
    const { log } = this.#analysis;
    return log.hasOneProcess ? 0 : log.processOf(record);
  }

  /** Cycles are a controller's even where the log does not name it. */
  controllerOf(record: number): number {
    const { log, cycles } = this.#analysis;
    const cycle = cycles.ofRecord[record];
    if (cycle !== NONE) return cycles.controller[cycle];
    return this.#controllerOfStatement[log.statement[record]] || WHOLE_PROCESS;
  }

  /** The longest gap of a voice in a record's process that begins from that record on, and before `end`. */
  longestBetween(controller: number, record: number, end: number): Gap | undefined {
    const gaps = this.#byVoice.get(this.#voices.find(this.processOf(record), controller)) ?? [];
    const countBefore = (limit: number): number => lastAtMost(gaps.length, (at) => gaps[at].before, limit - 1) + 1;
    let longest: Gap | undefined;
    for (let at = countBefore(record); at < gaps.length && gaps[at].before < end; at++)
      if (gaps[at].length > (longest?.length ?? 0)) longest = gaps[at];
    return longest;
  }
}
