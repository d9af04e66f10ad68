import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { failure, reconcile, steady, text, times } from '../support/lines';
import { editorPage, eventually, visibleWebview } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  openLog,
  putCursor,
  run,
  treeRow,
  writeFile,
} from './support/logs';

const CAUSES = [
  'disk is full',
  'quota exceeded',
  'image missing',
  'port taken',
  'name refused',
  'volume lost',
  'key revoked',
  'node gone',
];
/** First a failure that is over, then more that go on than the overview has room for. */
const troubled = text([
  ...times(6, (n) => reconcile(n * 30, 'alpha', failure('a passing fault'))),
  ...steady(180, 10, 1),
  ...times(12, (n) => CAUSES.flatMap((cause, job) => reconcile(600 + n * 30, `job-${job}`, failure(cause)))),
]);

describe('finding the way', () => {
  afterEach(closeEverything);

  it('steps through findings in the order listed, and stays in the condensed view', async () => {
    await run('open', writeFile('operator.log', troubled));
    await eventually(() => assert.match(frontDocument().getText(), /2 more findings, in the job explorer\n/));
    const view = frontDocument();
    putCursor(1);
    const visited: string[] = [];
    for (let count = 0; count <= CAUSES.length; count++) {
      await run('nextFinding');
      assert.equal(frontDocument(), view);
      visited.push(cursorLine());
    }
    const listed = view
      .getText()
      .split('\n')
      .filter((line) => /^error /.test(line));
    assert.deepEqual(visited.slice(0, 6), listed);
    assert.match(visited[8], /a passing fault/);
    assert.equal(new Set(visited).size, 9);
    await run('previousFinding');
    assert.equal(cursorLine(), visited[7]);
  });

  it('steps with keys that leave AltGr alone', async () => {
    const editor = await openLog(text([...steady(0, 5, 1), ...steady(150, 5, 2)]));
    await (await editorPage()).keyboard.press('Alt+n');
    await eventually(() => assert.equal(editor.selection.active.line, 3));
    await (await editorPage()).keyboard.press('Alt+j');
    await eventually(() => assert.equal(editor.selection.active.line, 15));
  });

  it('links rows to a file with spaces in its name', async () => {
    const files = [writeFile('old  leader (1).log', text(steady(0, 3, 1))), writeFile('b.log', text(steady(90, 3, 2)))];
    await run('open', files[0], files);
    const page = await editorPage();
    await page
      .locator('.view-line .detected-link', { hasText: 'leader' })
      .first()
      .click({ modifiers: ['ControlOrMeta'] });
    await eventually(() => assert.equal(frontDocument().uri.fsPath, files[0].fsPath));
  });

  it('offers to open any gzip file from the Explorer', async () => {
    await vscode.commands.executeCommand('revealInExplorer', writeFile('operator.gz', gzipSync(text(steady(0, 3, 1)))));
    await (await treeRow('operator.gz')).click({ button: 'right' });
    const page = await editorPage();
    await page.getByRole('menuitem', { name: 'Open with Loopfold' }).hover();
    await page.keyboard.press('Enter');
    await eventually(() => assert.match(frontDocument().getText(), /3 cycles in 1 run/));
  });

  it('has a packaged README that needs no picture or link from the project', () => {
    const { extensionPath } = vscode.extensions.getExtension('loopfold.loopfold')!;
    const readme = readFileSync(join(extensionPath, 'readme.md'), 'utf8');
    assert.match(readme, /```text\nFAILING /);
    assert.doesNotMatch(readme, /\]\((?!https:)/);
  });

  it("shows the walkthrough's example to its end", async () => {
    const example = (await visibleWebview()).locator('blockquote', { hasText: '2→3' });
    const step = (await editorPage()).locator('.getting-started-step', { hasText: 'Collapse the loops' });
    // In a new profile, the first call can open the editor's own walkthrough instead.
    await eventually(async () => {
      await run('workbench.action.openWalkthrough', 'loopfold.loopfold#start');
      return step.isVisible();
    });
    assert.ok(await example.evaluate((quote) => quote.scrollWidth <= quote.clientWidth));
  });
});
