import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../lib/paths.mjs';
import { benchFolder, grown, logs, MAIN_LOGS } from './inputs.mjs';
import { programVersions, race } from './programs.mjs';
import { ratio, seconds, size, table } from './report.mjs';

/** The first release, which merged a folder's logs and read nothing beside them. */
const RELEASED = 'bb2542c';
const MUST_GATHER = join(logs, 'bundles', 'must-gather.tar.gz');
const MANY_FILES = 3000;
const LINES_A_FILE = 100;

const run = (build, ...args) => ({ words: [process.execPath, join(build, 'dist', 'cli.js'), ...args] });
const timeAndPeak = ({ ms, peak }) => `${seconds(ms)}, ${size(peak)}`;

function cachedFolder(name, fill) {
  const folder = join(benchFolder, name);
  if (existsSync(folder)) return folder;
  rmSync(`${folder}.part`, { recursive: true, force: true });
  mkdirSync(`${folder}.part`, { recursive: true });
  fill(`${folder}.part`);
  renameSync(`${folder}.part`, folder);
  return folder;
}

function releasedBuild() {
  return cachedFolder(RELEASED, (cwd) => {
    const input = execFileSync('git', ['archive', RELEASED], { cwd: projectRoot, maxBuffer: 1 << 28 });
    execFileSync('tar', ['x'], { cwd, input });
    symlinkSync(join(projectRoot, 'node_modules'), join(cwd, 'node_modules'));
    execFileSync(process.execPath, ['scripts/build.mjs'], { cwd });
  });
}

/** Stretches of the main logs, as the pods of a hundred workloads. */
function manyFiles() {
  return cachedFolder(`${MANY_FILES}-files`, (root) => {
    const sources = MAIN_LOGS.map(({ source }) => readFileSync(join(logs, source), 'utf8').split(/^/m));
    for (let number = 0; number < MANY_FILES; number++) {
      const lines = sources[number % sources.length];
      const start = (number * 37) % (lines.length - LINES_A_FILE);
      const app = `app${number % 100}`;
      const folder = join(root, 'namespaces', `team-${number % 30}`, 'pods', `${app}-${number}`, app);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'current.log'), lines.slice(start, start + LINES_A_FILE).join(''));
    }
  });
}

export function bundles({ runs }) {
  const unpacked = cachedFolder('must-gather', (cwd) => execFileSync('tar', ['xzf', MUST_GATHER], { cwd }));
  const inputs = [
    ['An OpenShift must-gather, from its archive', MUST_GATHER, unpacked],
    ['3,000 logs of 100 lines, in a folder', manyFiles(), manyFiles()],
  ];
  const rows = inputs.map(([label, bundle, folder]) => {
    const [ours, released] = race(runs, run(projectRoot, bundle), run(releasedBuild(), folder));
    return [label, timeAndPeak(ours), timeAndPeak(released), ratio(ours.ms / released.ms)];
  });
  const heading = ['Bundle', 'Overview', '0.1.0, on the unpacked logs alone', 'Time ÷ 0.1.0'];
  return { tables: [table(heading, rows)], versions: programVersions() };
}

export function comparison({ runs, megabytes }) {
  const pairs = [
    ['Two sweeps of jobs', join(logs, 'sweeps', 'sweep-good.log'), join(logs, 'sweeps', 'sweep-bad.log')],
    ...MAIN_LOGS.map((log) => {
      const sizes = [megabytes / 4, megabytes / 2].map(Math.ceil);
      return [`${log.label}, ${sizes.join(' and ')} MB`, ...sizes.map((each) => grown(log, each))];
    }),
  ];
  const overview = (...args) => run(projectRoot, '--overview', ...args);
  const rows = pairs.map(([label, good, bad]) => {
    const [compared, one, other] = race(runs, overview('--baseline', good, bad), overview(good), overview(bad));
    return [label, timeAndPeak(compared), seconds(one.ms + other.ms), ratio(compared.ms / (one.ms + other.ms))];
  });
  return {
    tables: [table(['Runs', 'Comparing', 'Reading both', 'Time ÷ reading'], rows)],
    versions: programVersions(),
  };
}
