import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { reconcile, steady, text, times } from '../support/lines';
import { editorPage, eventually, sharedLogs, visibleLineNumbers } from './support';
import {
  closeEverything,
  drawnSummaries,
  frontDocument,
  openLog,
  putCursor,
  run,
  summariesIn,
  unfoldedLines,
  withSetting,
} from './support/logs';

const log = text([...steady(0, 10, 1), ...steady(300, 10, 2)]);
const shows = (lines: number[]) => eventually(async () => assert.deepEqual(await visibleLineNumbers(), lines));

describe('Collapse reconcile loops', () => {
  afterEach(closeEverything);

  it('leaves what is new, with summaries; a second run changes nothing; Expand undoes it', async () => {
    await openLog(log);
    await run('collapse');
    await shows([1, 31, 61]);
    await eventually(async () =>
      assert.match((await drawnSummaries()).join(), /alpha +ready 1→2.* ×10 every 30s until 10:09:30/),
    );
    await run('collapse');
    await shows([1, 31, 61]);
    await run('expand');
    await eventually(async () => assert.deepEqual((await visibleLineNumbers()).slice(0, 4), [1, 2, 3, 4]));
    await eventually(async () => assert.deepEqual(await drawnSummaries(), []));
  });

  it('folds each cycle, and names it in the outline and the breadcrumbs', async () => {
    const { document } = await openLog(log);
    const folds = await vscode.commands.executeCommand<vscode.FoldingRange[]>(
      'vscode.executeFoldingRangeProvider',
      document.uri,
    );
    assert.deepEqual(
      folds.slice(0, 3).map(({ start, end }) => [start, end]),
      [
        [0, 29],
        [3, 5],
        [6, 8],
      ],
    );
    putCursor(8);
    await (await editorPage()).locator('.monaco-breadcrumbs', { hasText: 'alpha, cycle 3 of 20' }).waitFor();
  });

  it('names the cycle in sticky scroll', async () => {
    await openLog(text(times(4, (n) => reconcile(n, 'alpha', ...times(60, (step) => `step ${step}`)))));
    const spans = (await editorPage()).locator(
      '.editor-group-container.active .sticky-line-content span[class*="ced-"]',
    );
    for (const [lineNumber, cycle] of [
      [90, /alpha .*cycle 2 of 4/],
      [150, /cycle 3 of 4/],
      [210, /cycle 4 of 4/],
    ] as const) {
      await vscode.commands.executeCommand('revealLine', { lineNumber, at: 'top' });
      await eventually(async () => assert.match((await summariesIn(spans)).join(), cycle));
    }
  });

  it('collapses what is appended', async () => {
    const { document } = await openLog(log);
    await run('collapse');
    appendFileSync(document.uri.fsPath, text(steady(600, 4, 3)));
    await shows([1, 31, 61, 73]);
  });

  it('folds the end of a file with more regions than the editor allows', () =>
    withSetting('[loopfold]', { 'editor.foldingMaximumRegions': 10 }, async () => {
      await openLog(text(times(15, (ready) => steady(ready * 60, 2, ready))));
      await run('collapse');
      await eventually(async () => assert.deepEqual((await visibleLineNumbers()).slice(-3), [79, 85, 91]));
    }));

  it('opens the condensed view where the editor does not fold', () =>
    withSetting('editor.folding', false, async () => {
      await openLog(log);
      await run('collapse');
      assert.equal(frontDocument().languageId, 'loopfold-view');
    }));

  describe('on real logs', () => {
    before(function () {
      if (!sharedLogs) this.skip();
    });
    const open = (name: string) => openLog(readFileSync(join(sharedLogs!, 'first', name)), name);

    it('leaves at most 70 lines of tf-operator.log, the error among them', async () => {
      await open('tf-operator.log');
      await run('collapse');
      const lines = await unfoldedLines();
      assert.ok(lines.length <= 70, `${lines.length} lines`);
      for (const line of [95, 363, 882, 901, 1608, 1625, 1658, 2313, 2326])
        assert.ok(lines.includes(line), `line ${line}`);
    });

    it('leaves one pair and all the prose of paddle-issue.txt', async () => {
      await open('paddle-issue.txt');
      await run('collapse');
      assert.deepEqual(
        await unfoldedLines(),
        times(56, (n) => (n + 1 > 33 && n + 1 <= 42 ? [] : [n + 1])),
      );
      await eventually(async () => {
        await vscode.commands.executeCommand('revealLine', { lineNumber: 31, at: 'center' });
        assert.match((await drawnSummaries()).sort().join(), /getTask.*5 of its records .*task finish.*11 records /);
      });
    });
  });
});
