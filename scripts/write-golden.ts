import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXPECTED_FOLDER, goldenLogs, goldenOutputs } from '../test/support/golden';

const texts = goldenLogs.flatMap(goldenOutputs).map(({ file, make }) => ({ file, text: make() }));
rmSync(EXPECTED_FOLDER, { recursive: true, force: true });
mkdirSync(EXPECTED_FOLDER);
for (const { file, text } of texts) writeFileSync(join(EXPECTED_FOLDER, file), text);
console.log(`Wrote ${texts.length} files. Review them with: git diff test/golden`);
