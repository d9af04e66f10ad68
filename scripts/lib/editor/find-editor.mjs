import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findOnPath, findOrInstall, installFromConda } from '../conda.mjs';
import { cacheFolder } from '../paths.mjs';

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** The version that `engines.vscode` names. conda-forge's one older build has Node 16, and Loopfold needs 20. */
const OLDEST_EDITOR = 'code-server=4.99.4';

export function findOldestEditor() {
  const executable = installFromConda('code-server', OLDEST_EDITOR);
  if (!executable) throw new Error('The oldest supported editor is installed with micromamba. Put it on PATH.');
  return { kind: 'code-server', executable };
}

/** @returns {Promise<{ kind: 'desktop' | 'code-server', executable: string }>} */
export async function findEditor() {
  const installed = hasDisplay && findInstalledVSCode();
  if (installed) return { kind: 'desktop', executable: installed };

  const codeServer = process.platform !== 'win32' && findOrInstall('code-server');
  if (codeServer) return { kind: 'code-server', executable: codeServer };

  if (!hasDisplay) {
    throw new Error('VS Code needs a display. Run this under xvfb-run, or put code-server or micromamba on PATH.');
  }
  try {
    return { kind: 'desktop', executable: await downloadAndUnzipVSCode({ cachePath: join(cacheFolder, 'vscode') }) };
  } catch (cause) {
    throw new Error('VS Code could not be downloaded. Install it, or put code-server or micromamba on PATH.', {
      cause,
    });
  }
}

/** The application itself: the `code` command is a script that returns before the window closes. */
function findInstalledVSCode() {
  const command = findOnPath('code');
  const besideCommand = (path) => command && resolve(realpathSync(command), '../..', path);
  const macApplication = '/Applications/Visual Studio Code.app/Contents/MacOS';
  const candidates = {
    linux: [besideCommand('code'), '/usr/share/code/code', '/snap/code/current/usr/share/code/code'],
    darwin: ['Code', 'Electron'].flatMap((name) => [besideCommand(`../../MacOS/${name}`), join(macApplication, name)]),
    win32: [besideCommand('Code.exe'), join(process.env.LOCALAPPDATA ?? '', 'Programs/Microsoft VS Code/Code.exe')],
  };
  return candidates[process.platform]?.find((path) => path && existsSync(path) && statSync(path).isFile());
}
