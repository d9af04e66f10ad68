// A reload ends the extension host, and any test inside it, so these drive the window from outside.
import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { withUntrustedWindow } from '../../scripts/lib/editor/untrusted-window.mjs';
import { cacheFolder } from '../../scripts/lib/paths.mjs';
import { eventually } from '../editor/support/eventually';
import { RESTAURANT, zipOf } from '../support/bundles';
import { FakeCluster, requireKubectl } from '../support/fake-cluster';
import { failure, iso, reconcile, steady, text, times } from '../support/lines';
import { scratchFolder } from '../support/scratch';
import { drawnLines, isUnderRow } from '../support/view-on-screen';

const PATIENCE = 60_000;
const rows = (from: number, count: number) => times(count, (n) => steady((from + n) * 30, 1, from + n));

class Window {
  constructor(
    readonly page: Page,
    readonly profile: { workspace: string; userData: string },
  ) {}

  async choose(label: string): Promise<void> {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${command}`);
    await this.choose(command);
  }

  async accept(question: string): Promise<void> {
    const { page } = this;
    const asking = page.getByPlaceholder(question).or(page.getByText(question));
    await page.locator('.quick-input-widget:visible').filter({ has: asking }).waitFor();
    await page.keyboard.press('Enter');
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
  }

  tab(name: string) {
    return this.page.locator('.tabs-container .tab', { hasText: name });
  }

  showsFolded(pattern: RegExp, group?: string): Promise<void> {
    return eventually(async () => {
      const lines = await drawnLines(this.page, group);
      assert.match(lines.join('\n'), pattern);
      assert.deepEqual(lines.filter(isUnderRow), []);
    }, PATIENCE);
  }

  captures(): string[] {
    const storage = join(this.profile.userData, 'User', 'globalStorage');
    return (readdirSync(storage, { recursive: true }) as string[])
      .filter((path) => /captures-1.+\.log$/.test(path))
      .map((path) => join(storage, path));
  }
}

describe('after Reload Window', function () {
  this.timeout(600_000);
  const { write } = scratchFolder();

  function inWindow(test: (window: Window) => Promise<void>, settings?: object): Promise<void> {
    const log = write('operator.log', [...rows(0, 60), ...reconcile(100, 'beta', failure('the disk is full'))]);
    const use = async (page: Page, profile: Window['profile']) => {
      page.setDefaultTimeout(PATIENCE);
      try {
        await page.locator('.part.statusbar [id^="loopfold."]').first().waitFor();
        await test(new Window(page, profile));
      } catch (error) {
        await page.screenshot({ path: join(cacheFolder, 'failures', `reload-${Date.now()}.png`) });
        throw error;
      }
    };
    return withUntrustedWindow(log, use, settings);
  }

  it('has its filtered, merged and followed views, and not the one that was closed', () =>
    inWindow(async (window) => {
      const { page, profile } = window;
      const file = (name: string) => page.locator('.explorer-folders-view .monaco-list-row', { hasText: name });
      const openWithLoopfold = async (name: string) => {
        await file(name).click({ button: 'right' });
        await page.getByRole('menuitem', { name: 'Open with Loopfold' }).hover();
        await page.keyboard.press('Enter');
      };
      await window.run('Loopfold: Filter…');
      await window.choose('Level');
      await window.choose('error');
      await window.showsFolded(/Filter: level error/);

      for (const name of ['one', 'two'])
        writeFileSync(join(profile.workspace, `${name}.log`), text(steady(0, 2, 1, name)));
      await file('one.log').click();
      await file('two.log').click({ modifiers: ['ControlOrMeta'] });
      await openWithLoopfold('two.log');
      await window.showsFolded(/one\.log:1.*two\.log:1/s);
      await file('two.log').click();
      await openWithLoopfold('two.log');
      await window.showsFolded(/^two\.log/m);
      await window.run('View: Close Editor');
      await window.tab('two.log (condensed)').waitFor({ state: 'hidden' });

      await window.tab('operator.log (condensed)').click();
      await window.showsFolded(/Filter: level error/);
      await window.run('Loopfold: Follow log');
      await window.showsFolded(/58→59/);
      await window.run('View: Move Editor into Next Group');
      await page.locator('.editor-group-container').nth(1).waitFor();

      await window.reload();
      const second = '.editor-group-container:has(.tab[aria-label*="live"])';
      await window.showsFolded(/58→59/, second);
      appendFileSync(join(profile.workspace, 'operator.log'), text(rows(60, 20)));
      await window.showsFolded(/78→79/, second);
      assert.equal(await page.locator(`${second} .tab`).count(), 1);
      await window.tab('operator.log (condensed)').click();
      await window.showsFolded(/Filter: level error.*the disk is full/s);
      await page.locator('.editor-group-container.active .codicon-folding-collapsed').waitFor();
      await window.tab('one.log and 1 other').click();
      await window.showsFolded(/one\.log:1.*two\.log:1/s);
      assert.equal(await window.tab('two.log (condensed)').count(), 0);

      rmSync(join(profile.workspace, 'one.log'));
      await window.reload();
      await window.showsFolded(/Could not read one\.log and 1 other: .*no such file/);
    }));

  it('has a bundle and its component', () =>
    inWindow(async (window) => {
      const { page, profile } = window;
      writeFileSync(join(profile.workspace, 'gather.zip'), zipOf(RESTAURANT));
      await page
        .locator('.explorer-folders-view .monaco-list-row', { hasText: 'gather.zip' })
        .click({ button: 'right' });
      await page.getByRole('menuitem', { name: 'Open with Loopfold' }).hover();
      await page.keyboard.press('Enter');
      await window.showsFolded(/6 components/);
      await window.run('Loopfold: Go to source line');
      await window.showsFolded(/pod CrashLoopBackOff/);

      await window.reload();
      await window.showsFolded(/pod CrashLoopBackOff/);
      await window.tab('gather.zip (condensed)').filter({ hasNotText: 'cook' }).click();
      await window.showsFolded(/6 components/);
    }));

  it("has a cluster's capture, which says that it stopped and goes with its view", async function () {
    const kubectl = requireKubectl(this);
    const cluster = await FakeCluster.start();
    const pod = cluster.addPod('operator-0');
    for (const line of rows(0, 3)) pod.log(iso(0), line);
    Object.assign(process.env, { KUBECONFIG: cluster.env.KUBECONFIG, KUBECACHEDIR: cluster.env.HOME });
    const test = async (window: Window) => {
      const followPod = async () => {
        await window.accept('Choose a context');
        await window.accept('Namespace in');
        await window.choose('manager');
        await window.choose('Follow');
        await window.showsFolded(/^QUIET.*ready 1→2/s);
      };
      await window.run('Loopfold: Open log from cluster…');
      await followPod();
      const [capture] = window.captures();
      const captured = readFileSync(capture, 'utf8');
      writeFileSync(join(capture, '..', '7.log'), 'left by a crash');

      await window.reload();
      await window.showsFolded(/^Stopped, because the window was reloaded.*ready 1→2/s);
      await eventually(() => assert.deepEqual([window.captures(), pod.followers.size], [[capture], 0]), PATIENCE);
      assert.equal(readFileSync(capture, 'utf8'), captured);
      if (process.platform !== 'win32') assert.equal(statSync(capture).mode & 0o777, 0o600);

      await window.page.locator('.detected-link', { hasText: 'cluster' }).click({ modifiers: ['ControlOrMeta'] });
      await followPod();
      assert.equal(window.captures().length, 2);
      await window.run('View: Close All Editors');
      await eventually(() => assert.deepEqual(window.captures(), []), PATIENCE);
    };
    await inWindow(test, { 'loopfold.kubectlPath': kubectl }).finally(() => cluster.stop());
  });
});
