import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** conda-forge's wrapper script splits paths at spaces and takes any Node on PATH, so its parts are run directly. */
function commandLine(executable, profile, args) {
  const node = join(dirname(executable), 'node');
  const entry = join(dirname(executable), '../share/code-server/out/node/entry.js');
  const allArgs = [
    ...['--config', join(profile.userData, 'code-server.yaml')],
    ...['--user-data-dir', profile.userData],
    ...['--extensions-dir', profile.extensions],
    ...args,
  ];
  return existsSync(node) && existsSync(entry) ? [node, [entry, ...allArgs]] : [executable, allArgs];
}

function environment(password) {
  return {
    ...process.env,
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
    // Each of these would override the address or the password, or hand the call to an editor that is already open.
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
}

export function installInCodeServer(executable, profile, vsix) {
  execFileSync(...commandLine(executable, profile, ['--install-extension', vsix]), { env: environment() });
}

/** Starts a server on loopback. It offers a shell, so it gets a random password. It ends with this process. */
export async function startCodeServer(executable, profile, { workspaceTrust = false } = {}) {
  const password = randomBytes(16).toString('hex');
  const args = ['--bind-addr', '127.0.0.1:0', '--auth', 'password', '--disable-telemetry', '--disable-update-check'];
  if (!workspaceTrust) args.push('--disable-workspace-trust');
  const server = spawn(...commandLine(executable, profile, args), {
    env: environment(password),
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own, so that its extension hosts can be ended with it.
    detached: true,
  });
  const exited = once(server, 'exit');
  const endGroup = () => {
    process.off('exit', endGroup);
    try {
      process.kill(-server.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  process.prependListener('exit', endGroup);

  const origin = await listeningAddress(server, exited);
  return {
    password,
    exited,
    /** The address of a window on `folder`; `paths` are workbench options such as `openFile`. */
    windowUrl(folder, paths) {
      const remote = (path) => `vscode-remote://${new URL(origin).host}${pathToFileURL(path).pathname}`;
      const payload = Object.entries(paths).map(([option, path]) => [option, remote(path)]);
      return `${origin}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`;
    },
    async logIn(page) {
      await page.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
    },
    async stop() {
      endGroup();
      await exited;
    },
  };
}

function listeningAddress(server, exited) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output);
      if (address) resolve(address[1]);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server did not start:\n${output}`)), reject);
  });
}
