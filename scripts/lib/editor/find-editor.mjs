import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findOnPath, findOrInstall } from '../conda.mjs';
import { cacheFolder } from '../paths.mjs';

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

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
