import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { GEAR_PROFILE } from '../support/gear-profile';
import { failure, reconcile, steady, text, times } from '../support/lines';
import { ACTIVE_GROUP, drawnLines, isUnderRow } from '../support/view-on-screen';
import { editorPage, eventually, sharedLogs } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  putCursor,
  run,
  statusText,
  unfoldedLines,
  withSetting,
  writeFile,
} from './support/logs';

const screen = async (group?: string) => drawnLines(await editorPage(), group);
const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern));
const screenShows = (pattern: RegExp, group?: string) =>
  eventually(async () => assert.match((await screen(group)).join('\n'), pattern));
const showsFolded = (pattern: RegExp, group?: string) =>
  eventually(async () => {
    const lines = await screen(group);
    assert.match(lines.join('\n'), pattern);
    assert.deepEqual(lines.filter(isUnderRow), []);
  });
/** One row each. */
const rows = (from: number, count: number) => text(times(count, (n) => steady((from + n) * 30, 1, from + n)));

async function followRows(count: number): Promise<string> {
  const uri = writeFile('live.log', rows(0, count));
  await run('follow', uri);
  await showsFolded(new RegExp(`→${count - 1}\\b`));
  return uri.fsPath;
}

/** Turns the wheel, without a click, until the screen shows something. */
async function wheelUntil(pattern: RegExp, direction: 1 | -1): Promise<void> {
  const page = await editorPage();
  await page.locator(`${ACTIVE_GROUP} .editor-instance`).hover({ position: { x: 5, y: 200 } });
  await eventually(
    async () => pattern.test((await screen()).join('\n')) || (await page.mouse.wheel(0, 120 * direction), false),
  );
}

/** Where on the screen the row with this text begins. */
async function placeOf(row: RegExp) {
  const line = (await editorPage()).locator(`${ACTIVE_GROUP} .view-lines .view-line`, { hasText: row });
  const { x, y } = (await line.boundingBox({ timeout: 2000 }))!;
  return { x, y };
}

/** Waits until the editor has taken the folds of the text that it has now. */
async function untilFoldsAreKnown(): Promise<void> {
  await vscode.commands.executeCommand('vscode.executeFoldingRangeProvider', frontDocument().uri);
  await (await editorPage()).evaluate(() => new Promise((resolve) => globalThis.requestAnimationFrame(resolve)));
}

describe('a live view', () => {
  afterEach(closeEverything);

  describe('after a burst', () => {
    async function assertEndsAsFinished(lines: readonly string[], first: number) {
      const unfolded = async () => (await unfoldedLines()).map((line) => frontDocument().lineAt(line - 1).text);
      const unnamed = (all: string[]) => all.map((line) => line.replace(/^\w+\.log/, ''));
      await run('open', writeFile('done.log', text(lines)));
      const finished = frontDocument().getText().split('\n');
      const expected = await unfolded();
      const uri = writeFile('live.log', text(lines.slice(0, first)));
      await run('follow', uri);
      appendFileSync(uri.fsPath, text(lines.slice(first)));
      await eventually(() => assert.deepEqual(unnamed(frontDocument().getText().split('\n')), unnamed(finished)));
      await eventually(async () => assert.deepEqual(unnamed(await unfolded()), unnamed(expected)));
    }

    it('is folded as the finished log is, when rows come, merge and grow', () => {
      const broken = (n: number) => reconcile(400 + n, `beta-${n}`, failure('the disk is full'));
      const lines = [...steady(0, 4, 1), ...steady(120, 4, 2), ...times(2, broken)];
      const rest = [...times(6, (n) => broken(n + 2)), ...times(12, (n) => steady(600 + n * 90, 3, n + 3))];
      return assertEndsAsFinished([...lines, ...rest], lines.length);
    });

    it('is folded as the finished log is, for a real log', function () {
      if (!sharedLogs) this.skip();
      const log = readFileSync(join(sharedLogs, 'first', 'tf-operator.log'), 'utf8');
      return assertEndsAsFinished(log.trimEnd().split('\n'), 800);
    });
  });

  it('keeps to the end at twenty rows a second, and across a page', async () => {
    const path = await followRows(40);
    let count = 40;
    const writer = setInterval(() => count < 160 && appendFileSync(path, rows(count++, 1)), 50);
    await showsFolded(/158→159/).finally(() => clearInterval(writer));
  });

  it('stays where the reader has scrolled to, and follows again from the end', async () => {
    const path = await followRows(70);
    await wheelUntil(/ready 19→20/, -1);
    const row = /ready\s29→30/;
    const place = await eventually(async () => {
      const earlier = await placeOf(row);
      await untilFoldsAreKnown();
      assert.deepEqual(await placeOf(row), earlier);
      return earlier;
    });
    for (let count = 70; count < 76; count++) {
      appendFileSync(path, rows(count, 1));
      await viewShows(new RegExp(`→${count}\\b`));
      await untilFoldsAreKnown();
      assert.deepEqual(await placeOf(row), place);
    }
    // A finding makes the overview longer, above the reader.
    appendFileSync(path, text(reconcile(2290, 'beta', failure('the disk is full'))));
    await viewShows(/the disk is full/);
    await eventually(async () => assert.ok(Math.abs((await placeOf(row)).y - place.y) < 19));

    await wheelUntil(/beta .*the disk is full\n$/, 1);
    await showsFolded(/74→75/);
    appendFileSync(path, rows(77, 20));
    await showsFolded(/95→96/);
  });

  it('lets the reader scroll away while rows pour in', async () => {
    const path = await followRows(50);
    let count = 50;
    const writer = setInterval(() => count < 95 && appendFileSync(path, rows(count++, 1)), 100);
    try {
      await screenShows(/→5[3-9]\b|→[6-9]\d\b/);
      await wheelUntil(/^QUIET/, -1);
      await showsFolded(/^QUIET.* 95 cycles/s);
    } finally {
      clearInterval(writer);
    }
  });

  it("leaves the reader's cursor and open row alone while they are in sight", async () => {
    const path = await followRows(4);
    putCursor('ready 1→2');
    await run('editor.unfold');
    await screenShows(/ready=2 controller/);
    appendFileSync(path, text(reconcile(100, 'beta', failure('the disk is full'))) + rows(4, 2));
    await eventually(async () => {
      const lines = await screen();
      assert.match(lines.join('\n'), /4→5/);
      assert.equal(lines.filter(isUnderRow).length, 3);
      assert.match(cursorLine(), /ready 1→2/);
    });
  });

  it('stays short and at the end while the reader works beside it', async () => {
    const path = await followRows(40);
    await vscode.window.showTextDocument(writeFile('notes.txt', ''), { viewColumn: vscode.ViewColumn.Beside });
    appendFileSync(path, rows(40, 30));
    await showsFolded(/L208 /, '.editor-group-container:not(.active)');
    await run('workbench.action.closeActiveEditor');
    await viewShows(/ready=69 controller/);
    await showsFolded(/68→69/);
  });

  it('catches up, folded, when its tab comes back to the front', async () => {
    const path = await followRows(40);
    await vscode.window.showTextDocument(writeFile('notes.txt', ''), { preview: false });
    appendFileSync(path, rows(40, 30));
    await eventually(async () => /70 cycles/.test(await statusText()));
    await run('workbench.action.previousEditor');
    await showsFolded(/68→69/);
    await run('workbench.action.nextEditor');
    await run('filter', [{ type: 'text', value: 'ready' }]);
    await showsFolded(/Filter: text ready.*9→10/s);
  });

  it('folds new rows in each half of a split', async () => {
    const path = await followRows(3);
    await run('workbench.action.splitEditor');
    appendFileSync(path, rows(3, 2));
    await showsFolded(/3→4/);
    await run('workbench.action.focusFirstEditorGroup');
    await eventually(() => vscode.window.activeTextEditor?.viewColumn === vscode.ViewColumn.One);
    await showsFolded(/3→4/);
  });

  it('says at both ends that its file was deleted, until the file is back', async () => {
    const path = await followRows(60);
    rmSync(path);
    await showsFolded(/58→59.*Stopped, because live\.log was moved or deleted/s);
    await vscode.commands.executeCommand('revealLine', { lineNumber: 0, at: 'top' });
    await screenShows(/^Stopped, because live\.log/);
    appendFileSync(path, rows(60, 1));
    await screenShows(/^QUIET.* 61 cycles/s);
    assert.doesNotMatch(frontDocument().getText(), /Stopped/);
  });

  it('shows late writes to a rotated file, and keeps all of it when profiles change', async () => {
    const path = await followRows(3);
    renameSync(path, `${path}.1`);
    appendFileSync(path, rows(3, 1));
    await screenShows(/12 lines/);
    appendFileSync(`${path}.1`, rows(4, 1));
    await screenShows(/15 lines/);
    await withSetting('loopfold.profiles', [GEAR_PROFILE], () => showsFolded(/15 lines.*Gear running 0→1/s));
  });

  it('says again that a profile is wrong after an edit that did not mend it', async () => {
    await followRows(3);
    const bad = { name: 'bad', rules: [{ sample: 'x', message: 'a/(?<name>b' }] };
    await withSetting('loopfold.profiles', [bad], async () => {
      await notification('`a/(?<name>b`');
      await run('notifications.clearAll');
      await withSetting('loopfold.profiles', [bad, GEAR_PROFILE], () => notification('`a/(?<name>b`'));
    });
  });
});
