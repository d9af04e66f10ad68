import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './support';
import { pointStackAtSources, screenshotFailure } from './support/failures';

const TEST_SUFFIX = '.test.ts';

/** Called by the editor, inside its extension host. */
export async function run(): Promise<void> {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({
    ui: 'bdd',
    timeout: 60_000,
    slow: 5_000,
    color: false,
    failZero: true,
    forbidOnly: Boolean(process.env.CI),
    grep: process.env.LOOPFOLD_TEST_GREP || undefined,
    rootHooks: { afterEach: screenshotFailure },
  });

  const files = readdirSync(join(projectRoot, 'test', 'editor')).filter((file) => file.endsWith(TEST_SUFFIX));
  for (const file of files.sort()) {
    // This event is what defines `describe` and `it`.
    mocha.suite.emit('pre-require', globalThis, file, mocha);
    // esbuild bundles every file that the pattern can match.
    await import(`./${file.slice(0, -TEST_SUFFIX.length)}.test.ts`);
  }

  const failures = await new Promise<number>((resolve) => {
    mocha.run(resolve).prependListener('fail', (_test, error: Error) => pointStackAtSources(error));
  });
  if (failures > 0) throw new Error(`Editor tests failed, or none ran.`);
}
