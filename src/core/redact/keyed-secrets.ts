import { isCause, opensError } from './prose';
import { isDataKey } from './secret-data';
import {
  isDoubtfulKey,
  isHarmless,
  isSecretKey,
  isSecretByValue,
  NAME_HALF,
  namesSecretValue,
  VALUE_HALF,
} from './secret-keys';
import {
  type Span,
  backslashesBefore,
  blockSpan,
  containerSpan,
  containerStart,
  lineEnd,
  matchEnd,
  quotedSpan,
} from '../syntax/payloads/value-extent';

const QUERY_KEY = /^(?:key|code|sig|(?:x-\w+-)?signature)$/i;

/** A key with its separator, or a flag with the gap before its argument. `\n` and `\u0026` are not part of a key. */
const KEY =
  /(?<![\w.-])(?:(?<=\\)(?:[nt]|u00[\da-f]{2})|(?<=%)(?:26|3F))?(?:([\w.-]+)(?:(?<=data|data\.map)\[[\w.-]{1,253})?(?:\\*["'])?\]?( {0,4}(?::=|::(?= )|=>|[:=]|%3D)[ \t]*)|(--?[a-z][\w.-]*)(\\*["'], ?|(?:\n|\\+n|⏎) *- | +)(?!\\*["']?-))/gi;
/** A name, and no end of its object before the value. */
const NAME_THEN_VALUE = /^[\\"']*([\w./~-]+)(?![\w./~-])[^{}]*$/;
const NAME_AFTER_VALUE =
  /(?:[\s"',⏎\\]|(?<=\\)n){1,80}(?:op[\\"':]{1,20}\w{3,7}[\\"', ]{1,20})?(?:name|path)[\\"']{0,16}[:=] ?[\\"']{0,16}([\w./-]{1,200})/iy;
const RANDOM_VALUE = /\\{0,16}["']?([\w+/-]+={0,2})(?![\w+/.:=-])/y;
const PORT_OR_TAG = /(?:\d{2,5}|v?\d+\.\d[\w.-]{0,40}|latest)(?![\w.-])/y;
/** A patch of a Secret need not say what it patches, but its values are base64. */
const ENCODED_MEMBER =
  /\{\s{0,20}\\{0,8}"[\w.-]{1,253}\\{0,8}": ?\\{0,8}"(?=[a-z\d]{0,20}[A-Z])(?:[A-Za-z\d+/]{4}){2,2000}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?\\{0,8}"/y;
const MAX_NAME_GAP = 400;
/** How the API server quotes a field that it rejects. */
const REJECTED_VALUE = /(?:Invalid|Unsupported|Duplicate) value: /y;

const TRIPLE_QUOTE = /(\\{0,16}")\1(?=\1)/y;
const NOTHING =
  /(?:\\*"(?=true|false))?(?:true|false|null|nil|none|<nil>|\[masked\]|\$\(\w+\)|\$\{\w+\}|\[\]\w+\(nil\))(?=$|[\s,;"'\\})\]⏎])/iy;
/** Starts a value that points to a secret, or a whole object whose parts are judged one by one. */
const REFERENCE =
  /[\s{[\\"'-]{0,40}(?:name(?:space)?|kind|apiVersion|(?:object|type)?meta(?:data)?|secret(?:Name|(?:Key)?Ref)|localObjectReference|valueFrom|defaultMode|optional|expirationSeconds|audience)[\\"']{0,16}:(?![^{}]{0,80}\Wvalue[\\"']{0,16}:)|[\s{\\"']{0,40}key: \\{0,8}"\\{0,8}"|\w{1,20}\(apiKey=\d/iy;
const BLOCK_HEADER = /(?:[|>][-+\d]{0,2}|<)?(?: ?# [^\n⏎\\]{0,200})?(?=\r?\n|⏎|\\+[rn])/y;
/** Between the old value and the new. */
const ARROW = /\\{0,16}["']? ?(?:!=|[-=]>|→| to(?= \\{0,16}")) ?/y;
const LINE_START = /(?:^|\n|⏎|(?<!\\)(\\+)n)([ \t]*(?:- )?)$/;
const LOOK_BACK = 80;
const BARE_END =
  /[\s⏎]|(?<!\\)\\+n|(?<!\\)\\*["'](?=$|[\s,:})\]\\])|[,;&](?=[\w.-]{1,40}[:=]|[\s}]|$)|[})\]]{1,9}(?=$|[\s,"])|$/g;
const GO_MEMBER_END = /[^\n"{}:]{0,200}?(?=[ ,][A-Z]\w{0,40}:|,?\})/y;

/** A key where it stands in the text. */
interface Key {
  readonly name: string;
  readonly start: number;
  readonly separator: string;
  readonly valueStart: number;
}

/** Whether the whole value of a record's field is a secret. */
export function isSecretField(key: string, value: string): boolean {
  if (!isSecretKey(key)) return isSecretByValue(key, value);
  return !isHarmless(key, value) && !isReference(value, 0);
}

/** The secrets that their keys give away, in JSON, YAML, logfmt, Go values, flags and URLs, at any escape depth. */
export function findKeyedSecrets(text: string, isAboutSecret: boolean): Span[] {
  const spans: Span[] = [];
  let previous: Key | undefined;
  let measured = 0;
  KEY.lastIndex = 0;
  for (let match; (match = KEY.exec(text));) {
    const name = match[1] ?? match[3];
    const start = match.index + match[0].indexOf(name);
    const key = { name, start, separator: match[2] ?? match[4], valueStart: KEY.lastIndex };
    let span: Span | undefined;
    if (isDataKey(name, isAboutSecret || matchEnd(ENCODED_MEMBER, text, key.valueStart) >= 0)) {
      span = containerSpan(text, key.valueStart) ?? indentedSpan(text, key) ?? secretSpan(text, key);
    } else if (isSecretKey(name) || isSecretInQuery(text, key) || isValueOfSecretName(text, key, previous)) {
      span = secretSpan(text, key);
    } else if (VALUE_HALF.test(name) && start >= measured) {
      const value = quotedSpan(text, key.valueStart) ?? bareSpan(text, key);
      measured = NAME_AFTER_VALUE.lastIndex = value.end;
      if (namesSecretValue(NAME_AFTER_VALUE.exec(text)?.[1] ?? '')) span = value;
    } else if (isDoubtfulKey(name)) {
      RANDOM_VALUE.lastIndex = key.valueStart;
      const value = RANDOM_VALUE.exec(text)?.[1] ?? '';
      if (isSecretByValue(name, value))
        span = { start: RANDOM_VALUE.lastIndex - value.length, end: RANDOM_VALUE.lastIndex };
    }
    if (span) {
      const arrowEnd = matchEnd(ARROW, text, span.end);
      const next = arrowEnd < 0 ? undefined : secretSpan(text, { ...key, separator: '=', valueStart: arrowEnd });
      for (const value of next ? [span, next] : [span])
        if (!isHarmless(name, text.slice(value.start, value.end))) spans.push(value);
      KEY.lastIndex = Math.max((next ?? span).end, key.valueStart);
    }
    if (NAME_HALF.test(name)) previous = key;
  }
  return spans;
}

function isSecretInQuery(text: string, { name, start }: Key): boolean {
  return QUERY_KEY.test(name) && /(?:[?&]|\\u0026)$/.test(text.slice(Math.max(0, start - 6), start));
}

/** `{name: DB_PASSWORD, value: …}`, or a JSON patch of such a path. */
function isValueOfSecretName(text: string, key: Key, previous: Key | undefined): boolean {
  if (!previous || !VALUE_HALF.test(key.name)) return false;
  if (key.start - previous.valueStart > MAX_NAME_GAP) return false;
  const name = NAME_THEN_VALUE.exec(text.slice(previous.valueStart, key.start))?.[1] ?? '';
  return namesSecretValue(name);
}

function secretSpan(text: string, key: Key): Span | undefined {
  const { separator, valueStart } = key;
  const rejected = matchEnd(REJECTED_VALUE, text, valueStart);
  if (rejected >= 0) return quotedSpan(text, rejected) ?? containerSpan(text, rejected);
  const thirdQuote = matchEnd(TRIPLE_QUOTE, text, valueStart);
  if (thirdQuote >= 0) return quotedSpan(text, thirdQuote);
  if (matchEnd(NOTHING, text, valueStart) >= 0) return undefined;
  // logfmt writes an empty value as `key= next=…`.
  if (separator === '= ' && matchEnd(/[\w.-]{1,80}=[^=]/y, text, valueStart) >= 0) return undefined;
  if (matchEnd(BLOCK_HEADER, text, valueStart) >= 0) {
    const pointsElsewhere = matchEnd(REFERENCE, text, matchEnd(/(?:\\*n|⏎)?/y, text, valueStart)) >= 0;
    return pointsElsewhere ? undefined : indentedSpan(text, key);
  }
  if (isReference(text, valueStart)) return undefined;
  if (containerStart(text, valueStart) >= 0) {
    // A password can hold brackets too, and then goes on after them.
    const container = containerSpan(text, valueStart)!;
    const { end } = bareSpan(text, { ...key, valueStart: container.end });
    return { start: valueStart, end: Math.max(end, Math.min(container.end + 1, text.length)) };
  }
  return quotedSpan(text, valueStart) ?? (isProse(text, key) ? undefined : bareSpan(text, key));
}

function isReference(text: string, at: number): boolean {
  const inside = containerStart(text, at);
  return inside >= 0 && matchEnd(REFERENCE, text, inside) >= 0;
}

function textBefore(text: string, { start }: Key): string {
  return text.slice(Math.max(0, start - LOOK_BACK), start);
}

/** The `token: Post …` of a wrapped Go error, the `--- PASS: …` of a Go test, or a host or an image. */
function isProse(text: string, key: Key): boolean {
  const before = textBefore(text, key);
  if (before.endsWith('--- ') && key.name === 'PASS') return true;
  if (key.name.startsWith('-')) return key.separator === ' ' && opensError(text, key.valueStart);
  if (key.separator === ':')
    return /^[a-z\d.]+-[a-z\d.-]+$/.test(key.name) && matchEnd(PORT_OR_TAG, text, key.valueStart) >= 0;
  // An indented key is YAML, whatever its value.
  return key.separator === ': ' && !LINE_START.exec(before)?.[2] && isCause(text, key.valueStart, key.name, before);
}

function indentedSpan(text: string, key: Key): Span | undefined {
  const headerEnd = matchEnd(BLOCK_HEADER, text, key.valueStart);
  if (headerEnd < 0) return undefined;
  // Each line of a klog `key=<` block starts with a tab, and its closing line with a space.
  if (text[key.valueStart] === '<') {
    const close = /(?:\n|⏎) >|$/g;
    close.lastIndex = headerEnd;
    return { start: headerEnd + 1, end: close.exec(text)!.index };
  }
  return blockSpan(text, headerEnd, LINE_START.exec(textBefore(text, key))?.[2].length ?? 0);
}

function bareSpan(text: string, key: Key): Span {
  const start = key.valueStart;
  const before = textBefore(text, key);
  // In YAML and in property files, a value takes the rest of its line.
  if (/^: +$| = /.test(key.separator)) {
    const line = LINE_START.exec(before);
    if (line) return { start, end: lineEnd(text, start, line[1]?.length ?? 0) };
    if (before.endsWith('"')) return { start, end: lineEnd(text, start, backslashesBefore(text, key.start - 1) + 1) };
  }
  // These headers hold spaces, and end with the string that they are in.
  if (/(?:authorization|cookie)$/i.test(key.name) && key.separator.startsWith(':')) {
    const rest = /[\n⏎]|(?<=\\)[rn]|["'](?=$|[\s,}\]])|$/g;
    rest.lastIndex = start;
    const { index } = rest.exec(text)!;
    return { start, end: index - backslashesBefore(text, index) };
  }
  BARE_END.lastIndex = start;
  const { index } = BARE_END.exec(text)!;
  const isGoMember = key.separator === ':' && text[index] === ' ';
  return { start, end: isGoMember ? Math.max(index, matchEnd(GO_MEMBER_END, text, index)) : index };
}
