import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { editorPage, eventually, visibleWebview } from '../../test/editor/support';
import { drawnSummaries, frontDocument, openLog, run as command, treeRow } from '../../test/editor/support/logs';
import { sampleLog } from '../lib/paths.mjs';

/** Two pictures this far apart that are equal show a window at rest. */
const STILL_TIME = 400;

export async function run(): Promise<string[]> {
  const page = await editorPage();
  await openLog(readFileSync(sampleLog), 'sample.log');
  await command('notifications.clearAll');
  await command('workbench.action.closeSidebar');
  const before = await shoot('before');

  await command('loopfold.jobs.focus');
  await treeRow('llama-finetune');
  await command('workbench.action.focusActiveEditorGroup');
  await command('collapse');
  await eventually(async () => (await drawnSummaries()).length > 0);
  const after = await shoot('after');

  await command('workbench.action.closeSidebar');
  await command('openCondensed');
  await eventually(() => frontDocument().languageId === 'loopfold-view');
  const condensed = await shoot('condensed');

  await command('showTimeline');
  await (await visibleWebview()).locator('.lane .cycle').first().waitFor();
  await command('workbench.action.toggleMaximizeEditorGroup');
  return [before, after, condensed, await shoot('timeline')];

  async function shoot(name: string): Promise<string> {
    const path = join(process.env.LOOPFOLD_SCREENSHOTS!, `${name}.png`);
    // The title bar names the test host, not the product.
    const top = (await page.locator('.part.editor').boundingBox())!.y;
    const { width, height } = page.viewportSize()!;
    const options = { path, clip: { x: 0, y: top, width, height: height - top } };
    await eventually(async () => {
      const earlier = await page.screenshot(options);
      await page.waitForTimeout(STILL_TIME);
      return earlier.equals(await page.screenshot(options));
    });
    return path;
  }
}
