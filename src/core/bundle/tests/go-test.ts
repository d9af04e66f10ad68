import { ensure } from '../../bytes/tables';
import { saysFailure } from '../../meaning/failures';
import { type Found, messageOf } from './failed-test';

const FAIL = /^(\s*)--- FAIL: (\S+) \(/;
const SWITCH = /^=== (?:RUN|CONT|NAME)\s+(\S+)/;
const FRAME = /^\s*(?:=== |--- |(?:PASS|FAIL|ok)\b)/;
/** What `t.Log` and `t.Error` write, and the lines that go on from it. */
const SAID = /^\s+\S+\.go:\d+: ?/;
const GOES_ON = /^(?: {8}|\s*\t)/;
const BUILD_FAILED = /^FAIL\s+(\S+) \[build failed\]/;
const TIMED_OUT = /^panic: test timed out after /;
const TESTIFY_ERROR = /^\s*Error: *\t/;
const ASSERTS = /\b(?:want(?:ed)?|got|expected)\b/i;
const NO_TIMES = { from: NaN, to: NaN, hasZone: false };

/** Why a test failed. Its log and its clean-up are printed alike, so this is the last message that sounds like it. */
export function reasonIn(lines: readonly string[]): string {
  const messages: string[][] = [];
  let open: string[] | undefined;
  for (const line of lines)
    if (SAID.test(line)) messages.push((open = [line.replace(SAID, '')]));
    else if (GOES_ON.test(line)) open?.push(line);
    else open = undefined;
  const said = messages.map((message) => {
    const error = message.findIndex((line) => TESTIFY_ERROR.test(line));
    return error < 0
      ? messageOf(message)
      : messageOf(message.slice(error).map((line) => line.replace(TESTIFY_ERROR, '').replace(/^\s*Test:.*/, '')));
  });
  return (
    said.findLast((_, at) => messages[at].some((line) => TESTIFY_ERROR.test(line))) ??
    lines.find((line) => line.startsWith('panic: ')) ??
    said.findLast((message) => ASSERTS.test(message) || saysFailure(message)) ??
    said.at(-1) ??
    ''
  );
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
  let compilerSaid = '';
  for (const [at, line] of lines.entries()) {
    const [, , failed] = FAIL.exec(line) ?? [];
    const name = failed ?? SWITCH.exec(line)?.[1];
    if (name) said = ensure(saidBy, name, () => []);
    else if (FRAME.test(line)) said = [];
    else said.push(line);
    if (failed) tests.push({ name, message: '', line: at + 1, ...NO_TIMES });
    if (line.startsWith('# ')) compilerSaid = lines[at + 1] ?? '';
    const [, unbuilt] = BUILD_FAILED.exec(line) ?? [];
    if (unbuilt)
      tests.push({ name: `${unbuilt} [build failed]`, message: messageOf([compilerSaid]), line: at + 1, ...NO_TIMES });
    if (!TIMED_OUT.test(line) || !lines[at + 1]?.includes('running tests:')) continue;
    for (let next = at + 2, running; (running = /^\s+(\S+) \(/.exec(lines[next] ?? '')); next++)
      tests.push({ name: running[1], message: line.slice('panic: '.length), line: at + 1, ...NO_TIMES });
  }
  return withoutParents(tests).map((test) => ({
    ...test,
    message: test.message || reasonIn(saidBy.get(test.name) ?? []),
  }));
}
