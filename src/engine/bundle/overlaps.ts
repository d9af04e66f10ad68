import { nameOfContainer, placementOfPart } from '../../core/bundle/components';
import { ensure } from '../../core/bytes/tables';
import type { Member } from './members';
import { forEachLine, type Range, readRange } from './ranges';

const MAX_FIRST_LINE = 1 << 14;
/** Thousands of logs can begin with one banner, so this much of each is compared in memory first. */
const START_BYTES = 1 << 10;
const COMPARED_BYTES = 1 << 20;
/** A line that recurs says little of where a capture began, and each try costs a read. */
const MAX_TRIES = 8;
/** Two programs can write the same few words. */
const MIN_COPY_BYTES = 512;
const HAS_TIME = /\d\d:\d\d:\d\d|\d{10}/;

export interface Distinct {
  readonly logs: Member[];
  /** The names of those that hold nothing of their own. */
  readonly copies: string[];
}

/** Counts each line once. A log that lies within another is dropped, and one that another goes on from ends there. */
export function withoutOverlaps(logs: readonly Member[]): Distinct {
  const state = new Map<Member, Member | undefined>(logs.map((log) => [log, log]));
  const rivals = new Map<string | number, Member[]>();
  // Among equals the first is kept: the one that a layout names, and then the one with the plainest name.
  const places = new Map(logs.map((log) => [log, placementOfPart(log)]));
  for (const log of logs.toSorted(
    (a, b) => Number(!places.get(a)) - Number(!places.get(b)) || a.name.length - b.name.length,
  )) {
    const place = places.get(log);
    ensure(rivals, place ? nameOfContainer(place) : '', () => []).push(log);
    if (log.range.size >= MIN_COPY_BYTES) ensure(rivals, log.range.size, () => []).push(log);
  }
  for (const [key, group] of rivals) {
    const mayOverlap = typeof key === 'string' || group.some((log) => !places.get(log));
    if (group.length > 1 && mayOverlap) compareAll(group, state, key === '');
  }
  return {
    logs: [...state.values()].flatMap((log) => log ?? []),
    copies: logs.filter((log) => !state.get(log)).map(({ name }) => name),
  };
}

function compareAll(group: readonly Member[], state: Map<Member, Member | undefined>, areLoose: boolean): void {
  const starts = new Map(group.map((log) => [log, readRange(log.range, 0, START_BYTES).toString('latin1')]));
  const byFirstLine = new Map<string, Member[]>();
  for (const [log, start] of starts)
    if (!areLoose || log.range.size >= MIN_COPY_BYTES || HAS_TIME.test(start))
      ensure(byFirstLine, firstLineOf(log.range), () => []).push(log);
  const lengths = new Set([...byFirstLine.keys()].map(({ length }) => length));
  for (const log of group) {
    if (!state.get(log)) continue;
    const tries = new Map<string, number>();
    forEachLine(log.range, (bytes, start, end, position) => {
      if (!lengths.has(end - start)) return;
      const line = bytes.toString('latin1', start, end);
      const others = byFirstLine.get(line);
      if (
        !others ||
        (position > 0 && !HAS_TIME.test(line)) ||
        tries.set(line, (tries.get(line) ?? 0) + 1).get(line)! > MAX_TRIES
      )
        return;
      const here = readRange(log.range, position, START_BYTES).toString('latin1');
      for (const other of others) {
        const start = starts.get(other)!;
        if (!here.startsWith(start) && !start.startsWith(here)) continue;
        const rest = log.range.size - position;
        if (other === log || !state.get(other) || !agree(log.range, position, other.range)) continue;
        if (other.range.size <= rest) state.set(other, undefined);
        else if (position > 0 && position < state.get(log)!.range.size)
          state.set(log, { ...log, range: { ...log.range, size: position }, continuedBy: other.name });
      }
    });
  }
}

function firstLineOf(range: Range): string {
  return readRange(range, 0, MAX_FIRST_LINE).toString('latin1').split('\n', 1)[0];
}

/** Whether `other` is what `range` holds from a position on, as far as both go. */
function agree(range: Range, position: number, other: Range): boolean {
  const size = Math.min(range.size - position, other.size);
  for (let done = 0, length = MAX_FIRST_LINE; done < size; done += length, length = COMPARED_BYTES) {
    const count = Math.min(length, size - done);
    if (!readRange(range, position + done, count).equals(readRange(other, done, count))) return false;
  }
  return true;
}
