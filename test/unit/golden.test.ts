import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXPECTED_FOLDER, goldenLogs, goldenOutputs } from '../support/golden';

describe('golden outputs (`npm run golden` rewrites them)', () => {
  const outputs = goldenLogs.flatMap(goldenOutputs);

  for (const { file, make } of outputs) {
    it(file, () => assert.equal(make(), readFileSync(join(EXPECTED_FOLDER, file), 'utf8')));
  }

  it('has none left over from a log that is gone', () => {
    assert.deepEqual(readdirSync(EXPECTED_FOLDER).sort(), outputs.map(({ file }) => file).sort());
  });
});
