import { ensure } from '../bytes/tables';
import { PIECE } from '../index/record-table';
import type { Rulebook } from '../meaning/profiles/rulebook';
import type { Profile } from '../meaning/profiles/schema';
import type { Statement } from '../meaning/statement';
import type { Statements } from '../meaning/statements';
import type { Log } from './log';

export interface ScopedStatements {
  readonly list: readonly Statement[];
  /** The profiles of the operators that wrote the log. */
  readonly rulebook: Rulebook;
}

/** Keeps each profile to its own operator: to the processes that show one of its signs somewhere in the log. */
export function scopeProfiles(log: Log, statements: Statements): ScopedStatements {
  const list = [...statements.list];
  const present = new Map<number, Set<Profile>>();
  const presentAt = (record: number): Set<Profile> =>
    ensure(present, log.processOf(record, list[log.statement[record]].pod), () => new Set());
  const note = (record: number): void => {
    for (const profile of list[log.statement[record]].traits.signs) presentAt(record).add(profile);
  };
  // Only in several files can one statement come from several processes.
  if (log.files.length === 1) for (const number of log.used) note(log.firstRecord[number]);
  else for (let record = 0; record < log.count; record++) if (log.statement[record] !== PIECE) note(record);

  for (const number of log.used) {
    if (list[number].profiles.length === 0) continue;
    const record = log.firstRecord[number];
    if (list[number].profiles.every((profile) => presentAt(record).has(profile))) continue;
    list[number] = statements.under(statements.rulebook.only(presentAt(record)), number, () => log.read(record));
  }
  return {
    list,
    rulebook: statements.rulebook.only(new Set([...present.values()].flatMap((profiles) => [...profiles]))),
  };
}
