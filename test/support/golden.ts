import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parseOptions } from '../../src/cli/options';
import { outputOf } from '../../src/cli/outputs';
import type { LogViews } from '../../src/core/present/log-views';
import { analyseFiles } from './analyse';
import { queriesOf } from './queries';

const FIXTURES = join(__dirname, '../golden');
export const EXPECTED_FOLDER = join(FIXTURES, 'expected');

export const goldenLogs = [
  join(__dirname, '../../media/sample.log'),
  ...readdirSync(FIXTURES)
    .filter((name) => name.endsWith('.log'))
    .map((name) => join(FIXTURES, name)),
];

/** What the command prints with these flags, without the colours that a terminal would get. */
function printed(views: LogViews, ...flags: string[]): string {
  return stripVTControlCharacters([...outputOf(views, views.whole(), parseOptions(flags))].join(''));
}

/** The job explorer with every node open, and the line that each leads to. */
function treeText(views: LogViews): string {
  const queries = queriesOf(views);
  const linesUnder = (parent: readonly string[]): string[] =>
    queries.tree('utc', parent).flatMap(({ path, icon, label, description, bookmark, expansion }) => {
      const place = bookmark && `L${queries.locate(bookmark).line + 1}`;
      const text = [`[${icon}] ${label}`, description, place].filter(Boolean).join('  ');
      return [`${'  '.repeat(parent.length)}${text}\n`, ...(expansion === 'none' ? [] : linesUnder(path))];
    });
  return linesUnder([]).join('');
}

const OUTPUTS: Record<string, (views: LogViews) => string> = {
  'rows.txt': (views) => printed(views),
  'tree.txt': treeText,
  'report.md': (views) => printed(views, '--markdown'),
  'summary.json': (views) => `${JSON.stringify(JSON.parse(printed(views, '--json')), undefined, 2)}\n`,
};

/** Each output of a log: the name of the file that holds it, and how to make it. */
export function goldenOutputs(path: string): { file: string; make: () => string }[] {
  const name = basename(path);
  return Object.entries(OUTPUTS).map(([ending, output]) => ({
    file: name.replace(/log$/, ending),
    make: () => output(analyseFiles({ [name]: readFileSync(path) })),
  }));
}
