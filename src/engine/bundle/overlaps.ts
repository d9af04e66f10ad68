import { nameOfContainer, placementOfPart } from '../../core/bundle/components';
import { ensure } from '../../core/bytes/tables';
import type { Member } from './members';
import { forEachLine, type Range, readRange } from './ranges';

const MAX_FIRST_LINE = 1 << 14;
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
  const openings = new Map(group.map((log) => [log, openingOf(log.range)]));
  const byOpening = new Map<string, Member[]>();
  for (const [log, opening] of openings)
    if (!areLoose || log.range.size >= MIN_COPY_BYTES || HAS_TIME.test(opening))
      ensure(byOpening, opening, () => []).push(log);
  const lengths = new Set([...byOpening.keys()].map(({ length }) => length));
  for (const [log, opening] of openings) {
    if (!state.get(log)) continue;
    const misses = new Map<string, number>();
    const compareAt = (position: number, key: string): void => {
      for (const other of byOpening.get(key) ?? []) {
        if (other === log || !state.get(other)) continue;
        if (misses.get(key) === MAX_TRIES) return;
        if (!agree(log.range, position, other.range)) misses.set(key, (misses.get(key) ?? 0) + 1);
        else if (other.range.size <= log.range.size - position) state.set(other, undefined);
        else if (position > 0 && position < state.get(log)!.range.size)
          state.set(log, { ...log, range: { ...log.range, size: position }, continuedBy: other.name });
      }
    };
    compareAt(0, opening);
    forEachLine(log.range, (bytes, start, end, position) => {
      if (position === 0 || !lengths.has(end - start)) return;
      const line = bytes.toString('latin1', start, end);
      if (HAS_TIME.test(line)) compareAt(position, line);
    });
  }
}

/** Up to the end of its first line with a time, since thousands of logs can begin with one banner. */
function openingOf(range: Range): string {
  const text = readRange(range, 0, MAX_FIRST_LINE).toString('latin1');
  const time = text.search(HAS_TIME);
  if (time < 0) return text.slice(0, MIN_COPY_BYTES);
  const end = text.indexOf('\n', time);
  return end < 0 ? text : text.slice(0, end);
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
