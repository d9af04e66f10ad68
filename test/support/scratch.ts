import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { bytesOf, type LogInput } from './analyse';

/** Gives each test of the suite an empty folder. */
export function scratchFolder() {
  let folder = '';
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'loopfold-test-'))));
  afterEach(() => rmSync(folder, { recursive: true, force: true }));
  const pathOf = (name = '') => join(folder, name);
  const write = (name: string, content: LogInput) => {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), bytesOf(content));
    return pathOf(name);
  };
  return { pathOf, write };
}
