import type { Cohort } from '../../analysis/cohorts';
import type { Milestone } from '../../analysis/stories';
import type { Finding } from '../../findings/finding';
import type { Parting } from '../../findings/odd-ones';
import type { Stuck } from '../../findings/stuck';
import type { Describer } from './describer';
import { shortenedError } from './error-text';
import { counted, formatCount, formatDuration } from './units';

const WAIT_LENGTH = 140;
const MILESTONE_LENGTH = 70;

export function cohortLabel(cohort: Cohort): string {
  return `${formatCount(cohort.length)} × ${cohort[0].distinctKind || 'object'}, alike`;
}

export function describeStuck({ details, records, standing }: Stuck, describer: Describer): string {
  if ('waited' in details)
    return `${standing === 'ongoing' ? '' : 'perhaps '}stuck for ${formatDuration(details.waited)}: ${shortenedError(lineOf(describer, records[records.length - 1]), WAIT_LENGTH)}`;
  const { reached, goal, arrived, needed, lasted } = details;
  const theirs = `${formatCount(arrived)} others got there within ${formatDuration(needed)}`;
  return `stuck short of ${describeMilestone(describer, goal)} after ${formatDuration(lasted)}, where ${theirs}; its last step was ${describeMilestone(describer, reached)}`;
}

export function describeParting({ details: { own, usual, others } }: Finding<Parting>, describer: Describer): string {
  const lead = `unlike ${formatCount(others)} others`;
  if (!own) return `${lead}, ended without ${describeMilestone(describer, usual!)}`;
  return `${lead}: ${describeMilestone(describer, own)}${usual ? `, not ${usual.times}` : ''}`;
}

/** Without its object's name, so that it can stand for a whole cohort. */
export function describeMilestone(describer: Describer, { type, record, change, times }: Milestone): string {
  if (!change) {
    const line = lineOf(describer, record).replaceAll(describer.analysis.objectOf(record)!.name, '*');
    return `"${shortenedError(line, MILESTONE_LENGTH)}"`;
  }
  if (type === 'state') return change.about === 'life' ? 'created again' : `"${change.to}"`;
  return `${counted(times, 'pod')} ${change.exitCode === undefined ? change.to : `exited with code ${change.exitCode}`}`;
}

function lineOf(describer: Describer, record: number): string {
  return describer.headline(describer.entry(record), describer.analysis.objectOf(record));
}
