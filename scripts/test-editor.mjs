import { TestRunFailedError } from '@vscode/test-electron';
import { parseArgs } from 'node:util';
import { runInEditor } from './lib/editor/run-in-editor.mjs';

const { grep, oldest } = parseArgs({
  options: { grep: { type: 'string', short: 'g', default: '' }, oldest: { type: 'boolean' } },
}).values;

try {
  await runInEditor({ entry: 'test/editor/index.ts', oldest, env: { LOOPFOLD_TEST_GREP: grep } });
} catch (error) {
  // Mocha has already listed the failures.
  if (!(error instanceof TestRunFailedError)) throw error;
  process.exitCode = 1;
}
