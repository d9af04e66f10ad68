import { parseArgs } from 'node:util';
import { Refusal } from '../core/limits';
import { type Zone, ZONES } from '../core/present/words/times';
import type { Detail } from '../core/present/condensed';
import type { Condition } from '../core/query/filter';
import { NEED_WHOLE_LOG, OUTPUTS, refuseIdleFlags } from './combinations';

export const HELP = `Usage: loopfold [OPTION]... FILE...

Condenses Kubernetes operator logs to the few things that happened. Several files are
merged by time. - reads standard input. Files may be packed with gzip or zstd.

A folder, a zip or tar archive, or a cluster-info dump is a bundle, and prints its overview.
With --rows, --expand, --all, --records or a filter, its logs are merged into one.

Output
  --overview             print the verdict and what backs it, on one screen
  --rows                 print the rows alone, one line each
  --expand               list each row's first cycle or record under it
  --all                  list every record under its row
  --findings             print all findings and no rows
  --json                 print totals, objects and findings as one JSON object
  --records              print one JSON object for each record
  --markdown             print a report of 8 KB for an issue, with secrets masked;
                         with --expand or --all, of any size
  --no-mask              leave secrets in the report
  --hide-field KEY       leave a field out of --expand, --all or --records
  --check                exit with 1 when the verdict is failing
  --times ZONE           utc (default), local or written

Comparison
  --baseline GOOD        lead with what differs from a good run: a file, a folder or an archive
  --baseline-until TIME  the same, with what came before TIME as the good run

Filters (a match brings its whole cycle; two of one kind are alternatives)
  --object NAME          NAME, NAMESPACE/NAME or KIND/NAMESPACE/NAME, with what it owns; or a pod
  --component NAME       of a bundle: the components with this in their name
  --controller NAME
  --level LEVEL          this level or worse: debug, info, warning, error, fatal
  --verbosity N          leave out records more verbose than V(N)
  --since TIME           18:25, "09-25 18:25:19" or 2024-09-25T18:25:19Z
  --until TIME
  --field KEY=VALUE
  --text TEXT            in any case, as it stands in the file or as a row shows it
  --pattern PATTERN      the same, in RE2 syntax; ^ and $ are the edges of a line
  --not-object, --not-controller, --not-field, --not-text, --not-pattern   exclude instead

Input
  -f, --follow           keep reading, across rotation, and print changes as they come
  --no-follow            wait for the end of a pipe, even if it pauses
  --profile FILE         add the operator profiles in a JSON file
  --workers N            threads to read with; the result is the same for any number

  -h, --help
  --version

Exit status: 0 when the input was read, 2 when it was not; with --check, 1 when it is failing.
`;

const INCLUDES = ['object', 'controller', 'level', 'verbosity', 'since', 'until', 'field', 'text', 'pattern'] as const;
const EXCLUDES = ['object', 'controller', 'field', 'text', 'pattern'] as const;
const MAX_WORKERS = 64;
const flag = { type: 'boolean' } as const;
const list = { type: 'string', multiple: true } as const;

export interface Options {
  readonly paths: readonly string[];
  readonly output: (typeof OUTPUTS)[number] | 'condensed' | 'rows' | 'help' | 'version';
  readonly detail: Detail;
  readonly conditions: readonly Condition[];
  readonly hiddenFields: readonly string[];
  readonly zone: Zone;
  readonly masksSecrets: boolean;
  readonly checks: boolean;
  /** Undefined leaves it to the input: a pipe that stays open is followed. */
  readonly follows: boolean | undefined;
  /** The flag, if any, whose output cannot begin before the input ends. */
  readonly waitsFor: string | undefined;
  readonly baseline: string | undefined;
  readonly baselineUntil: string | undefined;
  readonly components: readonly string[];
  readonly profilePaths: readonly string[];
  readonly threads: number | undefined;
}

/** Only a report is masked. */
export function masksFor({ output, masksSecrets }: Options): boolean {
  return output === 'markdown' && masksSecrets;
}

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...Object.fromEntries([...INCLUDES, ...EXCLUDES.map((type) => `not-${type}`)].map((name) => [name, list])),
      ...Object.fromEntries(
        [...OUTPUTS, 'rows', 'expand', 'all', 'check', 'no-mask', 'no-follow', 'version'].map((name) => [name, flag]),
      ),
      'hide-field': list,
      profile: list,
      component: list,
      baseline: { type: 'string' },
      'baseline-until': { type: 'string' },
      times: { type: 'string' },
      workers: { type: 'string' },
      follow: { ...flag, short: 'f' },
      help: { ...flag, short: 'h' },
    },
  });
  const given = values as Record<string, unknown>;
  const strings = (name: string): string[] => (given[name] as string[] | undefined) ?? [];
  const outputs = OUTPUTS.filter((name) => given[name]);
  const zone = ZONES.find((each) => each === (values.times ?? 'utc'));
  const threads = values.workers === undefined ? undefined : Number(values.workers);
  const flags = new Set(Object.keys(given));
  if (zone === 'utc') flags.delete('times');
  refuseIdleFlags(flags);
  const waitsFor = NEED_WHOLE_LOG.find((name) => flags.has(name));
  if (!zone) throw new Refusal(`--times takes ${ZONES.join(', ')}`);
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_WORKERS)) {
    throw new Refusal(`--workers takes a number from 1 to ${MAX_WORKERS}`);
  }
  return {
    paths: positionals,
    output: values.help ? 'help' : given.version ? 'version' : (outputs[0] ?? (given.rows ? 'rows' : 'condensed')),
    detail: given.all ? 'all' : given.expand ? 'examples' : 'rows',
    conditions: [
      ...INCLUDES.flatMap((type) => strings(type).map((value) => ({ type, value }))),
      ...EXCLUDES.flatMap((type) => strings(`not-${type}`).map((value) => ({ type, value, exclude: true }))),
    ],
    hiddenFields: strings('hide-field'),
    zone,
    checks: given.check === true,
    masksSecrets: !given['no-mask'],
    follows: given['no-follow'] || waitsFor ? false : values.follow,
    waitsFor,
    profilePaths: strings('profile'),
    baseline: values.baseline,
    baselineUntil: values['baseline-until'],
    components: strings('component'),
    threads,
  };
}
