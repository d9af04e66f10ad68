// Packs what is in `dist` now: to the path given, or as `loopfold-VERSION.vsix` in the project's root.
import { createVSIX } from '@vscode/vsce';
import { writePackagedReadme } from './lib/packaged-readme.mjs';
import { projectRoot } from './lib/paths.mjs';

await createVSIX({
  cwd: projectRoot,
  packagePath: process.argv[2],
  readmePath: writePackagedReadme(),
  // Every library is bundled.
  dependencies: false,
  // There is no repository address to resolve the README's links against.
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
