import type { Profile } from './schema';

/** A profile that comes with Loopfold. `npm run generate` lists it in the docs. */
export interface BuiltInProfile extends Profile {
  /** Which of its rules were checked against a real log, and which only against the operator's source. */
  readonly checked: { readonly realLog?: string; readonly sourceOnly?: string };
}
