/** A container's stdout and stderr are stamped apart, so a line can be slightly older than the one before it. */
const OVERLAP_SECONDS = 1;
const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{1,6})?\d*(Z|[+-]\d\d:\d\d) /;

interface Tally {
  written: number;
  /** On the present connection. */
  received: number;
}

/** The line's timestamp, in seconds, to the microsecond: a double holds no more. */
export function timeOf(line: string): number | undefined {
  const match = TIMESTAMP.exec(line);
  return (match && Date.parse(match[1] + match[3]) / 1000 + Number(match[2] ?? 0)) || undefined;
}

/**
 * Where to take up a log again. `--since-time` is cut to whole seconds and includes that second, so a new
 * connection repeats lines. Equal lines with equal times do occur, so the repeats are told by counting.
 */
export class ResumePoint {
  readonly #talliesBySecond = new Map<number, Map<string, Tally>>();
  #latestSecond: number | undefined;

  /** Starts a connection, and gives its `--since-time`. */
  reconnect(): string | undefined {
    for (const tallies of this.#talliesBySecond.values()) {
      for (const tally of tallies.values()) tally.received = 0;
    }
    if (this.#latestSecond === undefined) return undefined;
    return new Date((this.#latestSecond - OVERLAP_SECONDS) * 1000).toISOString();
  }

  /** Takes the connection's next line, and says whether no earlier connection brought it. */
  admit(line: string): boolean {
    const tallies = this.#talliesOf(secondOf(line));
    const tally = tallies.get(line) ?? { written: 0, received: 0 };
    tallies.set(line, tally);
    if (++tally.received <= tally.written) return false;
    tally.written++;
    return true;
  }

  #talliesOf(stamped: number | undefined): Map<string, Tally> {
    if (stamped !== undefined && stamped > (this.#latestSecond ?? -Infinity)) this.#advanceTo(stamped);
    const second = stamped ?? this.#latestSecond ?? 0;
    const tallies = this.#talliesBySecond.get(second) ?? new Map<string, Tally>();
    this.#talliesBySecond.set(second, tallies);
    return tallies;
  }

  #advanceTo(latest: number): void {
    this.#latestSecond = latest;
    for (const second of this.#talliesBySecond.keys()) {
      if (second < latest - OVERLAP_SECONDS) this.#talliesBySecond.delete(second);
    }
  }
}

function secondOf(line: string): number | undefined {
  const time = timeOf(line);
  return time && Math.floor(time);
}
