import type { Page } from 'playwright-core';

export const ACTIVE_GROUP = '.editor-group-container.active';

/** The lines that are drawn in a group's editor, from the top. */
export async function drawnLines(page: Page, group = ACTIVE_GROUP): Promise<string[]> {
  const lines = await page
    .locator(`${group} .editor-instance .view-lines .view-line`)
    .evaluateAll((all) => all.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? '' })));
  return lines.sort((a, b) => a.top - b.top).map(({ text }) => text.replaceAll('\u00a0', ' '));
}

/** Whether a line of the condensed view is one that a folded row hides. */
export const isUnderRow = (line: string) => /^ {4}(?:[\d-]* ?\d\d:\d\d|…)/.test(line);
