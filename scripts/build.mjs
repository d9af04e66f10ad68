import { build } from 'esbuild';
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { thirdPartyNotices } from './lib/notices.mjs';
import { projectRoot } from './lib/paths.mjs';

const { dev } = parseArgs({ options: { dev: { type: 'boolean', default: false } } }).values;
const dist = join(projectRoot, 'dist');

const common = {
  absWorkingDir: projectRoot,
  outdir: dist,
  bundle: true,
  minify: !dev,
  sourcemap: dev,
  metafile: true,
  write: false,
  legalComments: 'none',
};
// A library's ES module build is preferred because its unused parts can be dropped.
const forNode = { ...common, platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };

const bundles = [
  { ...forNode, entryPoints: { extension: 'src/extension.ts' }, external: ['vscode'] },
  { ...forNode, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  {
    ...forNode,
    entryPoints: [
      'src/engine/session-worker.ts',
      'src/engine/scan-worker.ts',
      'src/engine/bundle-worker.ts',
      'src/engine/user-patterns.ts',
    ],
  },
  { ...common, entryPoints: { timeline: 'src/timeline/main.ts' }, format: 'iife', target: 'chrome122' },
  { ...common, entryPoints: { timeline: 'src/timeline/style.css' }, target: 'chrome122' },
];

async function profilesSchema() {
  const entryPoints = ['src/core/meaning/profiles/schema.ts'];
  const { outputFiles } = await build({ ...forNode, entryPoints, format: 'esm', sourcemap: false });
  const code = Buffer.from(outputFiles[0].contents).toString('base64');
  const { profilesJsonSchema } = await import(`data:text/javascript;base64,${code}`);
  return JSON.stringify(profilesJsonSchema());
}

try {
  const [schema, ...results] = await Promise.all([profilesSchema(), ...bundles.map((options) => build(options))]);
  const notices = thirdPartyNotices(results.map((result) => result.metafile));

  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const file of results.flatMap((result) => result.outputFiles)) writeFileSync(file.path, file.contents);
  writeFileSync(join(dist, 'profiles.schema.json'), schema);
  writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), notices);
  chmodSync(join(dist, 'cli.js'), 0o755);
} catch (error) {
  // esbuild has already printed its own errors, with the source lines.
  if (!error.errors) throw error;
  process.exitCode = 1;
}
