import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { sampleLog } from '../../scripts/lib/paths.mjs';
import { failure, reconcile, steady, text, times } from '../support/lines';
import { editorPage, eventually, visibleLineNumbers } from './support';
import {
  closeEverything,
  drawnSummaries,
  openAsUser,
  openLog,
  putCursor,
  RED,
  reopen,
  run,
  statusText,
  treeRow,
  withSetting,
  writeFile,
} from './support/logs';

const log = text([...steady(0, 10, 1), ...steady(300, 10, 2), ...steady(600, 10, 3)]);
const COLLAPSED = [1, 31, 61, 91];
const inEditor = async (selector: string) => (await editorPage()).locator(`.editor-group-container.active ${selector}`);
const shows = (lines: number[]) => eventually(async () => assert.deepEqual(await visibleLineNumbers(), lines));
const hasSummaries = (count: number, group?: string) =>
  eventually(async () => assert.equal((await drawnSummaries(group)).length, count));

async function collapse(content: string | Uint8Array) {
  const editor = await openLog(content);
  await run('collapse');
  await eventually(async () => (await drawnSummaries()).length > 0);
  return editor;
}

/** The box of the row on the screen that has this line's number. */
async function rowOf(line: number) {
  const numbers = await inEditor('.margin-view-overlays .line-numbers');
  return (await numbers.getByText(String(line), { exact: true }).boundingBox())!;
}

describe('a collapsed file', () => {
  afterEach(closeEverything);

  it('does not scroll sideways when a fold is opened or a line is revealed, and highlights that line', async () => {
    await run('loopfold.jobs.focus');
    await collapse(readFileSync(sampleLog));
    const page = await editorPage();
    const content = await inEditor('.lines-content');
    await content.evaluate((element) => {
      const note = () => parseInt(element.style.left) < 0 && element.setAttribute('data-scrolled', element.style.left);
      new globalThis.MutationObserver(note).observe(element, { attributeFilter: ['style'] });
    });
    const { x, y, width, height } = await rowOf(362);
    await page.mouse.click(x + width + 18, y + height / 2);
    await eventually(async () => (await visibleLineNumbers()).includes(363));
    putCursor(357);
    await run('editor.unfold');
    await eventually(async () => (await visibleLineNumbers()).includes(358));
    const finding = await treeRow('exceeded quota');
    await finding.click();
    await finding.click();
    const highlight = await inEditor('.view-overlays [class*="ced-"]');
    await eventually(async () => assert.equal((await highlight.boundingBox())!.y, (await rowOf(365)).y));
    assert.equal(await content.getAttribute('data-scrolled'), null);
    putCursor(1);
    await highlight.waitFor({ state: 'detached' });
  });

  it("has a summary's cause on the screen, all of it in the hover, and the line itself after a click", async () => {
    const chain = `${times(9, (n) => `could not take step ${n} of the long plan: `).join('')}the disk is full`;
    await collapse(text(times(12, (n) => reconcile(n * 30, 'alpha', failure(chain)))));
    assert.match((await drawnSummaries())[0], /^.{0,70}the disk is full/);
    const { mouse } = await editorPage();
    await (await inEditor('.codelens-decoration a')).waitFor();
    const { x, y, height } = await rowOf(1);
    await mouse.move(x + 400, y + height / 2, { steps: 3 });
    await (await inEditor('.monaco-hover:visible')).getByText(chain).waitFor();
    await mouse.click(x + 400, y + height / 2);
    await hasSummaries(1);
  });

  it('says what a fold hides, in the colour of the worst of it', async () => {
    const round = (n: number) => [
      ...steady(n * 30, 1, n < 10 ? 1 : 2),
      ...reconcile(n * 30 + 1, 'beta', failure('the disk is full')),
    ];
    await collapse(text(times(50, round)));
    const looks = await (
      await inEditor('.view-line span[class*="ced-"]')
    ).evaluateAll((spans) =>
      spans
        .map((span) => globalThis.getComputedStyle(span, '::before'))
        .map(({ content, color }) => ({ content, color })),
    );
    const { content, color } = looks.find((look) => look.content.includes('1→2'))!;
    assert.match(content, /199.lines:.40.errors.of.beta/);
    assert.match(color, RED);
  });

  it('takes the summary off a fold that is opened', async () => {
    await collapse(log);
    putCursor(61);
    await run('editor.unfold');
    await hasSummaries(2);
    assert.doesNotMatch((await drawnSummaries()).join(), /2→3/);
  });

  it('comes back as it was left when its tab is opened again, with what came since folded too', async () => {
    const document = await openAsUser(writeFile('operator.log', log));
    await run('collapse');
    await shows(COLLAPSED);
    await reopen(document);
    await shows(COLLAPSED);
    await hasSummaries(3);
    await (await inEditor('.codelens-decoration a')).waitFor();

    putCursor(61);
    await run('editor.unfold');
    await run('workbench.action.closeActiveEditor');
    appendFileSync(document.uri.fsPath, text(steady(900, 4, 4)));
    await openAsUser(document.uri);
    await shows([1, 31, ...times(31, (n) => 61 + n), 103]);
  });

  it('stays expanded when its tab is opened again', async () => {
    const document = await openAsUser(writeFile('operator.log', log));
    await run('collapse');
    await run('expand');
    await reopen(document);
    await eventually(async () => assert.match(await statusText(), /30 cycles/));
    assert.deepEqual((await visibleLineNumbers()).slice(0, 3), [1, 2, 3]);
    assert.equal(await (await inEditor('.codelens-decoration a')).count(), 0);
  });

  it('keeps the summaries of one half of a split when the other is expanded', async () => {
    await collapse(text([...reconcile(-9, 'single'), ...steady(0, 10, 1), ...steady(300, 10, 2)]));
    await run('workbench.action.splitEditor');
    await eventually(() => vscode.window.activeTextEditor?.viewColumn === 2);
    await hasSummaries(3);
    await run('expand');
    await hasSummaries(0);
    await hasSummaries(3, ':not(.active)');
  });

  it('leaves the expanded half of a split alone after it was hidden, moved to another column and edited', async () => {
    const { document } = await collapse(log);
    await run('workbench.action.splitEditor');
    await eventually(() => vscode.window.activeTextEditor?.viewColumn === 2);
    await run('expand');
    await vscode.window.showTextDocument(writeFile('notes.md', 'Notes'), { preview: false });
    await run('workbench.action.newGroupLeft');
    await eventually(() => vscode.window.tabGroups.all.length === 3);
    const expanded = await vscode.window.showTextDocument(document, vscode.ViewColumn.Three);
    await expanded.edit((edit) => edit.delete(new vscode.Range(15, 0, 45, 0)));
    await eventually(async () => assert.match(await statusText(), /20 cycles/));
    await hasSummaries(0);
    await run('workbench.action.focusFirstEditorGroup');
    await shows([1, 16, 31, 61]);
    assert.equal(expanded.visibleRanges.length, 1);
    assert.equal(expanded.visibleRanges[0].start.line, 0);
    assert.ok(expanded.visibleRanges[0].end.line > 15);
  });

  const UNDOINGS: Record<string, (document: vscode.TextDocument) => Thenable<unknown>> = {
    'an edit is undone': () => vscode.commands.executeCommand('undo'),
    'a saved edit is undone': (document) => document.save().then(() => vscode.commands.executeCommand('undo')),
    'an undo overtakes a save': async (document) => {
      await Promise.all([run('workbench.action.files.saveWithoutFormatting'), vscode.commands.executeCommand('undo')]);
      assert.ok(!document.isDirty && readFileSync(document.uri.fsPath, 'utf8') !== document.getText());
    },
  };
  for (const [name, undo] of Object.entries(UNDOINGS))
    it(`has the same folds after ${name}`, () =>
      withSetting('files.autoSave', 'off', async () => {
        const editor = await collapse(log);
        await editor.edit((edit) => edit.delete(new vscode.Range(15, 0, 45, 0)));
        await shows([1, 16, 31, 61]);
        await undo(editor.document);
        await shows(COLLAPSED);
        await eventually(async () =>
          assert.equal((await drawnSummaries()).filter((each) => each.includes('+29')).length, 3),
        );
      }));

  it('keeps its scroll position while what is appended is folded', async () => {
    const runs = (from: number, count: number) => times(count, (n) => steady((from + n) * 300, 10, from + n));
    const editor = await collapse(text(runs(0, 70)));
    await vscode.commands.executeCommand('editorScroll', { to: 'down', by: 'wrappedLine', value: 45 });
    await eventually(async () => (await visibleLineNumbers())[0] > 1000);
    const [before, top] = [await visibleLineNumbers(), editor.visibleRanges[0].start.line + 1];
    appendFileSync(editor.document.uri.fsPath, text(runs(70, 2)));
    await eventually(async () => {
      // The first number may be that of a row which is half out of sight.
      assert.deepEqual((await visibleLineNumbers()).slice(-before.length - 1), [...before.slice(1), 2131, 2161]);
      assert.equal(editor.visibleRanges[0].start.line + 1, top);
    });
  });
});

describe('the status bar and the tree', () => {
  afterEach(closeEverything);

  it('name their log, with its folder if another has its name, also with another file in front', async () => {
    await run('loopfold.jobs.focus');
    await openLog(log, 'east/0.log');
    await openLog(log, 'west/0.log');
    await vscode.window.showTextDocument(writeFile('notes.md', 'Notes'), { preview: false });
    const message = (await editorPage()).locator('.part.sidebar .message');
    await eventually(async () => assert.match(await statusText(), /west\/0\.log: QUIET/));
    await eventually(async () => assert.match(await message.innerText(), /^west\/0\.log · QUIET/));
  });
});
