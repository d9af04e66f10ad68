import { ensure } from '../../bytes/tables';
import type { ProfileKeys } from '../../syntax/formats/keys';
import type { Statement } from '../statement';
import type { Rulebook } from './rulebook';
import type { Profile } from './schema';

/** The signed profiles that would read one of a statement's keys in their own way. */
export function keyOwnersOf({ traits, idKey }: Statement, rulebook: Rulebook): readonly Profile[] {
  const owners = rulebook.ownersOfKey(idKey);
  return owners.length === 0 ? traits.keyOwners : [...traits.keyOwners, ...owners];
}

/** By pod: the keys that are left to one that uses a profile's keys and shows none of its signs. */
export function narrowerKeys(statements: readonly Statement[], rulebook: Rulebook): Map<number, ProfileKeys> {
  const signs = new Map<number, Set<Profile>>();
  const signsOf = (pod: number): Set<Profile> => ensure(signs, pod, () => new Set());
  for (const { pod, traits } of statements) for (const profile of traits.signs) signsOf(pod).add(profile);
  const keys = new Map<number, ProfileKeys>();
  for (const statement of statements) {
    const present = signsOf(statement.pod);
    if (!keys.has(statement.pod) && keyOwnersOf(statement, rulebook).some((profile) => !present.has(profile)))
      keys.set(statement.pod, rulebook.only(present).keys);
  }
  return keys;
}
