import { createRequire } from 'node:module';
import { Refusal } from '../core/limits';
import { BUILT_IN_PROFILES } from '../core/meaning/profiles';
import { type Matcher, Rulebook } from '../core/meaning/profiles/rulebook';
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

export function compilePattern(pattern: string): Matcher {
  try {
    return userPatterns().safeMatcher(`(?m)${pattern}`);
  } catch (error) {
    throw new Refusal((error as Error).message.replace('(?m)', ''));
  }
}
