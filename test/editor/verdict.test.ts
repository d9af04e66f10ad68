import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { failure, reconcile, steady, text, times } from '../support/lines';
import { editorPage, eventually } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  openLog,
  putCursor,
  RED,
  run,
  statusText,
  treeRow,
} from './support/logs';

const failures = (from: number, name: string, error: string) =>
  times(12, (n) => reconcile(from + n * 30, name, failure(error)));
const recovered = [...failures(0, 'alpha', 'the cache is cold'), ...steady(360, 10, 1)];
const CAUSE = 'the disk is full, see [help](command:loopfold.expand) $(bug)';
const failing = text([...recovered, ...failures(700, 'beta', CAUSE)]);
const find = async (selector: string) => (await editorPage()).locator(selector);
const severities = () => vscode.languages.getDiagnostics(frontDocument().uri).map(({ severity }) => severity);
const { Error, Information } = vscode.DiagnosticSeverity;

describe('the verdict', () => {
  beforeEach(() => run('loopfold.jobs.focus'));
  afterEach(closeEverything);

  it('is in the status bar and on top of the tree, which parts what is wrong from what is over', async () => {
    await openLog(failing);
    assert.match(await statusText(), /FAILING/);
    await (await find('.statusbar-item.error-kind[id$="loopfold.status"]')).waitFor();
    const message = await find('.part.sidebar .message');
    await eventually(async () =>
      assert.match(await message.innerText(), /^operator.log · FAILING: beta: the disk is full/),
    );
    assert.equal(await message.locator('a, .codicon').count(), 0);
    await treeRow('the cache is cold');
    assert.match(
      (await (await find('.part.sidebar .monaco-list-row')).allTextContents()).join('\n'),
      /^Still wrong.*\nthe disk is full.*\nOver.*\nthe cache is cold/,
    );
    await eventually(() => assert.deepEqual(severities(), [Error, Information]));
  });

  it('raises no alarm for what is over', async () => {
    await openLog(text(recovered));
    assert.match(await statusText(), /QUIET/);
    assert.equal(await (await find('.statusbar-item.has-background-color[id$="loopfold.status"]')).count(), 0);
    await (await treeRow('the cache is cold')).locator('.codicon-issue-closed').waitFor();
    await eventually(() => assert.deepEqual(severities(), [Information]));
  });

  it('makes red only the rows of the condensed view that are still wrong', async () => {
    await openLog(failing);
    await run('openCondensed');
    const rows = await find('.editor-group-container.active .view-line');
    const colourOf = (cause: RegExp) =>
      rows
        .filter({ hasText: cause })
        .getByText('error', { exact: true })
        .evaluate((word) => globalThis.getComputedStyle(word).color);
    await eventually(async () => assert.match(await colourOf(/error:.the.disk/), RED));
    assert.doesNotMatch(await colourOf(/error:.the.cache/), RED);
  });

  it('stands above a collapsed file, leads to the overview, and goes when the file is expanded', async () => {
    await openLog(failing);
    const lens = await find('.codelens-decoration a');
    await run('collapse');
    assert.match(await lens.innerText(), /FAILING: the disk is full.* · beta/);
    assert.equal(await lens.locator('.codicon-bug').count(), 0);
    await run('expand');
    await lens.waitFor({ state: 'detached' });
    await run('collapse');
    await lens.click();
    await eventually(() => assert.match(cursorLine(), /^FAILING {2}beta/));
  });

  it('and each finding under it go to their records with Enter', async () => {
    await openLog(failing);
    for (const [line, record] of [
      ['FAILING', /the disk is full/],
      ['12 cycles failed', /the disk is full/],
      ['the cache is cold', /the cache is cold/],
    ] as const) {
      await run('openCondensed');
      putCursor(line);
      await (await editorPage()).keyboard.press('Enter');
      await eventually(() => frontDocument().languageId === 'loopfold' && record.test(cursorLine()));
    }
  });
});
