import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, sampleLog } from './paths.mjs';

const PACKAGED_README = 'dist/README.md';

/**
 * An extension's page shows only pictures and links that have a web address, and the project has none. So the
 * picture of the sample's overview becomes that overview, and a link into the project becomes its text.
 */
export function writePackagedReadme() {
  const condensed = execFileSync(process.execPath, [join(projectRoot, 'dist/cli.js'), sampleLog], { encoding: 'utf8' });
  const overview = condensed.split('\n\n').slice(0, 2).join('\n\n');
  const readme = readFileSync(join(projectRoot, 'README.md'), 'utf8')
    .replace(/^!\[.*\]\(media\/screenshots\/condensed\.png\)$/m, () => `\`\`\`text\n${overview}\n\`\`\``)
    .replace(/!?\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');
  writeFileSync(join(projectRoot, PACKAGED_README), readme);
  return PACKAGED_README;
}
