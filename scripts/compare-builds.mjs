import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { cacheFolder, projectRoot } from './lib/paths.mjs';

const USAGE = `Usage: npm run compare -- [--diff OUTPUT]... [--only TEXT] BUILD [LOG or FOLDER]...

Compares what BUILD prints with what the current build prints. BUILD is a git revision or a dist folder.
The logs are by default those in ../shared/logs/{first,field,incidents,sweeps}.

  --diff OUTPUT   also show how rows, json or records differ
  --only TEXT     only logs with TEXT in their path`;

const SHARED_FOLDERS = ['first', 'field', 'incidents', 'sweeps'].map((name) =>
  join(projectRoot, '../shared/logs', name),
);
const OUTPUTS = { rows: [], json: ['--json'], records: ['--records'] };
const MAX_OUTPUT_BYTES = 2 ** 29;

/** The path of a build's command. A revision is built once, with the packages that are installed now. */
function commandOf(build) {
  if (existsSync(join(build, 'cli.js'))) return resolve(build, 'cli.js');
  const git = (...args) => execFileSync('git', args, { cwd: projectRoot, maxBuffer: MAX_OUTPUT_BYTES });
  const commit = git('rev-parse', '--verify', '--end-of-options', `${build}^{commit}`).toString().trim();
  const folder = join(cacheFolder, 'builds', commit);
  const command = join(folder, 'dist', 'cli.js');
  if (existsSync(command)) return command;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x', '-C', folder], { input: git('archive', commit) });
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: folder, stdio: 'inherit' });
  return command;
}

function logsIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => /\.(?:log|txt)$/.test(name))
    .map((name) => join(path, name));
}

async function printedBy(command, flags, log) {
  const options = { maxBuffer: MAX_OUTPUT_BYTES };
  return (await promisify(execFile)(process.execPath, [command, ...flags, log], options)).stdout;
}

function showDiff(title, texts) {
  const folder = mkdtempSync(join(tmpdir(), 'loopfold-compare-'));
  const names = ['before', 'after'];
  names.forEach((name, index) => writeFileSync(join(folder, name), texts[index]));
  console.log(`\n${title}`);
  spawnSync('git', ['--no-pager', 'diff', '--no-index', '--unified=1', ...names], { cwd: folder, stdio: 'inherit' });
  rmSync(folder, { recursive: true });
}

function printRow(verdicts, sizes, name) {
  const pairs = sizes.map((pair) => (typeof pair === 'string' ? pair : pair.join(' → ')).padStart(20));
  console.log(`${verdicts.map((text) => text.padEnd(8)).join('')}${pairs.join('')}  ${name}`);
}

async function compare(commands, logs, diffs) {
  const names = Object.keys(OUTPUTS);
  const results = [];
  printRow(names, ['lines of rows', 'bytes of rows'], 'log');
  for (const log of logs) {
    const name = `${basename(dirname(log))}/${basename(log)}`;
    const texts = {};
    for (const output of names)
      texts[output] = await Promise.all(commands.map((command) => printedBy(command, OUTPUTS[output], log)));
    const differing = names.filter((output) => texts[output][0] !== texts[output][1]);
    const sizes = [
      texts.rows.map((text) => text.split('\n').length - 1),
      texts.rows.map((text) => Buffer.byteLength(text)),
    ];
    results.push({ differing, sizes });
    printRow(
      names.map((output) => (differing.includes(output) ? 'DIFFERS' : 'same')),
      sizes,
      name,
    );
    for (const output of differing) if (diffs.includes(output)) showDiff(`${name}: ${output}`, texts[output]);
  }
  const total = (size, build) => results.reduce((sum, { sizes }) => sum + sizes[size][build], 0);
  printRow(
    names.map((output) => String(results.filter(({ differing }) => differing.includes(output)).length)),
    [0, 1].map((size) => [total(size, 0), total(size, 1)]),
    `all ${logs.length} logs: how many differ, and the totals`,
  );
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { diff: { type: 'string', multiple: true, default: [] }, only: { type: 'string', default: '' } },
  });
  const [build, ...paths] = positionals;
  if (!build || values.diff.some((output) => !(output in OUTPUTS))) throw new Error(USAGE);
  const logs = (paths.length > 0 ? paths : SHARED_FOLDERS).flatMap(logsIn).filter((log) => log.includes(values.only));
  await compare([commandOf(build), join(projectRoot, 'dist', 'cli.js')], logs, values.diff);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
