import assert from 'node:assert/strict';
import { parseOptions } from '../../src/cli/options';

const parse = (flags: string) => parseOptions([...flags.split(' '), '-']);

describe('flags in combination', () => {
  const refused = [
    ...['all', 'expand', 'json', 'records', 'markdown', 'findings', 'no-follow'].map((name) => `--follow --${name}`),
    ...['json', 'overview', 'findings'].flatMap((name) => [
      `--all --${name}`,
      `--expand --${name}`,
      `--rows --${name}`,
    ]),
    '--rows --markdown',
    '--expand --all',
    '--expand --records',
    '--hide-field a',
    '--hide-field a --markdown',
    '--hide-field a --follow',
    '--times local --records',
  ];
  for (const flags of refused)
    it(`refuses ${flags}`, () => assert.throws(() => parse(flags), new RegExp(flags.split(' ')[0])));

  it('waits for the end of a pipe where the output needs it', () => {
    for (const flags of [
      '--all',
      '--rows --expand',
      '--markdown --expand',
      '--markdown --all',
      '--records --all',
      '--records --times local --since 10:00',
    ])
      assert.equal(parse(flags).follows, false, flags);
    for (const flags of ['--rows', '--times local', '--level error'])
      assert.equal(parse(flags).follows, undefined, flags);
  });
});
