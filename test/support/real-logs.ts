import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Real logs are other people's, so they are kept beside the project and not in it. */
const FOLDER = join(__dirname, '../../../shared/logs');

/** A suite that reports itself skipped where the real logs are absent. */
export const describeWithRealLogs = existsSync(FOLDER) ? describe : describe.skip;

export const realLogPath = (name: string) => join(FOLDER, name);

export const realLines = (name: string) =>
  readFileSync(realLogPath(name), 'utf8')
    .replace(/\r?\n$/, '')
    .split(/\r\n|\r|\n/);
