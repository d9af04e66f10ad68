import type { Analysis } from '../analysis/analysis';
import type { FailureDetails } from '../findings/failures';
import { type Finding, isWrong } from '../findings/finding';
import { paceOf } from '../findings/pace';
import { errorOf, exceptionIn, isGrave } from '../meaning/failures';

/** A component's start, or a rollout around it, makes it fail for about this long. */
const LASTING = 60_000;
const DOMINANT = { share: 0.25, count: 30 };
/** The API server turns down what a controller needs, and will go on doing so. */
const TURNED_DOWN = / is (?:forbidden|invalid): |admission webhook|calling webhook|Unauthorized|x509: /;
/** Something that it was told to use is not in the cluster. */
const MISSING = /\w \\?"[^"]*" not found|="\w+ not found"|could not find the requested resource/;
const KINDS: Readonly<Record<string, Impact>> = {
  restart: 'process',
  'job-failed': 'blocks',
  'pod-failed': 'blocks',
  'pod-recreated': 'blocks',
  'replica-shortfall': 'blocks',
  flapping: 'dominates',
};

/** What a finding does to its component: ends its `process`, `blocks` its work, `dominates` its log, or `none` of these. */
export type Impact = 'process' | 'blocks' | 'dominates' | 'none';

export function impactOf(analysis: Analysis, finding: Finding): Impact {
  const { kind, records, standing, object, severity } = finding;
  if (kind === 'stuck') return severity === 'error' ? 'blocks' : 'none';
  if (kind !== 'error' && kind !== 'crash') return KINDS[kind] ?? 'none';
  if (!isWrong(finding)) return 'none';
  const { log, cycles } = analysis;
  const { worst } = finding.details as Pick<FailureDetails, 'worst'>;
  const isInCycle = cycles.ofRecord[worst] >= 0;
  // A panic within a cycle may have been caught.
  if (kind === 'crash' && !isInCycle) return 'process';
  const { problem } = log.statementOf(worst);
  const { lasted, quiet, isRegular } = paceOf(analysis, records);
  if (standing !== 'ongoing' || severity !== 'error') return 'none';
  const entry = log.entry(worst);
  const isLasting = lasted >= LASTING || (problem!.parkedFor > 0 && quiet >= LASTING);
  const words = `${entry.message} ${errorOf(entry)} ${exceptionIn(entry)}`;
  const isWork =
    (object && (isInCycle || problem!.parkedFor > 0)) || TURNED_DOWN.test(words) || (isRegular && MISSING.test(words));
  if (isWork) return isLasting ? 'blocks' : 'dominates';
  if (isLasting && MISSING.test(words)) return 'dominates';
  const recent = records.filter((record) => log.time[records.at(-1)!] - log.time[record] <= lasted);
  return isGrave(problem) && recent.length >= Math.max(DOMINANT.share * (log.count - (recent[0] ?? 0)), DOMINANT.count)
    ? 'dominates'
    : 'none';
}
