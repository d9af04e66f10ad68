import type { Entry } from '../syntax/entry';
import type { Rulebook } from './profiles/rulebook';
import type { Profile } from './profiles/schema';
import { formatNamed } from '../syntax/formats';
import { NAME, NAMESPACE } from '../syntax/payloads/names';
import { Identity } from './identity';
import { builtInKind, capitalised } from './kinds';
import { KindEvidence, Mark } from './statement';

/** What the wording of a message says, in words that many operators share. */
export interface Phrasing {
  readonly mark: Mark;
  /** The first words of a start, without its object. */
  readonly opening: string;
  /** The kind that a start or an end names. */
  readonly kind: string | undefined;
  /** The message without the object in front of it. */
  readonly rest: string;
  readonly prefix: Identity | undefined;
  /** Written by a client library about its own business, such as a watch or a lease. */
  readonly isLibrary: boolean;
  /** The profile that knew the prefix. */
  readonly profile: Profile | undefined;
}

export const EVENT_PHRASING: Phrasing = {
  mark: Mark.Event,
  opening: '',
  kind: undefined,
  rest: '',
  prefix: undefined,
  isLibrary: false,
  profile: undefined,
};

const MAX_PHRASING_LENGTH = 300;
const PREFIX = new RegExp(`^(?:\\[(?:(${NAMESPACE})/)?(${NAME})\\] |"?(?:(${NAMESPACE})/)?(${NAME})"?: )`);

const WORK = '(?:reconcil\\w*|sync(?:ing|ed)?|process(?:ing|ed))';
const END = new RegExp(
  `^[^a-z]*(?:(?:finish(?:ed|ing)?|done|end(?:ed|ing)?(?: of)?|completed?|exit(?:ing)?|leaving|successfully) (?:the )?${WORK}` +
    '|reconcil(?:e|er|ing|iation)\\b[\\w ]{0,40}?\\b(?:complete[d]?|finished|done|succe\\w+|exit|end(?:ed)?|error|failed)(?:$|[^\\w ]| (?:in|for|with|after|successfully|=))' +
    '|reconciled(?:$|\\W*succ)|failed to reconcile$)',
  'i',
);
const START = new RegExp(
  `^[^a-z]*(?:(?:start(?:ing|ed)?|begin(?:ning)?|enter(?:ing)?) (?:to |the |a )?(?:${WORK}|process)(?<!reconcilers?)` +
    '|reconcil(?:e|ing)|reconciliation (?:start|beg)\\w+|sync(?:ing)?|processing|handling|refreshing)(?![\\w-])',
  'i',
);
const NOT_A_START = /fail|error|skip|cancel|requeue|event\b|returned|triggered/i;
const OUTSIDE =
  /^(?:(?:en|re)?queu(?:e|e?ing)\b(?! after)|(?:reconcile )?request (?:has been|was|is) (?:en|re)?queued\b|adding \w+ to (?:the )?(?:work)?queue|[\w ]{1,40} (?:create|update|delete|generic) event\.?$|(?:got |received )?(?:create|update|delete|generic) event\b|starting (?:eventsource|workers)$|start(?:ing|ed) (?!.*(?:reconcil|sync|process))(?:.{1,80} )?controller$)/i;
/** Files of client-go that log from goroutines of their own. */
const LIBRARY_CALLER =
  /(?:^|\/)(?:reflector|leaderelection|shared_informer|request|trace|streamwatcher|warnings|warning_handler|certwatcher)\.go:/;
const KIND_AFTER_WORK =
  /(?:reconcil|sync|process|handl)\w* (?:the |for |of )?([A-Za-z][A-Za-z\d]+)(?:$|[^\w./-])(?![a-z]+ [a-z]+)/i;
const NOT_A_KIND =
  /^(?:loop|start|beg|enter|exit|end|for|of|the|to|with|request|resource|object|key|item|work$|run|operation|op|done|error|succe|complet|finish|fail|status|state|up|cr|called|app)/i;

export function readPhrasing({ message, caller, format }: Entry, rulebook: Rulebook): Phrasing {
  const text = format === 'text' ? '' : message.slice(0, MAX_PHRASING_LENGTH);
  const prefix = prefixOf(text, rulebook);
  const rest = text.slice(prefix?.length);
  const isLibrary = LIBRARY_CALLER.test(caller);
  const mark = isLibrary ? Mark.Outside : markOf(rest);
  const isBoundary = mark === Mark.Start || mark === Mark.End;
  const word = isBoundary ? KIND_AFTER_WORK.exec(rest)?.[1] : undefined;
  return {
    mark,
    opening:
      mark === Mark.Start
        ? (rest.toLowerCase().match(/(?<![\w./"'-])[a-z]+(?![\w./-])/g) ?? []).slice(0, 3).join(' ')
        : '',
    kind: word && !NOT_A_KIND.test(word) ? capitalised(word) : undefined,
    rest,
    isLibrary,
    prefix: prefix && prefixIdentity(prefix, mark === Mark.Start || formatNamed(format)?.prefixIsObject === true),
    profile: prefix?.profile,
  };
}

/** The object that some operators put in front of every message. */
export interface Prefix {
  readonly length: number;
  readonly kind?: string;
  readonly namespace: string | undefined;
  readonly name: string;
  readonly profile?: Profile;
}

function prefixOf(text: string, rulebook: Rulebook): Prefix | undefined {
  const known = rulebook.prefixOf(text);
  const match = known ? null : PREFIX.exec(text);
  return match ? { length: match[0].length, namespace: match[1] ?? match[3], name: match[2] ?? match[4] } : known;
}

/** The message without its object in front. */
export function withoutPrefix(message: string, objectName: string, rulebook: Rulebook): string {
  const prefix = prefixOf(message.slice(0, MAX_PHRASING_LENGTH), rulebook);
  return prefix?.name === objectName ? message.slice(prefix.length) : message;
}

function markOf(message: string): Mark {
  if (OUTSIDE.test(message)) return Mark.Outside;
  if (END.test(message)) return Mark.End;
  return START.test(message) && !NOT_A_START.test(message.replace(/["'(].*|\S*[/-]\S*/g, '')) ? Mark.Start : Mark.None;
}

/** A bare word before a colon is as often a component as an object, so it needs a reason to be believed. */
function prefixIdentity({ kind, namespace, name }: Prefix, believesBareName: boolean): Identity | undefined {
  if (!kind && !believesBareName && (!namespace || name.endsWith('.go'))) return undefined;
  return new Identity(namespace, name, kind, kind ? KindEvidence.Stated : KindEvidence.Unknown);
}

const NAMESPACED = new RegExp(
  `(?:^|((?<![A-Za-z])[A-Za-z]+)?:?[ =(]["'<[]?)(${NAMESPACE})/(${NAME})(?![\\w/-]|\\.\\w)`,
  'g',
);
const BARE_NAME = new RegExp(
  `(?<!namespace )["'](${NAME})["']|^\\S+ (?:(?:for|of|the|[a-z]+ing) )?[A-Z]\\w+:? (${NAME})$|[ =](?=\\S*[\\d-])([a-z][a-z\\d.-]*[a-z\\d])$`,
);
const NOT_A_NAME = /^(?:v\d\w*|[\d.]+|o|or|update|delete|a[mr][dm]64|s390x|ppc64le)$/;

/** The object that a message names. Only a start or an end may name it without a kind or a namespace. */
export function identityInMessage({ mark, rest, kind }: Phrasing): Identity | undefined {
  const isBoundary = mark === Mark.Start || mark === Mark.End;
  NAMESPACED.lastIndex = 0;
  for (let match; rest.includes('/') && (match = NAMESPACED.exec(rest));) {
    const [, word = '', namespace, name] = match;
    if (NOT_A_NAME.test(name)) continue;
    const named =
      kind ??
      builtInKind(word) ??
      (/^[A-Z][A-Za-z]*[a-z](?<!ing|ed|[DP]elete|Get|Create|Update)$/.test(word) ? word : undefined);
    if (named || isBoundary)
      return new Identity(namespace, name, named, named ? KindEvidence.Worded : KindEvidence.Unknown);
  }
  const match = isBoundary ? BARE_NAME.exec(rest) : undefined;
  const name = match?.[1] ?? match?.[2] ?? match?.[3];
  return name && !NOT_A_KIND.test(name.replace(/.*[\d-].*/, '-'))
    ? new Identity(undefined, name, kind, kind ? KindEvidence.Worded : KindEvidence.Unknown)
    : undefined;
}
