import { NONE } from '../analysis/kube-object';
import { isGrave } from '../meaning/failures';
import type { Finding } from '../findings/finding';
import type { Fold } from './folds';
import type { Tone } from './row-layout';
import type { View } from './view';
import { kindInWords, nameInFinding } from './words/findings';
import { counted, formatCount } from './words/units';

const MAX_NAMED = 2;

export interface HiddenLines {
  /** Such as `[+3,000 lines: 1,000 errors of beta, gamma stuck]`. */
  readonly text: string;
  readonly tone: Tone;
  /** What is still wrong in them, the worst first. */
  readonly findings: readonly Finding[];
}

/** What a fold hides. The object of the line that stays in sight is not named again. */
export function hiddenLines({ describer, alarms }: View, [start, end]: Fold): HiddenLines {
  const { analysis } = describer;
  const { log } = analysis;
  const { table } = log.files[0];
  const first = table.segmentAtLine(start);
  const head = log.recordAt(0, first);
  /** By the place of a finding among the alarms: how many of its records here are errors. */
  const errorsOf = new Map<number, number>();
  let errors = 0;
  for (let segment = first + 1, last = head; segment < log.count && table.line[segment] <= end; segment++) {
    const record = log.recordAt(0, segment);
    if (record === last) continue;
    last = record;
    const error = Number(isGrave(log.statementOf(record).problem));
    const rank = alarms.ofRecord[record];
    errors += error;
    if (rank !== NONE) errorsOf.set(rank, (errorsOf.get(rank) ?? 0) + error);
  }

  const ranks = [...errorsOf.keys()].sort((a, b) => a - b);
  /** By its words: the errors of one object, or another kind of trouble. */
  const troubles = new Map<string, { name: string; errors: number }>();
  for (const rank of ranks) {
    const [finding, own] = [alarms.findings[rank], errorsOf.get(rank)!];
    const { object } = finding;
    const name = object && object !== analysis.objectOf(head) ? nameInFinding(describer, object) : '';
    const key = own > 0 ? `errors ${object?.id}` : `${name} ${kindInWords(finding)}`.trim();
    troubles.set(key, { name, errors: (troubles.get(key)?.errors ?? 0) + own });
  }
  const named = [...troubles].slice(0, MAX_NAMED);
  const otherErrors = named.reduce((rest, [, trouble]) => rest - trouble.errors, errors);
  const otherTroubles = [...troubles.values()].slice(MAX_NAMED).filter((trouble) => trouble.errors === 0).length;
  const words = [
    ...named.map(([key, { name, errors: own }]) => (own > 0 ? counted(own, 'error') + (name && ` of ${name}`) : key)),
    otherErrors > 0 && counted(otherErrors, otherErrors < errors ? 'other error' : 'error'),
    otherTroubles > 0 && `and ${formatCount(otherTroubles)} more`,
  ].filter(Boolean);
  return {
    text: `[+${counted(end - start, 'line')}${words.length > 0 ? `: ${words.join(', ')}` : ''}]`,
    tone: alarms.toneOf(ranks[0] ?? NONE),
    findings: ranks.map((rank) => alarms.findings[rank]),
  };
}
