import type { Names } from '../bytes/tables';
import type { Entry } from '../syntax/entry';
import { type Captures, NO_CAPTURES } from './profiles/vocabulary';
import type { Facts } from './statement';

const PHASE_KEYS = ['newPhase', 'toPhase', 'newState', 'phase'];
const MAX_REASON_LENGTH = 300;

/** The phase that a record gives under a key that means the same to every operator. */
export function phaseOf({ fields }: Entry): string | undefined {
  let phase: string | undefined;
  for (const { key, value } of fields) if (PHASE_KEYS.includes(key) && (!phase || key !== 'phase')) phase = value;
  return phase && /^[A-Z][A-Za-z_]{2,40}$/.test(phase) ? phase : undefined;
}

export function factsOf(captures: Captures = NO_CAPTURES, phase: string | undefined, names: Names): Facts | undefined {
  const status = captures.status ?? phase;
  const { reason, pod, podStatus, replicaType } = captures;
  if (!status && !reason && !pod && !replicaType) return undefined;
  const keep = (text: string | undefined): string | undefined => (text ? names.keep(text) : undefined);
  return {
    status: keep(status),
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
