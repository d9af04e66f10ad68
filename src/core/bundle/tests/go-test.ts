import { ensure } from '../../bytes/tables';
import { type Found, messageOf } from './failed-test';

const FAIL = /^(\s*)--- FAIL: (\S+) \(/;
const SWITCH = /^=== (?:RUN|CONT|NAME)\s+(\S+)/;
const FRAME = /^\s*(?:=== |--- |(?:PASS|FAIL|ok)\b)/;
/** What `t.Log` and `t.Error` write, and the lines that go on from it. */
const SAID = /^\s+\S+\.go:\d+: ?/;
const GOES_ON = /^(?: {8}|\s*\t)/;
const TIMED_OUT = /^panic: test timed out after /;
const NO_TIMES = { from: NaN, to: NaN, hasZone: false };

/** The last thing that a test said is why it failed. */
export function lastMessageIn(lines: readonly string[]): string {
  const start = lines.findLastIndex((line) => SAID.test(line));
  const end = lines.findIndex((line, index) => index > start && !GOES_ON.test(line));
  return start < 0
    ? ''
    : messageOf([lines[start].replace(SAID, ''), ...lines.slice(start + 1, end < 0 ? undefined : end)]);
}

/** A test that failed only because a subtest did says nothing of its own. */
export function withoutParents(tests: readonly Found[]): Found[] {
  const parents = new Set(
    tests.flatMap(({ name }) => Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index))),
  );
  return tests.filter(({ name }) => !parents.has(name));
}

export function readGoTestText(lines: readonly string[]): Found[] {
  const tests: Found[] = [];
  const saidBy = new Map<string, string[]>();
  let said: string[] = [];
  for (const [at, line] of lines.entries()) {
    const [, , failed] = FAIL.exec(line) ?? [];
    const name = failed ?? SWITCH.exec(line)?.[1];
    if (name) said = ensure(saidBy, name, () => []);
    else if (FRAME.test(line)) said = [];
    else said.push(line);
    if (failed) tests.push({ name, message: '', line: at + 1, ...NO_TIMES });
    if (!TIMED_OUT.test(line) || !lines[at + 1]?.includes('running tests:')) continue;
    for (let next = at + 2, running; (running = /^\s+(\S+) \(/.exec(lines[next] ?? '')); next++)
      tests.push({ name: running[1], message: line.slice('panic: '.length), line: at + 1, ...NO_TIMES });
  }
  return withoutParents(tests).map((test) => {
    const own = saidBy.get(test.name) ?? [];
    return {
      ...test,
      message: test.message || lastMessageIn(own) || (own.find((line) => line.startsWith('panic: ')) ?? ''),
    };
  });
}
