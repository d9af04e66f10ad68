import assert from 'node:assert/strict';
import { copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually } from '../../../test/editor/support/eventually';
import {
  command,
  editorAtRest,
  front,
  frontShows,
  isWhollyRead,
  linesShown,
  plan,
  result,
  time,
  watchStalls,
} from './measure';
import { timeWorkerAnswers } from './worker-answers';

/** Lets what one step started, such as redrawing the tree, end before the next is timed. */
const REST = 300;
const open = () => command('loopfold.open', vscode.Uri.file(plan.large));

export async function run() {
  await editorAtRest();
  await command('loopfold.jobs.focus');
  await firstRows('First rows of the condensed view', async () => {
    await open();
    assert.ok(linesShown(front()) > 0);
  });
  await watchStalls('Longest stall while it is read', () =>
    time('Reading all of it', () => open().then(() => frontShows(isWhollyRead))).then(() => delay(REST)),
  );
  await watchStalls('Longest stall while hovering and filtering', () => hover().then(filter));
  await closeAll();
  await collapse();
  await timeWorkerAnswers();

  // Playwright works on the extension host's thread, so it is loaded only after the stalls are measured.
  const { editorPage } = await import('../../../test/editor/support/screen');
  const row = (await editorPage()).locator('.part.sidebar .monaco-list-row').first();
  await firstRows('First rows of the job explorer', async () => {
    void open();
    await eventually(() => row.isVisible());
  });
  return result();
}

async function closeAll(): Promise<void> {
  await command('workbench.action.closeAllEditors');
  await delay(REST);
}

async function firstRows(label: string, show: () => Promise<void>): Promise<void> {
  for (let round = 0; round < plan.runs; round++) {
    await time(label, show);
    await eventually(() => linesShown(front()) > 0);
    await closeAll();
  }
}

async function hover(): Promise<void> {
  const lines = front().getText().split('\n');
  const records = [...lines.keys()].filter((line) => /^ +\d\d:\d\d|^ +\d\d-\d\d/.test(lines[line]));
  for (let round = 0; round < plan.runs; round++) {
    const position = new vscode.Position(records[Math.floor((records.length * round) / plan.runs)], 40);
    const hovers = await time('Hover', () => command<unknown[]>('vscode.executeHoverProvider', front().uri, position));
    assert.ok(hovers.length > 0);
  }
}

async function filter(): Promise<void> {
  for (let round = 0; round < plan.runs; round++) {
    for (const condition of [
      { type: 'object', value: `pets${round}-train-dist` },
      { type: 'level', value: 'error' },
    ]) {
      await time(`Filter by ${condition.type}`, () => command('loopfold.filter', [condition]));
      assert.match(front().getText(), new RegExp(`Filter: ${condition.type} ${condition.value}`));
      assert.doesNotMatch(front().getText(), /^No records/m);
      await delay(REST);
    }
  }
}

async function collapse(): Promise<void> {
  const megabytes = Math.round(statSync(plan.small).size / 1e6);
  const path = join(vscode.workspace.workspaceFolders![0].uri.fsPath, 'operator.log');
  copyFileSync(plan.small, path);
  await watchStalls(`Longest stall while a ${megabytes} MB log is opened as text and collapsed`, async () => {
    const { document } = await vscode.window.showTextDocument(vscode.Uri.file(path));
    await eventually(() => document.languageId === 'loopfold');
    // Folds are given only once the log is indexed.
    await command('vscode.executeFoldingRangeProvider', document.uri);
    const isFolded = () => vscode.window.activeTextEditor!.visibleRanges.length > 1;
    for (let round = 0; round < plan.runs; round++) {
      await delay(REST);
      await time(`Collapse a ${megabytes} MB log, once indexed`, async () => {
        await command('loopfold.collapse');
        await eventually(isFolded);
      });
      await command('loopfold.expand');
      await eventually(() => !isFolded());
    }
  });
  await closeAll();
}
