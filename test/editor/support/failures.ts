import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join, resolve } from 'node:path';
import { cacheFolder } from '../../../scripts/lib/paths.mjs';
import { editorPage } from './screen';

/** The extension host formats stacks itself and ignores source maps, and the bundle is gone after the run. */
export function pointStackAtSources(error: Error): void {
  const map = new SourceMap(JSON.parse(readFileSync(`${__filename}.map`, 'utf8')));
  error.stack = error.stack
    ?.replaceAll(__filename, '<bundle>')
    .replace(/<bundle>:(\d+):(\d+)/g, (place, line, column) => {
      const entry = map.findEntry(line - 1, column - 1);
      return 'originalSource' in entry
        ? `${resolve(__dirname, entry.originalSource)}:${entry.originalLine + 1}`
        : place;
    });
}

export async function screenshotFailure(this: Mocha.Context): Promise<void> {
  if (this.currentTest?.state !== 'failed') return;
  const name = this.currentTest.fullTitle().replace(/\W+/g, '-').slice(0, 120);
  const path = join(cacheFolder, 'failures', `${name}.png`);
  await (await editorPage()).screenshot({ path });
  console.log(`      The window at that moment: ${path}`);
}
