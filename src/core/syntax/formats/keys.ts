/** What a field is for, going by its key. */
export enum Role {
  Content,
  /** A profile says that its value never makes a record new. */
  Ignored,
  /** Its value is new nearly every time, in most logs. */
  Fleeting,
  /** Fleeting too, but on a cycle's last line it tells how long the cycle took. */
  Elapsed,
  /** May be a cycle id, if its value looks random and the log bears it out. */
  PossibleId,
  /** A cycle number that each controller counts for itself. */
  ControllerCounter,
  /** The number of a scheduler pass. */
  PassId,
  CycleId,
  Time,
  Level,
  Verbosity,
  Message,
  Logger,
  Caller,
  /** A JSON object that only groups more fields. */
  Group,
  /** Holds a whole log line inside a collector's JSON. */
  Envelope,
  /** Taken into the record's header; no longer a field. */
  Header,
  /** Holds a job's name, or the random number of a playbook's run. The value decides, as the field is read. */
  NameOrRun,
}

/** The keys that profiles add to the generic ones. Plain data, so that it can go to a worker. */
export interface ProfileKeys {
  readonly cycleKeys: readonly string[];
  readonly passKeys: readonly string[];
  readonly volatileKeys: readonly string[];
  readonly cyclePrefixes: readonly string[];
}

export const NO_PROFILE_KEYS: ProfileKeys = { cycleKeys: [], passKeys: [], volatileKeys: [], cyclePrefixes: [] };

const GENERIC_ROLES: readonly (readonly [RegExp, Role])[] = [
  [/^(?:ts|time|t|T|@t|@?timestamp|asctime|eventTime|Timestamp)$/, Role.Time],
  [/^(?:level|lvl|L|@l|@level|severity|log\.level|levelname|log_?level|logLevel|LogLevel|Level)$/, Role.Level],
  [/^v$/, Role.Verbosity],
  [/^(?:msg|message|M|@m|@message|Message)$/, Role.Message],
  [/^(?:logger|N|log\.logger|loggerName|logger_name|@module|Category)$/, Role.Logger],
  [/^(?:caller|C|@caller|file|filename|pos|source|logSource)$/, Role.Caller],
  [/^(?:fields|span|mdc|contextMap)$/, Role.Group],
  [/^(?:log|line|textPayload|jsonPayload|MESSAGE|containerName)$/, Role.Envelope],
  [/^(?:reconcil(?:e|er|iation)[-_. ]?(?:id|uid|uuid)|rid|reconciliation|knative\.dev\/traceid)$/i, Role.CycleId],
  [/^(?:iteration|(?:sync|loop|cycle)[-_. ]?id)$/i, Role.ControllerCounter],
  [
    /^(?:elapsed|duration|took|latency|(?:elapsed|total|reconcile)[-_ ]?time|time[-_ ]?(?:spent|taken))$/i,
    Role.Elapsed,
  ],
  [/^(?:S|stack[-_]?trace|stack|errorVerbose|error\.stack_trace|spans|pid|sequence)$/i, Role.Fleeting],
  [
    /^(?:thread(?:[-_.]?(?:id|name))?|goroutine|(?:request|span|transaction)[-_.]?id|rv|queueAfter|queueLength|podUIDs?)$/i,
    Role.Fleeting,
  ],
  [
    /(?:resource[-_. ]?version|duration|elapsed|latency|timestamp|requeue[-_ ]?after|[-_.](?:ms|ns|us))$/i,
    Role.Fleeting,
  ],
  [/[a-z](?:Time|Ms|Millis|Nanos)$/, Role.Fleeting],
  [/(?:^|[-_. /]|trace)id$|[a-z]I[dD]$/, Role.PossibleId],
];

export function roleOfKey(key: string, profileKeys: ProfileKeys): Role {
  if (profileKeys.cycleKeys.includes(key)) return Role.CycleId;
  if (profileKeys.passKeys.includes(key)) return Role.PassId;
  if (profileKeys.volatileKeys.includes(key)) return Role.Ignored;
  return key === 'job' ? Role.NameOrRun : genericRoleOf(key);
}

export function genericRoleOf(key: string): Role {
  return GENERIC_ROLES.find(([pattern]) => pattern.test(key))?.[1] ?? Role.Content;
}

export function isIdRole(role: Role): boolean {
  return role >= Role.PossibleId && role <= Role.CycleId;
}
