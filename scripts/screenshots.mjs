// Usage: npm run screenshots -- [--theme dark|light] [--out FOLDER] [--log FILE]...
// With --log, it shows those logs' verdicts instead of the sample's scenes.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runInEditor } from './lib/editor/run-in-editor.mjs';
import { projectRoot } from './lib/paths.mjs';

const THEMES = { dark: 'Default Dark Modern', light: 'Default Light Modern' };

const { theme, out, log } = parseArgs({
  options: {
    theme: { type: 'string', default: 'dark' },
    log: { type: 'string', multiple: true, default: [] },
    out: { type: 'string', default: join(projectRoot, 'media', 'screenshots') },
  },
}).values;
if (!Object.hasOwn(THEMES, theme)) throw new Error(`--theme takes ${Object.keys(THEMES).join(' or ')}.`);

mkdirSync(out, { recursive: true });
const paths = await runInEditor({
  entry: 'scripts/screenshots/scenes.ts',
  viewport: { width: 1366, height: 768 },
  env: {
    LOOPFOLD_SCREENSHOTS: resolve(out),
    LOOPFOLD_SCREENSHOT_LOGS: JSON.stringify(log.map((path) => resolve(path))),
  },
  settings: {
    'workbench.colorTheme': THEMES[theme],
    'editor.cursorBlinking': 'solid',
    'breadcrumbs.enabled': false,
  },
});
console.log(paths.join('\n'));
