import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { cacheFolder } from './paths.mjs';

/** The program's full path, or undefined when it is not on PATH. */
export function findOnPath(program) {
  return which.sync(program, { nothrow: true }) ?? undefined;
}

/** The path of conda-forge's build, installed into `.cache` on first use; undefined without micromamba. */
export function installFromConda(program, condaPackage = program) {
  const prefix = join(cacheFolder, 'conda', condaPackage.replace('=', '-'));
  const executable = join(prefix, 'bin', program);
  if (existsSync(executable)) return executable;

  const micromamba = findOnPath('micromamba');
  if (!micromamba) return undefined;

  console.error(`Installing ${condaPackage} from conda-forge into .cache…`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  try {
    execFileSync(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, condaPackage], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  } catch (cause) {
    rmSync(prefix, { recursive: true, force: true });
    throw new Error(`micromamba could not install ${condaPackage} from conda-forge.`, { cause });
  }
  return executable;
}

/** The program on PATH, else conda-forge's build; undefined when there is no way to get it. */
export function findOrInstall(program, condaPackage = program) {
  return findOnPath(program) ?? installFromConda(program, condaPackage);
}
