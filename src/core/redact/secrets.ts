import { findSecretShapes } from './secret-shapes';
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

const MASK = '[masked]';
/** Only a key's end says what it holds: `secretName` is a name, `clientSecret` a secret. */
const KEY_TAIL_LENGTH = 60;
const SECRET_KEY = new RegExp(
  '(?:pass_?(?:word|wd|phrase|code)|secret|token|credential|authorization|cookie|dockerconfigjson|dockercfg' +
    '|(?:api|access|secret|private|priv|signing|encryption|master|account|client|license|auth|session|shared|ssh|tls' +
    '|app|admin|unseal|hmac|subscription)_?key|key_data|connection_?string|(?:^|_)(?:pass|pwd|pw|creds|auth|jwt|psk))' +
    's?(?:_?(?:value|data|hash|string|raw|bytes|plain|text|header|json|pem|base|b64|base64|\\d+))?$',
);
const QUERY_KEY = /^(?:key|code|sig|(?:x-\w+-)?signature)$/i;

/** A key with its separator, or a flag with the gap before its argument. `\n` and `\u0026` are not part of a key. */
const KEY =
  /(?<![\w.-])(?:(?<=\\)(?:[nt]|u00[\da-f]{2})|(?<=%)(?:26|3F))?(?:([\w.-]+)(?:\\*["'])?\]?( {0,4}(?::=|=>|[:=]|%3D)[ \t]*)|(--?[a-z][\w.-]*)(\\*["'], ?|(?:\n|\\+n|⏎) *- | +)(?!\\*["']?-))/gi;
const NAMING_KEY = /^(?:name|key|path)$/i;
const NAME_THEN_VALUE = /^[\\"']*([\w./~-]+)(?:[\s"',⏎]|\\+[nt]?(?!\\))*$/;
const NAME_AFTER_VALUE = /(?:[\s"',⏎\\]|(?<=\\)n){1,80}name[\\"']{0,16}[:=] ?[\\"']{0,16}([\w.-]{1,200})/iy;
const MAX_NAME_GAP = 400;
const SECRET_OBJECT =
  /secret|Opaque|kubernetes\.io\/(?:tls|docker|basic-auth|ssh-auth|service-account)|\[\](?:uint8|byte)/i;

const NOTHING =
  /(?:\\*"(?=true|false))?(?:true|false|null|nil|none|<nil>|\[masked\]|\[\]\w+\(nil\))(?=$|[\s,;"'\\})\]⏎])/iy;
/** Starts a value that points to a secret, or a whole object whose parts are judged one by one. */
const REFERENCE =
  /[\s{[\\"'-]{0,40}(?:name(?:space)?|kind|apiVersion|(?:object|type)?meta(?:data)?|secret(?:Name|(?:Key)?Ref)|valueFrom|defaultMode|optional|expirationSeconds|audience)[\\"']{0,16}:/iy;
const OBJECT_PATH = /^[a-z\d][a-z\d-]{0,62}\/[a-z\d][a-z\d.-]{0,252}$/;
const BLOCK_HEADER = /(?:[|>][-+\d]{0,2}|<)?(?=\r?\n|⏎|\\+[rn])/y;
const LINE_START = /(?:^|\n|⏎|(?<!\\)(\\+)n)([ \t]*(?:- )?)$/;
const LOOK_BACK = 80;
const BARE_END =
  /[\s⏎]|(?<!\\)\\+n|(?<!\\)\\*["'](?=$|[\s,:})\]\\])|[,;&](?=[\w.-]{1,40}[:=]|[\s}]|$)|[})\]]{1,9}(?=$|[\s,"])|$/g;
const GO_MEMBER_END = /[^\n"{}:]{0,200}?(?=[ ,][A-Z]\w{0,40}:|,?\})/y;
const PLAIN_WORD = /[A-Za-z][a-z]{1,19}(?=[ :])/y;
const FAILURE = /\b(?:cannot|can't|could not|couldn't|failed to|unable to|error \w+ing) [^:=\n]*$/i;
const ERROR_OPENER =
  /(?:Get|Post|Put|Patch|Delete|EOF|context|dial|rpc|x509|tls|http|oauth2|open|read|failed|error|cannot|could|unable|invalid|unexpected|unauthorized|forbidden|timeout|timed|expired|missing|empty|must|no|not|the|secrets?|token|permission|connection|operation)(?=$|[\s:",])/iy;

/** Whether a field of this name holds a secret, as opposed to naming one. */
export function isSecretKey(key: string): boolean {
  const words = key.slice(-KEY_TAIL_LENGTH).replace(/(?<=[a-z\d])(?=[A-Z])|[^a-zA-Z\d]+/g, '_');
  return SECRET_KEY.test(words.toLowerCase()) && !/pull_?secrets?$/i.test(words);
}

/** Replaces tokens, passwords, private keys and a Secret's data. When in doubt, it masks. */
export function maskSecrets(text: string): string {
  const spans = [...findSecretShapes(text), ...findKeyedSecrets(text)].filter(({ start, end }) => end > start);
  let masked = '';
  let done = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > done || !masked) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** A key where it stands in the text. */
interface Key {
  readonly name: string;
  readonly start: number;
  readonly separator: string;
  readonly valueStart: number;
}

function findKeyedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  const mayHoldSecretObject = SECRET_OBJECT.test(text);
  let previous: Key | undefined;
  let scanned = 0;
  KEY.lastIndex = 0;
  for (let match; (match = KEY.exec(text));) {
    const name = match[1] ?? match[3];
    const start = match.index + match[0].indexOf(name);
    const key = { name, start, separator: match[2] ?? match[4], valueStart: KEY.lastIndex };
    let span: Span | undefined;
    if (isSecretKey(name) || isSecretInQuery(text, key) || isValueOfSecretName(text, key, previous)) {
      span = secretSpan(text, key);
    } else if (/^stringData$/i.test(name) || (mayHoldSecretObject && /^data$/i.test(name))) {
      span = containerSpan(text, key.valueStart) ?? indentedSpan(text, key);
    } else if (/^value$/i.test(name) && start >= scanned) {
      const value = quotedSpan(text, key.valueStart) ?? bareSpan(text, key);
      scanned = NAME_AFTER_VALUE.lastIndex = value.end;
      if (isSecretKey(NAME_AFTER_VALUE.exec(text)?.[1] ?? '')) span = value;
    }
    if (span) {
      spans.push(span);
      KEY.lastIndex = Math.max(span.end, key.valueStart);
    }
    previous = key;
  }
  return spans;
}

function isSecretInQuery(text: string, { name, start }: Key): boolean {
  return QUERY_KEY.test(name) && /(?:[?&]|\\u0026)$/.test(text.slice(Math.max(0, start - 6), start));
}

/** `{name: DB_PASSWORD, value: …}`, or a JSON patch of such a path. */
function isValueOfSecretName(text: string, key: Key, previous: Key | undefined): boolean {
  if (!previous || !/^value$/i.test(key.name) || !NAMING_KEY.test(previous.name)) return false;
  if (key.start - previous.valueStart > MAX_NAME_GAP) return false;
  const name = NAME_THEN_VALUE.exec(text.slice(previous.valueStart, key.start))?.[1] ?? '';
  return isSecretKey(name) || /^\/(?:data|stringData)(?:\/|$)/.test(name);
}

function secretSpan(text: string, key: Key): Span | undefined {
  const { name, separator, valueStart } = key;
  if (matchEnd(NOTHING, text, valueStart) >= 0) return undefined;
  // logfmt writes an empty value as `key= next=…`.
  if (separator === '= ' && matchEnd(/[\w.-]{1,80}=[^=]/y, text, valueStart) >= 0) return undefined;
  if (matchEnd(BLOCK_HEADER, text, valueStart) >= 0) {
    const isReference = matchEnd(REFERENCE, text, matchEnd(/(?:\\*n|⏎)?/y, text, valueStart)) >= 0;
    return isReference ? undefined : indentedSpan(text, key);
  }
  const inside = containerStart(text, valueStart);
  if (inside >= 0 && matchEnd(REFERENCE, text, inside) >= 0) return undefined;
  if (inside >= 0) {
    // A password can hold brackets too, and then goes on after them.
    const container = containerSpan(text, valueStart)!;
    const { end } = bareSpan(text, { ...key, valueStart: container.end });
    return { start: valueStart, end: Math.max(end, Math.min(container.end + 1, text.length)) };
  }
  const quoted = quotedSpan(text, valueStart);
  if (!quoted && isProse(text, key)) return undefined;
  const span = quoted ?? bareSpan(text, key);
  return /^secret$/i.test(name) && OBJECT_PATH.test(text.slice(span.start, span.end)) ? undefined : span;
}

function textBefore(text: string, { start }: Key): string {
  return text.slice(Math.max(0, start - LOOK_BACK), start);
}

/** The `token: Post …` of a wrapped Go error, or the `--- PASS: …` of a Go test. */
function isProse(text: string, key: Key): boolean {
  const before = textBefore(text, key);
  if (before.endsWith('--- ') && key.name === 'PASS') return true;
  if (key.separator !== ': ' || !/\S $|\/$/.test(before) || LINE_START.test(before)) return false;
  if (matchEnd(ERROR_OPENER, text, key.valueStart) >= 0) return true;
  return !/pass/i.test(key.name) && FAILURE.test(before) && matchEnd(PLAIN_WORD, text, key.valueStart) >= 0;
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
