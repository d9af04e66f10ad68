import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { GEAR_PROFILE } from '../support/gear-profile';
import { failure, reconcile, steady, text, times } from '../support/lines';
import { editorPage, eventually, visibleLineNumbers } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  openLog,
  pick,
  putCursor,
  run,
  withSetting,
} from './support/logs';

const log = text([
  ...steady(0, 10, 1),
  ...steady(300, 10, 2),
  ...reconcile(600, 'beta', failure('login to https://bob:hunter2@db.example failed: connection refused')),
]);
const view = () => frontDocument().getText();

describe('the condensed view', () => {
  afterEach(closeEverything);

  it('opens folded, jumps to the source with Enter, and jumps back', async () => {
    await openLog(log);
    await run('openCondensed');
    assert.match(view(), /62 lines {3}21 cycles in 3 runs/);
    assert.match(view(), /\n {4}10:05:00.000 {2}L32 +info +checked {2}ready=2/);
    const page = await editorPage();
    await eventually(async () =>
      assert.equal(await page.locator('.editor-group-container.active .codicon-folding-collapsed').count(), 3),
    );
    putCursor('10:05:00  L31');
    await page.keyboard.press('Enter');
    await eventually(
      () => frontDocument().languageId === 'loopfold' && vscode.window.activeTextEditor!.selection.active.line === 30,
    );
    putCursor(62);
    await run('openCondensed');
    assert.match(cursorLine(), /^10:10:00 {2}L61 +beta/);
  });

  it('lists a row in full by its link', async () => {
    await openLog(log);
    await run('openCondensed');
    const links = await vscode.commands.executeCommand<vscode.DocumentLink[]>(
      'vscode.executeLinkProvider',
      frontDocument().uri,
    );
    const link = links.find(({ range }) => frontDocument().getText(range) === 'list them all')!;
    await run(link.target!.path, ...JSON.parse(link.target!.query));
    assert.equal(view().match(/^ {4}10:/gm)?.length, 30);
  });

  it('filters through the pick list, and says what that hides', async () => {
    await openLog(log);
    const done = run('filter');
    await pick('Level');
    await pick('error');
    await done;
    assert.match(view(), /Filter: level error or worse {3}hides 60 of 62 records/);
    assert.match(view(), /L61 +info +Reconciling/);
    await run('clearFilters');
    assert.match(view(), /ready 1→2/);
  });

  it('narrows with a second text', async () => {
    await openLog(log);
    await run('filter', [
      { type: 'text', value: 'CHECKED' },
      { type: 'text', value: 'ready=2' },
    ]);
    assert.match(view(), /Filter: text CHECKED and text ready=2 {3}hides 32 of 62 records/);
  });

  it('names a bad filter and keeps the view as it was', async () => {
    await openLog(log);
    await run('openCondensed');
    await run('filter', [{ type: 'pattern', value: '(' }]);
    await notification('missing closing )');
    assert.doesNotMatch(view(), /Filter:/);
  });

  it('hides fields and shows times as written', async () => {
    await openLog(log.replaceAll('Z"', '+05:30"'));
    await run('openCondensed');
    assert.match(view(), /04:35:00 .*reconcileID=/s);
    await withSetting('loopfold.times', 'written', () =>
      withSetting('loopfold.hiddenFields', ['reconcileID'], () =>
        eventually(() => assert.match(view(), /^(?!.*reconcileID).*UTC\+05:30.*10:05:00/s)),
      ),
    );
  });

  it('pages a long view, and says so', async () => {
    // An hour apart, so that they make no wave.
    await openLog(text(times(700, (n) => reconcile(n * 3600, `widget-${n}`))));
    await run('openCondensed');
    assert.match(view(), /Page 1 of 3; 700 rows in all/);
    putCursor('→ last page');
    await run('goToSource');
    assert.match(view(), /Page 3 of 3.*widget-699/s);
  });

  it('copies a report with secrets masked', async () => {
    await openLog(log);
    await run('copyReport');
    const report = await vscode.env.clipboard.readText();
    assert.match(report, /^### (?:FAILING|SUSPECT): beta.*connection refused.*ready 1→2/s);
    assert.doesNotMatch(report, /hunter2/);
  });

  it('steps through changes, findings and cycles with their keys', async () => {
    const editor = await openLog(log);
    const { keyboard } = await editorPage();
    const press = async (key: string, line: number) => {
      await keyboard.press(key);
      await eventually(() => assert.equal(editor.selection.active.line + 1, line));
    };
    await run('collapse');
    await press('Alt+j', 31);
    await press('Alt+n', 34);
    await eventually(async () => (await visibleLineNumbers()).includes(34));
    await press('Shift+Alt+n', 31);
    await press('Shift+Alt+j', 62);
    await press('Alt+k', 61);
  });

  it('binds no key that the editor binds in a text editor', async () => {
    const defaults = (
      await vscode.workspace.openTextDocument(vscode.Uri.parse('vscode://defaultsettings/keybindings.json'))
    ).getText();
    const otherSurface = /(?<![!\w])(?:accessibilityHelpIsShown|inKeybindings|inChat\w*|chat\w+)/;
    const bindings = [...defaults.matchAll(/"key": "([^"]+)",\s+"command": "([^"]+)"(?:,\s+"when": "(.*)")?/g)].filter(
      ([, , , when = '']) => !otherSurface.test(when),
    );
    const ours = bindings
      .filter(([, key, command]) => command.startsWith('loopfold.') && key !== 'enter')
      .map(([, key]) => key);
    assert.equal(ours.length, 6);
    assert.deepEqual(
      bindings.filter(([, key, command]) => ours.includes(key) && !command.startsWith('loopfold.')).map(([all]) => all),
      [],
    );
  });

  it('compares a cycle with the one before it', async () => {
    await openLog(log);
    putCursor(32);
    await run('compare');
    const input = await eventually(
      () =>
        vscode.window.tabGroups.activeTabGroup.activeTab!.input instanceof vscode.TabInputTextDiff &&
        (vscode.window.tabGroups.activeTabGroup.activeTab!.input as vscode.TabInputTextDiff),
    );
    const [before, after] = await Promise.all(
      [input.original, input.modified].map(async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()),
    );
    assert.match(before, /checked {2}ready=1/);
    assert.equal(before.replace('ready=1', 'ready=2'), after);
  });

  it("uses a user's profile, and names the field of a bad one", () => {
    return withSetting(
      'loopfold.profiles',
      [{ name: 'bad', rules: [{ sample: 'x', message: 7 }] }, GEAR_PROFILE],
      async () => {
        await openLog(log);
        await notification('rules[0].message');
        await run('openCondensed');
        assert.match(view(), /Gear running 1→2/);
      },
    );
  });
});
