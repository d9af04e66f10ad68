import assert from 'node:assert/strict';
import { BUILT_IN_PROFILES } from '../../src/core/meaning/profiles';
import { Rulebook } from '../../src/core/meaning/profiles/rulebook';
import { loadUserProfiles } from '../../src/core/meaning/profiles/user-profiles';
import { analyse, analyseFiles, recordsOf, rowsOf } from '../support/analyse';
import { klog, zap } from '../support/lines';

function using(profile: object) {
  const { profiles, problems } = loadUserProfiles({ name: 'gears', ...profile });
  assert.deepEqual(problems, []);
  return { rulebook: new Rulebook([...profiles, ...BUILT_IN_PROFILES]) };
}

describe("a profile's signs", () => {
  const turned = (seconds: number, name = 'alpha') => zap(seconds, 'turned', { cog: name });
  const sign = zap(9, 'gearbox is up');
  const [anywhere, signed] = [{}, { signs: 'gearbox' }].map((more) => using({ objectKeys: { cog: 'Gear' }, ...more }));
  const kinds = (views: Parameters<typeof recordsOf>[0]) =>
    recordsOf(views).flatMap(({ message, kind }) => (message === 'turned' ? [kind] : []));

  it('keep it out of a log that does not show them', () =>
    assert.deepEqual(kinds(analyse([turned(0)], signed)), [null]));

  it('let it into all of a log that shows them anywhere', () => {
    assert.deepEqual(kinds(analyse([turned(0), sign, turned(10, 'beta')], signed)), ['Gear', 'Gear']);
  });

  it('are not needed', () => assert.deepEqual(kinds(analyse([turned(0)], anywhere)), ['Gear']));

  it('keep it to the pod that shows them', () => {
    const log = [`[pod/a/main] ${turned(0)}`, `[pod/b/main] ${turned(1, 'beta')}`, `[pod/a/main] ${sign}`];
    assert.deepEqual(kinds(analyse(log, signed)), ['Gear', null]);
  });

  it('keep it to the file that shows them', () => {
    const files = { 'a.log': [turned(0), sign], 'b.log': [turned(1, 'beta')] };
    assert.deepEqual(kinds(analyseFiles(files, signed)), ['Gear', null]);
  });

  describe('decide where its keys apply', () => {
    const keyed = using({ signs: 'gearbox', cycleKeys: ['lap'], cyclePrefixes: ['Lap '], volatileKeys: ['teeth'] });
    const laps = [1, 2, 1, 2].map((lap, n) => zap(n, 'oiled', { lap }));
    const cyclesOf = (log: string[], more = {}) =>
      recordsOf(analyse(log, { ...keyed, ...more })).map(({ cycle }) => cycle);

    it('for cycle keys and prefixes', () => {
      for (const log of [laps, [1, 2, 1, 2].map((lap, n) => klog(n, `Lap ${lap} oiled`))]) {
        assert.deepEqual(cyclesOf(log), [null, null, null, null]);
        assert.deepEqual(cyclesOf([...log, sign]).slice(0, 4), [0, 1, 0, 1]);
      }
    });

    it('for volatile keys', () => {
      const log = Array.from({ length: 12 }, (_, n) => zap(n * 30, 'counted', { teeth: n < 8 ? 31 : 17 }));
      assert.deepEqual(rowsOf(analyse(log, keyed)), rowsOf(analyse(log)));
      assert.ok(rowsOf(analyse([sign, ...log], keyed)).length < rowsOf(analyse([sign, ...log])).length);
    });

    it('pod by pod', () => {
      const log = [`[pod/a/main] ${laps[0]}`, `[pod/b/main] ${laps[1]}`, `[pod/a/main] ${sign}`];
      assert.deepEqual(cyclesOf(log).slice(0, 2), [0, null]);
    });

    it('when a sign comes only as the log grows', () => {
      const appendAt = [laps.join('\n').length + 1];
      assert.deepEqual(cyclesOf([...laps, sign], { appendAt }), cyclesOf([...laps, sign]));
    });
  });

  it('keep a built-in profile to its own operator', () => {
    const step = klog(0, 'Processing workflow');
    const isApplied = (log: string[]) => analyse(log).analysis.log.rulebook.jobKinds.has('Workflow');
    assert.deepEqual([isApplied([turned(0)]), isApplied([turned(0), step])], [false, true]);
  });
});

describe("a profile's", () => {
  it('prefix names the object, and is left out of rows', () => {
    const views = analyse(
      [klog(0, '<Gear alpha@demo> oiled')],
      using({ prefix: '<(?<kind>\\w+) (?<name>\\w+)@(?<namespace>\\w+)> ' }),
    );
    const [{ kind, object }] = recordsOf(views);
    assert.deepEqual([kind, object], ['Gear', 'demo/alpha']);
    assert.match(rowsOf(views)[0], /alpha {2,}oiled$/);
  });

  it('cyclePrefixes tell interleaved cycles apart', () => {
    const log = ['1 oiled', '2 oiled', '1 turned', '2 turned'].map(
      (step, n) => `2024-03-05 10:15:3${n} INFO  Op:88 - Lap ${step}`,
    );
    const cyclesOf = (profile: object) => recordsOf(analyse(log, using(profile))).map(({ cycle }) => cycle);
    assert.deepEqual(cyclesOf({ cyclePrefixes: ['Lap '] }), [0, 1, 0, 1]);
    assert.deepEqual(cyclesOf({}), [null, null, null, null]);
  });

  it('objectPatterns read a name that is written in its own way', () => {
    const profile = { objectKeys: { cog: 'Gear' }, objectPatterns: { cog: '^(?<name>\\w+)@(?<namespace>\\w+)$' } };
    const [{ kind, object }] = recordsOf(analyse([zap(0, 'turned', { cog: 'alpha@demo' })], using(profile)));
    assert.deepEqual([kind, object], ['Gear', 'demo/alpha']);
  });

  it('patterns are checked when it loads', () => {
    const { problems } = loadUserProfiles(
      [{ signs: '(' }, { prefix: '(?<nmae>x)' }, { objectPatterns: { cog: '(?=x)' } }].map((keys) => ({
        name: 'bad',
        ...keys,
      })),
    );
    assert.deepEqual(
      problems.map((problem) => problem.split(': ')[1]),
      ['signs', 'prefix', 'objectPatterns.cog'],
    );
  });
});
