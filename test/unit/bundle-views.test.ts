import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { BundlePart, HostFunctions, Questions, WorkerFunctions } from '../../src/engine/protocol';
import { type Files, listOf, pod, RESTAURANT, unready, zipOf } from '../support/bundles';
import { times } from '../support/lines';
import { PLAIN_VIEW } from '../support/queries';
import { scratchFolder } from '../support/scratch';

const FAILED_TEST = ['=== RUN   TestSoup', '    soup_test.go:12: too salty', '--- FAIL: TestSoup (0.01s)', 'FAIL'];

describe("a bundle's views", () => {
  const { write } = scratchFolder();
  const workers: Worker[] = [];
  afterEach(() => Promise.all(workers.splice(0).map((worker) => worker.terminate())));

  /** The built worker, since a bundle's threads start from files beside it. */
  async function open(bundle: BundlePart, files: Files = RESTAURANT) {
    const paths = [write(`${workers.length}/gather.zip`, zipOf(files))];
    const workerData = { name: 'gather.zip', paths, bundle, follows: false, profiles: [] };
    const worker = new Worker(join(__dirname, '../../dist/session-worker.js'), { workerData, execArgv: [] });
    workers.push(worker);
    const ignore = () => undefined;
    const remote = createBirpc<WorkerFunctions, HostFunctions>(
      { changed: ignore, progress: ignore, failed: ignore, warn: ignore },
      { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener) },
    );
    await remote.refresh();
    return <K extends keyof Questions>(query: K, ...args: Parameters<Questions[K]>) =>
      remote.ask(query, args) as Promise<Awaited<ReturnType<Questions[K]>>>;
  }

  it('give each component the verdict in its own view that it has in the bundle', async () => {
    const ask = await open('overview');
    const verdicts = [];
    for (const { bookmark, description } of await ask('filteredTree', PLAIN_VIEW, ['Components'])) {
      const place = await ask('destination', bookmark!);
      if (place === 'merged' || !('component' in place)) continue;
      const own = await (await open({ component: place.component }))('verdict', 'utc');
      assert.equal(own.split(':')[0].toLowerCase(), description.split(' ')[0]);
      verdicts.push(own.split(':')[0]);
    }
    assert.deepEqual(verdicts, ['FAILING', 'QUIET', 'QUIET', 'QUIET', 'QUIET']);
  });

  it('link each entry of the page, and lead from a failed test to its line in the archive', async () => {
    const ask = await open('overview', { ...RESTAURANT, 'unit.txt': FAILED_TEST });
    const { lines } = await ask('page', PLAIN_VIEW, 0, false);
    for (const { finding } of lines.filter((line) => line.finding !== undefined))
      assert.ok(lines.some((line) => line.finding === finding && line.place));
    const place = await ask('destination', lines[0].bookmark!);
    assert.ok(place !== 'merged' && 'file' in place);
    const raw = await ask('rawLines', place.file, place.window.window);
    assert.match(raw[place.window.line].text, new RegExp(`^${place.line + 1}│ .*(TestSoup|too salty)`));
  });

  it('turn the pages of a long file that is no log', async () => {
    const stuck = pod('last-0', unready({ state: { waiting: { reason: 'ErrImagePull' } } }));
    const ask = await open('overview', { 'pods.json': listOf([...times(50, (n) => pod(`p-${n}`)), stuck]) });
    const place = await ask('destination', (await ask('page', PLAIN_VIEW, 0, false)).lines[0].bookmark!);
    assert.ok(place !== 'merged' && 'file' in place);
    const raw = await ask('rawLines', place.file, place.window.window);
    assert.equal(raw[1].text, '← earlier lines');
    assert.match(
      raw
        .slice(place.window.line, place.window.line + 5)
        .map(({ text }) => text)
        .join(),
      /last-0/,
    );
    assert.equal((await ask('rawLines', place.file, 0)).at(-1)!.text, '→ later lines');
  });

  it("name all of an incident's components, and count every record on the timeline", async () => {
    const ask = await open('overview');
    const members = await ask('filteredTree', PLAIN_VIEW, ['Incidents', '0']);
    assert.deepEqual(
      members.map(({ label }) => label),
      ['baker', 'host', 'waiter'],
    );
    const { histogram, lanes } = await ask('timeline', PLAIN_VIEW, { slices: 50, firstLane: 1, laneCount: 20 });
    assert.equal(
      histogram.reduce((sum, { other, error }) => sum + other + error, 0),
      248,
    );
    assert.deepEqual(
      lanes.filter(({ states }) => states.length > 0).map(({ label }) => label),
      ['baker', 'host', 'waiter'],
    );
  });
});
