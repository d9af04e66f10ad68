import { containerSpan, lineEnd, type Span } from '../syntax/payloads/value-extent';

/** Finds a Secret's data where no key introduces it: in Go's printed values and in diffs. */

const SECRET_OBJECT =
  /kind\W{1,12}Secret\b|v1\.Secret|\bSecret(?:List)?[{(]|\bSecret v1\b|Opaque|\bSecureString\b|\bdata\W{1,6}(?:map\[)?data\W{1,6}(?=.{0,2000}?metadata\W{1,6}(?:map\[)?(?:created_time|version))|\bStringData:|kubernetes\.io\/(?:tls|docker|basic-auth|ssh-auth|service-account)|map\[string\]\[\](?:uint8|byte)/i;
const SECRET_WORD = /(?<!\/|external-)secret(?!s?\/|Ref|KeyRef)|\bsecrets?\/[a-z\d-]+(?![\w./-])/i;
/** A text says early what it is about. Any large object has the word somewhere. */
const OPENING_LENGTH = 300;
/** No key of a Secret's data has a slash, as those of labels and annotations do. */
const GO_VALUE = /\bmap\[(?![\w.-]{1,253}\/)|\[\](?:uint8|byte)[({]|\[(?:\d{1,3} ){3}|\{\s{0,20}0x[\da-f]{2},/g;
/** A member that is known to be something else than the data. */
const OTHER_MEMBER = /(?:[A-Z]\w*:|[lL]abels|[aA]nnotations|[sS]elector)[\s\\"':=]*$/;
const LOOK_BACK = 40;
const CHANGED_LINE = /(?:^|\n|⏎|(?<!\\)(\\+)n)(?:\+|-(?! \w))(?:\s|\\+t){1,40}\\{0,8}"?([\w.-]{1,253})\\{0,8}"?: +/g;
const ANNOUNCEMENT =
  /\bsecret (?:diff|patch|changes?|contents?|values?)[:=]? ?(?=\{(?![^}]{0,20}(?:data|kind|apiVersion)\W))/gi;
/** AWS writes a parameter's type before its value. */
const PARAMETER = /\bSecureString\b[^{}]{0,200}?\bValue\\{0,8}"?: ?\\{0,8}"?([^\s"\\]+)/g;
const METADATA = /^(?:name|namespace|kind|apiVersion|type|uid|resourceVersion|generation|immutable|\w+Timestamp)$/i;

/** Whether a text speaks of a Secret, so that any data in it may be the Secret's. */
export function mentionsSecret(text: string): boolean {
  return SECRET_WORD.test(text.slice(0, OPENING_LENGTH)) || SECRET_OBJECT.test(text);
}

/** `data`, `newData`, `data.dsn`, but not `metadata`. */
export function isDataKey(key: string, isAboutSecret: boolean): boolean {
  if (/(?:^|\.)(?:string|secret)_?data(?:$|\.)/i.test(key)) return true;
  return (
    isAboutSecret &&
    /(?:^|[._-])[dD]ata(?:$|\.)|[a-z](?<![mM]eta)Data$|^(?:contents?|payload|decoded|plaintext)$/.test(key)
  );
}

export function findSecretData(text: string): Span[] {
  return [...goValues(text), ...changedValues(text), ...announcedValues(text), ...parameters(text)];
}

function parameters(text: string): Span[] {
  return Array.from(text.matchAll(PARAMETER), ({ index, 0: whole, 1: value }) => ({
    start: index + whole.length - value.length,
    end: index + whole.length,
  }));
}

function* goValues(text: string): Generator<Span> {
  GO_VALUE.lastIndex = 0;
  for (let match; (match = GO_VALUE.exec(text));) {
    const { index, 0: opening } = match;
    const isText = opening === 'map[' && !text.startsWith('map[string][]', index);
    if (isText && OTHER_MEMBER.test(text.slice(Math.max(index - LOOK_BACK, 0), index))) continue;
    const span = containerSpan(text, opening.endsWith('(') ? index + opening.length - 1 : index);
    if (!span) continue;
    GO_VALUE.lastIndex = Math.max(span.end, GO_VALUE.lastIndex);
    yield span;
  }
}

/** A bare map after words that say whose it is. */
function* announcedValues(text: string): Generator<Span> {
  ANNOUNCEMENT.lastIndex = 0;
  while (ANNOUNCEMENT.test(text)) {
    const span = containerSpan(text, ANNOUNCEMENT.lastIndex);
    if (!span) continue;
    ANNOUNCEMENT.lastIndex = span.end;
    yield span;
  }
}

/** A diff may leave out the line that says `data:`, so every changed value counts. */
function* changedValues(text: string): Generator<Span> {
  CHANGED_LINE.lastIndex = 0;
  for (let match; (match = CHANGED_LINE.exec(text));) {
    if (METADATA.test(match[2])) continue;
    const start = CHANGED_LINE.lastIndex;
    CHANGED_LINE.lastIndex = lineEnd(text, start, match[1]?.length ?? 0);
    yield { start, end: CHANGED_LINE.lastIndex };
  }
}
