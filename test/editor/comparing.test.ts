import assert from 'node:assert/strict';
import { utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { logPath, tarOf } from '../support/bundles';
import { badRun, GOOD_RUN, goodRun } from '../support/compared-runs';
import { steady, text } from '../support/lines';
import { editorPage, eventually } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  openLog,
  pick,
  putCursor,
  run,
  treeRow,
  writeFile,
} from './support/logs';

async function comparison(pattern = /\nCompared with .*: 3 differences\n/): Promise<vscode.TextDocument> {
  await eventually(() => assert.match(frontDocument().getText(), pattern));
  return frontDocument();
}

/** As the Explorer does with two items selected. */
async function compare(good: vscode.Uri, bad: vscode.Uri, pattern?: RegExp): Promise<vscode.TextDocument> {
  const done = run('compareWithGood', bad, [bad, good]);
  await pick(vscode.workspace.asRelativePath(good));
  await done;
  return comparison(pattern);
}

const compareRuns = (bad = badRun()) => compare(writeFile('good.log', text(GOOD_RUN)), writeFile('bad.log', text(bad)));

async function follow(view: vscode.TextDocument, words: string): Promise<[file: string, line: number]> {
  putCursor(words, await vscode.window.showTextDocument(view));
  await run('goToSource');
  return placeInFront();
}

function placeInFront(): [file: string, line: number] {
  return [frontDocument().uri.path.split('/').at(-1)!, vscode.window.activeTextEditor!.selection.active.line + 1];
}

async function diffInFront(): Promise<[good: string, bad: string]> {
  const { original, modified } = await eventually(() => {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    assert.ok(input instanceof vscode.TabInputTextDiff);
    return input;
  });
  const [good, bad] = await Promise.all([original, modified].map((uri) => vscode.workspace.openTextDocument(uri)));
  await run('workbench.action.closeActiveEditor');
  return [good.getText().split('\n\n')[0], bad.getText().split('\n\n')[0]];
}

describe('comparing with a good run', () => {
  afterEach(closeEverything);

  it('takes the good log from a dialog, and leaves the plain view alone', async () => {
    const good = writeFile('good.log', text(GOOD_RUN));
    await openLog(text(badRun()), 'bad.log');
    await run('openCondensed');
    const plain = frontDocument();
    const done = run('compareWithGood');
    const input = (await editorPage()).locator('.quick-input-widget input[type=text]');
    // The dialog writes its own path into the box once it has listed the folder.
    await (await editorPage()).locator('.quick-input-list .monaco-list-row', { hasText: 'bad.log' }).waitFor();
    await eventually(async () => {
      await input.fill(good.fsPath);
      await input.press('Enter');
      await input.waitFor({ state: 'hidden', timeout: 2000 });
    });
    await done;
    assert.equal((await comparison()).uri.path, '/bad.log vs good.log (condensed)');
    assert.doesNotMatch(plain.getText(), /Compared with/);
  });

  it('asks which of two selected in the Explorer is good, and offers the older first', async () => {
    const bad = writeFile('a-today.log', text(badRun()));
    const good = join(dirname(bad.fsPath), 'b-yesterday.log');
    writeFileSync(good, text(GOOD_RUN));
    utimesSync(good, 1e9, 1e9);
    await vscode.commands.executeCommand('revealInExplorer', bad);
    await (await treeRow('b-yesterday.log')).click({ modifiers: ['ControlOrMeta'] });
    await (await treeRow('b-yesterday.log')).click({ button: 'right' });
    const page = await editorPage();
    await page.getByRole('menuitem', { name: 'Compare with a good log…' }).hover();
    await page.keyboard.press('Enter');
    await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: 'b-yesterday.log' }).waitFor();
    await page.keyboard.press('Enter');
    await comparison(/\nCompared with b-yesterday.log: 3 differences\n/);
  });

  it('leads from a difference to its line in either log', async () => {
    const view = await compareRuns();
    assert.deepEqual(await follow(view, 'new   '), ['bad.log', 30]);
    assert.deepEqual(await follow(view, 'missing '), ['good.log', 3]);
    assert.deepEqual(await follow(view, 'limit is 90'), ['bad.log', 2]);
    assert.deepEqual(await follow(view, 'good:2'), ['good.log', 2]);
  });

  it('shows the raw lines of a good log that is compressed', async () => {
    const view = await compare(writeFile('good.gz', gzipSync(text(GOOD_RUN))), writeFile('bad.log', text(badRun())));
    assert.equal((await follow(view, 'missing '))[0], 'good.gz (raw lines)');
    assert.match(cursorLine(), /3│ .*checking the seal/);
  });

  it('keeps the differences in the tree while they are followed', async () => {
    await compareRuns();
    await run('loopfold.jobs.focus');
    await (await treeRow('checking the seal')).click();
    await eventually(() => assert.deepEqual(placeInFront(), ['good.log', 3]));
    await (await treeRow('the ledger is locked (4 times)')).click();
    await eventually(() => assert.deepEqual(placeInFront(), ['bad.log', 30]));
    const value = await treeRow('limit is 90');
    await value.locator('.monaco-tl-twistie').click();
    await (await treeRow('in the good run')).click();
    await eventually(() => assert.deepEqual(placeInFront(), ['good.log', 2]));
    await value.hover();
    await value.getByRole('button', { name: "Compare with the other run's cycle" }).click();
    assert.match((await diffInFront()).join('↔'), /limit=220[^]*↔[^]*limit=90/);
  });

  it('opens a cycle beside its counterpart from a difference, a row and the file', async () => {
    const view = await compareRuns();
    for (const from of ['missing ', '12:00:00  L1', 'the file']) {
      if (from === 'the file') await follow(view, 'limit is 90');
      else putCursor(from, await vscode.window.showTextDocument(view));
      await run('compareWithCounterpart');
      const [good, bad] = await diffInFront();
      assert.match(good, /checking the seal[^]*limit=220/);
      assert.match(bad, /limit=90/);
      assert.doesNotMatch(good + bad, /alpha|gamma/);
    }
  });

  it('splits a log at the cursor, in the file or in the condensed view', async () => {
    const editor = await openLog(text([...GOOD_RUN, ...badRun()]));
    putCursor(2);
    await run('compareHere');
    await notification('there must be records both before and after the split');
    putCursor(GOOD_RUN.length + 2);
    await run('compareHere');
    const view = await comparison(/\nCompared with what came before 12:00:00: 3 differences\n/);
    assert.deepEqual(await follow(view, 'missing '), ['operator.log', 3]);

    await run('openCondensed', { atTop: true });
    assert.doesNotMatch(frontDocument().getText(), /Compared with/);
    putCursor('12:00:00  L65');
    await run('compareHere');
    assert.equal(frontDocument(), view);

    const edit = new vscode.WorkspaceEdit();
    edit.replace(
      editor.document.uri,
      new vscode.Range(GOOD_RUN.length, 0, editor.document.lineCount, 0),
      text(goodRun(7200)),
    );
    await vscode.workspace.applyEdit(edit);
    await vscode.window.showTextDocument(view);
    await comparison(/no difference that matters/);
  });

  it('compares a folder with an archive, and each component with the one in its role', async () => {
    const good = await tarOf({ [logPath('cook-7d9f8b6c5-x2x4z')]: GOOD_RUN, [logPath('waiter-0')]: steady(0, 40, 1) });
    const bad = vscode.Uri.joinPath(writeFile('bad/README', ''), '..');
    for (const [pod, lines] of [
      ['cook-66c8d7f4b-q8w7r', badRun('login with token=abcd1234efgh5678 failed')],
      ['waiter-0', steady(0, 40, 1)],
      ['porter-0', steady(0, 3, 1)],
    ] as const)
      await vscode.workspace.fs.writeFile(vscode.Uri.joinPath(bad, logPath(pod)), Buffer.from(text(lines)));
    const view = await compare(writeFile('good.tar', good), bad);
    await run('copyReport');
    const report = await vscode.env.clipboard.readText();
    assert.match(report, /\nnew .*login with/);
    assert.doesNotMatch(report, /abcd1234/);

    await run('loopfold.jobs.focus');
    await (await treeRow('checking the seal')).click();
    await eventually(() => assert.match(cursorLine(), /3│ .*checking the seal/));

    putCursor('limit is 90', await vscode.window.showTextDocument(view));
    await run('compareWithCounterpart');
    assert.match((await diffInFront()).join('↔'), /limit=220[^]*↔[^]*limit=90/);
    assert.match((await follow(view, 'limit is 90'))[0], /^cook.* vs good.tar \(condensed\)$/);
    await comparison();
    await follow(view, 'porter');
    await comparison(/good.tar has no log of this component/);
  });

  it('copies a report with the differences masked', async () => {
    await compareRuns(badRun('login with token=abcd1234efgh5678 failed'));
    await run('copyReport');
    const report = await vscode.env.clipboard.readText();
    assert.match(report, /\nnew .*login with/);
    assert.doesNotMatch(report, /abcd1234/);
  });
});
