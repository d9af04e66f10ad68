/** A bundle of its own: zod and RE2 take longer to load than a small log takes to read. */
export { loadUserProfiles } from '../core/meaning/profiles/user-profiles';
export { compileExpression } from '../core/query/expression';
