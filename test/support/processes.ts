import { spawnSync } from 'node:child_process';

/** A process that has ended can stay listed until something collects it. */
export function isRunning(pid: number): boolean {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' }).stdout.trim());
}
