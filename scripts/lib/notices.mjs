import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './paths.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licences of the packages that put at least one byte into a bundle. */
export function thirdPartyNotices(metafiles) {
  const folders = metafiles
    .flatMap((metafile) => Object.values(metafile.outputs))
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => noticeOf(join(projectRoot, folder)));
  return ['Loopfold bundles the following libraries.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`) + '\n';
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  if (texts.length === 0) throw new Error(`${name} is bundled but has no licence file to ship with it.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
