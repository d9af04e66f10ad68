import { type Entry, fieldOf } from '../entry';
import { unescape } from './escapes';

/** A failed task's or item's result, on one line or printed over many, and the mark of a failure that is ignored. */
const FAILED_RESULT = /(?:fatal|failed): \[[^\]\n]+\].*? => (\{\r?\n[^]*?\n\}|\{.*)(\s*\.\.\.ignoring)?/g;
const REASON = /"msg": "((?:[^"\\]|\\.)+)"/;

/** The error with which the operator closes every failed run, whatever failed in it. */
export const RUN_FAILED = 'event runner on failed';

/**
 * Why a playbook's task failed. The operator's own error says only that one did; the reason is in the output
 * under the record, or in the message of the runner's exit.
 */
export function failedTaskReason(entry: Entry): string | undefined {
  const isExit = entry.logger === 'runner' && fieldOf(entry, 'error') !== undefined;
  const output = isExit ? entry.message : entry.body.includes('Ansible Task StdOut') ? entry.body : '';
  if (output === '') return undefined;
  const result = [...output.matchAll(FAILED_RESULT)].filter((match) => !match[2]).at(-1);
  const reason = result && REASON.exec(result[1])?.[1];
  return reason && unescape(reason);
}
