import { setTimeout as delay } from 'node:timers/promises';
import { isProblem } from './cluster-error';
import type { Patience } from './time-order';

export interface Pace extends Patience {
  readonly firstDelayMs: number;
  readonly longestDelayMs: number;
  /** Failures in a row after which the cluster is given up. */
  readonly attempts: number;
}

/** Rides out about five minutes: a VPN that reconnects, or a control plane that is upgraded. */
export const DEFAULT_PACE: Pace = {
  firstDelayMs: 250,
  longestDelayMs: 10_000,
  attempts: 35,
  holdMs: 1000,
  stragglerMs: 30_000,
};

/** An API server that has just started refuses everyone until it has read its roles. */
const MOST_REFUSALS = 4;

/** Decides whether to try again, and waits longer each time that nothing came of it. */
export class Backoff {
  readonly #pace: Pace;
  #idleRounds = 0;
  #failures = 0;
  #refusalsLeft = 0;
  #hasWorked: boolean;

  /** Until something has worked, a failure is reported at once: the user is waiting for an answer. */
  constructor(pace: Pace, hasWorked = false) {
    this.#pace = pace;
    this.#hasWorked = hasWorked;
  }

  worked(): void {
    this.#hasWorked = true;
    this.#failures = 0;
    this.#refusalsLeft = MOST_REFUSALS;
  }

  broughtNews(): void {
    this.worked();
    this.#idleRounds = 0;
  }

  /** Throws the error unless another attempt may help. */
  failed(error: unknown): void {
    // A proxy that closes idle connections does so for as long as the log is quiet.
    if (isProblem(error, 'dropped')) return this.worked();
    if (isProblem(error, 'forbidden') && this.#refusalsLeft-- > 0) return;
    const mayPass = this.#hasWorked && isProblem(error, 'unreachable', 'not-started', 'log-gone', 'other');
    if (!mayPass || ++this.#failures >= this.#pace.attempts) throw error;
  }

  wait(signal: AbortSignal): Promise<void> {
    const { firstDelayMs, longestDelayMs } = this.#pace;
    return delay(Math.min(firstDelayMs * 2 ** this.#idleRounds++, longestDelayMs), undefined, { signal });
  }
}
