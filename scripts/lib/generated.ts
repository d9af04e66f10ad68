import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { BUILT_IN_PROFILES } from '../../src/core/meaning/profiles';
import { profilesSetting } from '../../src/core/meaning/profiles/schema';
import { FORMATS } from '../../src/core/syntax/formats';

const root = join(__dirname, '..', '..');

const CAPTURES = {
  level: { patterns: [{ include: '#level' }] },
  quiet: { name: 'comment.other.loopfold' },
  message: { name: 'strong.message.loopfold', patterns: [{ include: '#colour-code' }, { include: '#object-path' }] },
};

/** Each rewrites the part of a file that follows from the declarations in `src/`, and keeps the rest. */
const REWRITES: Record<string, (text: string) => string> = {
  // VS Code takes a setting's schema only from the manifest itself.
  'package.json'(text) {
    const manifest = JSON.parse(text);
    manifest.contributes.configuration.properties['loopfold.profiles'] = profilesSetting();
    return JSON.stringify(manifest, null, 2);
  },
  'syntaxes/operator-log.tmLanguage.json'(text) {
    const grammar = JSON.parse(text);
    grammar.repository.formats = {
      comment: "Written by `npm run generate` from each format's `colours`.",
      patterns: FORMATS.flatMap(({ name, colours }) => {
        if (!colours) return [];
        const captures = Object.fromEntries(colours.groups.map((group, index) => [index + 1, CAPTURES[group]]));
        return { comment: name, match: colours.match, captures };
      }),
    };
    return JSON.stringify(grammar, null, 2);
  },
  'docs/formats.md'(text) {
    const formats = FORMATS.map(({ name, writtenBy }) => [`\`${name}\``, writtenBy]);
    const profiles = BUILT_IN_PROFILES.map(({ profile, checked }) => [
      profile.name,
      checked.realLog ?? '',
      checked.sourceOnly ?? '',
    ]);
    return withRows(withRows(text, 'Formats', formats), 'Operators', profiles);
  },
};

/** Replaces the body of the first table under a heading. */
function withRows(markdown: string, heading: string, rows: readonly (readonly string[])[]): string {
  const table = new RegExp(`(^## ${heading}\\n[^]*?^\\| -.*\\n)(?:\\|.*\\n)*`, 'm');
  if (!table.test(markdown)) throw new Error(`there is no table under "${heading}"`);
  const body = rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`).join('');
  return markdown.replace(table, (_, head: string) => head + body);
}

/** Each file that is partly generated, as it is and as it should be. */
export function generatedFiles(): Promise<{ path: string; current: string; wanted: string }[]> {
  return Promise.all(
    Object.entries(REWRITES).map(async ([name, rewrite]) => {
      const path = join(root, name);
      const current = readFileSync(path, 'utf8');
      const wanted = await format(rewrite(current), { ...(await resolveConfig(path)), filepath: path });
      return { path, current, wanted };
    }),
  );
}
