// Usage: npm run screenshots -- [--theme dark|light] [--out FOLDER]
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runInEditor } from './lib/editor/run-in-editor.mjs';
import { projectRoot } from './lib/paths.mjs';

const THEMES = { dark: 'Default Dark Modern', light: 'Default Light Modern' };

const { theme, out } = parseArgs({
  options: {
    theme: { type: 'string', default: 'dark' },
    out: { type: 'string', default: join(projectRoot, 'media', 'screenshots') },
  },
}).values;
if (!Object.hasOwn(THEMES, theme)) throw new Error(`--theme takes ${Object.keys(THEMES).join(' or ')}.`);

mkdirSync(out, { recursive: true });
const paths = await runInEditor({
  entry: 'scripts/screenshots/scenes.ts',
  viewport: { width: 1280, height: 600 },
  env: { LOOPFOLD_SCREENSHOTS: resolve(out) },
  settings: {
    'workbench.colorTheme': THEMES[theme],
    'editor.fontSize': 12,
    'editor.cursorBlinking': 'solid',
    'breadcrumbs.enabled': false,
  },
});
console.log(paths.join('\n'));
