import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Code that is bundled to run in the editor has no path of its own, so the runner passes the root. */
export const projectRoot = process.env.LOOPFOLD_PROJECT_ROOT ?? resolve(fileURLToPath(import.meta.url), '../../..');
export const cacheFolder = join(projectRoot, '.cache');
export const sampleLog = join(projectRoot, 'media', 'sample.log');
