import { ClusterError } from './cluster-error';
import type { Kubectl, LogRequest } from './kubectl';
import { ResumePoint, timeOf } from './resume-point';

type Container = Omit<LogRequest, 'part' | 'sinceTime'>;

/** One container's log, read over any number of connections and written once, in whole lines. */
export class ContainerLog {
  readonly #resumePoint = new ResumePoint();
  readonly #kubectl: Kubectl;
  readonly #write: (lines: readonly string[]) => void;
  #linesWritten = 0;

  constructor(
    kubectl: Kubectl,
    readonly source: Container,
    write: (lines: readonly string[]) => void,
  ) {
    this.#kubectl = kubectl;
    this.#write = write;
  }

  get linesWritten(): number {
    return this.#linesWritten;
  }

  /**
   * Reads until the connection ends. What is left after the last newline is dropped, as the next connection
   * brings that line whole, unless the container is known to have stopped.
   */
  async read(part: LogRequest['part'], signal: AbortSignal, hasStopped = part === 'previous'): Promise<void> {
    const request = { ...this.source, part, sinceTime: this.#resumePoint.reconnect() };
    let unfinished = '';
    for await (const chunk of this.#kubectl.log(request, signal)) {
      // Latin-1 gives one character a byte, so any bytes come through unchanged.
      const lines = chunk.toString('latin1').split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      this.#writeNew(lines);
    }

    if (timeOf(unfinished)) {
      if (hasStopped) this.#writeNew([unfinished]);
    } else if (/^[a-z]/i.test(unfinished)) {
      // The node reports its own failures in the body of a successful reply, with no timestamp.
      throw new ClusterError('log-gone', `The node could not read the log of pod ${request.pod}: ${unfinished}`);
    }
  }

  #writeNew(lines: string[]): void {
    const fresh = lines.filter((line) => this.#resumePoint.admit(line));
    if (fresh.length === 0) return;
    this.#linesWritten += fresh.length;
    this.#write(fresh);
  }
}
