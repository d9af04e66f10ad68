import { ensure } from '../../bytes/tables';
import type { Source } from '../cluster-state';

/** A test that failed. Times are milliseconds, or NaN; one with no zone is held as if it were UTC. */
export interface FailedTest extends Source {
  readonly name: string;
  readonly message: string;
  readonly from: number;
  readonly to: number;
  readonly hasZone: boolean;
}

export type Found = Omit<FailedTest, 'file'>;

const MAX_MESSAGE_LENGTH = 2000;
const MAX_MESSAGE_LINES = 12;
const SAME_RUN = 300_000;

/** A failure's message on one line, without the dump of the error's structure that Gomega adds. */
export function messageOf(lines: readonly string[]): string {
  const trimmed = lines.map((line) => line.trim());
  const dump = trimmed.indexOf('{');
  return trimmed
    .slice(0, dump > 0 ? dump : undefined)
    .filter((line) => line !== '')
    .slice(0, MAX_MESSAGE_LINES)
    .map((line) => line.replace(/^<[^>]*>: ?/, ''))
    .filter((line) => line !== '')
    .join(' ')
    .slice(0, MAX_MESSAGE_LENGTH);
}

/** The line of a position, from 1. */
export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = 0; (at = text.indexOf('\n', at) + 1) > 0 && at <= position;) line++;
  return line;
}

/** A log without any of these has no failed test, and need not be decoded. */
export const FAILURE_MARKS = [
  '--- FAIL: ',
  '[FAILED]',
  '[PANICKED',
  '[TIMEDOUT]',
  '[INTERRUPTED]',
  '[ABORTED]',
  'test timed out',
  ' Failure [',
  ' Failure in Spec ',
  ' Panic [',
  '[build failed]',
];

/** One failure is often in a console's output and in a report too. The one that knows its time is kept. */
export function withoutRepeats(tests: readonly FailedTest[]): FailedTest[] {
  const kept = new Map<string, FailedTest[]>();
  const knownFirst = tests.toSorted(
    (a, b) => Number(b.hasZone) - Number(a.hasZone) || Number(Number.isNaN(a.to)) - Number(Number.isNaN(b.to)),
  );
  for (const test of knownFirst) {
    const namesakes = ensure(kept, test.name, () => []);
    if (!namesakes.some(({ to, message }) => message === test.message || !(Math.abs(to - test.to) > SAME_RUN)))
      namesakes.push(test);
  }
  return [...kept.values()].flat();
}
