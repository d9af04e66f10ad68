/**
 * Makes questions and updates take turns, since a snapshot reads tables that an update changes. Neither starves:
 * all questions that waited for an update are answered before the next one begins.
 */
export class SnapshotGate<Snapshot> {
  #snapshot: Promise<Snapshot>;
  /** Set while the gate is closed. */
  #admit: ((snapshot: Promise<Snapshot>) => void) | undefined;
  readonly #unanswered = new Set<Promise<unknown>>();

  constructor() {
    this.#snapshot = this.#nextSnapshot();
  }

  read<Answer>(question: (snapshot: Snapshot) => Answer | Promise<Answer>): Promise<Answer> {
    const answer = this.#snapshot.then(question).finally(() => this.#unanswered.delete(answer));
    this.#unanswered.add(answer);
    return answer;
  }

  /** Resolves when no question is being answered. Later ones wait for `open`. */
  async close(): Promise<void> {
    if (this.#admit) return;
    while (this.#unanswered.size > 0) await Promise.allSettled(this.#unanswered);
    this.#snapshot = this.#nextSnapshot();
  }

  open(snapshot: Snapshot): void {
    this.#settle(Promise.resolve(snapshot));
  }

  /** Answers every question with an error. */
  fail(error: Error): void {
    this.#settle(Promise.reject(error));
  }

  #settle(snapshot: Promise<Snapshot>): void {
    this.#admit?.(snapshot);
    this.#admit = undefined;
    // A failure that nobody asks about is no unhandled rejection.
    void Promise.allSettled([this.#snapshot, snapshot]);
    this.#snapshot = snapshot;
  }

  #nextSnapshot(): Promise<Snapshot> {
    return new Promise((resolve) => (this.#admit = resolve));
  }
}
