import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstall } from '../lib/conda.mjs';
import { projectRoot } from '../lib/paths.mjs';
import { benchFolder, lnavFormats } from './inputs.mjs';
import { median } from './report.mjs';

const TIME = '/usr/bin/time';
/** How GNU's and BSD's `time` report peak resident memory. */
const PEAK =
  process.platform === 'darwin'
    ? { args: ['-l'], pattern: /(\d+)\s+maximum resident set size/, unit: 1 }
    : { args: ['-f', 'peak %M'], pattern: /peak (\d+)\s*$/, unit: 1024 };

function findLnav() {
  const executable = findOrInstall('lnav');
  if (!executable) throw new Error('The benchmark needs lnav or micromamba on PATH.');
  return executable;
}

function lnav(query, path) {
  // A home of its own keeps the user's formats and sessions out of the figures.
  const home = join(benchFolder, 'lnav-home');
  mkdirSync(home, { recursive: true });
  return {
    words: [findLnav(), '-I', lnavFormats, '-n', '-c', query, path],
    env: { HOME: home, XDG_CONFIG_HOME: home },
    keepsOutput: true,
  };
}

export const loopfold = (...paths) => ({
  words: [process.execPath, join(projectRoot, 'dist', 'cli.js'), '--json', ...paths],
});
export const bareNode = { words: [process.execPath, '-e', '0'] };
export const lnavIndex = (path) => lnav(';select lines, format from lnav_file', path);
export const lnavGroup = (path) =>
  lnav(';select count(*) from (select log_opid, log_body, count(*) from all_logs group by 1,2)', path);

export function programVersions() {
  return `Node ${process.versions.node}, ${lnavVersion()}`;
}

/** conda-forge's build gives a commit as its version, so its package is asked first. */
function lnavVersion() {
  const packages = join(realpathSync(findLnav()), '..', '..', 'conda-meta');
  const fromPackage = existsSync(packages) && /^lnav-([\d.]+)/m.exec(readdirSync(packages).join('\n'));
  return fromPackage ? `lnav ${fromPackage[1]}` : execFileSync(findLnav(), ['--version'], { encoding: 'utf8' }).trim();
}

function runOnce({ words, env, keepsOutput }) {
  if (!existsSync(TIME)) throw new Error(`The benchmark needs ${TIME} to measure memory.`);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(TIME, [...PEAK.args, ...words], {
    env: { ...process.env, ...env },
    stdio: ['ignore', keepsOutput ? 'pipe' : 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${words.join(' ')} failed:\n${stderr}`);
  return { ms, peak: Number(PEAK.pattern.exec(stderr)[1]) * PEAK.unit, output: stdout };
}

/** Runs the programs in turn, so that a busy moment hits them alike, and gives the medians of each. */
export function race(runs, ...programs) {
  const rounds = Array.from({ length: runs }, () => programs.map(runOnce));
  return programs.map((_, index) => ({
    ms: median(rounds.map((round) => round[index].ms)),
    peak: median(rounds.map((round) => round[index].peak)),
    output: rounds[0][index].output,
  }));
}
