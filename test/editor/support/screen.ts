import { chromium, type FrameLocator, type Page } from 'playwright-core';

let connection: Promise<Page> | undefined;

/** The window that this extension host belongs to. */
export function editorPage(): Promise<Page> {
  return (connection ??= connect());
}

async function connect(): Promise<Page> {
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${process.env.LOOPFOLD_DEBUGGING_PORT}`);
  const [page] = browser.contexts()[0].pages();
  page.setDefaultTimeout(20_000);
  await page.setViewportSize(JSON.parse(process.env.LOOPFOLD_VIEWPORT!));
  await page.locator('.monaco-workbench').waitFor();
  return page;
}

/** The line numbers drawn in the active editor's margin, from 1. Only what fits the window is drawn. */
export async function visibleLineNumbers(): Promise<number[]> {
  const page = await editorPage();
  const margin = page.locator('.editor-group-container.active .margin-view-overlays .line-numbers');
  const numbers = (await margin.allTextContents()).filter(Boolean).map(Number);
  return numbers.sort((a, b) => a - b);
}

/** The document of the one webview in sight, which VS Code nests in two frames. */
export async function visibleWebview(): Promise<FrameLocator> {
  const page = await editorPage();
  return page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
}
