import assert from 'node:assert/strict';
import type { ConsoleMessage } from 'playwright-core';
import * as vscode from 'vscode';
import { failure, reconcile, steady, text } from '../support/lines';
import { editorPage, eventually, visibleWebview } from './support';
import { closeEverything, openLog, run, treeRow, withSetting } from './support/logs';

const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const log = text([...steady(0, 20, 1), ...reconcile(600, HOSTILE, failure(HOSTILE)), ...steady(630, 20, 2)]);
const condensedText = () =>
  vscode.workspace.textDocuments.findLast(({ uri }) => uri.scheme === 'loopfold')?.getText() ?? '';

async function openTimeline(content = log) {
  const editor = await openLog(content);
  await run('showTimeline');
  const frame = await visibleWebview();
  await frame.locator('.lane .cycle').first().waitFor();
  return { editor, frame };
}

describe('the timeline', () => {
  afterEach(closeEverything);

  it('draws lanes, keeps hostile text as text, and reveals a line on a click', async () => {
    const { editor, frame } = await openTimeline();
    assert.deepEqual(await frame.locator('.lane .label').allTextContents(), [HOSTILE, 'alpha']);
    assert.equal(await frame.locator('#timeline img, #timeline script').count(), 0);
    await frame.locator('.lane .mark.error').click();
    await eventually(() => assert.equal(editor.selection.active.line + 1, 62));
  });

  it('leads from an error bar to the error, not to what came just before', async () => {
    const { editor, frame } = await openTimeline();
    await frame.locator('.histogram .slice .error').click();
    await eventually(() => assert.equal(editor.selection.active.line + 1, 62));
  });

  it('spans a silence, and leads to the last line before it', async () => {
    const { editor, frame } = await openTimeline(text([...steady(0, 20, 1), ...steady(2000, 20, 1)]));
    const [span, plot] = await Promise.all(
      ['.lane .span', '.plot-area'].map((each) => frame.locator(each).boundingBox()),
    );
    assert.equal(Math.round((span!.width / plot!.width) * 10), 6);
    await frame.locator('.lane .mark.over').click();
    await eventually(() => assert.equal(editor.selection.active.line + 1, 60));
  });

  it('has the filter of the rows, as the findings have', async () => {
    const { editor, frame } = await openTimeline();
    const problems = () => vscode.languages.getDiagnostics(editor.document.uri).length;
    await eventually(() => problems() === 1);
    await run('loopfold.jobs.focus');
    await run('filter', [
      { type: 'object', value: 'alpha' },
      { type: 'since', value: '10:05' },
    ]);
    await treeRow('Filter hides 1 finding');
    await eventually(() => problems() === 0);
    await run('showTimeline');
    await frame.locator('.brush').waitFor();
    assert.deepEqual(await frame.locator('.lane .label').allTextContents(), ['alpha']);
    assert.deepEqual(await frame.locator('.band .count').allTextContents(), ['0', '0', '90']);
    await run('workbench.view.explorer');
  });

  it('shows times in the zone of the rows', async () => {
    const { frame } = await openTimeline(log.replaceAll('Z"', '+05:30"'));
    await frame.locator('.range-label', { hasText: /04:30:00 to .*\(UTC\)/ }).waitFor();
    await withSetting('loopfold.times', 'written', async () => {
      await frame.locator('.range-label', { hasText: /10:00:00 to .*\(UTC\+05:30\)/ }).waitFor();
      assert.match((await frame.locator('.axis').textContent())!, /10:10/);
      await frame.locator('.filter-view').click();
      await eventually(() => assert.match(condensedText(), /Filter: since 2024-03-05T10:00:00.000\+05:30/));
    });
  });

  it('closes without an error when it is the last to show its log', async () => {
    const { editor } = await openTimeline();
    const page = await editorPage();
    const errors: string[] = [];
    const note = (message: ConsoleMessage) => message.type() === 'error' && errors.push(message.text());
    await vscode.window.showTextDocument(editor.document, editor.viewColumn);
    await run('workbench.action.closeActiveEditor');
    page.on('console', note);
    await closeEverything();
    page.off('console', note);
    assert.doesNotMatch(errors.join(), /disposed|unknown error/);
  });

  it('zooms and reveals from the keyboard', async () => {
    const { editor, frame } = await openTimeline();
    const whole = await frame.locator('.range-label').textContent();
    await frame.locator('.chart').press('+');
    await eventually(async () => (await frame.locator('.range-label').textContent()) !== whole);
    for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await frame.locator('.chart').press(key);
    await eventually(() => editor.selection.active.line > 0);
  });

  it('filters the condensed view with a brush, which goes when the filter does', async () => {
    const { frame } = await openTimeline();
    const box = (await frame.locator('.histogram').boundingBox())!;
    const { mouse } = await editorPage();
    await mouse.move(box.x + box.width * 0.75, box.y + box.height / 2);
    await mouse.down();
    await mouse.move(box.x + box.width * 0.95, box.y + box.height / 2, { steps: 4 });
    await mouse.up();
    await eventually(() => assert.match(condensedText(), /Filter: since 2024-03-05T10:1\d.*hides \d+ of 122 records/));
    assert.doesNotMatch(condensedText(), /ready=1/);
    await run('clearFilters');
    await frame.locator('.brush').waitFor({ state: 'hidden' });
  });
});
