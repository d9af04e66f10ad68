import { readFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { editorPage, eventually, visibleWebview } from '../../test/editor/support';
import {
  closeEverything,
  drawnSummaries,
  frontDocument,
  openLog,
  run as command,
} from '../../test/editor/support/logs';
import { sampleLog } from '../lib/paths.mjs';

/** Two pictures this far apart that are equal show a window at rest. */
const STILL_TIME = 400;

export async function run(): Promise<string[]> {
  const page = await editorPage();
  const others = JSON.parse(process.env.LOOPFOLD_SCREENSHOT_LOGS!) as string[];
  const paths: string[] = [];
  for (const path of others) {
    await open(path);
    paths.push(...(await shootVerdict(`${parse(path).name}-collapsed`, parse(path).name)));
  }
  if (others.length > 0) return paths;

  await open(sampleLog);
  await command('workbench.action.closeSidebar');
  paths.push(await shoot('before'), ...(await shootVerdict('after', 'condensed')));

  await command('workbench.action.closeSidebar');
  await command('showTimeline');
  await (await visibleWebview()).locator('.lane .cycle').first().waitFor();
  await command('workbench.action.toggleMaximizeEditorGroup');
  return [...paths, await shoot('timeline')];

  async function open(path: string): Promise<void> {
    await closeEverything();
    await openLog(readFileSync(path), basename(path));
    await command('notifications.clearAll');
  }

  /** The collapsed file, then the condensed view, each beside the job explorer. */
  async function shootVerdict(collapsed: string, condensed: string): Promise<string[]> {
    await command('loopfold.jobs.focus');
    await page.locator('.part.sidebar .message', { hasText: /FAILING|SUSPECT|QUIET/ }).waitFor();
    await command('workbench.action.focusActiveEditorGroup');
    await command('collapse');
    await page.locator('.codelens-decoration a').waitFor();
    await eventually(async () => (await drawnSummaries()).length > 0);
    const first = await shoot(collapsed);
    await command('openCondensed');
    await eventually(() => frontDocument().languageId === 'loopfold-view');
    return [first, await shoot(condensed)];
  }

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
