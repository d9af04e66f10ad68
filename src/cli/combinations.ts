import { Refusal } from '../core/limits';

export const OUTPUTS = ['json', 'records', 'markdown', 'findings', 'overview'] as const;
/** A later record can move earlier ones to another row, so records are listed only once all are in. */
export const NEED_WHOLE_LOG = [...OUTPUTS, 'all', 'expand', 'check', 'baseline', 'baseline-until'] as const;

/** At most one flag of each list can take effect. */
const RIVALS: readonly (readonly string[])[] = [
  ['rows', ...OUTPUTS],
  ['expand', 'records'],
  ['all', 'expand', 'json', 'findings', 'overview'],
  ['follow', 'no-follow'],
  ['follow', 'component'],
  ['baseline', 'baseline-until', 'rows', 'records'],
];

/** Refuses a flag that would have no effect beside the others. */
export function refuseIdleFlags(flags: ReadonlySet<string>): void {
  const given = (names: readonly string[]): string[] => names.filter((name) => flags.has(name));
  for (const [first, second] of RIVALS.map(given))
    if (second) throw new Refusal(`--${first} and --${second} cannot be used together`);
  const [waiting] = given(NEED_WHOLE_LOG);
  if (flags.has('follow') && waiting)
    throw new Refusal(`--${waiting} needs the whole log, so it cannot be used with --follow`);
  if (flags.has('hide-field') && given(['expand', 'all', 'records']).length === 0)
    throw new Refusal('--hide-field is for listed records, so it needs --expand, --all or --records');
  if (flags.has('times') && flags.has('records') && given(['since', 'until']).length === 0)
    throw new Refusal('--records writes times in ISO 8601, so --times would only apply to --since and --until');
}
