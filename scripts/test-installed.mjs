// Extension tests always run trusted and in development mode, so a user's first minute is checked from outside.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withUntrustedWindow } from './lib/editor/untrusted-window.mjs';
import { cacheFolder, sampleLog } from './lib/paths.mjs';

const COMMAND = 'Collapse reconcile loops';
const LINE_NUMBERS = '.editor-instance .margin-view-overlays .line-numbers';
const SUMMARY = '.editor-instance .view-line span[class*="ced-"]';
const VERDICT = '.codelens-decoration a';

/** Runs in the page: the lines between the first and the last on screen that are not on screen themselves. */
function hiddenLineCount(selector) {
  const lines = [...globalThis.document.querySelectorAll(selector)]
    .map((row) => Number(row.textContent))
    .filter(Boolean);
  return lines.length === 0 ? 0 : Math.max(...lines) - Math.min(...lines) + 1 - lines.length;
}

async function runCommand(page, title) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
}

async function collapseSample(page) {
  const statusBar = page.locator('.part.statusbar');
  await statusBar.getByText('Restricted Mode').waitFor();
  // The extension's own status item shows once it has recognised the log.
  await statusBar.locator('[id^="loopfold."]').first().waitFor();
  await page.locator(LINE_NUMBERS).first().waitFor();
  if ((await page.evaluate(hiddenLineCount, LINE_NUMBERS)) > 0) throw new Error('Lines were hidden from the start.');

  await runCommand(page, COMMAND);
  return (await page.waitForFunction(hiddenLineCount, LINE_NUMBERS)).jsonValue();
}

/** Only from outside can a test outlive the window. */
async function reloadCollapsed(page) {
  const shown = () => page.locator(LINE_NUMBERS).allTextContents();
  await page.locator(VERDICT).waitFor();
  await page.locator(SUMMARY).first().waitFor({ state: 'attached' });
  const before = await shown();
  await Promise.all([page.waitForEvent('load'), runCommand(page, 'Reload Window')]);
  await page.locator(VERDICT).waitFor();
  await page.locator(SUMMARY).first().waitFor({ state: 'attached' });
  assert.deepEqual((await shown()).sort(), before.sort());
}

async function reloadCompared(page) {
  const heading = page.locator('.view-line', { hasText: /Compared\swith\swhat\scame\sbefore/ });
  await runCommand(page, 'Next finding');
  await page
    .locator('.part.statusbar')
    .getByText(/Finding 1 of/)
    .waitFor();
  await runCommand(page, 'Compare before and after here');
  const before = await heading.textContent();
  await Promise.all([page.waitForEvent('load'), runCommand(page, 'Reload Window')]);
  assert.equal(await heading.textContent(), before);
}

await withUntrustedWindow(sampleLog, async (page) => {
  page.setDefaultTimeout(60_000);
  try {
    console.log(`Installed and in Restricted Mode, "${COMMAND}" hid ${await collapseSample(page)} lines on screen.`);
    await reloadCollapsed(page);
    console.log('The folds, the summaries and the verdict came back after Reload Window.');
    await reloadCompared(page);
    console.log('So did a comparison.');
  } catch (error) {
    const path = join(cacheFolder, 'failures', 'installed.png');
    await page.screenshot({ path });
    console.error(`The window at the time of the failure: ${path}`);
    throw error;
  }
});
