import { RE2JS } from 're2js';
import * as z from 'zod';
import { compileSafely } from '../meaning/profiles/user-profiles';
import type { Expression } from './searches';

/** RE2's own account of the strings that a match needs. Any other shape only makes the search slower. */
const exact = z.object({ type: z.literal(1), str: z.string() }).transform(({ str }) => str);
const oneOf = z.union([
  exact.transform((text) => [text]),
  z.object({ type: z.literal(3), subs: z.array(exact) }).transform(({ subs }) => subs),
]);
const allOf = z.union([
  oneOf.transform((strings) => [strings]),
  z
    .object({ type: z.literal(2), subs: z.array(oneOf.catch([])) })
    .transform(({ subs }) => subs.filter(({ length }) => length > 0)),
]);

/** A filter's pattern: RE2, in any case. */
export function compileExpression(pattern: string): Expression {
  // RE2 works out the needed strings only where case matters.
  const literals = allOf.catch([]).parse(compileSafely(pattern).re2().prefilter);
  const compiled = compileSafely(pattern, RE2JS.CASE_INSENSITIVE);
  return { literals, test: (text) => compiled.test(text) };
}
