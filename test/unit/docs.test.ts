import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { contributes } from '../../package.json';
import { generatedFiles } from '../../scripts/lib/generated';
import { HELP } from '../../src/cli/options';
import { loadUserProfiles } from '../../src/core/meaning/profiles/user-profiles';

const root = join(__dirname, '..', '..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');
const pages = readdirSync(join(root, 'docs')).map((name) => `docs/${name}`);

/** The body rows of the tables under a heading, as cells without their backticks. */
function rowsUnder(path: string, heading: string): string[][] {
  const section = read(path)
    .split(/^#+ /m)
    .find((text) => text.startsWith(`${heading}\n`))!;
  return (section.match(/(?:^\|.*\n)+/gm) ?? [])
    .flatMap((table) => table.trim().split('\n').slice(2))
    .map((row) =>
      row
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.replaceAll('`', '').trim()),
    );
}

const firstCells = (path: string, heading: string) => rowsUnder(path, heading).map(([first]) => first);
const assertSameSet = (actual: string[], expected: string[]) =>
  assert.deepEqual([...new Set(actual)].sort(), [...new Set(expected)].sort());

describe('the docs', () => {
  it("list the manifest's commands and keys", () => {
    const keyOf = (id: string) => contributes.keybindings.find(({ command }) => command === id)?.key ?? '';
    assertSameSet(
      rowsUnder('docs/using.md', 'Commands').map((cells) => cells.slice(0, 3).join(' | ')),
      contributes.commands.map(({ title, command }) => [title, command, keyOf(command)].join(' | ')),
    );
  });

  it("list the manifest's settings and defaults", () => {
    assertSameSet(
      rowsUnder('docs/settings.md', 'Settings').map(([key, value]) => `${key} ${value}`),
      Object.entries(contributes.configuration.properties).map(
        ([key, each]) => `${key} ${JSON.stringify(each.default)}`,
      ),
    );
  });

  it('list the flags that --help does', () => {
    const flagsIn = (text: string) => text.match(/(?<![\w-])--?[a-z][a-z-]*/g)!;
    assertSameSet(flagsIn(firstCells('docs/command-line.md', 'Flags').join(' ')), flagsIn(HELP));
  });

  it('are all linked from the README, and link only to files that exist', () => {
    for (const page of pages) assert.ok(read('README.md').includes(`](${page})`), page);
    for (const page of ['README.md', ...pages]) {
      for (const [, target] of read(page).matchAll(/\]\(([\w./-]+)[#)]/g))
        assert.ok(existsSync(join(root, dirname(page), target)), `${page} links to ${target}`);
    }
  });

  it('give an example profile that does what they say', () => {
    const block = (language: string) => read('docs/profiles.md').split(`\`\`\`${language}\n`)[1].split('```')[0];
    assert.deepEqual(loadUserProfiles(JSON.parse(block('json'))).problems, []);

    const folder = mkdtempSync(join(tmpdir(), 'loopfold-docs-'));
    try {
      writeFileSync(join(folder, 'backup.json'), block('json'));
      const args = [join(root, 'dist', 'cli.js'), '--json', '--profile', 'backup.json', '-'];
      const output = execFileSync(process.execPath, args, { cwd: folder, input: block('log'), encoding: 'utf8' });
      const { cycles, runs, objects } = JSON.parse(output);
      const [{ kind, namespace, name, state }] = objects;
      assert.deepEqual([cycles, runs, kind, namespace, name, state], [3, 2, 'Backup', 'shop', 'nightly', 'failed']);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});

describe('the generated parts of the manifest, the grammar and the docs', () => {
  it('are what `npm run generate` writes', async () => {
    for (const { current, wanted } of await generatedFiles()) assert.equal(current, wanted);
  });
});
