import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ViewStore } from '../../src/editor/view-store';
import { Captures } from '../../src/engine/captures';
import { scratchFolder } from '../support/scratch';

/** As users have it on disk. Never change it; add the next version beside it. */
const VERSION_1 = `{"version":1,"workspace":"w1","views":[
  {"address":{"name":"a.log, live","paths":["/logs/a.log"],"follows":true,"later":{"key":1}},
   "conditions":[{"type":"level","value":"error"}],"detail":"all","column":2,"isInFront":true},
  {"address":{"name":"operator-0","paths":[],"stream":17},"conditions":[],"detail":"examples","column":1,"isInFront":false}]}`;

describe('what is stored of views', () => {
  const { pathOf } = scratchFolder();

  function storeWith(json: string | undefined) {
    const disk = { views: json };
    const workspaceState = {
      keys: () => Object.keys(disk),
      get: (key: 'views') => disk[key] && JSON.parse(disk[key]),
      update: async (key: 'views', value: unknown) => void (disk[key] = JSON.stringify(value)),
    };
    return { disk, store: new ViewStore({ workspaceState, globalStorageUri: { fsPath: pathOf('storage') } }) };
  }

  it('opens in version 1, with whole addresses and with its captures', async () => {
    const capture = pathOf('storage/captures-1/w1/17.log');
    mkdirSync(dirname(capture), { recursive: true });
    writeFileSync(capture, 'a line\n');
    const { store, disk } = storeWith(VERSION_1);
    assert.deepEqual(store.views, JSON.parse(VERSION_1).views);
    assert.equal(readFileSync(store.captures.open(17), 'utf8'), 'a line\n');
    await store.save(store.views.slice(0, 1));
    assert.deepEqual(storeWith(disk.views).store.views[0].address, JSON.parse(VERSION_1).views[0].address);
  });

  it('is not read in a version from the future', () => {
    assert.deepEqual(storeWith(VERSION_1.replace('"version":1', '"version":2')).store.views, []);
  });

  it("loses this workspace's orphans at once, and another's captures after a month unused", async () => {
    const [mine, recent, old] = ['mine', 'recent', 'old'].map((name) => new Captures(pathOf('captures'), name));
    const paths = [mine.open(1), mine.open(2), recent.open(3), old.open(4)];
    for (const [index, days] of [40, 0, 29, 31].entries()) {
      const time = new Date(Date.now() - days * 86_400_000);
      for (const path of [paths[index], dirname(paths[index])]) utimesSync(path, time, time);
    }
    await mine.removeOrphans((stream) => stream === 1);
    assert.deepEqual(paths.map(existsSync), [true, false, true, false]);
  });
});
