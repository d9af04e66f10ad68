import type { Analysis } from '../analysis/analysis';
import type { KubeObject } from '../analysis/kube-object';
import { ensure } from '../bytes/tables';
import type { Finding } from './finding';
import { isAtRest, type Laggard, laggardsOf } from './laggards';
import { judgeOf } from './standing';
import { findOpenWaits, type Wait } from './waits';

/** Pulling an image or starting a database often takes a couple of minutes. */
const LONG = 300_000;
const TOO_LONG = 900_000;
/** Plainly too long beside its peers: this many times what the slowest needed, and no mere moment. */
const FAR_BEHIND = { times: 3, atLeast: 120_000 };

/** It is one or the other: how long it has waited, or where it fell behind. */
export type Stuck = Finding<{ waited: number } | Laggard>;

/** Objects that wait for one thing up to the end of the log, or stop short of where their peers got to. */
export function findStuck(analysis: Analysis): Stuck[] {
  const waits = findOpenWaits(analysis, LONG)
    .sort((a, b) => b.lasted - a.lasted)
    .map((wait) => ofWait(analysis, wait));
  // One finding for an object: the gravest, and of those the one that says what it waits for.
  const bySubject = new Map<KubeObject | string, Stuck>();
  for (const finding of [...waits, ...laggardsOf(analysis).map(ofLaggard)]) {
    if (finding.object && isAtRest(analysis, finding.object)) continue;
    const subject = finding.object ?? finding.cause;
    const known = bySubject.get(subject);
    if (!known || (finding.severity === 'error' && known.severity !== 'error')) bySubject.set(subject, finding);
  }
  return [...bySubject.values()].map((finding) => ({ ...finding, isSymptom: isFailingToo(analysis, finding) }));
}

function ofWait(analysis: Analysis, { records, standing, lasted }: Wait): Stuck {
  return {
    kind: 'stuck',
    severity: standing === 'ongoing' && lasted >= TOO_LONG ? 'error' : 'warning',
    standing,
    isSymptom: false,
    object: analysis.objectOf(records[0]),
    cause: `waits ${analysis.sayings.patternOf(records[0])}`,
    records,
    count: records.length,
    recovered: undefined,
    details: { waited: lasted },
  };
}

function ofLaggard(laggard: Laggard): Stuck {
  const { object, reached, goal, needed, lasted } = laggard;
  return {
    kind: 'stuck',
    severity: lasted >= Math.max(FAR_BEHIND.times * needed, FAR_BEHIND.atLeast) ? 'error' : 'warning',
    standing: 'ongoing',
    isSymptom: false,
    object,
    cause: `short of ${goal.record}`,
    records: object.last > reached.record ? [reached.record, object.last] : [reached.record],
    count: 1,
    recovered: undefined,
    details: laggard,
  };
}

/** Whether its object has a failure that is still going on, which is then the better answer. */
function isFailingToo(analysis: Analysis, finding: Stuck): boolean {
  const { log, troubled, cohorts } = analysis;
  const own = finding.object
    ? cohorts.stories.troublesOf(finding.object)
    : troubled.filter((record) => !analysis.objectOf(record));
  const byCause = new Map<string, number[]>();
  for (const record of own) {
    const { kind, cause } = log.statementOf(record).problem!;
    if (kind === 'error' || kind === 'warning-event') ensure(byCause, cause, () => []).push(record);
  }
  return [...byCause.values()].some((records) => judgeOf(analysis).judge(records).standing === 'ongoing');
}
