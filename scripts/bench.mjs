// Usage: npm run bench -- [SECTION]... [--runs N] [--megabytes N] [--write]
import { parseArgs } from 'node:util';
import { bundles, comparison } from './bench/bundles.mjs';
import { cli, formats, huge } from './bench/command-line.mjs';
import { editor, live, startup } from './bench/editor.mjs';
import { missingMaterial } from './bench/inputs.mjs';
import { conditions, writeSection } from './bench/report.mjs';

const SECTIONS = { cli, formats, huge, bundles, comparison, startup, editor, live };

function refuse(reason) {
  console.error(reason);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    megabytes: { type: 'string', default: '200' },
    write: { type: 'boolean', default: false },
  },
});
const plan = { runs: Number(values.runs), megabytes: Number(values.megabytes) };
const names = positionals.length > 0 ? positionals : Object.keys(SECTIONS);

if (!names.every((name) => Object.hasOwn(SECTIONS, name)))
  refuse(`The sections are ${Object.keys(SECTIONS).join(', ')}.`);
if (!Object.values(plan).every((value) => Number.isInteger(value) && value > 0))
  refuse('--runs and --megabytes take a whole number above 0.');
if (missingMaterial)
  refuse(`The benchmark grows real logs that are not in the repository: ${missingMaterial} is missing.`);

for (const name of names) {
  console.error(`Measuring ${name}…`);
  const start = Date.now();
  const { tables, versions } = await SECTIONS[name](plan);
  const markdown = [...tables, conditions(name, plan, versions)].join('\n\n');
  console.log(`\n## ${name}\n\n${markdown}\n`);
  console.error(`${name} took ${Math.round((Date.now() - start) / 1000)} s.`);
  if (values.write) await writeSection(name, markdown);
}
