import { withoutMeasures } from '../syntax/tokens';

const MAX_ERROR_LENGTH = 2000;
const MAX_CAUSE_LENGTH = 200;
/** Fewer words than this, such as "not found", are too vague to be a cause by themselves. */
const MIN_CAUSE_WORDS = 3;
export const LEASE_LOST = 'lease lost';
export const API_SERVER = 'the API server';

/** Failures of the network and of the API server, which each caller wraps in words of its own on both sides. */
const NETWORK_ROOTS = [
  [/connection refused/, 'refused by'],
  [/no route to host/, 'no route to'],
  [/context deadline exceeded|i\/o timeout|response in the time allotted|Client\.Timeout exceeded/, 'timeout'],
] as const;
/** What the API server puts between an object and its reason for turning it down. */
export const REFUSAL = / is (?:forbidden|invalid): /;
/** The scheduler's reasons. What it adds about preemption is the same for all. */
export const NO_FIT = /\d+\/\d+ nodes are available: .*?(?=\. [a-z]|$)/;
const PEER = /(?:dial tcp|lookup(?: \S+ on)?) (\S+): |"https?:\/\/([^/"\s]+)/;
/** The API server's own words for a request that it gave up on. */
const SERVER_TIMEOUT = /response in the time allotted|did not complete within/;
/** A request that follows another's error without a colon is a second error, not its cause. */
const NEXT_REQUEST = /(?<=[a-z]) (?:Get|Put|Post|Patch|Delete) "https?:[^]*/;
const WORD = /[\w./-]+/g;
const FAILED_STEP = /\b(?:error|failed|fatal)\b.*: /i;
/** What follows a message inside a printed list of fields, whose order changes. */
const REST_OF_FIELDS = /^([^[]*?)(?:, \w+=[^[]*?)?\].*/;
/** A link that says what was being done, and not what went wrong. */
const WRAPPING = /^(?:fail(?:ed)? to|unable to|can ?not|can't|could ?not|couldn't|error (?:while |when )?\w+ing)\b/i;
/** A root that says nothing without the link before it. */
const VAGUE = /^(?:timed out waiting for the condition|context deadline exceeded|errors? occurred during operation)$/;
/** An HTTP status, an exit status, or a service's own name for an error. */
const CODE =
  /(?<=^|[(\s=])(?:[45]\d\d(?= [A-Z][a-z]|\))|exit (?:status|code) \d+)|(?<=[Ss]tatus ?[Cc]ode[:=] ?)[45]\d\d|(?<=api error |code = )[A-Z][\w.]+|(?:Insufficient|Invalid|AccessDenied|Unauthori[sz]ed)[A-Z][\w.]*|\b[A-Z]\w+(?:Exceeded|Denied)\b/g;

/** Where the root of an error chain stands in it: at the end, where Go puts it, unless that is only a wrapping. */
export function rootOf(trouble: string): string {
  const text = tellingErrorOf(trouble);
  const root = rootOfChain(text);
  // A command's output ends in a summary. The first step that failed says why.
  const step = VAGUE.test(root.slice(root.lastIndexOf(': ') + 1).trim())
    ? text
        .split(/[\n⏎](?! )/)
        .slice(1, -1)
        .find((line) => FAILED_STEP.test(line))
    : undefined;
  return step === undefined ? root : rootOfChain(step);
}

/** Of several errors that were joined, the one that is unlike the rest, or else the first. */
function tellingErrorOf(trouble: string): string {
  // A dumped object or an HTTP body explains nothing, and would end the chain.
  const whole = trouble
    .slice(0, MAX_ERROR_LENGTH)
    .replace(/(?::? &?[\w.]+\{|: \{|\n\s*goroutine | \[recovered\])[^]*/, '');
  const [first] = errorsRunTogether(whole);
  const errors = first.split('; ');
  const openingOf = (error: string): string => error.split(' ', 2).join(' ');
  const usual = openingOf(errors[errors.length - 1]);
  const odd = errors.slice(1).filter((error) => openingOf(error) !== usual);
  return odd.length === 1 && errors[0].includes(usual) ? odd[0] : first.trimEnd();
}

/** An error, and the failed request that follows its own with nothing between them. */
export function errorsRunTogether(text: string): [first: string, second?: string] {
  const at = text.search(NEXT_REQUEST);
  return at < 0 || text.lastIndexOf(' "http', at) < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

function rootOfChain(chain: string): string {
  const text = chain.replace(/[\s\].:]+$/, '');
  const noFit = NO_FIT.exec(text);
  if (noFit) return noFit[0];
  const refusal = REFUSAL.exec(text);
  if (refusal) return text.slice(refusal.index + refusal[0].length).replace(/(?<=[a-z"])\. [A-Z][a-z ]+$/, '');
  const links = text.split(': ');
  let first = links.length - 1;
  const words = (): number =>
    links
      .slice(first)
      .join(' ')
      .match(/(?<![\w="-])[A-Za-z/]{2,}(?![\w=-])/g)?.length ?? 0;
  const leadsOn = (link: string): boolean =>
    /^(?:dial|read|write) (?:tcp|udp)|^lookup |^(?:open|l?stat|mkdir) \//.test(link) ||
    VAGUE.test(links[first]) ||
    (WRAPPING.test(links[first]) && saysWhy(link));
  while (first > 0 && (words() < MIN_CAUSE_WORDS || leadsOn(links[first - 1]))) first--;
  return links.slice(first).join(': ');
}

function saysWhy(link: string): boolean {
  return (
    !WRAPPING.test(link) &&
    /\b(?:[45]\d\d [A-Z]|denied|refused|forbidden|unauthori[sz]ed|not found|exceeded|expired|is (?:full|invalid|missing|locked)|timed out|no such|no space)/i.test(
      link,
    )
  );
}

export function withoutName(cause: string, objectName: string): string {
  return cause
    .replaceAll(`"${objectName}"`, '"…"')
    .replace(WORD, (word) => (word.startsWith(`${objectName}-`) ? '…' : word));
}

export function isNetworkRoot(root: string): boolean {
  return NETWORK_ROOTS.some(([pattern]) => pattern.test(root));
}

/** For a failure of the network: how it failed, and who was called. */
export function networkCauseOf(
  cause: string,
): { failure: (typeof NETWORK_ROOTS)[number][1]; peer: string } | undefined {
  const failure = NETWORK_ROOTS.find(([, name]) => cause.startsWith(`${name} `))?.[1];
  return failure && { failure, peer: cause.slice(failure.length + 1) };
}

/** The root without the names and numbers that differ between objects and between retries. */
export function causeOf(trouble: string, objectName: string | undefined): string {
  if (/leader ?election lost|failed to renew lease/i.test(trouble.slice(0, MAX_ERROR_LENGTH))) return LEASE_LOST;
  const text = tellingErrorOf(trouble);
  const network = NETWORK_ROOTS.find(([pattern]) => pattern.test(text));
  if (network) {
    const [, address, host] = PEER.exec(text.slice(Math.max(text.indexOf('dial tcp'), 0))) ?? [];
    return `${network[1]} ${address ?? host ?? (SERVER_TIMEOUT.test(text) ? API_SERVER : generalised(rootOf(text), objectName))}`;
  }
  const codes = new Set(trouble.slice(0, MAX_ERROR_LENGTH).match(CODE));
  return [generalised(rootOf(trouble), objectName), ...codes].join(' ').toLowerCase();
}

/** A root's words, without its names and numbers. */
export function generalised(wholeRoot: string, objectName: string | undefined): string {
  const root = withoutMeasures(wholeRoot.slice(0, 2 * MAX_CAUSE_LENGTH))
    .replace(/ \((?:get|put|post|patch|delete) .*\)$/, '')
    .replace(REST_OF_FIELDS, '$1')
    .replace(/(?<=namespaces? )"?[a-z\d-]+"?|https?:\/\/[^\s"]+|\d+(?:\.\d+){3}/g, '…');
  return (objectName ? withoutName(root, objectName) : root)
    .replace(WORD, (word) => (/\d.*[-/]|[-/].*\d|-.*-|^(?=.*\d.*\d)\w{8,}$/.test(word) ? '…' : word))
    .replace(/(?<!(?:code|status|Code|…)[ :=]{0,3}\d*)\d+/g, '#')
    .slice(0, MAX_CAUSE_LENGTH);
}
