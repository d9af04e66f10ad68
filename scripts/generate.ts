import { writeFileSync } from 'node:fs';
import { generatedFiles } from './lib/generated';

void generatedFiles().then((files) => {
  for (const { path, current, wanted } of files) if (wanted !== current) writeFileSync(path, wanted);
});
