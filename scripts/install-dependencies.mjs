// Runs before anything is installed, so it may import only Node's own modules.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './lib/paths.mjs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const locked = readJson(join(projectRoot, 'package-lock.json')).packages;

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  const manifest = join(projectRoot, folder, 'package.json');
  return existsSync(manifest) && readJson(manifest).version === locked[folder].version;
}

if (!Object.keys(locked[''].devDependencies).every(isInstalled)) {
  console.error('Installing dependencies…');
  // The flags undo what an outer `npm install --global` or `npm pack --dry-run` hands down in the environment.
  execSync('npm ci --ignore-scripts --include=dev --global=false --location=project --dry-run=false', {
    cwd: projectRoot,
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
