// VS Code takes a setting's schema only from the manifest itself, so the generated one is written into it.
import { readFileSync, writeFileSync } from 'node:fs';
import { profilesSetting } from '../src/core/meaning/profiles/schema';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
manifest.contributes.configuration.properties['loopfold.profiles'] = profilesSetting();
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
