import { getSystemErrorMap } from 'node:util';
import { oneLine } from '../core/syntax/payloads/printable';

/** Why something could not be done, in one line for the user. */
export function reasonOf(error: unknown): string {
  const { errno, path, message } = error as NodeJS.ErrnoException;
  const system = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return oneLine(system && path ? `${path}: ${system}` : String(message ?? error));
}
