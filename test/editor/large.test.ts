import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { failure, reconcile, steady, text } from '../support/lines';
import { eventually } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  putCursor,
  run,
  statusText,
  treeRow,
  writeFile,
} from './support/logs';

const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern), 60_000);
const logOf = (cycles: number) =>
  text([...steady(0, cycles, 1), ...reconcile(cycles * 30, 'beta', failure('the disk is full'))]);

describe('large, compressed and several logs', function () {
  this.timeout(120_000);
  afterEach(closeEverything);

  it('condenses a log that is too large to fold', async () => {
    await run('vscode.open', writeFile('30mb.log', logOf(55_000)));
    await eventually(async () => /cycles/.test(await statusText()), 60_000);
    await run('collapse');
    await viewShows(/55,001 cycles in 2 runs/);
  });

  it('condenses a log that extensions get no document for, and shows its raw lines', async () => {
    await run('vscode.open', writeFile('60mb.log', logOf(110_000)));
    await run('collapse');
    await viewShows(/110,001 cycles in 2 runs/);
    await run('loopfold.jobs.focus');
    await treeRow('the disk is full');
    await run('workbench.action.focusActiveEditorGroup');
    putCursor('L330002');
    await run('goToSource');
    assert.match(cursorLine(), /^330002│ \{"level":"error"/);
    const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      frontDocument().uri,
      putCursor('the disk'),
    );
    assert.match(
      hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join(),
      /cycle 1 of 1/,
    );
  });

  it('can be stopped, and read again', async () => {
    const opening = run('open', writeFile('stopped.log', logOf(60_000)));
    await eventually(async () => (await statusText()) !== '');
    await run('stopReading');
    await opening;
    await viewShows(/Reading was stopped/);
    await run('openCondensed');
    await viewShows(/60,001 cycles/);
  });

  it('merges a folder by time, with a gzipped part', async () => {
    const folder = dirname(writeFile('b.log', text(steady(300, 10, 2))).fsPath);
    writeFileSync(join(folder, 'z.log.gz'), gzipSync(text(steady(0, 10, 1))));
    await run('open', vscode.Uri.file(folder));
    putCursor('all logs, merged by time');
    await run('goToSource');
    await viewShows(/20 cycles in 2 runs.*z\.log\.gz:1 .*b\.log:1 .*ready 1→2/s);
    putCursor('10:00:00  z.log.gz:1');
    await run('goToSource');
    assert.match(cursorLine(), /^ 1│ \{"level":"info"/);
  });

  it('says so when the file changes, vanishes or cannot be read', async () => {
    const uri = writeFile('going.log', logOf(3));
    await run('open', uri);
    writeFileSync(uri.fsPath, logOf(1));
    await viewShows(/2 cycles/);
    rmSync(uri.fsPath);
    await viewShows(/going\.log has been moved or deleted/);
    await run('open', writeFile('bad.log.gz', Buffer.from([0x1f, 0x8b, 9, 9, 9, 9, 9, 9, 9, 9, 9])));
    await notification('bad.log.gz is not valid gzip');
  });
});
