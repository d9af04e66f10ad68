import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';

/** Windows has no process groups, and ends a program's children with it. */
const HAS_GROUPS = process.platform !== 'win32';
/** Its input closes when this process dies, however that happens. */
const GUARD = 'read -r _; kill -9 "-$0"';

export interface ProcessGroup {
  readonly child: ChildProcessByStdio<null, Readable, Readable>;
  /** Ends the program with all that it started. After its own end, what it left, such as a browser, is let be. */
  readonly end: () => void;
}

/**
 * Starts a program that cannot outlive this process. It has no input and no terminal, so a question to the user
 * fails at once.
 */
export function startGroup(executable: string, args: string[], env: NodeJS.ProcessEnv | undefined): ProcessGroup {
  const child = spawn(executable, args, {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    detached: HAS_GROUPS,
  });
  const group = HAS_GROUPS ? child.pid : undefined;
  if (group !== undefined) {
    const guard = spawn('/bin/sh', ['-c', GUARD, `${group}`], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
    // An image with no shell only goes without the guard.
    guard.on('error', () => undefined);
    child.once('exit', () => guard.kill('SIGKILL'));
  }
  const end = (): void => {
    if (group === undefined) child.kill('SIGKILL');
    else if (child.exitCode === null && child.signalCode === null) killGroup(group);
    child.stdout.destroy();
    child.stderr.destroy();
  };
  return { child, end };
}

function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}
