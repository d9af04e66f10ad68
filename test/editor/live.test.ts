import assert from 'node:assert/strict';
import { appendFileSync, renameSync } from 'node:fs';
import * as vscode from 'vscode';
import { steady, text, times } from '../support/lines';
import { eventually } from './support';
import { closeEverything, cursorLine, frontDocument, putCursor, run, writeFile } from './support/logs';

const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern));
const isOnScreen = (word: string) =>
  vscode.window.activeTextEditor!.visibleRanges.some((range) => frontDocument().getText(range).includes(word));
const rowsOf = (view: string) => view.replace(/^\w+\.log/m, '');

describe('following a file', () => {
  afterEach(closeEverything);

  it('raises counts in place, and keeps folds and selection', async () => {
    const uri = writeFile('live.log', text([...steady(0, 3, 1), ...steady(90, 3, 2)]));
    await run('follow', uri);
    putCursor('L10 ');
    await run('editor.unfold');
    await eventually(() => isOnScreen('ready=2 controller'));
    appendFileSync(uri.fsPath, text([...steady(180, 9, 2), ...steady(450, 2, 3)]));
    await viewShows(/×12 every 30s.*ready 2→3/s);
    await eventually(() =>
      assert.deepEqual(
        [1, 2, 3].map((ready) => isOnScreen(`ready=${ready} controller`)),
        [false, true, false],
      ),
    );
    assert.match(cursorLine(), /^10:01:30 {2}L10 /);
  });

  it('keeps to the end until the reader scrolls away', async () => {
    const more = (from: number) => text(times(30, (n) => steady((from + n) * 30, 1, from + n)));
    const uri = writeFile('live.log', more(0));
    await run('follow', uri);
    appendFileSync(uri.fsPath, more(30));
    await eventually(() => isOnScreen('ready 58→59') && !isOnScreen('ready=59 controller'));
    await vscode.commands.executeCommand('revealLine', { lineNumber: 0, at: 'top' });
    await eventually(() => isOnScreen('60 cycles'));
    appendFileSync(uri.fsPath, more(60));
    await viewShows(/90 cycles/);
    await run('openCondensed');
    await eventually(() => isOnScreen('90 cycles'));
  });

  it('ends as the finished log does, written in pieces and rotated midway', async () => {
    const whole = text(times(6, (ready) => steady(ready * 150, 5, ready)));
    const uri = writeFile('live.log', whole.slice(0, 700));
    await run('follow', uri);
    for (let at = 700, piece = 0; at < whole.length; piece++) {
      if (piece === 5) renameSync(uri.fsPath, `${uri.fsPath}.1`);
      appendFileSync(uri.fsPath, whole.slice(at, (at += 301 + ((piece * 7919) % 1900))));
      await viewShows(new RegExp(` ${whole.slice(0, at).trimEnd().split('\n').length} lines`));
    }
    const followed = frontDocument();
    await run('open', writeFile('whole.log', whole));
    assert.equal(rowsOf(followed.getText()), rowsOf(frontDocument().getText()));
  });
});
