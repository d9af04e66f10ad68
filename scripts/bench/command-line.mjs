import { statSync } from 'node:fs';
import { sampleLog } from '../lib/paths.mjs';
import { allDifferent, FIELD_LOGS, grown, MAIN_LOGS } from './inputs.mjs';
import { bareNode, lnavGroup, lnavIndex, loopfold, programVersions, race } from './programs.mjs';
import { milliseconds, ratio, seconds, size, table, whole } from './report.mjs';

const bytesOf = (...paths) => paths.reduce((sum, path) => sum + statSync(path).size, 0);
const speed = ({ ms }, ...paths) => bytesOf(...paths) / 1000 / ms;
const timeAndPeak = ({ ms, peak }) => `${seconds(ms)}, ${size(peak)}`;
const half = (megabytes) => Math.ceil(megabytes / 2);
const section = (...tables) => ({ tables, versions: programVersions() });

export function cli(plan) {
  return section(mainLogs(plan), merging(plan), startUp(plan));
}

function mainLogs({ runs, megabytes }) {
  const rows = MAIN_LOGS.map((log) => {
    const path = grown(log, megabytes);
    const [ours, index, group] = race(runs, loopfold(path), lnavIndex(path), lnavGroup(path));
    return [
      `${log.label}, ${size(bytesOf(path))}`,
      timeAndPeak(ours),
      whole(speed(ours, path)),
      timeAndPeak(index),
      timeAndPeak(group),
      ratio(index.ms / ours.ms),
      ratio(group.ms / ours.ms),
    ];
  });
  return table(['Log', 'Loopfold', 'MB/s', 'lnav index', 'lnav group', 'Speed ÷ index', 'Speed ÷ group'], rows);
}

function merging({ runs, megabytes }) {
  const [log] = MAIN_LOGS;
  const one = grown(log, megabytes);
  // Both halves span the same time, so that their records interleave.
  const two = [log, { ...log, name: 'tf-other', words: [...log.words, 'kubeflow'] }].map((each) =>
    grown(each, half(megabytes)),
  );
  const [single, merged] = race(runs, loopfold(one), loopfold(...two));
  return table(
    ['Merging', 'Loopfold', 'Speed ÷ one file'],
    [
      [
        `Two tf-operator logs, ${size(bytesOf(...two))} in all`,
        timeAndPeak(merged),
        ratio(speed(merged, ...two) / speed(single, one)),
      ],
    ],
  );
}

function startUp({ runs }) {
  const results = race(runs, loopfold(sampleLog), bareNode, lnavIndex(sampleLog));
  return table(
    ['Start-up', 'Loopfold', 'Node with no script', 'lnav index'],
    [['`media/sample.log`', ...results.map(({ ms }) => milliseconds(ms))]],
  );
}

export function formats({ runs, megabytes }) {
  const inputs = [
    ...[...MAIN_LOGS, ...FIELD_LOGS].map((log) => [log.label, grown(log, half(megabytes))]),
    ['Every message and object different, zap JSON', allDifferent(half(megabytes))],
  ];
  const results = inputs.map(([label, path]) => {
    const [ours, index] = race(runs, loopfold(path), lnavIndex(path));
    const [, format = 'none'] = index.output.trim().split('\n').at(-1).trim().split(/\s+/);
    return { label, peak: ours.peak, ours: speed(ours, path), lnav: speed(index, path), format };
  });
  const slowest = Math.min(...results.slice(0, MAIN_LOGS.length).map(({ ours }) => ours));
  return section(
    table(
      [
        `Log, ${half(megabytes)} MB`,
        'MB/s',
        '÷ slowest of the first three',
        'Memory',
        'lnav index, MB/s',
        "lnav's format",
      ],
      results.map(({ label, peak, ours, lnav, format }) => [
        label,
        whole(ours),
        ratio(ours / slowest),
        size(peak),
        whole(lnav),
        format.replace('<NULL>', 'none'),
      ]),
    ),
  );
}

export function huge({ runs, megabytes }) {
  const [log] = MAIN_LOGS;
  const [small, large] = [grown(log, megabytes), grown(log, 10 * megabytes)];
  const [tenth, ours] = race(runs, loopfold(small), loopfold(large));
  const [index] = race(1, lnavIndex(large));
  return section(
    table(
      ['Log', 'Loopfold', `Time ÷ time for ${size(bytesOf(small))}`, 'lnav index, one run'],
      [[`${log.label}, ${size(bytesOf(large))}`, timeAndPeak(ours), ratio(ours.ms / tenth.ms), timeAndPeak(index)]],
    ),
  );
}
