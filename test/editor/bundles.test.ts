import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { bytesOf } from '../support/analyse';
import { type Files, listOf, logPath, pod, RESTAURANT, tarOf, zipOf } from '../support/bundles';
import { failure, reconcile, steady, text } from '../support/lines';
import { editorPage, eventually, visibleWebview } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  pick,
  putCursor,
  run,
  statusText,
  treeRow,
  withSetting,
  writeFile,
} from './support/logs';

const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern), 30_000);
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));
const openZip = (files = RESTAURANT) => run('open', writeFile('gather.zip', zipOf(files)));

function folderOf(files: Files): string {
  const folder = join(dirname(writeFile('empty', '').fsPath), 'gather');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytesOf(content));
  }
  return folder;
}

async function enterAt(words: string): Promise<void> {
  putCursor(words);
  await run('goToSource');
}

describe('a bundle', function () {
  this.timeout(90_000);
  afterEach(closeEverything);

  it('opens as its overview and its components, from a folder or an archive', async () => {
    const uris = [
      vscode.Uri.file(folderOf(RESTAURANT)),
      writeFile('gather.zip', zipOf(RESTAURANT)),
      writeFile('gather.tgz', gzipSync(await tarOf(RESTAURANT))),
    ];
    for (const uri of uris) {
      await run('open', uri);
      await viewShows(/^FAILING .*\nIncidents\n.*merged by time.*\nfailing .*cook .*\nquiet .*waiter/s);
      await eventually(async () => assert.match(await statusText(), /gather(\.\w+)?: FAILING · 6 components/));
    }
  });

  it('is chosen in the dialog', async () => {
    const folder = folderOf(RESTAURANT);
    const page = await editorPage();
    await withSetting('files.simpleDialog.enable', true, async () => {
      void run('open');
      const input = page.locator('.quick-input-widget:visible .quick-input-box input');
      await page.locator('.quick-input-list .monaco-list-row', { hasText: '..' }).waitFor();
      // The first Enter may only list the folder.
      await input.fill(`${folder}/`);
      await eventually(async () => {
        await input.press('Enter');
        await input.waitFor({ state: 'hidden', timeout: 2000 });
      });
    });
    await viewShows(/gather {3}6 components/);
  });

  it("leads from a finding to its component's row, under what the pod's status shows", async () => {
    await openZip();
    await enterAt('cook; 7 restarts');
    assert.equal(frontDocument().uri.path, '/cook, gather.zip (condensed)');
    assert.match(frontDocument().getText(), /^FAILING {2}pod CrashLoopBackOff.*\nNote: its pod is not ready/s);
    assert.match(cursorLine(), /L10 .*the oven is cold/);
    await run('goToSource');
    assert.match(cursorLine(), /^10│ \{"level":"error"/);
  });

  it('leads from a component with no log to its status, in an archive and on disk', async () => {
    await openZip();
    await enterAt('no log');
    assert.match(frontDocument().uri.path, /pods\.json \(raw lines\)$/);
    const line = Number(/^ *(\d+)│/.exec(cursorLine())![1]);
    await run('open', vscode.Uri.file(folderOf(RESTAURANT)));
    await enterAt('no log');
    assert.equal(frontDocument().uri.scheme, 'file');
    assert.equal(vscode.window.activeTextEditor!.selection.active.line + 1, line);
    assert.match(frontDocument().getText(new vscode.Range(line - 1, 0, line + 5, 0)), /sommelier-0/);
  });

  it('opens a cluster dump, and a container in it', async () => {
    const marker = (edge: string) => `==== ${edge} logs for container app of pod demo/cook-0 ====\n`;
    const log = text([
      ...steady(0, 2, 1),
      ...reconcile(60, 'beta', failure('the disk is full')),
      ...steady(90, 2, 1, 'beta'),
    ]);
    const dump = listOf([], 'NodeList') + listOf([pod('cook-0')], 'PodList') + marker('START') + log + marker('END');
    await run('open', writeFile('dump.txt', dump));
    await enterAt('the disk is full');
    assert.match(cursorLine(), /L[78] .*the disk is full/);
  });

  it('lists findings, incidents and components in the tree, and opens a component on a click', async () => {
    await openZip();
    await run('loopfold.jobs.focus');
    await treeRow('CrashLoopBackOff');
    await treeRow('3 components had connections refused');
    await treeRow(/Components\s*2 failing, 4 quiet/);
    await (await treeRow(/porter\s*quiet/)).click();
    await viewShows(/^QUIET .*its pod is ready.*\nMinor\n.*no such guest/s);
    await eventually(async () => assert.match(await statusText(), /porter, gather\.zip: QUIET/));
    await run('workbench.view.explorer');
  });

  it('has a lane for each component, with its incidents, and leads from them', async () => {
    await openZip();
    await run('showTimeline');
    const frame = await visibleWebview();
    await frame.locator('.lane .bar').first().waitFor();
    await run('workbench.action.toggleMaximizeEditorGroup');
    const lane = frame.locator('.lane', { has: frame.locator('.label', { hasText: /^host$/ }) });
    await lane.locator('.cycle').first().waitFor();
    assert.match((await frame.locator('.lane .label').first().textContent())!, /^3 components had connections refused/);
    await lane.locator('.bar').click({ position: { x: 12, y: 2 } });
    await eventually(() => assert.match(cursorLine(), /connection refused/), 30_000);
    assert.equal(frontDocument().uri.path, '/host, gather.zip (condensed)');
  });

  it('filters its merged logs to a range of the timeline', async () => {
    await openZip();
    await run('showTimeline');
    const frame = await visibleWebview();
    await frame.locator('.lane .bar').first().waitFor();
    await frame.locator('.filter-view').click();
    const merged = () => vscode.workspace.textDocuments.findLast(({ uri }) => uri.path.includes('merged'));
    await eventually(() => assert.match(merged()!.getText(), /Filter: since 2024-03-05T10:00:00/), 30_000);
  });

  it('copies a report with secrets masked', async () => {
    await openZip();
    assert.match(frontDocument().getText(), /hunter2secret/);
    await run('copyReport');
    const report = await vscode.env.clipboard.readText();
    assert.match(report, /^### FAILING.*the oven is cold/s);
    assert.doesNotMatch(report, /hunter2secret/);
  });

  it('steps through its findings, filters its merged logs, and says what needs one log', async () => {
    await openZip();
    await run('nextFinding');
    assert.match(cursorLine(), /^error /);
    await run('nextChange');
    await notification('that works on one log');
    await run('follow');
    await notification('an archive or a dump cannot be followed');
    await run('filter', [{ type: 'text', value: 'no such guest' }]);
    assert.equal(frontDocument().uri.path, '/gather.zip, merged (condensed)');
    await viewShows(/Filter: .*no such guest.*porter-0/s);
  });

  it('leads with how it differs from a good one', async () => {
    const good = writeFile('good.zip', zipOf({ ...RESTAURANT, [logPath('porter-0')]: steady(0, 19, 1) }));
    const bad = writeFile('bad.zip', zipOf(RESTAURANT));
    const comparing = run('compareWithGood', bad, [good, bad]);
    await pick('good.zip');
    await comparing;
    await viewShows(/Compared with good\.zip.*no such guest.*Components, the worst first/s);
  });

  it('is followed as merged logs, if it is a folder', async () => {
    const folder = folderOf(RESTAURANT);
    await run('open', vscode.Uri.file(folder));
    await run('follow');
    appendFileSync(join(folder, logPath('host-0')), text(reconcile(700, 'late', failure('the door is shut'))));
    await viewShows(/the door is shut/);
  });

  it('is refused in plain words, with no view', async () => {
    await openZip({ 'readme.md': 'Nothing here.\n' });
    await notification('Could not read gather.zip: gather.zip holds no log, pod, Event or failed test');
    assert.deepEqual(tabs(), []);
  });

  it('shows progress, and can be cancelled', async () => {
    const opening = run('open', vscode.Uri.file(folderOf({ 'big.log': steady(0, 200_000, 1) })));
    const item = (await editorPage()).locator('.notification-list-item', { hasText: 'Reading gather' });
    await item.getByRole('button', { name: 'Cancel' }).click();
    await opening;
    assert.deepEqual(tabs(), []);
  });
});
