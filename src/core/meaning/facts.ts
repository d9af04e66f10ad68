import type { Names } from '../bytes/tables';
import { unescape } from '../syntax/payloads/escapes';
import { type Captures, NO_CAPTURES } from './profiles/vocabulary';
import type { Facts } from './statement';

const MAX_REASON_LENGTH = 300;

/** What a profile captured, and the generic reading of a phase where it captured no status. */
export function factsOf(
  captures: Captures = NO_CAPTURES,
  phase: Captures | undefined,
  names: Names,
): Facts | undefined {
  const { status, previous } = captures.status ? captures : (phase ?? NO_CAPTURES);
  const { quotedReason, pod, podStatus, replicaType } = captures;
  const reason = quotedReason ? unescape(quotedReason) : captures.reason;
  if (!status && !reason && !pod && !replicaType) return undefined;
  const keep = (text: string | undefined): string | undefined => (text ? names.keep(text) : undefined);
  return {
    status: keep(status),
    previous: previous && names.keep(previous.toLowerCase()),
    reason: keep(reason?.slice(0, MAX_REASON_LENGTH)),
    pod: keep(pod),
    podNamespace: keep(captures.namespace),
    podStatus: keep(podStatus?.toLowerCase()),
    exitCode: numberOf(captures.exitCode),
    replicaType: keep(replicaType),
    index: captures.index,
    expected: numberOf(captures.expected),
    running: numberOf(captures.running),
    succeeded: numberOf(captures.succeeded),
    failed: numberOf(captures.failed),
  };
}

function numberOf(text: string | undefined): number | undefined {
  const number = text ? parseInt(text, 10) : NaN;
  return Number.isNaN(number) ? undefined : number;
}
