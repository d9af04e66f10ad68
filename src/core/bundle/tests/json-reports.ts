import * as z from 'zod/mini';
import { ensure } from '../../bytes/tables';
import { type Found, lineAt, messageOf } from './failed-test';
import { reasonIn, withoutParents } from './go-test';

const text = z.catch(z.string(), '');
const suites = z.array(
  z.object({
    SpecReports: z.catch(
      z.array(
        z.object({
          State: text,
          ContainerHierarchyTexts: z.catch(z.array(text), []),
          LeafNodeText: text,
          LeafNodeType: text,
          StartTime: text,
          EndTime: text,
          Failure: z.optional(z.object({ Message: text })),
        }),
      ),
      [],
    ),
  }),
);

export function readGinkgoJson(json: string): Found[] {
  return suites
    .parse(JSON.parse(json))
    .flatMap(({ SpecReports }) => SpecReports)
    .filter(({ State }) => !['passed', 'skipped', 'pending'].includes(State))
    .map((spec) => ({
      name: [...spec.ContainerHierarchyTexts, spec.LeafNodeText].join(' ').trim() || `[${spec.LeafNodeType}]`,
      message: messageOf(spec.Failure?.Message.split('\n') ?? []),
      from: Date.parse(spec.StartTime),
      to: Date.parse(spec.EndTime),
      hasZone: true,
      line: lineAt(json, json.indexOf(spec.StartTime)),
    }));
}

const action = z.object({ Time: text, Action: text, Package: text, Test: text, Output: text });

export function readGoTestJson(lines: readonly string[]): Found[] {
  const tests: Found[] = [];
  const runs = new Map<string, { from: number; output: string }>();
  for (const [at, line] of lines.entries()) {
    if (!/^\{"(?:Time|Action)":.*\}$/.test(line)) continue;
    const { Time, Action, Package, Test, Output } = action.parse(JSON.parse(line));
    const run = ensure(runs, `${Package} ${Test}`, () => ({ from: Date.parse(Time), output: '' }));
    run.output += Output;
    if (Action === 'fail' && Test)
      tests.push({
        name: Test,
        message: reasonIn(run.output.split('\n')),
        from: run.from,
        to: Date.parse(Time),
        hasZone: true,
        line: at + 1,
      });
    if (Action === 'pass' || Action === 'fail') runs.delete(`${Package} ${Test}`);
  }
  return withoutParents(tests);
}
