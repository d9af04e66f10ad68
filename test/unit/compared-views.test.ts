import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import type { BaselineAddress } from '../../src/engine/baseline-source';
import { LogService } from '../../src/engine/log-service';
import type { HostFunctions } from '../../src/engine/protocol';
import type { WorkerClient } from '../../src/engine/worker-client';
import { badRun, GOOD_RUN } from '../support/compared-runs';
import { failure, reconcile, steady, text, times, zap } from '../support/lines';
import { PLAIN_VIEW } from '../support/queries';
import { scratchFolder } from '../support/scratch';

describe("a comparison's views", () => {
  const { pathOf, write } = scratchFolder();
  const services: LogService[] = [];
  afterEach(() => Promise.all(services.splice(0).map((service) => service.dispose())));

  async function served(path: string, baseline: BaselineAddress) {
    const failures: string[] = [];
    const host: HostFunctions = { changed() {}, progress() {}, warn() {}, failed: (why) => void failures.push(why) };
    const setup = { name: 'bad', paths: [path], follows: false, profiles: [], baseline };
    const service = new LogService(setup, host);
    services.push(service);
    await service.refresh();
    const ask = ((query, ...args) => service.ask(query, args)) as WorkerClient['ask'];
    const lines = async () => (await ask('page', PLAIN_VIEW, 0, false)).lines;
    return {
      service,
      ask,
      failures,
      page: async () => text((await lines()).map((line) => line.text)),
      lineWith: async (pattern: RegExp) => (await lines()).find((line) => pattern.test(line.text))!,
      async diffAt(at: Parameters<typeof ask<'counterpart'>>[2]) {
        const diff = await ask('counterpart', 'utc', at);
        if (typeof diff === 'string') assert.fail(diff);
        const [before, after] = [diff.before, diff.after].map((side) => side.split('\n\n')[0].split('\n'));
        const only = (own: string[], other: string[]) =>
          own.filter((line) => line && !other.includes(line)).map((line) => line.split(/ +(?=controller=)/)[0]);
        return { title: diff.title, good: only(before, after), bad: only(after, before) };
      },
    };
  }

  const compared = (good = GOOD_RUN, bad = badRun()) =>
    served(write('bad.log', bad), { name: 'good.log', path: write('good.log', good) });

  it('lead from each difference to its line in either log', async () => {
    const { ask, lineWith } = await compared();
    const placeOf = async (pattern: RegExp) => {
      const { text, place, bookmark } = await lineWith(pattern);
      const { path, line } = await ask('locate', bookmark!);
      return [text.slice(place!.start, place!.end), path, line + 1];
    };
    assert.deepEqual(await placeOf(/^new .*ledger/), ['L30', pathOf('bad.log'), 30]);
    assert.deepEqual(await placeOf(/^missing .*seal/), ['good:3', pathOf('good.log'), 3]);
    assert.deepEqual(await placeOf(/^value .*limit is 90/), ['L2', pathOf('bad.log'), 2]);
    assert.deepEqual(await placeOf(/the value in the good run/), ['good:2', pathOf('good.log'), 2]);
  });

  it("show the good log's raw lines, hover and record, and step from them", async () => {
    const { ask, lineWith } = await compared();
    const bookmark = (await lineWith(/^missing/)).bookmark!;
    const { file, window } = await ask('locate', bookmark);
    const raw = (await ask('rawLines', file, window.window))[window.line];
    assert.match(raw.text, /^ ?3│ .*checking the seal/);
    assert.equal(raw.bookmark, bookmark);
    assert.match(await ask('decoded', bookmark), /checking the seal/);
    assert.match((await ask('hover', 'utc', bookmark, '', 0))!.markdown, /alpha/);
    assert.equal((await ask('stepToFinding', PLAIN_VIEW, bookmark, 1))!.finding, 0);
  });

  it('list in the tree all that the page has no room for', async () => {
    const causes = ['disk', 'quota', 'image', 'port', 'name', 'volume', 'key', 'node'];
    const bad = times(5, (n) => causes.flatMap((cause) => reconcile(n * 30, cause, failure(`no ${cause}s are left`))));
    const { ask, page } = await compared(GOOD_RUN, bad);
    const [, count] = /the first 6 of (\d+) differences/.exec(await page())!;
    assert.equal((await ask('tree', 'utc', ['differences'])).length, Number(count));
    const whole = await ask('report', { ...PLAIN_VIEW, detail: 'all' }, true);
    assert.equal(whole.split('#### Differences')[1].match(/^(new|missing|outcome|rate) /gm)!.length, Number(count));
  });

  it('put a cycle beside its counterpart, without names', async () => {
    const { diffAt, lineWith } = await compared();
    const missing = await diffAt((await lineWith(/^missing/)).difference!);
    assert.deepEqual(missing.good, ['info     checking the seal', 'info     sizing the pool  limit=220']);
    assert.deepEqual(missing.bad, ['info     sizing the pool  limit=90']);
    assert.match(missing.title, /^good alpha 10:00:00 L1 ↔ gamma 12:00:00 L1 /);
  });

  it('choose the likest cycle, and take out what either log holds to be noise', async () => {
    const good = [
      ...steady(0, 3, 1),
      ...times(12, (n) => reconcile(90 + n, 'alpha', ['draining', { left: 50 - n * 3 }], 'drained')),
    ];
    const bad = [...steady(0, 3, 1, 'omega'), ...reconcile(90, 'omega', ['draining', { left: 7 }], 'stalled')];
    const { ask, diffAt } = await compared(good, bad);
    assert.deepEqual((await diffAt((await ask('recordAt', 0))!)).bad, []);
    const { good: only, bad: other } = await diffAt((await ask('recordAt', 10))!);
    assert.deepEqual([only, other], [['info     drained'], ['info     stalled']]);
  });

  it('offer no cycle of another controller', async () => {
    const other = GOOD_RUN.map((line) => line.replace('"widget"', '"gadget"'));
    const { ask } = await compared(other, [zap(0, 'Starting manager'), ...badRun()]);
    const at = async (line: number) => ask('counterpart', 'utc', (await ask('recordAt', line))!);
    assert.equal(await at(0), 'This line is in no reconcile cycle.');
    assert.equal(await at(1), 'The good run has no cycle of this controller and kind.');
  });

  it('split a log at the start of a cycle, and keep each side to its part', async () => {
    const path = write('both.log', [...GOOD_RUN, ...badRun()]);
    const { service, ask, page, diffAt } = await served(path, { name: 'before', file: 0, line: GOOD_RUN.length + 1 });
    assert.match(await page(), /Compared with what came before 12:00:00: 3 differences\n/);
    assert.match(await page(), /\nmissing +L3 +checking the seal/);
    for (const line of [0, GOOD_RUN.length])
      assert.match((await diffAt((await ask('recordAt', line))!)).title, /^good alpha .* L1 ↔ gamma .* L65 /);
    await assert.rejects(ask('splitAt', (await ask('recordAt', 1))!), /records both before and after/);
    writeFileSync(path, text(steady(0, 2, 1)));
    await service.refresh();
    assert.match(await page(), /Note: nothing is compared/);
  });

  it('mask the differences in a report, and only there', async () => {
    const { ask, page } = await compared(GOOD_RUN, badRun('login with token=abcd1234efgh5678 failed'));
    const report = await ask('report', PLAIN_VIEW, true);
    assert.match(report, /\nnew .*login with/);
    assert.doesNotMatch(report, /abcd1234/);
    assert.match(await page(), /\nnew .*abcd1234/);
  });

  it('follow a change in either log', async () => {
    const { service, page } = await compared(GOOD_RUN, GOOD_RUN);
    assert.match(await page(), /no difference that matters/);
    const grown = times(4, (n) => reconcile(240 + n * 30, 'beta', failure('the ledger is locked')));
    appendFileSync(pathOf('bad.log'), text(grown));
    await service.refresh();
    assert.match(await page(), /\nnew .*ledger/);
    writeFileSync(pathOf('good.log'), text([zap(0, 'hello'), ...GOOD_RUN, ...grown]));
    await service.refresh();
    assert.match(await page(), /no difference that matters/);
  });

  it('say that the good log is gone', async () => {
    const { failures } = await served(write('bad.log', badRun()), { name: 'gone.log', path: pathOf('gone.log') });
    assert.match(failures.join(), /gone\.log/);
  });
});
