import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Outdated } from '../../src/engine/bookmarks';
import { LogService } from '../../src/engine/log-service';
import type { HostFunctions, LogStatus, WorkerSetup } from '../../src/engine/protocol';
import type { WorkerClient } from '../../src/engine/worker-client';
import { failure, reconcile, steady, text, times, zap } from '../support/lines';
import { GEAR_PROFILE } from '../support/gear-profile';
import { PLAIN_VIEW } from '../support/queries';
import { scratchFolder } from '../support/scratch';

/** About 6 MB, which is several chunks and long enough for a preview. */
const LONG_CYCLES = 11_000;
const longLog = () => text(steady(0, LONG_CYCLES, 1));
const broken = (seconds: number, error = 'the disk is full') => reconcile(seconds, 'beta', failure(error));

describe("a log's service", () => {
  const { pathOf, write } = scratchFolder();
  const services: LogService[] = [];
  afterEach(() => Promise.all(services.splice(0).map((service) => service.dispose())));

  function serve(paths: string[], setup: Partial<WorkerSetup> = {}) {
    const told = { statuses: [] as LogStatus[], failures: [] as string[], warnings: [] as string[] };
    let announce = () => {};
    const host: HostFunctions = {
      changed(status) {
        told.statuses.push(status);
        announce();
      },
      progress: () => undefined,
      failed: (reason) => void told.failures.push(reason),
      warn: (reason) => void told.warnings.push(reason),
    };
    const service = new LogService({ name: 'operator.log', paths, follows: false, profiles: [], ...setup }, host);
    services.push(service);
    const ask = ((query, ...args) => service.ask(query, args)) as WorkerClient['ask'];
    const status = () => told.statuses.at(-1)!;
    return {
      ...told,
      service,
      ask,
      status,
      async untilLines(lines: number) {
        while (status()?.totals.lines !== lines) await new Promise<void>((resolve) => (announce = resolve));
      },
      async rowWith(word: string) {
        const { lines } = await ask('page', PLAIN_VIEW, 0, false);
        return lines.find(({ role, text }) => role === 'row' && text.includes(word))!.bookmark!;
      },
      sendText(lines: readonly string[], piece = 0) {
        service.setText(piece, text(lines));
        return service.refresh();
      },
    };
  }

  async function opened(paths: string[], setup?: Partial<WorkerSetup>) {
    const log = serve(paths, setup);
    await log.service.refresh();
    return log;
  }

  describe('reading', () => {
    it('reports a file once, and again only when it has changed', async () => {
      const { service, statuses, status } = await opened([write('operator.log', steady(0, 4, 1))]);
      await service.refresh();
      const { totals, isComplete, isLive, fileCount } = status();
      assert.deepEqual([statuses.length, totals.cycles, isComplete, isLive, fileCount], [1, 4, true, false, 1]);
    });

    it('sees a file grow without being told, and calls it live', async () => {
      const path = write('operator.log', steady(0, 4, 1));
      const { untilLines, status } = await opened([path]);
      appendFileSync(path, text(steady(120, 1, 1)));
      await untilLines(15);
      assert.equal(status().isLive, true);
    });

    it("reads the editor's text piece by piece, then the file again", async () => {
      const { service, status, sendText } = await opened([write('operator.log', steady(0, 4, 1))]);
      service.setText(0, text(steady(0, 1, 1)));
      await sendText(steady(30, 5, 1), 1);
      assert.deepEqual([status().totals.cycles, status().isLive], [6, false]);
      await sendText(steady(30, 1, 1), 1);
      assert.equal(status().totals.cycles, 2);
      service.useDisk();
      await service.refresh();
      assert.equal(status().totals.cycles, 4);
    });

    it('reads the whole lines of a stream, and saves them', async () => {
      const { service, untilLines } = await opened([], { follows: true });
      const whole = text(steady(0, 2, 1));
      service.append(Buffer.from(`${whole}{"level":`));
      await untilLines(6);
      await service.save(pathOf('saved.log'));
      assert.equal(readFileSync(pathOf('saved.log'), 'utf8'), whole);
    });

    it("goes on from what a stream's capture holds, and adds to it", async () => {
      const [kept, added] = [text(steady(0, 2, 1)), text(steady(60, 1, 1))];
      const capture = write('capture.log', kept);
      const { service, status, untilLines } = await opened([], { follows: true, capture });
      assert.equal(status().totals.lines, 6);
      service.append(Buffer.from(added));
      await untilLines(9);
      assert.equal(readFileSync(capture, 'utf8'), kept + added);
    });

    it('says that a followed file is missing, unless it is still written or has come back', async () => {
      const path = write('operator.log', steady(0, 1, 1));
      const { service, status } = await opened([path], { follows: true });
      const missingAfter = async (change: () => unknown) => (change(), await service.refresh(), status().missing);
      assert.deepEqual(await missingAfter(() => renameSync(path, `${path}.1`)), ['operator.log']);
      assert.deepEqual(await missingAfter(() => appendFileSync(`${path}.1`, text(steady(30, 1, 1)))), []);
      assert.deepEqual(await missingAfter(() => write('operator.log', steady(60, 1, 1))), []);
      assert.deepEqual(await missingAfter(() => rmSync(path)), ['operator.log']);
    });

    it('opens a file again after one reopening has failed', async () => {
      const path = write('operator.log', steady(0, 4, 1));
      const { service, status, failures } = await opened([path]);
      renameSync(path, `${path}.away`);
      service.useDisk();
      await service.refresh();
      renameSync(`${path}.away`, path);
      appendFileSync(path, text(steady(120, 1, 1)));
      await service.refresh();
      assert.deepEqual([failures.length, status().totals.cycles], [1, 5]);
    });

    it('reads all that it has kept with new profiles', async () => {
      const path = write('operator.log', steady(0, 2, 1));
      const { service, status, rowWith } = await opened([path], { follows: true });
      renameSync(path, `${path}.1`);
      write('operator.log', steady(60, 2, 2));
      service.setProfiles([GEAR_PROFILE]);
      await service.refresh();
      assert.equal(status().totals.lines, 12);
      assert.ok(await rowWith('Gear running 1→2'));
    });

    it('quotes a bad pattern as it was typed', () => {
      const message = '^(?<name>a/b\\u0041';
      const { warnings } = serve([], { profiles: [{ name: 'bad', rules: [{ sample: 'x', message }] }] });
      assert.ok(warnings[0].includes(`missing closing ) in \`${message}\``), warnings[0]);
    });

    it('names a file that cannot be read, and leaves no question waiting', async () => {
      const { service, ask, failures } = serve([pathOf('absent.log')]);
      await Promise.all([assert.rejects(ask('folds', 10), /absent\.log/), service.refresh()]);
      assert.match(failures.join(), /absent\.log/);
    });
  });

  describe('a record that was shown earlier', () => {
    it('is found again when the file has grown', async () => {
      const path = write('operator.log', broken(0));
      const { service, ask, rowWith, statuses } = await opened([path]);
      const row = await rowWith('the disk is full');
      const { line } = await ask('locate', row);
      appendFileSync(path, text(steady(30, 5, 1)));
      await service.refresh();
      assert.equal((await ask('locate', row)).line, line);
      assert.equal(statuses[1].edition, statuses[0].edition);
    });

    it('is found again when a merged log has grown in front of it', async () => {
      const paths = [write('a.log', steady(0, 1, 1)), write('b.log', broken(900))];
      const { service, ask, rowWith } = await opened(paths);
      const row = await rowWith('the disk is full');
      const before = await ask('decoded', row);
      appendFileSync(paths[0], text(steady(30, 5, 1)));
      await service.refresh();
      assert.equal(await ask('decoded', row), before);
      const { lines } = await ask('page', { ...PLAIN_VIEW, conditions: [{ type: 'row', value: row }] }, 0, true);
      assert.match(lines.find(({ role }) => role === 'row')!.text, /the disk is full/);
    });

    it('is found again when the whole log follows its preview', async () => {
      const paths = [write('a.log', [zap(9e6, 'the last word')]), write('b.log', longLog())];
      const { service, ask, rowWith, statuses } = serve(paths);
      const reading = service.refresh();
      const row = await rowWith('the last word');
      assert.deepEqual(
        statuses.map(({ isComplete }) => isComplete),
        [false],
      );
      assert.deepEqual(Object.keys(statuses[0].totals.formats), ['json']);
      await reading;
      assert.match(await ask('decoded', row), /the last word/);
    });

    type Served = ReturnType<typeof serve>;
    const other = [...broken(0, 'the quota is spent'), ...steady(30, 2, 1)];
    const changes: Record<string, (log: Served) => Promise<Served>> = {
      'the file is rewritten': async (log) => (write('operator.log', other), await log.service.refresh(), log),
      'the document is edited': async (log) => (await log.sendText(other), log),
      'another worker reads the log': () => opened([write('operator.log', other)]),
    };
    for (const [name, change] of Object.entries(changes)) {
      it(`is refused by every query once ${name}`, async () => {
        const before = await opened([write('operator.log', broken(0))]);
        const { edition } = before.status();
        const row = await before.rowWith('the disk is full');
        const { ask, status, rowWith } = await change(before);
        assert.notEqual(status().edition, edition);
        const questions = [
          ask('locate', row),
          ask('objectAt', row),
          ask('decoded', row),
          ask('hover', 'utc', row, '', 0),
          ask('compare', 'utc', row),
          ask('step', PLAIN_VIEW, row, 'change', 1),
          ask('page', PLAIN_VIEW, row, false),
          ask('report', { ...PLAIN_VIEW, conditions: [{ type: 'row', value: row }] }, true),
        ];
        await Promise.all(questions.map((question) => assert.rejects(question, Outdated)));
        assert.match((await ask('objectAt', await rowWith('the quota is spent')))!, /beta/);
      });
    }

    it('is refused when the file is cut short under the question', async () => {
      const path = write('operator.log', steady(0, 2000, 1));
      const { ask } = await opened([path]);
      const row = (await ask('recordAt', 3000))!;
      truncateSync(path, 10);
      await assert.rejects(ask('decoded', row), Outdated);
    });
  });

  describe('an answer during an update', () => {
    /** The heading of a window of raw lines reads the file's tables, and the status is the analysis's. */
    async function assertAnswersMatchStatus({ service, ask, statuses }: ReturnType<typeof serve>) {
      let isDone = false;
      const counts = [];
      for (void service.refresh().then(() => (isDone = true)); !isDone; await setImmediate()) {
        const [{ text: heading }] = await ask('rawLines', 0, 0);
        counts.push(Number(/[\d,]+$/.exec(heading)![0].replaceAll(',', '')));
      }
      const published = statuses.map(({ totals }) => totals.lines);
      assert.deepEqual(
        counts.filter((count) => !published.includes(count)),
        [],
      );
      return counts;
    }

    it('comes from the preview, which the rest of the read leaves alone', async () => {
      const log = serve([write('operator.log', longLog())]);
      const counts = await assertAnswersMatchStatus(log);
      assert.ok(counts.filter((count) => count < LONG_CYCLES * 3).length > 1);
    });

    it('never comes from a half-read append', async () => {
      const path = write('operator.log', broken(0));
      const log = await opened([path]);
      appendFileSync(path, longLog());
      assert.equal((await assertAnswersMatchStatus(log)).at(-1), 2 + LONG_CYCLES * 3);
    });

    it('is not put off by a log that has grown again at each update', async () => {
      const path = write('operator.log', broken(0));
      const { service, ask, rowWith, status } = await opened([path], { follows: true });
      const row = await rowWith('the disk is full');
      const grow = (round: number) => (appendFileSync(path, text(steady(round * 30, 1, 1))), service.refresh());
      const growing = times(20, (round) => round).reduce(
        (last, round) => last.then(() => grow(round)),
        Promise.resolve(),
      );
      const seen = new Set<number>();
      while (status().totals.cycles < 21) {
        assert.equal((await ask('locate', row)).name, 'operator.log');
        seen.add(status().totals.cycles);
        await setImmediate();
      }
      await growing;
      assert.ok(seen.size >= 10, `answered after only ${seen.size} of 20 updates`);
    });
  });
});
