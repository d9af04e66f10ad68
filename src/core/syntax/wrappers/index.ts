import { actionsStep } from './actions';
import { cri } from './cri';
import { docker } from './docker';
import { envelope } from './envelope';
import { lokiLabels } from './loki-labels';
import { quoteMark, strayMark } from './paste';
import { kubectlPrefix, stern } from './pod-prefix';
import { syslog } from './syslog';
import { timestamp } from './timestamp';
import type { Wrapper } from './wrapping';

/** Wrappers that nothing else looks like. They are tried before the formats. */
export const SURE_WRAPPERS: readonly Wrapper[] = [cri, docker, kubectlPrefix, lokiLabels, quoteMark, strayMark];

/** Wrappers that look like some format's header. They are tried when no format fits. */
export const DOUBTFUL_WRAPPERS: readonly Wrapper[] = [envelope, syslog, timestamp, stern, actionsStep];

/** In the text of every line that a runtime split, whatever else wraps it: CRI's tag, or Docker's key. */
export const SPLIT_SIGN = / std(?:out|err) P|"stream\\*":/;
