import { capnslog } from './capnslog';
import { dotnet } from './dotnet';
import { flux } from './flux';
import type { Format } from './format';
import { goLog } from './go-log';
import { goPanic } from './go-panic';
import { json } from './json';
import { klog } from './klog';
import { kopf } from './kopf';
import { log4j } from './log4j';
import { logfmt } from './logfmt';
import { terminal } from './terminal';
import { tracing } from './tracing';
import { zapConsole } from './zap-console';

/** Tried in this order, so a stricter syntax goes before a looser one that starts alike. */
export const FORMATS: readonly Format[] = [
  json,
  klog,
  logfmt,
  terminal,
  goPanic,
  kopf,
  goLog,
  capnslog,
  tracing,
  zapConsole,
  flux,
  dotnet,
  log4j,
];

const byName = new Map(FORMATS.map((format) => [format.name, format]));

/** The format that a decoded record names. Undefined for text. */
export function formatNamed(name: string): Format | undefined {
  return byName.get(name);
}
