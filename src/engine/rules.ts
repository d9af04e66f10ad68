import { createRequire } from 'node:module';
import { Refusal } from '../core/limits';
import { BUILT_IN_PROFILES } from '../core/meaning/profiles';
import { Rulebook } from '../core/meaning/profiles/rulebook';
import type { Expression } from '../core/query/searches';
import type * as UserPatterns from './user-patterns';

function userPatterns(): typeof UserPatterns {
  return createRequire(__filename)('./user-patterns.js') as typeof UserPatterns;
}

/** The built-in profiles behind the user's own, and a line for each of those that is bad. */
export function loadRulebook(userProfiles: readonly unknown[]): { rulebook: Rulebook; problems: readonly string[] } {
  const { profiles, problems } =
    userProfiles.length > 0 ? userPatterns().loadUserProfiles(userProfiles) : { profiles: [], problems: [] };
  return { rulebook: new Rulebook([...profiles, ...BUILT_IN_PROFILES]), problems };
}

export function compilePattern(pattern: string): Expression {
  try {
    return userPatterns().compileExpression(pattern);
  } catch (error) {
    // That bundle has a `Refusal` class of its own.
    throw new Refusal((error as Error).message);
  }
}
