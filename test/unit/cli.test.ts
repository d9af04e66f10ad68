import assert from 'node:assert/strict';
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { CHUNK_BYTES } from '../../src/core/index/chunks';
import { analyse, bytesOf, type LogInput, recordsOf, rowsOf, type SummaryJson, summaryOf } from '../support/analyse';
import { busyLog } from '../support/busy-log';
import { failure, reconcile, steady, text, times, zap } from '../support/lines';
import { multiLineLog } from '../support/savings';
import { scratchFolder } from '../support/scratch';

const CLI = process.env.LOOPFOLD_CLI ?? join(__dirname, '../../dist/cli.js');
const log = [...steady(0, 5, 1), ...steady(150, 5, 2)];

function run(args: string[], input: LogInput = '', env: object = {}) {
  const options = { input: bytesOf(input), maxBuffer: 1 << 27, env: { ...process.env, ...env } };
  return spawnSync(process.execPath, [CLI, ...args], { ...options, encoding: 'utf8' });
}

function output(...args: Parameters<typeof run>): string {
  const { status, stdout, stderr } = run(...args);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

const json = (args: string[], input?: LogInput) => JSON.parse(output(['--json', ...args], input)) as SummaryJson;

describe('the command line', () => {
  const { pathOf, write } = scratchFolder();
  const children: ChildProcess[] = [];
  afterEach(() => children.splice(0).forEach((child) => child.kill()));

  it('colours a row on a terminal only while it is still wrong', () => {
    const terminal = write('terminal.cjs', 'Object.assign(process.stdout, { isTTY: true, hasColors: () => true });');
    const redIn = (lines: string[]) =>
      output(['--rows', '-'], lines, { NODE_OPTIONS: `--require ${JSON.stringify(terminal)}` })
        .split('\x1b[31m')
        .slice(1)
        .map((rest) => rest.split('\x1b')[0].trim());
    const failures = times(12, (n) => reconcile(n * 30, 'alpha', failure('the disk is full')));
    assert.deepEqual(redIn(failures), ['error']);
    assert.deepEqual(redIn([...failures, ...steady(360, 5, 1)]), []);
    const waits = times(60, (n) => reconcile(n * 30, 'alpha', 'Waiting for the volume'));
    assert.match(redIn(waits).join(), /^alpha +Waiting for the volume/);
  });

  function launch(...args: string[]) {
    const child = spawn(process.execPath, [CLI, ...args]);
    children.push(child);
    const seen = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (data: string) => (seen.stdout += data));
    child.stderr.setEncoding('utf8').on('data', (data: string) => (seen.stderr += data));
    const until = async (words: string) => {
      while (!seen.stdout.includes(words)) await once(child.stdout, 'data');
    };
    return { child, seen, until, status: once(child, 'close').then(([status]) => status as number) };
  }

  it('explains itself', () => assert.match(output(['--help']), /^Usage: loopfold[^]*--json[^]*--records/));

  it('prints the rows, the summary and the records', () => {
    const path = write('operator.log', log);
    const views = analyse(log);
    assert.ok(output([path]).endsWith(text(rowsOf(views))));
    assert.deepEqual(json([path]), summaryOf(views));
    assert.equal(output(['--records', path]), text(recordsOf(views).map((record) => JSON.stringify(record))));
  });

  it('prints the overview alone, and exits 1 with --check only when it is failing', () => {
    const failing = times(5, (n) => reconcile(n * 30, 'alpha', failure('the tank is empty')));
    assert.match(output(['--overview', '-'], failing), /^FAILING {2}alpha: the tank is empty\n[^×]*$/);
    assert.deepEqual(
      [failing, log].map((lines) => run(['--check', '-'], lines).status),
      [1, 0],
    );
  });

  it('prints the rows alone, from a file or a pipe', () => {
    const rows = text(rowsOf(analyse(log)));
    assert.equal(output(['--rows', write('operator.log', log)]), rows);
    assert.equal(output(['--rows', '-'], log), rows);
  });

  const refusals: Record<string, [() => string[], RegExp]> = {
    'no file': [() => [], /name a file/],
    'a missing file': [() => [pathOf('gone.log')], /gone\.log: no such file/],
    'a folder without logs': [() => [join(write('docs/a.txt', 'Words.'), '..')], /holds no log/],
    'an unknown option': [() => ['--nonsense', '-'], /--nonsense/],
    'a bad number of workers': [() => ['--workers', '0', '-'], /--workers takes/],
    'two outputs': [() => ['--json', '--records', '-'], /cannot be used together/],
    'following a gzipped file': [() => ['-f', write('old.gz', gzipSync(text(log)))], /cannot follow a gzipped/],
    'a missing profile': [() => ['--profile', pathOf('gone.json'), '-'], /gone\.json: no such file/],
    'damaged gzip': [
      () => [write('bad.gz', Buffer.from('\x1f\x8bnot gzip at all', 'latin1'))],
      /bad\.gz is not valid gzip/,
    ],
  };
  for (const [name, [args, reason]] of Object.entries(refusals)) {
    it(`exits 2 with one line for ${name}`, () => {
      const { status, stdout, stderr } = run(args());
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /^loopfold: .+\n$/);
      assert.match(stderr, reason);
    });
  }

  it('reads standard input, gzipped or not', () => {
    assert.equal(json(['-'], log).cycles, 10);
    assert.equal(json(['-'], gzipSync(text(log))).cycles, 10);
  });

  it('reads an empty file', () => {
    assert.match(output([write('empty.log', '')]), /0 lines/);
  });

  it('ends quietly when its reader has seen enough', async () => {
    const { child, seen, until, status } = launch('--records', write('long.log', steady(0, 3000, 1)));
    await until('Reconciling');
    child.stdout.destroy();
    assert.deepEqual([await status, seen.stderr], [0, '']);
  });

  it('writes no colour off a terminal, and shows terminal escapes as text', () => {
    const escapes = 'a\x1b]0;title\x07b\x1b[2Jc\x9b31m\u202e';
    const input = [...reconcile(0, `n${escapes}`, failure(escapes)), zap(1, escapes, { [escapes]: escapes }), escapes];
    for (const mode of ['--all', '--json', '--records', '--markdown']) {
      const printed = output([mode, '-'], input, { FORCE_COLOR: '1' });
      assert.match(printed, /title/);
      assert.doesNotMatch(printed.replaceAll('\n', ''), /[\p{Cc}\u202e]/u, mode);
    }
  });

  it('gives the same result with any number of workers', () => {
    const path = write(
      'long.log',
      times(700, (n) => multiLineLog(`w${n % 7}`, n * 4)),
    );
    const [one, two, three] = ['1', '2', '3'].map((count) => output(['--records', '--workers', count, path]));
    assert.equal(one.split('\n').length - 1, 700 * 16);
    assert.ok(one === two && one === three);
  });

  it('gives the same rows and findings with any number of workers', () => {
    const lines = fc.sample(busyLog, { seed: 20240305, numRuns: 20 }).flatMap((writeLog) => writeLog());
    const copies = Math.ceil((2.5 * CHUNK_BYTES) / text(lines).length);
    const path = write(
      'busy.log',
      times(copies, () => lines),
    );
    assert.equal(output(['--workers', '3', path]), output(['--workers', '1', path]));
  });

  it('uses a good profile, and names the field of a bad one', () => {
    const lines = times(4, (n) => zap(n, `step ${n % 2}`, { lap: n >> 1, namespace: 'demo', name: 'alpha' }));
    const profiles = [
      { name: 'bad', cycleKeys: 7 },
      { name: 'good', cycleKeys: ['lap'] },
    ];
    const { status, stdout, stderr } = run(
      ['--json', '--profile', write('p.json', JSON.stringify(profiles)), '-'],
      lines,
    );
    const { cycles, inferredCycles } = JSON.parse(stdout) as SummaryJson;
    assert.deepEqual([status, cycles, inferredCycles], [0, 2, 0]);
    assert.match(stderr, /^loopfold: .*bad.*cycleKeys.*\n$/);
  });

  /** Each step ends in a line that is new, so that the test can tell when all before it was read. */
  async function assertTellsOnlyChanges({ seen, until }: ReturnType<typeof launch>, send: (more: string) => void) {
    await until('alpha');
    send(text([...steady(150, 3, 1), zap(239, 'first mark')]));
    await until('first mark');
    send(text([...steady(240, 3, 1), zap(329, 'second mark')]));
    await until('second mark');
    send(text(steady(330, 3, 2)));
    await until('1→2');
    send(text([...steady(420, 3, 2), zap(510, 'third mark')]));
    await until('third mark');
    const told = seen.stdout.trimEnd().split('\n');
    assert.deepEqual(
      told.map((line) => /\w+ mark|1→2|alpha(?!.*1→2)/.exec(line)?.[0]),
      ['alpha', 'first mark', 'second mark', '1→2', 'third mark'],
    );
  }

  it('follows a file across rotation, and tells only what changes', async () => {
    const path = write('live.log', steady(0, 5, 1));
    await assertTellsOnlyChanges(launch('--follow', path), (more) => {
      if (more.includes('second mark')) renameSync(path, `${path}.1`);
      appendFileSync(path, more);
    });
  });

  it('prints for a pipe that pauses what it prints for one that does not', async () => {
    const modes = ['--all', '--expand', '--rows --all', '--all --hide-field name', '--findings', '--no-follow'];
    const runs = modes.map((mode) => launch(...mode.split(' '), '-'));
    for (const { child } of runs) child.stdin.write(text(log.slice(0, 7)));
    // Long enough for a pipe to be taken for live.
    await setTimeout(3000);
    for (const { child } of runs) child.stdin.end(text(log.slice(7)));
    for (const [index, { status, seen }] of runs.entries())
      assert.deepEqual([await status, seen.stdout], [0, output([...modes[index].split(' '), '-'], log)], modes[index]);
  });

  it('leaves hidden fields out of the records', () => {
    const printed = output(['--records', '--hide-field', 'b', '-'], [zap(0, 'seen', { a: 'x', b: 'y' })]);
    assert.deepEqual((JSON.parse(printed) as { fields: object }).fields, { a: 'x' });
  });

  it('says why a filter leaves no rows', () => {
    assert.match(run(['--rows', '--object', 'alpah', '-'], log).stderr, /no object in this log is named "alpah"/);
  });

  it('follows a pipe that stays open, and sums up when it ends', async () => {
    const live = launch('-');
    live.child.stdin.write(text(steady(0, 5, 1)));
    await assertTellsOnlyChanges(live, (more) => live.child.stdin.write(more));
    live.child.stdin.end();
    assert.equal(await live.status, 0);
    assert.match(live.seen.stdout, /17 cycles in 2 runs/);
  });
});
