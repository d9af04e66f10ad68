import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { findOnPath } from '../conda.mjs';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser that serves as code-server's window. It is installed only when that needs no password. */
export function findChromium() {
  const found = process.env.LOOPFOLD_CHROMIUM ?? BROWSER_NAMES.map(findOnPath).find(Boolean);
  if (found) return found;

  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) {
    throw new Error(
      'The editor tests need Chromium as the window of code-server. Install it (on Debian: ' +
        'sudo apt-get install chromium), or set LOOPFOLD_CHROMIUM to the path of Chromium or Chrome.',
    );
  }
  console.error('Installing Chromium with apt-get…');
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  execFileSync('apt-get', ['update'], options);
  execFileSync('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], options);
  return findOnPath('chromium');
}

/** Starts a headless browser with one page. With `debuggingPort`, another process can drive that page too. */
export async function launchChromium({ width, height }, debuggingPort) {
  const context = await chromium.launchPersistentContext('', {
    executablePath: findChromium(),
    viewport: null,
    permissions: ['clipboard-read', 'clipboard-write'],
    args: [
      `--window-size=${width},${height}`,
      '--disable-gpu',
      '--disable-quic',
      ...(debuggingPort ? [`--remote-debugging-port=${debuggingPort}`] : []),
    ],
    // The caller ends the browser together with the server.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  return context.pages()[0];
}
