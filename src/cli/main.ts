import { createReadStream, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { version } from '../../package.json';
import { Refusal } from '../core/limits';
import type { CondensedLine } from '../core/present/condensed';
import type { LogViews } from '../core/present/log-views';
import { LiveUpdates } from '../core/present/live-updates';
import { overviewOf } from '../core/present/overview';
import type { View } from '../core/present/view';
import { bringsBundle, isBundle, originOf } from '../engine/bundle/recognition';
import { DiskFile } from '../engine/inputs/disk-file';
import { type OpenedPaths, openPaths } from '../engine/inputs/paths';
import { StreamInput } from '../engine/inputs/stream-input';
import { reasonOf } from '../engine/reason';
import { compilePattern, loadRulebook } from '../engine/rules';
import { Session } from '../engine/session';
import { applyBaseline } from './baseline';
import { HELP, type Options, parseOptions } from './options';
import { ELSEWHERE, filterNotes, outputOf } from './outputs';
import { painted, print, Progress, warn } from './terminal';

const POLL_INTERVAL = 100;
/** A pipe that has begun, is still open, and brings less than this in this time is live and not merely long. */
const LIVE = { bytes: 1 << 20, interval: 700 };

async function main(options: Options): Promise<void> {
  if (options.output === 'help') return print([HELP]);
  if (options.output === 'version') return print([`${version}\n`]);
  if (options.paths.length === 0) throw new Refusal('name a file, or - for standard input; see --help');

  const profiles = options.profilePaths.flatMap(readProfiles);
  const { rulebook, problems } = loadRulebook(profiles);
  problems.forEach((problem) => warn(reasonOf(new Error(problem))));
  const progress = new Progress();
  const opened = await openInputs(options, profiles, progress);
  if (!opened) return;
  const { inputs, ...reading } = opened;
  const streams = inputs.filter((input) => input instanceof StreamInput);
  if (options.follows && inputs.every((input) => input instanceof DiskFile))
    throw new Refusal('--follow cannot follow a gzipped file or an archive');
  const session = new Session(inputs, rulebook, { ...reading, threads: options.threads, onProgress: progress.show });
  const viewOf = (views: LogViews): Promise<View> =>
    views.filtered(options.conditions, options.zone, { compilePattern, pause: () => undefined });

  const isLive = options.follows || (await turnsOutLive(streams, options));
  const isOver = (): boolean =>
    !(options.follows && streams.length < inputs.length) && !streams.some(({ isOpen }) => isOpen);
  let wasOver = isOver();
  let views = (await session.update())!;
  views = await applyBaseline(views, options, rulebook, (path) => openBaseline(path, options, profiles, progress));
  progress.end();
  if (!isLive || wasOver) {
    const view = await viewOf(views);
    if (options.checks && view.verdict === 'failing') process.exitCode = 1;
    return print(outputOf(views, view, options));
  }

  const isWanted = ({ role }: CondensedLine): boolean => options.output !== 'rows' || role === 'row';
  const updates = new LiveUpdates();
  for (let changed = true; ;) {
    const start = Date.now();
    if (changed || wasOver)
      await print(
        updates
          .since(await viewOf(views), wasOver)
          .filter(isWanted)
          .map(painted),
      );
    if (wasOver && options.output === 'rows') return filterNotes(views, await viewOf(views)).forEach(warn);
    if (wasOver) return print(['\n', ...overviewOf(await viewOf(views), ELSEWHERE).map(painted)]);
    await setTimeout(Math.max(POLL_INTERVAL, Date.now() - start));
    wasOver = isOver();
    const update = await session.update();
    changed = update !== undefined;
    views = update ?? views;
  }
}

/** The logs to read as one. Undefined for a bundle, whose own output has then been printed. */
async function openInputs(
  options: Options,
  profiles: readonly unknown[],
  progress: Progress,
): Promise<OpenedPaths | undefined> {
  const isPipe = (path: string): boolean => path === '-' || !(statSync(path).isFile() || statSync(path).isDirectory());
  const paths = options.paths.filter((path) => !isPipe(path));
  const pipes = [...new Set(options.paths.filter(isPipe))].map((path) =>
    path === '-' ? new StreamInput('stdin', process.stdin) : new StreamInput(basename(path), createReadStream(path)),
  );
  if (
    !options.follows &&
    (
      await Promise.all([...[...paths, options.baseline ?? []].flat().map(isBundle), ...pipes.map(bringsBundle)])
    ).includes(true)
  ) {
    const { runBundle } = await import('./bundles');
    return runBundle([...paths, ...(await Promise.all(pipes.map(originOf)))], profiles, options, progress);
  }
  if (options.components.length > 0) throw new Refusal('--component is for a folder, an archive or a dump');
  const { inputs, notes } = openPaths(paths, options.follows ? 'whole-lines' : 'no');
  return { inputs: [...inputs, ...pipes], notes };
}

/** The good run, opened as the bad one was: as one log. */
async function openBaseline(
  path: string,
  options: Options,
  profiles: readonly unknown[],
  progress: Progress,
): Promise<OpenedPaths> {
  const components = (await isBundle(path)) ? options.components : [];
  const opened = (await openInputs(
    { ...options, paths: [path], components, output: 'rows', baseline: undefined },
    profiles,
    progress,
  ))!;
  for (const input of opened.inputs) if (input instanceof StreamInput) await input.ended;
  return opened;
}

/** Waits for pipes to end, unless they turn out to be live. */
async function turnsOutLive(streams: readonly StreamInput[], { follows, waitsFor }: Options): Promise<boolean> {
  const ended = Promise.all(streams.map((stream) => stream.ended)).then(() => true);
  for (let size = 0; !(await Promise.race([ended, setTimeout(LIVE.interval, false, { ref: false })]));) {
    const before = size;
    size = streams.reduce((sum, { source }) => sum + source.size, 0);
    if (before === 0 || size - before >= LIVE.bytes) continue;
    if (follows !== false) return true;
    if (waitsFor && process.stderr.isTTY) warn(`--${waitsFor} waits for the end of the input`);
    break;
  }
  await ended;
  return false;
}

function readProfiles(path: string): unknown[] {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return [JSON.parse(text) as unknown].flat();
  } catch (error) {
    warn(reasonOf(new Error(`${path} was left out: ${(error as Error).message}`)));
    return [];
  }
}

// A reader such as `head` that has seen enough is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(reasonOf(error));
  process.exit(error.code === 'EPIPE' ? process.exitCode : 2);
});

Promise.resolve()
  .then(() => main(parseOptions(process.argv.slice(2))))
  .catch((error: unknown) => {
    warn(reasonOf(error));
    process.exit(2);
  });
